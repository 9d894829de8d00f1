#include "halflight/base/text.hpp"
#include "halflight/term/layout/compose.hpp"

namespace halflight {

void draw_help(Canvas& canvas, const Frame& frame, const KeyHelp& keys) {
    constexpr int kKeysWidth = 15;
    const int width = std::min(canvas.cells.width(), 34);
    const int margin = (width - kSmallestWindow.columns) / 2;
    const int hint_rows = frame.hint.empty() ? 0 : 1 + count(wrap(frame.hint, width - 2 * margin));
    const int height = std::min(canvas.cells.height(), count(keys.lines) + 4 + hint_rows);
    const Area box{(canvas.cells.width() - width) / 2, (canvas.cells.height() - height) / 2, width, height};
    canvas.fill(box, TermColor::black);
    const int gap = height < count(keys.lines) + 4 ? 0 : 1;
    canvas.write_centred(box, box.top + gap, keys.title, color::yellow);
    int y = box.top + 1 + 2 * gap;
    for (const KeyHelp::Line& line : keys.lines) {
        if (y + 1 >= box.bottom() && &line != &keys.lines.back()) continue; // The way out is never cut off.
        canvas.write(box.left + margin, y, line.keys, color::white, box.right());
        canvas.write(box.left + margin + kKeysWidth, y++, line.does, color::silver, box.right());
    }
    canvas.write_paragraph({box.left + margin, y + 1, width - 2 * margin, box.bottom() - y - 1}, frame.hint,
                           color::peach);
}

} // namespace halflight
