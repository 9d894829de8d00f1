#include "halflight/term/paint/presenter.hpp"

namespace halflight {

Presenter::Presenter(std::unique_ptr<Painter> painter, Capabilities capabilities, const std::optional<Slots>& slots)
    : capabilities_(capabilities), cells_(std::move(painter), capabilities.colors, slots) {
    if (!slots) return;
    slots_.emplace(*slots);
    capabilities_.colors = ColorDepth::truecolor;
}

Presented Presenter::present(const Frame& frame, const Overlay& overlay, WindowSize size, Budget budget) {
    const auto layout = lay_out(size, capabilities_, frame.map.has_value());
    Canvas canvas = compose_canvas(frame, overlay, size, capabilities_);
    if (slots_) slots_->apply(canvas.cells);
    if (capabilities_.picture != PictureKind::pixels || frame.page || !layout) {
        Presented presented = cells_.paint(std::move(canvas), budget);
        presented.bytes += image_.remove();
        return presented;
    }
    Presented presented = image_.send(frame, layout->picture, canvas.cells, budget);
    // Text goes first, since clearing the screen takes images with it.
    const bool has_moved_cursor = !presented.bytes.empty();
    presented.bytes.insert(0, cells_.paint(std::move(canvas), {}).bytes);
    if (has_moved_cursor) cells_.lose_cursor();
    return presented;
}

void Presenter::forget() {
    cells_.forget();
    image_.forget();
}

} // namespace halflight
