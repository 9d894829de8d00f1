#pragma once

#include "halflight/term/paint/dirty_cells.hpp"

namespace halflight {

/// Columns of one row that are painted in one go: glyphs and spaces, and then a tail that needs only the background.
struct Stroke {
    int y = 0;
    int earliest = 0; ///< The cells from here to `first` may be painted over as well.
    int first = 0;
    int tail = 0;
    int end = 0;
    bool is_open = false; ///< And so may the rest of the row.

    bool is_plain() const { return tail == first; }
    /// Of its tail from this column on.
    int erase_cost(int from) const { return from >= end ? 0 : sequence_cost(is_open ? 1 : end - from); }
};

/// One pass at work on a frame: what it can paint, and in which strokes.
struct Brush {
    DirtyCells& dirty;
    const Pass& pass;
    int width; ///< Of the grid.
    bool can_erase;

    bool is_background(int cell) const { return dirty.wanted(cell).is_solid() && dirty.wanted(cell).bg == pass.bg; }
    /// Whether a space does no harm: the cell should be one, or will be painted later.
    bool is_coverable(int cell) const { return dirty.is_for_later(cell) || is_background(cell); }

    /// Joins the pass's cells into strokes, row by row and from the left.
    void plan(std::vector<Stroke>& strokes) const;
};

} // namespace halflight
