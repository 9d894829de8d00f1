#include "halflight/term/paint/painter.hpp"
#include "halflight/term/paint/tour.hpp"

// A colour change costs about 10 bytes, a cursor move 1 to 8, a half block 3 and a space 1. So the changed cells are
// painted in passes, one for each pair of colours (dirty_cells). Within a pass they are joined into strokes, which run
// straight over cells that will be painted later (brush), and the cursor takes a cheap way round those (tour).

namespace halflight {
namespace {

class TunedPainter final : public Painter {
public:
    TunedPainter(ColorDepth colors, Erasing erasing, bool can_repeat)
        : colors_(colors), erasing_(erasing), pen_(colors, can_repeat), dirty_(colors, erasing) {}

    void forget() override { shown_.clear(); }

    void lose_cursor() override { pen_.lose_cursor(); }

    bool can_erase() const override { return erasing_ != Erasing::never; }

    bool can_repeat() const override { return pen_.can_repeat(); }

    bool slide(int y, int by) override {
        if (!can_erase() || must_stay(shown_[y])) return false;
        pen_.move_to({0, y});
        pen_.slide(by);
        halflight::slide(shown_[y], 0, by, slid_);
        shown_[y].swap(slid_);
        return true;
    }

    std::string paint(const Cells& wanted) override {
        if (width_ != wanted.width() || count(shown_) != wanted.height()) start_afresh(wanted);
        if (width_ == 0) return pen_.take_bytes();
        for (int y = 0; y < wanted.height(); ++y) split_into_runs(wanted, y, wanted_[y]);
        dirty_.find(shown_, wanted_, wanted, pen_);
        while (const Pass* pass = dirty_.next_pass()) paint_pass(*pass);
        if (erasing_ == Erasing::apart) end_cleared_rows(wanted);
        shown_.swap(wanted_);
        return pen_.take_bytes();
    }

private:
    void start_afresh(const Cells& wanted) {
        pen_.clear_screen();
        // Where clearing leaves the terminal's own background, every cell must be painted.
        const bool is_black = erasing_ != Erasing::never || colors_ == ColorDepth::mono;
        width_ = wanted.width();
        shown_.assign(wanted.height(), {{is_black ? Cell{} : kUnknownCell, 0, width_}});
        wanted_.resize(wanted.height());
        is_cleared_.assign(wanted.height(), true);
        tour_.emplace(MoveCosts({width_, wanted.height()}, erasing_ == Erasing::apart));
    }

    /// tmux takes a row to end at the last cell that was printed since it was cleared whole, so `capture-pane` would
    /// leave out all that was only erased.
    void end_cleared_rows(const Cells& wanted) {
        for (int y = 0; y < wanted.height(); ++y) {
            const Cell last = wanted.at(width_ - 1, y);
            if (is_cleared_[y] && last.is_solid()) {
                pen_.set_colors(std::nullopt, last.bg);
                pen_.move_to({width_ - 1, y});
                pen_.print(U' ');
                pen_.lose_column();
            }
            is_cleared_[y] = false;
        }
    }

    void paint_pass(const Pass& pass) {
        const bool erases_apart = erasing_ == Erasing::apart && !pass.fg;
        const Brush brush{dirty_, pass, width_, erasing_ == Erasing::freely || erases_apart};
        brush.plan(strokes_);
        if (strokes_.empty()) return;
        pen_.set_colors(erases_apart ? TermColor::own : pass.fg, pass.bg);
        for (const StrokeVisit& visit : tour_->plan(brush, strokes_, pen_.cursor())) {
            draw_stroke(brush, strokes_[visit.stroke], visit);
        }
    }

    void draw_stroke(const Brush& brush, const Stroke& stroke, const StrokeVisit& visit) {
        const int row = stroke.y * brush.width;
        const auto glyph_at = [&](int x) {
            const Cell& cell = dirty_.wanted(row + x);
            return brush.is_coverable(row + x) ? U' ' : cell.bg == brush.pass.bg ? cell.glyph : inverse_of(cell.glyph);
        };
        for (int x = visit.start, end = x; x < visit.stop; x = end) {
            const char32_t glyph = glyph_at(end++);
            const bool is_narrow = is_surely_narrow(glyph);
            while (is_narrow && end < visit.stop && glyph_at(end) == glyph) ++end;
            pen_.move_to({x, stroke.y});
            pen_.print(glyph, end - x);
            if (!is_narrow) pen_.lose_cursor();
        }
        CellSpan painted{visit.start, std::max(visit.stop, stroke.end)};
        if (visit.stop < stroke.end) {
            pen_.move_to({visit.stop, stroke.y});
            if (stroke.is_open) {
                pen_.erase_rest_of_row();
                painted.end = brush.width;
            } else {
                pen_.erase(stroke.end - visit.stop);
            }
            if (visit.stop == 0 && painted.end == width_) is_cleared_[stroke.y] = true;
        }
        // Terminals disagree about where the cursor is after the last column.
        if (pen_.cursor().x == brush.width) pen_.lose_column();
        for (int x = painted.first; x < painted.end; ++x) {
            if (dirty_.is_for_later(row + x) && brush.is_background(row + x)) dirty_.mark_painted(row + x);
        }
    }

    ColorDepth colors_;
    Erasing erasing_;
    Pen pen_;
    int width_ = 0;
    std::vector<RowRuns> shown_;
    std::vector<RowRuns> wanted_;
    std::vector<bool> is_cleared_; ///< By row, in this frame.
    RowRuns slid_;
    DirtyCells dirty_;
    std::vector<Stroke> strokes_;
    std::optional<Tour> tour_;
};

} // namespace

std::unique_ptr<Painter> make_tuned_painter(ColorDepth colors, Erasing erasing, bool can_repeat) {
    return std::make_unique<TunedPainter>(colors, erasing, can_repeat);
}

} // namespace halflight
