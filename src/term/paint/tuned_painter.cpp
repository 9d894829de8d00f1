#include "halflight/term/paint/painter.hpp"
#include "halflight/term/paint/tour.hpp"

// A colour change costs about 10 bytes, a cursor move 1 to 8, a half block 3 and a space 1. So the changed cells are
// painted in passes, one for each pair of colours (passes). Within a pass they are joined into strokes, which run
// straight over cells that will be painted later (brush), and the cursor takes a cheap way round those (tour).

namespace halflight {
namespace {

/// Terminals disagree about the width of rarer characters, and about cutting a wide one in two. Some would take an
/// image along with the cells that it shows through.
bool must_stay(const Cell& cell) {
    return !is_surely_narrow(cell.glyph) || cell.bg == TermColor::own;
}

class TunedPainter final : public Painter {
public:
    TunedPainter(ColorDepth colors, Erasing erasing, bool can_repeat) : erasing_(erasing), pen_(colors, can_repeat) {}

    void forget() override { shown_ = {}; }

    void lose_cursor() override { pen_.lose_cursor(); }

    bool can_erase() const override { return erasing_ != Erasing::never; }

    bool can_repeat() const override { return pen_.can_repeat(); }

    bool slide(int y, int by) override {
        const std::span row(&shown_.at(0, y), shown_.width());
        if (!can_erase() || std::ranges::any_of(row, must_stay)) return false;
        pen_.move_to({0, y});
        pen_.slide(by);
        // Terminals differ in what they fill the gap with.
        if (by > 0) std::fill(row.begin(), std::shift_right(row.begin(), row.end(), by), kUnknownCell);
        if (by < 0) std::fill(std::shift_left(row.begin(), row.end(), -by), row.end(), kUnknownCell);
        return true;
    }

    std::string paint(const Cells& wanted) override {
        if (shown_.width() != wanted.width() || shown_.height() != wanted.height()) start_afresh(wanted);
        if (wanted.values().empty()) return pen_.take_bytes();
        const std::vector<Pass> passes = plan_passes(shown_, wanted, pen_, erasing_);
        for (const Pass& pass : passes) set_for_later(pass, 1);
        for (const Pass& pass : passes) {
            set_for_later(pass, 0);
            paint_pass(wanted, pass);
        }
        if (erasing_ == Erasing::apart) end_cleared_rows(wanted);
        shown_ = wanted;
        return pen_.take_bytes();
    }

private:
    void start_afresh(const Cells& wanted) {
        pen_.clear_screen();
        // Where clearing leaves the terminal's own background, every cell must be painted.
        const bool is_black = erasing_ != Erasing::never || pen_.depth() == ColorDepth::mono;
        shown_ = {wanted.width(), wanted.height(), is_black ? Cell{} : kUnknownCell};
        is_for_later_ = {wanted.width(), wanted.height()};
        is_cleared_.assign(wanted.height(), true);
        tour_.emplace(MoveCosts({wanted.width(), wanted.height()}, erasing_ == Erasing::apart));
    }

    /// tmux takes a row to end at the last cell that was printed since it was cleared whole, so `capture-pane` would
    /// leave out all that was only erased.
    void end_cleared_rows(const Cells& wanted) {
        for (CellPlace last{wanted.width() - 1, 0}; last.y < wanted.height(); ++last.y) {
            if (is_cleared_[last.y] && wanted[last].is_solid()) {
                pen_.set_colors(std::nullopt, wanted[last].bg);
                pen_.move_to(last);
                pen_.print(U' ');
                pen_.lose_column();
            }
            is_cleared_[last.y] = false;
        }
    }

    void set_for_later(const Pass& pass, char value) {
        for (const auto [y, first, end] : pass.runs) std::fill_n(&is_for_later_.at(first, y), end - first, value);
    }

    void paint_pass(const Cells& wanted, const Pass& pass) {
        const bool erases_apart = erasing_ == Erasing::apart && !pass.fg;
        const Brush brush{wanted, is_for_later_, pass, erasing_ == Erasing::freely || erases_apart};
        brush.plan(strokes_);
        pen_.set_colors(erases_apart ? TermColor::own : pass.fg, pass.bg);
        for (const StrokeVisit& visit : tour_->plan(brush, strokes_, pen_.cursor())) {
            draw_stroke(brush, strokes_[visit.stroke], visit);
        }
    }

    void draw_stroke(const Brush& brush, const Stroke& stroke, const StrokeVisit& visit) {
        for (int x = visit.start, end = x; x < visit.stop; x = end) {
            const char32_t glyph = brush.glyph_at({end++, stroke.y});
            const bool is_narrow = is_surely_narrow(glyph);
            while (is_narrow && end < visit.stop && brush.glyph_at({end, stroke.y}) == glyph) ++end;
            pen_.move_to({x, stroke.y});
            pen_.print(glyph, end - x);
            if (!is_narrow) pen_.lose_cursor();
        }
        if (visit.stop < stroke.end) {
            pen_.move_to({visit.stop, stroke.y});
            if (stroke.is_open) {
                pen_.erase_rest_of_row();
            } else {
                pen_.erase(stroke.end - visit.stop);
            }
            if (visit.stop == 0 && stroke.is_open) is_cleared_[stroke.y] = true;
        }
        // Terminals disagree about where the cursor is after the last column.
        if (pen_.cursor().x == shown_.width()) pen_.lose_column();
    }

    Erasing erasing_;
    Pen pen_;
    Cells shown_;
    Grid<char, CellPlace> is_for_later_;
    std::vector<bool> is_cleared_; ///< By row, in this frame.
    std::vector<Stroke> strokes_;
    std::optional<Tour> tour_;
};

} // namespace

std::unique_ptr<Painter> make_tuned_painter(ColorDepth colors, Erasing erasing, bool can_repeat) {
    return std::make_unique<TunedPainter>(colors, erasing, can_repeat);
}

} // namespace halflight
