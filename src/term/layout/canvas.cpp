#include "halflight/term/layout/canvas.hpp"

#include "halflight/base/text.hpp"

namespace halflight {

void Canvas::put(int x, int y, Cell cell) {
    if (!cells.contains(x, y)) return;
    importance.at(x, y) = Importance::text;
    if (cells.at(x, y).glyph == kWideTail) cells.at(x - 1, y) = Cell::solid(cells.at(x, y).bg);
    if (cells.contains(x + 1, y) && cells.at(x + 1, y).glyph == kWideTail) {
        cells.at(x + 1, y) = Cell::solid(cells.at(x, y).bg);
    }
    cells.at(x, y) = capabilities.colors == ColorDepth::mono
                         ? Cell::text(cell.glyph, color_of(color::white), TermColor::black)
                         : cell;
}

TermColor Canvas::color_of(Rgb rgb, Color plain) const {
    if (capabilities.colors == ColorDepth::truecolor) return term_color(rgb, ColorDepth::truecolor);
    if (capabilities.colors != ColorDepth::indexed) return color_of(plain);
    // The HUD, the map and the pages ask for the same few in every frame, and finding the nearest takes long.
    static std::vector<std::pair<Rgb, TermColor>> known;
    const auto found = std::ranges::find(known, rgb, &std::pair<Rgb, TermColor>::first);
    return found != known.end() ? found->second : known.emplace_back(rgb, term_color(rgb, ColorDepth::indexed)).second;
}

int Canvas::write(int x, int y, std::string_view text, TermColor fg, TermColor bg, int limit) {
    return write(x, y, glyphs(text), fg, bg, limit);
}

int Canvas::write(int x, int y, std::u32string_view text, TermColor fg, TermColor bg, int limit) {
    for (const char32_t character : text) {
        const char32_t glyph = capabilities.unicode ? character : static_cast<char32_t>(to_ascii(character));
        const int width = columns(glyph);
        if (x + width > std::min(limit, cells.width())) break;
        if (width == 2 && cells.contains(x, y)) put(x + 1, y, {});
        put(x, y, Cell::text(glyph, fg, bg));
        if (width == 2 && cells.contains(x, y)) cells.at(x + 1, y) = {kWideTail, cells.at(x, y).fg, cells.at(x, y).bg};
        x += width;
    }
    return x;
}

void Canvas::write_centred(const Area& area, int y, std::string_view text, Color color) {
    write(area.left + std::max(0, (area.columns - columns(text)) / 2), y, text, color, area.right());
}

int Canvas::write_paragraph(const Area& area, std::string_view text, Color color) {
    const std::vector<std::string> lines = wrap(text, area.columns);
    const int rows = std::clamp(area.rows, 0, count(lines));
    for (int i = 0; i < rows; ++i) write(area.left, area.top + i, lines[i], color, area.right());
    return rows;
}

void Canvas::fill(const Area& area, TermColor color) {
    for (int y = area.top; y < area.bottom(); ++y) {
        for (int x = area.left; x < area.right(); ++x) put(x, y, Cell::solid(color));
    }
}

} // namespace halflight
