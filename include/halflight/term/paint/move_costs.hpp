#pragma once

#include "halflight/term/layout/cells.hpp"

#include <algorithm>

namespace halflight {

/// Of "ESC [ n letter", where 1 may be left out.
constexpr int sequence_cost(int n) {
    return 3 + (n > 1 ? 1 : 0) + (n > 9 ? 1 : 0) + (n > 99 ? 1 : 0);
}

/// Of a run of one glyph, with REP if that is cheaper. Windows Terminal garbles REP after a glyph of four bytes.
constexpr int print_cost(int glyph_bytes, int times, bool can_repeat) {
    const int plainly = glyph_bytes * times;
    return can_repeat && glyph_bytes < 4 ? std::min(plainly, glyph_bytes + sequence_cost(times - 1)) : plainly;
}

/// Of "ESC [ row ; column H".
constexpr int jump_cost(CellPlace to) {
    return sequence_cost(to.y + 1) + (to.x == 0 ? 0 : sequence_cost(to.x + 1) - 2);
}

/// The bytes that moving the cursor puts on the link. Planning asks thousands of times a frame, so these are tables.
class MoveCosts {
public:
    /// Stands for the cursor's column, or its row too, while terminals may disagree about it. It is far from anywhere.
    static constexpr int kUnknown = -100;

    /// With `is_relayed`, they are those of the moves that tmux sends on. It makes a jump of any diagonal one.
    MoveCosts(WindowSize size, bool is_relayed);

    int operator()(CellPlace from, CellPlace to) const {
        const int across = across_[to.x - from.x + size_.columns];
        const int down = down_[to.y - from.y + size_.rows];
        const int steps = (to.x == 0 ? std::min(across, 1) : across) + down + (across * down != 0 ? diagonal_ : 0);
        return std::min(steps, column_[to.x] + row_[to.y]);
    }

private:
    WindowSize size_;
    int diagonal_;
    std::vector<int> across_; ///< By the change, from the furthest back.
    std::vector<int> down_;
    std::vector<int> column_; ///< Its share of a jump.
    std::vector<int> row_;
};

} // namespace halflight
