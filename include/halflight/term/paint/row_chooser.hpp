#pragma once

#include "halflight/term/layout/canvas.hpp"
#include "halflight/term/paint/cell_looks.hpp"

namespace halflight {

/// One cell of the screen. Its cells are numbers of CellLooks.
struct CellState {
    int exact = 0;
    int shown = CellLooks::kUnknown;
    Importance importance = Importance::text; ///< Of the exact cell.
    Importance shown_importance = Importance::scenery;
    bool is_still = false; ///< The last frame wanted the same.
};

/// Cells of a row that are to be painted alike.
struct ChosenRun {
    int cell = 0;
    int first = 0;
    int end = 0;
};

struct RowChoice {
    std::vector<ChosenRun> runs;
    float cost = 0; ///< Bytes, plus squared error over the tolerance.
};

/// Chooses what to paint of each row, from the top down. A cell is left, painted exactly, or painted as something near
/// that is cheaper. The choice with the least cost is found by dynamic programming.
class RowChooser {
public:
    struct Rules {
        float tolerance = 0; ///< 0 allows no error.
        bool approximates = false;
        bool can_erase = false;
        bool can_repeat = false;
    };

    /// Starts on a frame. The looks must not change until it is done.
    void begin(const CellLooks& looks, Rules rules);
    void choose(std::span<const CellState> row, RowChoice& choice);
    /// Goes on to the next row. Returns about how many bytes the choice will take.
    float accept(const RowChoice& choice);
    /// For the rest of this frame.
    void leave_all_but_text() { rules_.tolerance = 1e9F; }

private:
    static constexpr int kLeft = -1;

    /// The cheapest way found to deal with a row up to some column. It ends in a run of one cell, from `first`.
    struct Way {
        int cell = kLeft;
        int first = 0;
        float cost = 0;
    };

    void offer(int cell, int x);
    void extend_ways(const CellState& spot, int x);
    float move_price(int cell, int x) const;
    float run_price(int cell, int length) const;
    float colors_price(int cell) const;

    const CellLooks* looks_ = nullptr;
    Rules rules_;
    std::vector<Way> best_; ///< By the column that it ends before.
    std::vector<Way> open_;
    std::vector<ChosenRun> above_;
    std::vector<int> uses_; ///< By pass: how many runs have been chosen in it.
    std::vector<int> last_uses_;
    std::vector<std::uint8_t> is_above_; ///< By pass.
};

} // namespace halflight
