#include "halflight/term/paint/presenter.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace halflight {
namespace {

class CellPresenter final : public Presenter {
public:
    CellPresenter(std::unique_ptr<Painter> painter, Capabilities capabilities)
        : painter_(std::move(painter)), capabilities_(capabilities) {}

    Presented present(const Frame& frame, const Overlay& overlay, WindowSize size, Quality quality) override {
        Cells wanted = compose(frame, overlay, size, capabilities_, quality.detail);
        const bool trimmed = quality.most_bytes != kForever && trim(wanted, quality.most_bytes);
        shown_ = std::move(wanted);
        painter_->set_haste(quality.hurries);
        return {painter_->paint(shown_), !trimmed};
    }

    void forget() override {
        painter_->forget();
        shown_ = {};
    }

private:
    /// Roughly, in bytes. Scattered changes cost mostly moves and colours; `pairs` are the colours already paid for.
    int row_cost(const Cells& wanted, int y, std::set<std::pair<TermColor, TermColor>>& pairs) const {
        constexpr int kMove = 5;
        constexpr int kColors = 14;
        int cost = 0;
        const Cell* last = nullptr;
        for (int x = 0; x < wanted.width(); ++x) {
            const Cell& cell = wanted.at(x, y);
            const Cell* before = std::exchange(last, cell == shown_.at(x, y) ? nullptr : &cell);
            if (last == nullptr) continue;
            cost += cell.is_solid() ? 1 : 3;
            if (before != nullptr && *before == cell) continue;
            cost += kMove + (pairs.emplace(std::minmax(cell.fg, cell.bg)).second ? kColors : 0);
        }
        return cost;
    }

    /// Puts off the rows whose changes do not fit. The next frame starts with those.
    bool trim(Cells& wanted, double bytes) {
        if (shown_.width() != wanted.width() || shown_.height() != wanted.height()) return false;
        std::set<std::pair<TermColor, TermColor>> pairs;
        double spent = 0;
        bool trimmed = false;
        const int first = next_row_;
        for (int i = 0; i < wanted.height(); ++i) {
            const int y = (first + i) % wanted.height();
            const int cost = row_cost(wanted, y, pairs);
            if (cost == 0) continue;
            if (!trimmed && spent > 0 && spent + cost > bytes) {
                trimmed = true;
                next_row_ = y;
            }
            spent += cost;
            for (int x = 0; trimmed && x < wanted.width(); ++x) wanted.at(x, y) = shown_.at(x, y);
        }
        return trimmed;
    }

    std::unique_ptr<Painter> painter_;
    Capabilities capabilities_;
    Cells shown_;
    int next_row_ = 0;
};

} // namespace

std::unique_ptr<Presenter> make_cell_presenter(std::unique_ptr<Painter> painter, Capabilities capabilities) {
    return std::make_unique<CellPresenter>(std::move(painter), capabilities);
}

} // namespace halflight
