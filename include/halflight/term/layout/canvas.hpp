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
};

/// Cells being filled in. It clips, keeps double-width characters whole and holds to what the terminal can show.
class Canvas {
public:
    Canvas(WindowSize size, Capabilities shown_as) : capabilities(shown_as), cells(size.columns, size.rows) {}

    void put(int x, int y, Cell cell);
    /// On black, and cut off at column `limit`.
    void write(int x, int y, std::string_view text, Color color, int limit);
    void write_centred(const Area& area, int y, std::string_view text, Color color);
    /// Wrapped, from the top of the area. Returns the rows that it took.
    int write_paragraph(const Area& area, std::string_view text, Color color);
    void clear(const Area& area);

    Capabilities capabilities;
    Cells cells;
};

/// The map around the player in characters, two columns to a tile. Returns the rows that it took.
int draw_map(Canvas& canvas, const Area& area, const MapView& map);

} // namespace halflight
