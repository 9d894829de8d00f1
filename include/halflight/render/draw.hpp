#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/game/game.hpp"

namespace halflight {

/// Replaces all that `frame` held. The caller keeps the frame, since it is large and drawn many times a second.
/// One who will show only a smaller picture says so in `shown`, and may then get a frame that holds no more.
void draw(const Game& game, Frame& frame, Raster shown = {});

/// The text that `draw` would show, at a fraction of the cost.
std::vector<TextRun> screen_text(const Game& game);

} // namespace halflight
