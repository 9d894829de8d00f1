#pragma once

#include "halflight/term/layout/cells.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace halflight {

/// Like cells, from column `first` to before `end`.
struct CellRun {
    Cell cell;
    int first = 0;
    int end = 0;

    bool is_of(const Cell& other) const { return std::memcmp(&cell, &other, sizeof cell) == 0; }
};

/// A whole row. It has far fewer runs than cells, so rows are kept and compared in this form.
using RowRuns = std::vector<CellRun>;

/// Stands where the screen may hold anything. It is like no cell that is ever wanted.
inline constexpr Cell kUnknownCell{U'\x1b'};

void split_into_runs(const Cells& cells, int y, RowRuns& runs);

/// Calls `visit(run, first, end)`, from the left, for each part of a wanted run that is not shown.
template <class Visit>
void each_change(const RowRuns& shown, const RowRuns& wanted, Visit visit) {
    auto old = shown.begin();
    for (const CellRun& run : wanted) {
        int from = run.first;
        for (; old != shown.end() && old->first < run.end; ++old) {
            if (old->is_of(run.cell)) {
                if (old->first > from) visit(run, from, old->first);
                from = old->end;
            }
            if (old->end > run.end) break;
        }
        if (from < run.end) visit(run, from, run.end);
    }
}

/// The row once its cells from column `from` on have moved `by` columns to the right, or to the left if negative.
/// Terminals differ in what they fill the gap with, so that is unknown.
void slide(const RowRuns& row, int from, int by, RowRuns& slid);

/// Terminals disagree about the width of rarer characters, and about cutting a wide one in two. Some would take an
/// image along with the cells that it shows through.
bool must_stay(const RowRuns& row);

/// In a turn, much of a row is on the screen already, a little to one side. Each run votes for the slides that would
/// line up its ends with those of a like run nearby. Returns the favourite, or 0.
int likeliest_slide(const RowRuns& shown, const RowRuns& wanted, int fewest_votes);

} // namespace halflight
