#include "halflight/term/layout/cells.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {

char32_t inverse_of(char32_t glyph) {
    for (const GlyphSet& set : kGlyphSets) {
        const std::size_t dots = set.glyphs.find(glyph);
        if (dots > 0 && dots < set.glyphs.size() - 1) return set.glyphs[set.glyphs.size() - 1 - dots];
    }
    return 0;
}

int terminal_color(Color color, ColorDepth depth) {
    // Chosen to keep each hue; the nearest colours turn navy grey and brick pink. Themes change 0-15, so none is used.
    constexpr std::array kIndexed{16, 17, 53, 29, 130, 240, 251, 255, 197, 214, 226, 41, 39, 103, 211, 223};
    constexpr std::array kSixteen{0, 4, 5, 2, 1, 8, 7, 15, 9, 3, 11, 10, 14, 12, 13, 15};
    return depth == ColorDepth::sixteen ? kSixteen[color] : kIndexed[color];
}

std::string color_parameters(Color color, ColorDepth depth, bool background) {
    const int base = background ? 40 : 30;
    const int number = terminal_color(color, depth);
    switch (depth) {
    case ColorDepth::indexed: return fmt::format("{};5;{}", base + 8, number);
    case ColorDepth::truecolor:
        return fmt::format("{};2;{};{};{}", base + 8, kPalette[color].r, kPalette[color].g, kPalette[color].b);
    case ColorDepth::sixteen: return std::to_string(number < 8 ? base + number : base + 60 + number - 8);
    case ColorDepth::mono: break;
    }
    return {};
}

std::string ansi_text(const Cells& cells, ColorDepth depth) {
    const bool colored = depth != ColorDepth::mono;
    std::string text;
    cells.each_place([&](CellPlace at) {
        const Cell cell = cells[at];
        const bool same_colors =
            at.x > 0 && cells.at(at.x - 1, at.y).fg == cell.fg && cells.at(at.x - 1, at.y).bg == cell.bg;
        if (colored && !same_colors) {
            text += fmt::format("\x1b[{};{}m", color_parameters(cell.fg, depth, false),
                                color_parameters(cell.bg, depth, true));
        }
        if (cell.glyph != kWideTail) append_utf8(text, cell.glyph);
        if (at.x + 1 == cells.width()) text += colored ? "\x1b[0m\n" : "\n";
    });
    return text;
}

} // namespace halflight
