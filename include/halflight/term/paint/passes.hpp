#pragma once

#include "halflight/term/paint/erasing.hpp"
#include "halflight/term/paint/pen.hpp"

namespace halflight {

/// Like cells of one row, from column `first` to before `end`.
struct CellRun {
    int y = 0;
    int first = 0;
    int end = 0;
};

/// What is painted with one setting of the colours. A mosaic among it may have them the other way round.
struct Pass {
    std::optional<TermColor> fg; ///< Nothing if it has only plain cells.
    TermColor bg = TermColor::black;
    std::vector<CellRun> runs; ///< Row by row, and from the left.
};

/// The cells that have changed, shared out among passes, in an order that sets few colours after the pen's.
std::vector<Pass> plan_passes(const Cells& shown, const Cells& wanted, const Pen& pen, Erasing erasing);

} // namespace halflight
