#pragma once

#include "halflight/app/live/driver.hpp"
#include "halflight/base/page.hpp"
#include "halflight/game/game.hpp"
#include "halflight/term/input/controls.hpp"
#include "halflight/term/layout/layout.hpp"

namespace halflight {

/// The mouse in a level. Returns whether it walks.
bool point_in_level(const MouseEvent& event, const Area& picture, Controls& controls, Seconds now);
/// The mouse on a page. A click takes a row as Enter does.
void point_at_page(const MouseEvent& event, const Page& page, WindowSize size, Driver& driver);

} // namespace halflight
