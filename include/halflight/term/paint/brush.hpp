#pragma once

#include "halflight/term/paint/passes.hpp"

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
    const Cells& wanted;
    const Grid<char, CellPlace>& is_for_later; ///< Whether a later pass will paint the cell.
    const Pass& pass;
    bool can_erase;

    /// Whether a space does no harm: the cell should be one, or will be painted later.
    bool is_coverable(CellPlace at) const { return is_for_later[at] != 0 || wanted[at] == Cell::solid(pass.bg); }
    char32_t glyph_at(CellPlace at) const {
        return is_coverable(at) ? U' ' : wanted[at].bg == pass.bg ? wanted[at].glyph : inverse_of(wanted[at].glyph);
    }

    /// Joins the pass's cells into strokes, row by row and from the left.
    void plan(std::vector<Stroke>& strokes) const;
};

} // namespace halflight
