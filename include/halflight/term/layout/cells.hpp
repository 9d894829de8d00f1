#pragma once

#include "halflight/base/preferences.hpp"
#include "halflight/term/layout/colors.hpp"
#include "halflight/term/layout/glyphs.hpp"

namespace halflight {

/// Stands in the second cell of a double-width character.
inline constexpr char32_t kWideTail = 0;

/// One character of the terminal. Cells that look alike are equal, if they are made by the functions below.
struct Cell {
    char32_t glyph = U' ';
    TermColor fg = TermColor::black;
    TermColor bg = TermColor::black;

    static constexpr Cell solid(TermColor color) { return {U' ', color, color}; }
    /// `dots` has a bit set for each dot that takes `fg`. The first dot always ends up in the foreground.
    static constexpr Cell mosaic(const GlyphSet& set, std::size_t dots, TermColor fg, TermColor bg) {
        const std::size_t all = set.glyphs.size() - 1;
        if (dots % 2 == 0) return mosaic(set, all - dots, bg, fg); // NOLINT(*-suspicious-call-argument): swapped
        return fg == bg || dots == all ? solid(fg) : Cell{set.glyphs[dots], fg, bg};
    }
    /// What `mosaic` gives for half blocks, without its tests: nearly every cell of a frame is made here.
    static constexpr Cell halves(TermColor top, TermColor bottom) {
        return {top == bottom ? U' ' : kHalfBlocks.glyphs[1], top, bottom};
    }
    static constexpr Cell text(char32_t glyph, TermColor fg, TermColor bg) {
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

/// What a terminal can show, and how the player wants that used.
struct Capabilities {
    ColorDepth colors = ColorDepth::indexed;
    bool unicode = true; ///< UTF-8, with blocks and arrows one column wide.
    PictureKind picture = PictureKind::half;
    ViewMode view = ViewMode::wide;
    double cell_shape = 2;              ///< A cell's height over its width.
    bool has_bright_backgrounds = true; ///< Among sixteen colours.
    bool can_repeat = false;            ///< A half block, by REP.

    bool has_blocks() const { return unicode && colors != ColorDepth::mono; }
    bool operator==(const Capabilities&) const = default;
};

/// The cells as lines of text with colour sequences, for `cat`.
std::string ansi_text(const Cells& cells, ColorDepth depth);

} // namespace halflight
