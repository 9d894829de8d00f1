#pragma once

#include "halflight/host/database.hpp"

#include <functional>

// A win is kept in its player's folder from the moment that it is made until the database has it.

namespace halflight {

/// Only the quickest of each level is kept. A failure is logged.
void keep_win(const Path& folder, const Attempt& attempt);
void forget_win(const Path& folder, const Attempt& attempt);
/// Each is forgotten once `enter` has returned.
void take_kept_wins(const Path& folder, const std::function<void(const Attempt&)>& enter);

} // namespace halflight
