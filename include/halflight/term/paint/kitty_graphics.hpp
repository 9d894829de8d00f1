#pragma once

#include "halflight/term/layout/canvas.hpp"

#include <span>

namespace halflight {

/// Asks about an image of one pixel, which is neither kept nor shown. A terminal that lacks the protocol may print it.
inline constexpr std::string_view kGraphicsQuery = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";

/// The game's images take these in turn, so that one stays up until the next is whole.
inline constexpr std::array kImageIds{1, 2};

/// Some of an image, stretched over some cells.
struct Placement {
    Area cells;
    Area pixels;
};

/// Sends a PNG and shows those parts of it, of which there must be one at least. It moves the cursor.
std::string show_image(int id, std::string_view png, std::span<const Placement> parts);
std::string delete_image(int id);
/// Right at any point in the stream, even halfway through an image.
std::string delete_images();

} // namespace halflight
