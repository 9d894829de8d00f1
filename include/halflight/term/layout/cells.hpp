#pragma once

#include "halflight/base/geometry.hpp"
#include "halflight/base/palette.hpp"

#include <string>

namespace halflight {

/// Characters that divide a cell into dots of two colours.
struct GlyphSet {
    int across;
    int down;
    /// By which dots take the foreground: one bit for each, row by row from the lowest bit.
    std::u32string_view glyphs;
};
inline constexpr GlyphSet kHalfBlocks{1, 2, U" ▀▄█"};
inline constexpr std::array kGlyphSets{kHalfBlocks};

/// The glyph that looks the same with the two colours swapped; 0 for text.
char32_t inverse_of(char32_t glyph);
/// Stands in the second cell of a double-width character.
inline constexpr char32_t kWideTail = 0;

/// One character of the terminal. Cells that look alike are equal, if they are made by the functions below.
struct Cell {
    char32_t glyph = U' ';
    Color fg = color::black;
    Color bg = color::black;

    static constexpr Cell solid(Color color) { return {U' ', color, color}; }
    static constexpr Cell pixels(Color top, Color bottom) {
        return top == bottom ? solid(top) : Cell{kHalfBlocks.glyphs[1], top, bottom};
    }
    static constexpr Cell text(char32_t glyph, Color fg, Color bg) {
        return glyph == U' ' ? solid(bg) : Cell{glyph, fg, bg};
    }

    constexpr bool is_solid() const { return glyph == U' '; }
    bool operator==(const Cell&) const = default;
};
using CellPlace = Point<struct OfTerminal>;
using Cells = Grid<Cell, CellPlace>;

struct WindowSize {
    int columns = 80;
    int rows = 24;
    bool operator==(const WindowSize&) const = default;
};

enum class ColorDepth { indexed, truecolor, sixteen, mono };

/// What a terminal can show.
struct Capabilities {
    ColorDepth colors = ColorDepth::indexed;
    bool unicode = true; ///< UTF-8, with blocks and arrows one column wide.
    bool operator==(const Capabilities&) const = default;
};

/// The terminal's number for a palette colour, among 256 or among 16.
int terminal_color(Color color, ColorDepth depth);
/// What goes between "ESC [" and "m" to set the colour.
std::string color_parameters(Color color, ColorDepth depth, bool background);

/// The cells as lines of text with colour sequences, for `cat`.
std::string ansi_text(const Cells& cells, ColorDepth depth);

} // namespace halflight
