#pragma once

#include "halflight/term/paint/dirty_cells.hpp"
#include "halflight/term/paint/pen.hpp"

namespace halflight {

/// Cells of one row that are painted in one go.
struct Stroke {
    int first = 0;
    int end = 0;
    int earliest = 0;  ///< The cells from here to `first` may be painted over as well.
    bool plain = true; ///< It needs only the background.
};
using StrokesByRow = std::vector<std::vector<Stroke>>;

/// One pair of colours at work on one frame: what it can paint, and at what cost in bytes.
struct Brush {
    DirtyCells& dirty;
    int width; ///< Of the grid.
    std::optional<TermColor> fg;
    TermColor bg;
    bool can_erase;

    bool is_background(int cell) const { return dirty.wanted(cell).is_solid() && dirty.wanted(cell).bg == bg; }

    /// Whether these colours give the cell with something other than a space.
    bool is_drawable(int index) const {
        const Cell cell = dirty.wanted(index);
        if (inverse_of(cell.glyph) != 0) return (cell.fg == fg && cell.bg == bg) || (cell.fg == bg && cell.bg == fg);
        // Rarer characters are written only where they must be, since each loses the cursor's place.
        return cell.fg == fg && cell.bg == bg && cell.glyph > U' ' && (cell.glyph < 0x80 || dirty.is_pending(index));
    }

    /// Whether a space does no harm: the cell should be one, or will be painted later.
    bool is_coverable(int cell) const { return is_background(cell) || (dirty.is_pending(cell) && !is_drawable(cell)); }

    /// Of a run of background that ends a stroke.
    int plain_cost(int cells) const { return can_erase ? std::min(cells, Pen::sequence_cost(cells)) : cells; }

    /// Joins the cells into strokes, and returns how many those are.
    int plan(const DirtyCells::CellList& cells, StrokesByRow& strokes) const;
};

} // namespace halflight
