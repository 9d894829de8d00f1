#include "halflight/term/layout/compose.hpp"

#include "halflight/base/text.hpp"
#include "halflight/term/layout/page.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr int kEasyToRead = 76;

/// In as few lines as `wrap` makes, but with no word left alone on the last.
std::vector<std::string> wrap_evenly(std::string_view text, int width) {
    const std::size_t lines = wrap(text, width).size();
    constexpr int kNarrowest = 24;
    while (lines > 1 && width > kNarrowest && wrap(text, width - 2).size() == lines) width -= 2;
    return wrap(text, width);
}

/// The buffer's font has only ASCII, so a notice spells its stars "**-".
std::string with_stars(std::string text) {
    for (const auto& [plain, starred] : {std::pair{" *** ", " ★★★ "}, {" **- ", " ★★☆ "}, {" *-- ", " ★☆☆ "}}) {
        if (const std::size_t at = text.rfind(plain); at != std::string::npos) return text.replace(at, 5, starred);
    }
    return text;
}

/// Centred lines on a dark strip, which keeps them legible on any wall. Returns the row after the last.
int draw_caption(Canvas& canvas, const Area& area, int row, const std::vector<std::string>& lines, Color color) {
    for (const std::string& line : lines) {
        if (row < area.bottom()) canvas.write_centred(area, row++, " " + line + " ", color);
    }
    return row;
}

void draw_text(Canvas& canvas, const Viewport& viewport, const Area& picture, const Frame& frame) {
    int last_y = -kScreenSize;
    int next_y = last_y;
    int last_row = picture.top - 1;
    for (const TextRun& run : frame.text) {
        if (run.role == TextRole::hud) continue;
        // Lines that follow each other in pixels do in rows too, unless the picture is large enough to space them.
        const int scaled = picture.top + std::max(0, run.y - viewport.first_row()) * picture.rows / viewport.rows;
        int row = std::max(last_row + 1, scaled);
        if (run.y == last_y) row = last_row;
        if (run.y > last_y && run.y <= next_y && picture.rows < 32) row = last_row + 1;
        last_y = run.y;
        next_y = run.y + kGlyphHeight * (run.role == TextRole::notice ? count(wrap(run.text, kLineLength)) : 1);
        last_row = row = std::min(row, picture.bottom() - 1);
        if (Viewport::is_curtained(frame, row - picture.top, picture.rows)) continue;
        // A table spread over the whole of a wide picture would be hard to read across.
        const int inset = std::max(0, (picture.columns - 28) / 2);
        switch (run.role) {
        case TextRole::hud: break;
        case TextRole::left: canvas.write(picture.left + inset, row, run.text, run.color, picture.right()); break;
        case TextRole::right:
            canvas.write(picture.right() - inset - columns(run.text), row, run.text, run.color, picture.right());
            break;
        case TextRole::centred: canvas.write_centred(picture, row, run.text, run.color); break;
        case TextRole::notice:
            last_row = draw_caption(canvas, picture, row,
                                    wrap_evenly(canvas.capabilities.unicode ? with_stars(run.text) : run.text,
                                                picture.columns - 2),
                                    run.color) -
                       1;
            break;
        }
    }
}

/// The status lines and then the level's hint, from the foot of the picture up.
void draw_footnotes(Canvas& canvas, const Area& area, const Frame& frame, const Overlay& overlay) {
    int bottom = area.bottom();
    const auto add_line = [&](std::string_view text, Color color) {
        const std::vector<std::string> lines = wrap(text, area.columns - 2);
        bottom = std::max(area.top, bottom - count(lines));
        draw_caption(canvas, area, bottom, lines, color);
    };
    if (!overlay.idle_note.empty()) add_line(overlay.idle_note, color::lavender);
    for (const std::string& text : overlay.status) add_line(text, color::orange);
    if (!frame.hud || !frame.hud->shows_hint || frame.curtain > 0 || overlay.large_map || overlay.help) return;
    // Three lines are too many to read, and the hint can be had again under `?`.
    if (std::ranges::count(frame.text, TextRole::notice, &TextRun::role) + count(overlay.status) >= 2) return;
    const std::vector<std::string> lines = wrap_evenly(frame.hint, std::min(area.columns - 2, kEasyToRead));
    draw_caption(canvas, area, std::max(area.top, bottom - 1 - count(lines)), lines, color::peach);
}

/// Returns the cells that it took from the picture.
Area draw_small_map(Canvas& canvas, const Layout& layout, const MapView& map, const KeyHelp& keys) {
    const Area& picture = layout.picture.area;
    if (!layout.side) {
        const int across = 2 * std::clamp(picture.columns / 11, 4, 13);
        const Area map_area = draw_map(
            canvas, {picture.right() - across, picture.top, across, std::clamp(picture.rows / 4 + 1, 4, 11)}, map);
        // A dark edge, or its walls would pass for part of the picture.
        const Area edged{map_area.left - 1, map_area.top, map_area.columns + 1, map_area.rows};
        canvas.fill({edged.left, edged.top, 1, edged.rows}, TermColor::black);
        for (int x = edged.left; x < edged.right() && canvas.capabilities.has_blocks(); ++x) {
            const TermColor under = canvas.cells.at(x, edged.bottom()).bg;
            if (under != TermColor::own) canvas.cells.at(x, edged.bottom()) = Cell::halves(TermColor::black, under);
        }
        return edged;
    }
    Area side = *layout.side;
    side.columns = std::min(side.columns, 2 * map.tiles.width());
    const int below = draw_map(canvas, side, map).bottom() + 1;
    std::vector<std::string> lines = keys.reminder;
    std::erase_if(lines, [&](std::string_view line) { return columns(line) > layout.side->columns; });
    for (int i = 0; i < count(lines) && side.bottom() - count(lines) >= below; ++i) {
        canvas.write(side.left, side.bottom() - count(lines) + i, lines[i], color::lavender, layout.side->right());
    }
    return {};
}

void draw_front(Canvas& canvas, const Frame& frame, const Page& page, const Overlay& overlay) {
    const Area body = draw_page(canvas, page);
    for (int y = 0; y < canvas.cells.height(); ++y) {
        if (Viewport::is_curtained(frame, y, canvas.cells.height())) {
            canvas.fill({0, y, body.columns, 1}, TermColor::black);
        }
    }
    draw_footnotes(canvas, body, frame, overlay);
    if (overlay.help) draw_help(canvas, frame, overlay.keys);
}

/// The nearest cell whose background is not bright. Where it can, the bright colour moves to the foreground.
Cell on_dim_background(Cell cell, bool unicode) {
    if (!is_bright(cell.bg) || cell.bg == TermColor::own) return cell;
    if (inverse_of(cell.glyph) != 0 && !is_bright(cell.fg)) return {inverse_of(cell.glyph), cell.bg, cell.fg};
    const auto dim = static_cast<TermColor>(static_cast<int>(cell.bg) % 8);
    if (cell.is_solid()) cell.glyph = unicode ? U'█' : U'#';
    return {cell.glyph, cell.fg == dim ? cell.bg : cell.fg, dim};
}

Canvas draw_window(const Frame& frame, const Overlay& overlay, WindowSize size, Capabilities capabilities) {
    if (frame.page && capabilities.picture == PictureKind::pixels) capabilities.picture = PictureKind::half;
    Canvas canvas(size, capabilities);
    const auto layout = lay_out(size, capabilities, frame.map.has_value());
    if (!layout) {
        canvas.write_paragraph({0, 0, size.columns, size.rows},
                               fmt::format("Window too small: need {}x{}. {} quits.", kSmallestWindow.columns,
                                           kSmallestWindow.rows, overlay.keys.quit),
                               color::white);
        return canvas;
    }
    if (frame.page) {
        draw_front(canvas, frame, *frame.page, overlay);
        return canvas;
    }
    const Area& picture = layout->picture.area;
    const bool has_large_map = frame.map && overlay.large_map;
    if (layout->is_exact) {
        draw_buffer(canvas, picture, frame, !has_large_map);
    } else {
        draw_picture(canvas, layout->picture, frame);
    }
    Area for_text = picture;
    if (has_large_map) {
        draw_large_map(canvas, {layout->hud.left, picture.top, layout->hud.columns, picture.rows}, *frame.map);
    } else if (frame.map && frame.curtain == 0 && !layout->is_exact) {
        // Notices keep clear of the corner, on both sides so that they stay centred.
        const int corner = draw_small_map(canvas, *layout, *frame.map, overlay.keys).columns;
        if (picture.columns - 2 * corner >= 40) {
            for_text = {picture.left + corner, picture.top, picture.columns - 2 * corner, picture.rows};
        }
    }
    if (frame.hud) draw_hud(canvas, layout->hud, frame, overlay);
    if (!has_large_map) draw_text(canvas, layout->picture, for_text, frame);
    draw_footnotes(canvas, picture, frame, overlay);
    if (overlay.help) draw_help(canvas, frame, overlay.keys);
    return canvas;
}

} // namespace

Canvas compose_canvas(const Frame& frame, const Overlay& overlay, WindowSize size, Capabilities capabilities) {
    Canvas canvas = draw_window(frame, overlay, size, capabilities);
    Cells& cells = canvas.cells;
    if (capabilities.colors == ColorDepth::sixteen && !capabilities.has_bright_backgrounds) {
        cells.each_place([&](CellPlace at) { cells[at] = on_dim_background(cells[at], capabilities.unicode); });
    }
    return canvas;
}

} // namespace halflight
