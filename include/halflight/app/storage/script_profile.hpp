#pragma once

#include "halflight/app/storage/files.hpp"
#include "halflight/game/game.hpp"

namespace halflight {

/// A script's profile with its paths taken from the script's folder.
Profile with_paths_from(const Path& folder, const Profile& profile);

/// Carries out a `profile` line among a script's steps. Throws a UserError while the curtain is closing.
void replace_profile(Game& game, const Profile& profile, const Path& folder);

} // namespace halflight
