#pragma once

#include "halflight/game/game.hpp"

namespace halflight {

/// Finds each saved game's level in its campaign, which may have gained or lost files since, and notes its place and
/// its id. A game that release 1.0.0 saved also gets today's fingerprint. If nobody moved in it, it is dropped, or C
/// would take it for the game last played.
void place_saved_games(Game& game);

} // namespace halflight
