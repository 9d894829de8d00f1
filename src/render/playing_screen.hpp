#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/game/game.hpp"

namespace halflight {

/// The words over a level being played, and those of the line under it.
std::vector<TextRun> hud_text(const Game& game, bool has_color);
Hud hud_of(const Game& game);

} // namespace halflight
