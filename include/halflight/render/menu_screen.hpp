#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/game/game.hpp"

namespace halflight {

/// The chosen level's thumbnails, over a black scene.
void draw_thumbnails(const Game& game, Frame& frame);
std::vector<TextRun> menu_text(const Game& game);

} // namespace halflight
