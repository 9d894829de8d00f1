#include "halflight/base/text.hpp"
#include "halflight/term/paint/brush.hpp"
#include "halflight/term/paint/painter.hpp"

// A colour change costs about 10 bytes, a cursor move 1 to 8, a half block 3 and a space 1. So the changed cells are
// painted one pair of colours at a time, the commonest background first. Within a pair they are joined into strokes,
// which run straight over cells that will be painted later, and the cursor goes to whichever stroke is cheapest next.

namespace halflight {
namespace {

// An erase takes 4 bytes but leaves the cursor at the stroke's start, which is where the row below mostly wants it.
constexpr int kShortestErase = 3;

struct Entry {
    int column = 0;
    int cost = 0;
};

/// Where best to start a stroke with the cursor in a column, and what that adds to its cost.
inline Entry entry_from(const Brush& brush, const Stroke& stroke, int from) {
    const Entry direct{stroke.first, Pen::across_cost(from, stroke.first)};
    if (from >= stroke.first) return direct;
    const int early = std::max(from, stroke.earliest);
    const int lead_in = stroke.plain
                            ? brush.plain_cost(stroke.end - early) - brush.plain_cost(stroke.end - stroke.first)
                            : stroke.first - early;
    const Entry early_start{early, Pen::across_cost(from, early) + lead_in};
    return early_start.cost < direct.cost ? early_start : direct;
}

/// Whether a stroke in the row above would lead cheaply into this one, which is then better left until after it.
bool follows_another(const Brush& brush, const Stroke& stroke, const std::vector<Stroke>& above) {
    return std::ranges::any_of(above, [&](const Stroke& other) {
        if (other.first > stroke.first + 2) return false;
        const bool is_erased = other.plain && brush.can_erase && other.end - other.first >= kShortestErase;
        return entry_from(brush, stroke, is_erased ? other.first : other.end).cost <= 2;
    });
}

class TunedPainter final : public Painter {
public:
    TunedPainter(ColorDepth colors, bool can_erase) : colors_(colors), can_erase_(can_erase), pen_(colors) {}

    void forget() override { shown_ = {}; }

    void lose_cursor() override { pen_.lose_cursor(); }

    std::string paint(const Cells& wanted) override {
        if (shown_.width() != wanted.width() || shown_.height() != wanted.height()) start_afresh(wanted);
        dirty_.find(shown_, wanted);
        while (const auto bg = dirty_.next_background()) {
            for (const TermColor fg : dirty_.foregrounds_on(*bg)) paint_pair(fg, *bg);
            paint_pair(std::nullopt, *bg);
        }
        shown_ = wanted;
        return pen_.take_bytes();
    }

private:
    struct Choice {
        int row = 0;
        int index = 0;
        int column = 0;
    };

    void start_afresh(const Cells& wanted) {
        pen_.clear_screen();
        // Where clearing leaves the terminal's own background, every cell must be painted.
        const bool is_black = can_erase_ || colors_ == ColorDepth::mono;
        shown_ = {wanted.width(), wanted.height(), is_black ? Cell{} : Cell{U'\x1b'}};
        strokes_.assign(wanted.height(), {});
    }

    void paint_pair(std::optional<TermColor> fg, TermColor bg) {
        const DirtyCells::CellList& cells = dirty_.take(fg, bg);
        if (cells.empty()) return;
        const Brush brush{dirty_, shown_.width(), fg, bg, can_erase_};
        pen_.set_colors(brush.fg, bg);
        int top = 0;
        for (int left = brush.plan(cells, strokes_); left > 0; --left) {
            while (strokes_[top].empty()) ++top;
            const Choice next = cheapest_stroke(brush, top);
            std::vector<Stroke>& row = strokes_[next.row];
            draw_stroke(brush, next.row, next.column, row[next.index].end);
            row.erase(row.begin() + next.index);
        }
    }

    /// The cheapest to reach of those near the cursor, or else the first that is left.
    Choice cheapest_stroke(const Brush& brush, int top) const {
        Choice best{top, 0, strokes_[top][0].first};
        const std::optional<CellPlace>& cursor = pen_.cursor();
        if (!cursor) return best;
        int least = Pen::jump_cost({best.column, top});
        for (const int down : {0, 1, -1, 2, 3, -2, 4, -3, 5, -4}) {
            const int y = cursor->y + down;
            if (y < top || y >= count(strokes_) || Pen::down_cost(down) >= least) continue;
            for (int i = 0; i < count(strokes_[y]); ++i) {
                const Entry entry = entry_from(brush, strokes_[y][i], cursor->x);
                int cost = Pen::down_cost(down) + entry.cost;
                const bool climbs = down == -1 && entry.cost <= 2;
                if (cost < least && !climbs && y > top && follows_another(brush, strokes_[y][i], strokes_[y - 1])) {
                    cost += 2;
                }
                if (cost >= least) continue;
                least = cost;
                best = {y, i, entry.column};
            }
        }
        return best;
    }

    void draw_stroke(const Brush& brush, int y, int start, int end) {
        const int row = y * brush.width;
        for (int x = start, stop = start; x < end; x = stop) {
            pen_.move_to({x, y});
            for (; stop < end && brush.is_coverable(row + stop); ++stop) {
                if (brush.is_background(row + stop)) dirty_.mark_painted(row + stop);
            }
            const int cells = stop - x;
            if (cells == 0) {
                draw_glyph(brush, row + stop++);
            } else if (can_erase_ && (stop == end ? cells >= kShortestErase : cells > 2 * Pen::sequence_cost(cells))) {
                pen_.erase(cells);
            } else {
                pen_.print_spaces(cells);
            }
        }
        // Terminals disagree about where the cursor is after the last column.
        if (pen_.cursor() && pen_.cursor()->x == brush.width) pen_.lose_cursor();
    }

    void draw_glyph(const Brush& brush, int index) {
        const Cell cell = dirty_.wanted(index);
        dirty_.mark_painted(index);
        const char32_t inverse = inverse_of(cell.glyph);
        pen_.print(utf8_of(cell.bg == brush.bg ? cell.glyph : inverse));
        // They disagree about the width of rarer characters too. The picture's go with the block that was probed.
        const bool is_of_picture = inverse != 0 || (cell.glyph >= U'█' && cell.glyph <= U'▓') || cell.glyph == U'·';
        if (cell.glyph >= 0x80 && !is_of_picture) pen_.lose_cursor();
    }

    ColorDepth colors_;
    bool can_erase_;
    Pen pen_;
    Cells shown_;
    DirtyCells dirty_;
    StrokesByRow strokes_;
};

} // namespace

std::unique_ptr<Painter> make_tuned_painter(ColorDepth colors, bool can_erase) {
    return std::make_unique<TunedPainter>(colors, can_erase);
}

} // namespace halflight
