#pragma once

#include "halflight/app/host/database.hpp"

#include <functional>

namespace halflight {

/// Keeps a win that the database could not take, in the player's folder: the quickest of each level. A failure is
/// logged.
void keep_win(const Path& folder, const Attempt& attempt);
/// Each is forgotten once `enter` has returned.
void take_kept_wins(const Path& folder, const std::function<void(const Attempt&)>& enter);

} // namespace halflight
