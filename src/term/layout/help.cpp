#include "halflight/base/text.hpp"
#include "halflight/term/layout/compose.hpp"

namespace halflight {

void draw_help(Canvas& canvas, const Frame& frame, const KeyHelp& keys) {
    constexpr int kKeysWidth = 15;
    constexpr int kColumnWidth = kSmallestWindow.columns;
    constexpr int kGutter = 9;
    const int across = canvas.cells.width() >= 2 * kColumnWidth + kGutter ? 2 : 1;
    const int text_width = across * (kColumnWidth + kGutter) - kGutter;
    const int width = std::min(canvas.cells.width(), text_width + 6);

    // In a low window the notes go first, then the hint, the blank lines and the last keys but one.
    const int key_rows = std::min((count(keys.lines) + across - 1) / across, canvas.cells.height() - 1);
    const int gap = key_rows + 4 <= canvas.cells.height() ? 1 : 0;
    int height = key_rows + 1 + 3 * gap;
    const auto if_it_fits = [&](std::vector<std::string> lines) {
        if (height + 1 + count(lines) > canvas.cells.height()) lines.clear();
        if (!lines.empty()) height += 1 + count(lines);
        return lines;
    };
    const auto hint = if_it_fits(frame.hint.empty() ? std::vector<std::string>{} : wrap(frame.hint, text_width));
    std::vector<std::string> notes;
    for (const std::string_view note : keys.notes) {
        for (std::string& line : wrap(note, text_width)) notes.push_back(std::move(line));
    }
    notes = if_it_fits(std::move(notes));

    const Area box{(canvas.cells.width() - width) / 2, (canvas.cells.height() - height) / 2, width, height};
    const int left = box.left + (width - text_width) / 2;
    canvas.fill(box, TermColor::black);
    canvas.write_centred(box, box.top + gap, keys.title, color::yellow);
    int y = box.top + 1 + 2 * gap;
    const int shown = std::min(count(keys.lines), across * key_rows);
    for (int i = 0; i < shown; ++i) {
        const KeyHelp::Line& line = i + 1 == shown ? keys.lines.back() : keys.lines[i]; // The way out always shows.
        const int x = left + i / key_rows * (kColumnWidth + kGutter);
        canvas.write(x, y + i % key_rows, line.keys, color::white, box.right());
        canvas.write(x + kKeysWidth, y + i % key_rows, line.does, color::silver, box.right());
    }
    y += key_rows;
    const auto write_block = [&](const std::vector<std::string>& lines, Color color) {
        if (!lines.empty()) ++y;
        for (const std::string& line : lines) canvas.write(left, y++, line, color, box.right());
    };
    write_block(notes, color::silver);
    write_block(hint, color::peach);
}

} // namespace halflight
