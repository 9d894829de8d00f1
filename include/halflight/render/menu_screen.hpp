#pragma once

#include "halflight/base/frame.hpp"

// A page of the menu, laid out in the buffer. A terminal lays out the same page for its own size.

namespace halflight {

/// The page's scene, small, and black all round.
void draw_thumbnail(const Page& page, Frame& frame);
std::vector<TextRun> menu_text(const Page& page);

} // namespace halflight
