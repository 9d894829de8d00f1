#include "halflight/term/layout/oklab.hpp"
#include "halflight/term/paint/painter.hpp"

#include <unordered_map>
#include <utility>

namespace halflight {
namespace {

class SlotPainter final : public Painter {
public:
    SlotPainter(std::unique_ptr<Painter> painter, const Slots& slots)
        : painter_(std::move(painter)), looks_(labs_of(std::span(slots).subspan(kFirstFixed))) {}

    std::string paint(const Cells& wanted) override {
        Cells cells = wanted;
        cells.each_place([&](CellPlace at) {
            const bool repeats = at.x > 0 && wanted[at] == wanted.at(at.x - 1, at.y);
            cells[at] = repeats ? cells.at(at.x - 1, at.y) : in_slots(wanted[at]);
        });
        return painter_->paint(cells);
    }

    void forget() override { painter_->forget(); }
    void lose_cursor() override { painter_->lose_cursor(); }
    void set_haste(bool hurries) override { painter_->set_haste(hurries); }

private:
    Cell in_slots(Cell real) {
        const Cell cell{real.glyph, slot_of(real.fg), slot_of(real.bg)};
        const bool is_block = inverse_of(cell.glyph) != 0;
        return is_block && cell.fg == cell.bg ? Cell::solid(cell.bg) : cell;
    }

    TermColor slot_of(TermColor real) {
        const auto [known, is_new] = known_.try_emplace(real);
        if (is_new) {
            known->second = xterm_color(kFirstFixed + most_like(lab_of(rgb_of(real, ColorDepth::truecolor)), looks_));
        }
        return known->second;
    }

    std::unique_ptr<Painter> painter_;
    std::vector<Lab> looks_;
    std::unordered_map<TermColor, TermColor> known_{{TermColor::own, TermColor::own}};
};

} // namespace

std::unique_ptr<Painter> make_slot_painter(std::unique_ptr<Painter> painter, const Slots& slots) {
    return std::make_unique<SlotPainter>(std::move(painter), slots);
}

} // namespace halflight
