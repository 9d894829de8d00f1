#pragma once

#include "halflight/game/profile.hpp"

namespace halflight {

/// Brings stars and saved games along to a campaign whose files have moved.
///
/// A path names a level however it is edited. Under a new path it is known by its file's name, its own name and its
/// fingerprint: by two of the three if the old file is gone, and by all three if that is still there.
void follow_moved_files(Profile& profile, const Campaign& campaign);

} // namespace halflight
