#include "halflight/term/paint/rationer.hpp"

#include "halflight/term/paint/slides.hpp"

#include <utility>

namespace halflight {

void Rationer::forget() {
    painter_->forget();
    last_.cells = {};
}

void Rationer::take_in(const Canvas& exact, bool is_moving) {
    const auto number = [&](const Canvas& canvas) {
        spots_.each_place([&](CellPlace at) {
            CellState& spot = spots_[at];
            const CellPlace left{at.x - 1, at.y};
            const int cell = at.x > 0 && canvas.cells[at] == canvas.cells[left] ? spots_[left].exact
                                                                                : looks_.number_of(canvas.cells[at]);
            spot.is_still = std::exchange(spot.exact, cell) == cell && is_moving;
            spot.importance = canvas.importance[at];
        });
    };
    constexpr int kMostLooks = 30'000;
    if (spots_.width() == 0 || looks_.size() > kMostLooks) {
        // Truecolor's mosaics are without number. Once they are dropped, what is shown is known only where it is exact.
        const Grid<CellState, CellPlace> before = std::exchange(spots_, {exact.cells.width(), exact.cells.height()});
        if (before.width() > 0) looks_.clear();
        number(last_);
        spots_.each_place([&](CellPlace at) {
            const bool is_exact = before.width() == 0 || before[at].shown == before[at].exact;
            spots_[at].shown = is_exact ? spots_[at].exact : CellLooks::kUnknown;
            spots_[at].shown_importance = spots_[at].importance;
        });
    }
    number(exact);
}

void Rationer::try_slide(int y, const Cells& exact) {
    constexpr float kPrice = 9;
    if (!painter_->can_erase() || choices_[y].cost <= 2 * kPrice) return;
    const int by = likeliest_slide(last_.cells, exact, y);
    if (by == 0) return;
    const std::span row(&spots_.at(0, y), spots_.width());
    std::vector<CellState> slid(row.begin(), row.end());
    for (int x = 0; x < count(row); ++x) {
        const CellState source = spots_.contains(x - by, y) ? row[x - by] : CellState{};
        slid[x].shown = source.shown;
        slid[x].shown_importance = source.shown_importance;
    }
    RowChoice choice;
    chooser_.choose(slid, choice);
    if (choice.cost + kPrice >= choices_[y].cost || !painter_->slide(y, by)) return;
    std::ranges::copy(slid, row.begin());
    choices_[y] = std::move(choice);
}

double Rationer::choose(double tolerance, Budget budget, const Cells* slides_to) {
    chooser_.begin(looks_,
                   {static_cast<float>(tolerance), budget.is_moving, painter_->can_erase(), painter_->can_repeat()});
    choices_.resize(spots_.height());
    double bytes = 0;
    for (int y = 0; y < spots_.height(); ++y) {
        chooser_.choose(std::span(&spots_.at(0, y), spots_.width()), choices_[y]);
        if (slides_to != nullptr) try_slide(y, *slides_to);
        bytes += bytes_a_guess_ * chooser_.accept(choices_[y]);
        if (!budget.is_moving && bytes > budget.bytes) chooser_.leave_all_but_text();
    }
    return bytes;
}

double Rationer::apply_choices(Cells& cells) {
    for (int y = 0; y < spots_.height(); ++y) {
        for (const ChosenRun& run : choices_[y].runs) {
            for (int x = run.first; x < run.end; ++x) spots_.at(x, y).shown = run.cell;
        }
    }
    double error = 0;
    int in_picture = 0;
    spots_.each_place([&](CellPlace at) {
        CellState& spot = spots_[at];
        in_picture += spot.importance == Importance::text ? 0 : 1;
        if (spot.shown == spot.exact) {
            spot.shown_importance = spot.importance;
            return;
        }
        cells[at] = looks_[spot.shown].cell;
        constexpr double kLeast = 1e-3; // Two cells may differ in a way that their looks do not.
        error += kLeast + looks_[spot.shown].look.error_from(looks_[spot.exact].look);
    });
    return std::sqrt(error / std::max(1, in_picture));
}

Presented Rationer::paint(Canvas exact, Budget budget) {
    constexpr double kDearestFrame = 4; // Bytes a cell.
    const bool is_afresh = last_.cells.width() != exact.cells.width() || last_.cells.height() != exact.cells.height();
    const bool has_room = budget.bytes >= kDearestFrame * count(exact.cells.values());
    if (is_afresh || has_room) {
        spots_ = {};
        last_ = std::move(exact);
        return {painter_->paint(last_.cells)};
    }
    take_in(exact, budget.is_moving);
    double guess = 0;
    const Cells* slides_to = budget.is_moving ? &exact.cells : nullptr;
    const auto bytes_at = [&](double tolerance) {
        return guess = choose(tolerance, budget, std::exchange(slides_to, nullptr));
    };
    if (budget.is_moving) {
        in_motion_.fit(budget.bytes, bytes_at);
    } else if (bytes_at(0) > budget.bytes) {
        at_rest_.fit(0.8 * budget.bytes, bytes_at);
        // What is left may all be as slight, so that a tolerance takes all of it or none. It then goes row by row.
        if (guess < budget.bytes / 3) bytes_at(0);
    }
    Cells cells = exact.cells;
    const double error = apply_choices(cells);
    last_ = std::move(exact);
    Presented presented{painter_->paint(cells), error, error == 0};
    constexpr double kTelling = 100;
    if (guess > kTelling) bytes_a_guess_ *= 1 + (static_cast<double>(presented.bytes.size()) / guess - 1) / 4;
    return presented;
}

} // namespace halflight
