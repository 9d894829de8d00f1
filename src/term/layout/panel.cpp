#include "halflight/base/text.hpp"
#include "halflight/term/layout/compose.hpp"

namespace halflight {

void draw_panel(Canvas& canvas, const Area& area, const Frame& frame, const KeyHelp& keys) {
    int y = area.top;
    for (const TextRun& run : frame.text) {
        if (run.role == TextRole::hud) canvas.write(area.left, y++, run.text, run.color, area.right());
    }
    constexpr int kHudRows = 3; // Kept for it even when it is shorter, so that the map never jumps.
    y = std::max(y, area.top + kHudRows);
    const int reminder_top = area.bottom() - count(keys.reminder);
    const int room = reminder_top - 1 - y;
    const int hint_rows = frame.hint.empty() ? 0 : std::min(count(wrap(frame.hint, area.columns)) + 1, room / 3);
    if (frame.map) y += draw_map(canvas, {area.left, y, area.columns, room - hint_rows}, *frame.map) + 1;
    canvas.write_paragraph({area.left, y, area.columns, reminder_top - y}, frame.hint, color::peach);
    for (int i = 0; i < count(keys.reminder); ++i) {
        canvas.write(area.left, reminder_top + i, keys.reminder[i], color::lavender, area.right());
    }
}

void draw_help(Canvas& canvas, const Frame& frame, const KeyHelp& keys) {
    constexpr int kKeysWidth = 15;
    const int width = std::min(canvas.cells.width(), 34);
    const int margin = (width - kSmallestWindow.columns) / 2;
    const int hint_rows = frame.hint.empty() ? 0 : 1 + count(wrap(frame.hint, width - 2 * margin));
    const int height = std::min(canvas.cells.height(), count(keys.lines) + 4 + hint_rows);
    const Area box{(canvas.cells.width() - width) / 2, (canvas.cells.height() - height) / 2, width, height};
    canvas.clear(box);
    canvas.write_centred(box, box.top + 1, keys.title, color::yellow);
    int y = box.top + 3;
    for (const KeyHelp::Line& line : keys.lines) {
        canvas.write(box.left + margin, y, line.keys, color::white, box.right());
        canvas.write(box.left + margin + kKeysWidth, y++, line.does, color::silver, box.right());
    }
    canvas.write_paragraph({box.left + margin, y + 1, width - 2 * margin, box.bottom() - y - 1}, frame.hint,
                           color::peach);
}

} // namespace halflight
