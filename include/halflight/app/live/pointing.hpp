#pragma once

#include "halflight/base/page.hpp"
#include "halflight/game/game.hpp"
#include "halflight/term/input/controls.hpp"
#include "halflight/term/layout/layout.hpp"

namespace halflight {

/// The mouse in a level. Returns whether it walks.
bool point_in_level(const MouseEvent& event, const Area& picture, Controls& controls, Seconds now);
/// The mouse on the page that the game is showing. It moves the highlight itself, since a recording keeps only what
/// is decided, and takes a row as Enter does.
void point_at_page(const MouseEvent& event, const Page& page, WindowSize size, Game& game, Controls& controls);

} // namespace halflight
