#include "halflight/base/text.hpp"
#include "halflight/term/layout/compose.hpp"

namespace halflight {
namespace {

struct Control {
    std::string_view keys;
    std::string_view does;
};

constexpr std::array<Control, 10> kControls{{
    {"Up Down W S", "walk"},
    {"Left Right A D", "turn"},
    {"Z Enter Space", "strike, start"},
    {"X", "throw torch"},
    {"M", "levels, pause"},
    {"C", "continue"},
    {"F", "link figures"},
    {"Ctrl-L", "redraw"},
    {"Ctrl-Z", "suspend"},
    {"Q", "quit"},
}};

constexpr std::array<std::string_view, kReminderRows> kReminder{"arrows or WASD move", "Z strike  X torch",
                                                                "M menu ? help Q quit"};

} // namespace

void draw_panel(Canvas& canvas, const Area& area, const Frame& frame) {
    int y = area.top;
    for (const TextRun& run : frame.text) {
        if (run.role == TextRole::hud) canvas.write(area.left, y++, run.text, run.color, area.right());
    }
    constexpr int kHudRows = 3; // Kept for it even when it is shorter, so that the map never jumps.
    y = std::max(y, area.top + kHudRows);
    const int reminder_top = area.bottom() - count(kReminder);
    const int room = reminder_top - 1 - y;
    const int hint_rows = frame.hint.empty() ? 0 : std::min(count(wrap(frame.hint, area.columns)) + 1, room / 3);
    if (frame.map) y += draw_map(canvas, {area.left, y, area.columns, room - hint_rows}, *frame.map) + 1;
    canvas.write_paragraph({area.left, y, area.columns, reminder_top - y}, frame.hint, color::peach);
    for (int i = 0; i < count(kReminder); ++i) {
        canvas.write(area.left, reminder_top + i, kReminder[i], color::lavender, area.right());
    }
}

void draw_help(Canvas& canvas, const Frame& frame) {
    constexpr int kKeysWidth = 15;
    const int width = std::min(canvas.cells.width(), 34);
    const int margin = (width - kSmallestWindow.columns) / 2;
    const int hint_rows = frame.hint.empty() ? 0 : 1 + count(wrap(frame.hint, width - 2 * margin));
    const int height = std::min(canvas.cells.height(), count(kControls) + 4 + hint_rows);
    const Area box{(canvas.cells.width() - width) / 2, (canvas.cells.height() - height) / 2, width, height};
    canvas.clear(box);
    canvas.write_centred(box, box.top + 1, "PAUSED: Space plays on", color::yellow);
    int y = box.top + 3;
    for (const Control& control : kControls) {
        canvas.write(box.left + margin, y, control.keys, color::white, box.right());
        canvas.write(box.left + margin + kKeysWidth, y++, control.does, color::silver, box.right());
    }
    canvas.write_paragraph({box.left + margin, y + 1, width - 2 * margin, box.bottom() - y - 1}, frame.hint,
                           color::peach);
}

} // namespace halflight
