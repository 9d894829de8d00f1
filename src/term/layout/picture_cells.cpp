#include "halflight/term/layout/compose.hpp"
#include "halflight/term/layout/shrink.hpp"

namespace halflight {
namespace {

bool has_half_blocks(Capabilities capabilities) {
    return capabilities.unicode && capabilities.colors != ColorDepth::mono;
}

/// Without colour, each palette entry is a character about as bright, and keys are one that nothing else uses.
Cell mono_cell(Dot dot, bool unicode) {
    constexpr std::u32string_view kBlocks = U" ·░░▒.▓█▒▓█▓▒▒▓█";
    constexpr std::u32string_view kLetters = U" `:;=.#@+%@&*-*#";
    return Cell::text(dot.is_goal ? U'$' : (unicode ? kBlocks : kLetters)[dot.color], color::white, color::black);
}

/// `color_at(x, y)` gives the pixels of the area, two to a cell.
template <class ColorAt>
void fill_halves(Cells& cells, const Area& area, ColorAt color_at) {
    for (int y = 0; y < area.rows; ++y) {
        Cell* row = &cells.at(area.left, area.top + y);
        for (int x = 0; x < area.columns; ++x) row[x] = Cell::pixels(color_at(x, 2 * y), color_at(x, 2 * y + 1));
    }
}

/// Whole cells only: a space is one byte where a half block is three, and runs of them can be erased at once.
void draw_whole_cells(Canvas& canvas, const Area& area, const Frame& frame, int coarseness) {
    const int across = 1 << std::max(0, coarseness - 1);
    const int down = std::max(1, across / 2);
    const Grid<Dot, Pixel> dots = shrink(frame, (area.columns + across - 1) / across, (area.rows + down - 1) / down,
                                         coarseness == 0 ? Dither::afresh : Dither::none);
    for (int y = 0; y < area.rows; ++y) {
        for (int x = 0; x < area.columns; ++x) {
            const Dot dot = dots.at(x / across, y / down);
            canvas.cells.at(area.left + x, area.top + y) = canvas.capabilities.colors == ColorDepth::mono
                                                               ? mono_cell(dot, canvas.capabilities.unicode)
                                                               : Cell::solid(dot.color);
        }
    }
}

} // namespace

bool is_exact(const Area& picture, Capabilities capabilities) {
    return picture.columns >= kScreenSize && has_half_blocks(capabilities);
}

void draw_picture(Canvas& canvas, const Area& area, const Frame& frame, int coarseness) {
    const bool sharp = coarseness == 0 && has_half_blocks(canvas.capabilities);
    if (!sharp) draw_whole_cells(canvas, area, frame, coarseness);
    if (is_exact(area, canvas.capabilities)) {
        // The minimap hardly changes, so it stays sharp while the rest is coarse.
        if (!sharp && frame.minimap.width() == 0) return;
        const int scale = area.columns / kScreenSize;
        const int from = sharp ? 0 : kScreenSize - kMinimapSize;
        const Area part{area.left + from * scale, area.top + from * scale / 2, (kScreenSize - from) * scale,
                        (kScreenSize - from) * scale / 2};
        const Pixels pixels = flatten(frame);
        std::vector<int> source(part.columns);
        for (int i = 0; i < part.columns; ++i) source[i] = from + i / scale;
        fill_halves(canvas.cells, part, [&](int x, int y) { return pixels[source[y] * kScreenSize + source[x]]; });
    } else if (sharp) {
        const Grid<Dot, Pixel> dots = shrink(frame, area.columns, area.columns, Dither::afresh);
        fill_halves(canvas.cells, area, [&](int x, int y) { return dots.at(x, y).color; });
    }
}

} // namespace halflight
