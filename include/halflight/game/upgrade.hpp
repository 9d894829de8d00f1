#pragma once

#include "halflight/game/game.hpp"

namespace halflight {

/// Gives each game that release 1.0.0 saved today's fingerprint, if its level is at hand and as it was then. One in
/// which nobody moved is dropped, or C would take it for the game last played.
void upgrade_saved_games(Game& game);

} // namespace halflight
