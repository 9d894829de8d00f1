#pragma once

#include "halflight/game/game.hpp"

namespace halflight {

/// Finds each saved game's level in its campaign, which may have gained or lost files since, and notes its place and
/// its id.
void place_saved_games(Game& game);

} // namespace halflight
