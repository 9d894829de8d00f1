#pragma once

#include "halflight/term/paint/budget.hpp"
#include "halflight/term/paint/painter.hpp"
#include "halflight/term/paint/row_chooser.hpp"

namespace halflight {

/// Gives a painter as much of each frame as fits its budget, spending the bytes where they remove the most error.
class Rationer {
public:
    Rationer(std::unique_ptr<Painter> painter, ColorDepth depth, const std::optional<Slots>& slots)
        : painter_(std::move(painter)), looks_(depth, slots) {}

    Presented paint(Canvas exact, Budget budget);
    /// The screen may hold anything, so the next frame is painted whole.
    void forget();
    void lose_cursor() { painter_->lose_cursor(); }

private:
    void take_in(const Canvas& exact, bool is_moving);
    /// Returns about how many bytes the choice will take. With `slides_to`, it also slides the rows that gain by it.
    double choose(double tolerance, Budget budget, const Cells* slides_to);
    void try_slide(int y, const Cells& exact);
    /// Returns the error that is left.
    double apply_choices(Cells& cells);

    std::unique_ptr<Painter> painter_;
    CellLooks looks_;
    Canvas last_{{0, 0}, {}};          ///< The last exact frame.
    Grid<CellState, CellPlace> spots_; ///< Empty while frames go unrationed.
    RowChooser chooser_;
    std::vector<RowChoice> choices_;
    Tolerance in_motion_;
    Tolerance at_rest_;
    double bytes_a_guess_ = 1; ///< What the painter has lately made of each byte that was foreseen.
};

} // namespace halflight
