#include "halflight/term/layout/layout.hpp"

namespace halflight {
namespace {

constexpr int kFewestRows = 72; // Fewer would cut the top off a wall two tiles away.
constexpr int kNarrowestSide = 14;
constexpr int kWidestSide = 2 * kMinimapSize;

/// As large as the window allows with square pixels, leaving a row for the HUD.
Viewport fitted(WindowSize size, double cell_shape, int fewest_rows) {
    const double height = (size.rows - 1) * cell_shape; // In widths of a cell.
    const int columns = std::min(size.columns, static_cast<int>(height * kScreenSize / fewest_rows));
    const int rows = std::min(size.rows - 1, static_cast<int>(std::lround(columns / cell_shape)));
    // An even number keeps the horizon in the middle.
    const int buffer_rows = 2 * static_cast<int>(std::lround(kHorizon * rows * cell_shape / columns));
    return {{0, 0, columns, rows}, std::clamp(buffer_rows, fewest_rows, kScreenSize)};
}

} // namespace

std::optional<Layout> lay_out(WindowSize size, const Capabilities& capabilities, bool has_map) {
    if (size.columns < kSmallestWindow.columns || size.rows < kSmallestWindow.rows) return std::nullopt;
    const bool is_full = capabilities.view == ViewMode::full;
    Layout layout{fitted(size, capabilities.cell_shape, is_full ? kScreenSize : kFewestRows)};
    Area& picture = layout.picture.area;

    // Only whole multiples of the buffer's size keep it exact.
    const int scale = std::min(size.columns / kScreenSize, size.rows / kHorizon);
    layout.is_exact = is_full && scale > 0 && capabilities.has_blocks() && capabilities.picture != PictureKind::pixels;
    if (layout.is_exact) picture = {0, 0, scale * kScreenSize, scale * kHorizon};

    const int spare = size.columns - picture.columns - 1;
    const int side = !has_map || layout.is_exact || spare < kNarrowestSide ? 0 : std::min(spare, kWidestSide) / 2 * 2;
    const int width = picture.columns + (side > 0 ? side + 1 : 0);
    picture.left = (size.columns - width) / 2;
    picture.top = std::max(0, size.rows - 1 - picture.rows) / 2;
    if (side > 0) layout.side = Area{picture.right() + 1, picture.top, side, picture.rows};
    layout.hud = {picture.left, picture.bottom() < size.rows ? picture.bottom() : 0, width, 1};
    return layout;
}

} // namespace halflight
