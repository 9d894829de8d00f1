#pragma once

#include "halflight/base/frame.hpp"

namespace halflight {

enum class ColorDepth { indexed, truecolor, sixteen, mono };

/// A colour that a terminal of some depth can show. Black is 0 at every depth.
enum class TermColor : std::uint32_t {
    black = 0,
    own = 1U << 24U, ///< The terminal's own background, through which an image shows.
};

/// Of sixteen colours, the last eight are the bright forms of the first.
constexpr bool is_bright(TermColor color) {
    return color >= TermColor{8};
}

/// Themes change the first 16 of the 256, so those are never used.
inline constexpr int kFirstFixed = 16;

/// One of the 256, from kFirstFixed on.
TermColor xterm_color(int number);
TermColor term_color(Color color, ColorDepth depth);
/// The one that looks most like it.
TermColor term_color(Rgb rgb, ColorDepth depth);
/// How it looks on xterm.
Rgb rgb_of(TermColor color, ColorDepth depth);

/// The terminal's number for the colour, among 256 or among 16. In truecolor it is 0xRRGGBB.
int color_number(TermColor color, ColorDepth depth);
/// What goes between "ESC [" and "m" to set the colour.
std::string color_parameters(TermColor color, ColorDepth depth, bool background);

} // namespace halflight
