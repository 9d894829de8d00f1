#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/term/layout/cells.hpp"

namespace halflight {

/// A rectangle of cells.
struct Area {
    int left = 0;
    int top = 0;
    int columns = 0;
    int rows = 0;

    int right() const { return left + columns; }
    int bottom() const { return top + rows; }
    bool operator==(const Area&) const = default;
};

/// How much it matters that a cell is right.
enum class Importance : std::uint8_t {
    scenery,
    vital, ///< A key, a flame or a pair of eyes.
    text,  ///< Or the map, or anything else that is not the picture.
};

/// Cells being filled in. It clips, keeps double-width characters whole and holds to what the terminal can show.
class Canvas {
public:
    Canvas(WindowSize size, Capabilities shown_as)
        : capabilities(shown_as), cells(size.columns, size.rows),
          importance(size.columns, size.rows, Importance::text) {}

    void put(int x, int y, Cell cell);
    TermColor color_of(Color color) const { return term_color(color, capabilities.colors); }
    /// `plain` stands in for it where there are 16 colours or none.
    TermColor color_of(Rgb rgb, Color plain) const;
    /// Cut off at column `limit`. Returns the column after it.
    int write(int x, int y, std::string_view text, TermColor fg, TermColor bg, int limit);
    /// The same, of what `glyphs` gives.
    int write(int x, int y, std::u32string_view text, TermColor fg, TermColor bg, int limit);
    /// On black.
    void write(int x, int y, std::string_view text, Color color, int limit) {
        write(x, y, text, color_of(color), TermColor::black, limit);
    }
    void write_centred(const Area& area, int y, std::string_view text, Color color);
    /// Wrapped, from the top of the area. Returns the rows that it took.
    int write_paragraph(const Area& area, std::string_view text, Color color);
    void fill(const Area& area, TermColor color);

    Capabilities capabilities;
    Cells cells;
    Grid<Importance, CellPlace> importance;
};

} // namespace halflight
