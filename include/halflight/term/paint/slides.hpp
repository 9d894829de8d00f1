#pragma once

#include "halflight/term/layout/cells.hpp"

namespace halflight {

/// In a turn, much of a row is on the screen already, a little to one side. Returns how many columns to the right row
/// `y` seems to have moved, or 0.
int likeliest_slide(const Cells& before, const Cells& now, int y);

} // namespace halflight
