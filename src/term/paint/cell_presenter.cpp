#include "halflight/term/paint/presenter.hpp"

namespace halflight {
namespace {

class CellPresenter final : public Presenter {
public:
    CellPresenter(std::unique_ptr<Painter> painter, Capabilities capabilities)
        : painter_(std::move(painter)), capabilities_(capabilities) {}

    Presented present(const Frame& frame, const Overlay& overlay, WindowSize size, Quality quality) override {
        Cells wanted = compose(frame, overlay, size, capabilities_, quality.coarseness);
        const bool trimmed = quality.most_bytes != kForever && trim(wanted, quality.most_bytes);
        shown_ = std::move(wanted);
        return {painter_->paint(shown_), !trimmed};
    }

    void forget() override {
        painter_->forget();
        shown_ = {};
    }

private:
    /// Puts off the rows whose changes do not fit. The next frame starts with those.
    bool trim(Cells& wanted, double bytes) {
        if (shown_.width() != wanted.width() || shown_.height() != wanted.height()) return false;
        constexpr double kBytesPerCell = 5;
        double cells_left = bytes / kBytesPerCell;
        bool trimmed = false;
        const int first = next_row_;
        for (int i = 0; i < wanted.height(); ++i) {
            const int y = (first + i) % wanted.height();
            const bool fits = cells_left > 0;
            for (int x = 0; x < wanted.width(); ++x) {
                if (wanted.at(x, y) == shown_.at(x, y)) continue;
                --cells_left;
                if (fits) continue;
                if (!trimmed) next_row_ = y;
                trimmed = true;
                wanted.at(x, y) = shown_.at(x, y);
            }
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
