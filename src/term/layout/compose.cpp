#include "halflight/term/layout/compose.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

void draw_text(Canvas& canvas, const Layout& layout, const Frame& frame) {
    const Area& picture = layout.picture;
    int last_y = -kScreenSize;
    int last_row = picture.top - 1;
    for (const TextRun& run : frame.text) {
        if (run.role == TextRole::hud && layout.panel) continue;
        // Lines that follow each other in pixels do in rows too, unless the picture is large enough to space them.
        int row = std::max(last_row + 1, picture.top + run.y * picture.rows / kScreenSize);
        if (run.y == last_y) row = last_row;
        if (run.y > last_y && run.y <= last_y + kGlyphHeight && picture.rows < 32) row = last_row + 1;
        last_y = run.y;
        last_row = row = std::min(row, picture.bottom() - 1);
        if (frame.hides_row(run.y) || frame.hides_row(run.y + kGlyphHeight - 1)) continue;

        // A table spread over the whole of a wide picture would be hard to read across.
        const int inset = run.role == TextRole::hud ? 0 : std::max(0, (picture.columns - 28) / 2);
        switch (run.role) {
        case TextRole::hud:
            canvas.write(picture.left + run.x * picture.columns / kScreenSize, row, run.text, run.color,
                         picture.right());
            break;
        case TextRole::left: canvas.write(picture.left + inset, row, run.text, run.color, picture.right()); break;
        case TextRole::right:
            canvas.write(picture.right() - inset - columns(run.text), row, run.text, run.color, picture.right());
            break;
        case TextRole::centred: canvas.write_centred(picture, row, run.text, run.color); break;
        case TextRole::notice:
            for (const std::string& line : wrap(run.text, picture.columns - 2)) {
                last_row = row;
                canvas.write_centred(picture, row++, " " + line + " ", run.color);
            }
            break;
        }
    }
}

/// Stands in for the pixel minimap, which does not survive shrinking.
void draw_corner_map(Canvas& canvas, const Area& picture, const MapView& map) {
    const int reach = picture.columns / 8 | 1;
    const int width = 2 * std::min(reach, map.tiles.width());
    const int height = std::min(reach, map.tiles.height());
    draw_map(canvas, {picture.right() - width, picture.bottom() - height, width, height}, map);
}

void draw_status(Canvas& canvas, const Area& area, const std::vector<std::string>& status) {
    int bottom = area.bottom();
    for (const std::string& text : status) {
        const int rows = std::min(count(wrap(text, area.columns)), bottom - area.top);
        bottom -= rows;
        canvas.clear({area.left, bottom, std::min(area.columns, rows > 1 ? area.columns : columns(text) + 1), rows});
        canvas.write_paragraph({area.left, bottom, area.columns, rows}, text, color::orange);
    }
}

} // namespace

std::optional<Layout> lay_out(WindowSize size, bool wants_panel) {
    if (size.columns < kSmallestWindow.columns || size.rows < kSmallestWindow.rows) return std::nullopt;
    constexpr int kGap = 2;
    constexpr int kNarrowestPanel = 20;
    constexpr int kWidestPanel = 2 * kMinimapSize;
    // A cell is two square pixels. Past the buffer's own size only whole multiples keep it exact.
    int side = std::min(size.columns / 2, size.rows) * 2;
    if (side > kScreenSize) side -= side % kScreenSize;
    const int spare = size.columns - side - kGap;
    const int panel =
        !wants_panel || spare < kNarrowestPanel ? 0 : std::min({spare, kWidestPanel, std::max(30, side / 2)});
    const Area picture{(size.columns - side - (panel > 0 ? panel + kGap : 0)) / 2, (size.rows - side / 2) / 2, side,
                       side / 2};
    if (panel == 0) return Layout{picture, std::nullopt};
    return Layout{picture, Area{picture.right() + kGap, picture.top, panel, picture.rows}};
}

Cells compose(const Frame& frame, const Overlay& overlay, WindowSize size, Capabilities capabilities, int coarseness) {
    Canvas canvas(size, capabilities);
    const auto layout = lay_out(size, !frame.is_text_only);
    if (!layout) {
        canvas.write_paragraph(
            {0, 0, size.columns, size.rows},
            fmt::format("Window too small: need {}x{}. Q quits.", kSmallestWindow.columns, kSmallestWindow.rows),
            color::white);
        return std::move(canvas.cells);
    }
    draw_picture(canvas, layout->picture, frame, coarseness);
    if (layout->panel) {
        draw_panel(canvas, *layout->panel, frame, overlay.keys);
    } else if (frame.map && frame.curtain == 0 && !is_exact(layout->picture, capabilities)) {
        draw_corner_map(canvas, layout->picture, *frame.map);
    }
    draw_text(canvas, *layout, frame);
    Area status_area = layout->panel.value_or(layout->picture);
    if (layout->panel) status_area.rows -= count(overlay.keys.reminder);
    draw_status(canvas, status_area, overlay.status);
    if (overlay.help) draw_help(canvas, frame, overlay.keys);
    return std::move(canvas.cells);
}

} // namespace halflight
