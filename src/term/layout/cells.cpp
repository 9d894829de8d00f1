#include "halflight/term/layout/cells.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {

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
