#pragma once

#include "halflight/game/game.hpp"

namespace halflight {

/// For how many days in a row `series`, daily or tonight, has been won. A `date` not yet won does not break it.
int streak_on(const Progress& progress, std::string_view series, const std::string& date);

/// What to tell a friend about the level just won, in ASCII. Empty unless it is a level of the day.
std::string line_to_share(const Game& game);

} // namespace halflight
