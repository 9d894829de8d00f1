#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/game/game.hpp"

namespace halflight {

/// Only the middle `rows` of the scene need be drawn. A picture that will have no colour gets more words.
void draw(const Game& game, Frame& frame, int rows = kScreenSize, bool has_color = true);

/// The text that `draw` would show, at a fraction of the cost.
std::vector<TextRun> screen_text(const Game& game, bool has_color = true);

} // namespace halflight
