#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/game/game.hpp"

namespace halflight {

/// Only the middle `rows` of the scene need be drawn.
void draw(const Game& game, Frame& frame, int rows = kScreenSize);

/// The text that `draw` would show, at a fraction of the cost.
std::vector<TextRun> screen_text(const Game& game);

} // namespace halflight
