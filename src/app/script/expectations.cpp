#include "halflight/app/script/expectations.hpp"

#include "halflight/base/text.hpp"
#include "halflight/render/draw.hpp"
#include "halflight/term/layout/compose.hpp"

#include <fmt/ranges.h>

namespace halflight {
namespace {

using TextLines = std::vector<std::string>;

std::string shown_value(const FieldValue& value) {
    return std::holds_alternative<std::string>(value) ? in_quotes(to_string(value)) : to_string(value);
}

/// In a window so wide that nothing gives way.
std::string hud_line(const Frame& frame) {
    constexpr int kColumns = 160;
    Canvas canvas({kColumns, 1}, {});
    draw_hud(canvas, {0, 0, kColumns, 1}, frame, {});
    std::string line;
    for (const Cell& cell : canvas.cells.values()) {
        if (cell.glyph != kWideTail && !(cell.glyph == U' ' && line.ends_with("  "))) append_utf8(line, cell.glyph);
    }
    return std::string(trim(line));
}

void add_page_lines(TextLines& lines, const Page& page) {
    lines.push_back(page.heading.text);
    for (const PageText& text : page.texts) lines.push_back(text.text);
    for (const auto* rows : {&page.table, &page.rows}) {
        for (const PageRow& row : *rows) {
            std::string line = row.value.empty() ? row.label : row.label + ' ' + row.value;
            if (row.stars) line += ' ';
            for (int star = 0; row.stars && star < 3; ++star) line += star < *row.stars ? "★" : "·";
            lines.push_back(line);
        }
    }
    for (const KeyTip& tip : page.all_keys()) lines.emplace_back(trim(tip.keys + ' ' + tip.does));
}

TextLines lines_shown(const Game& game) {
    const auto frame = std::make_unique<Frame>();
    draw(game, *frame);
    TextLines lines;
    for (const TextRun& run : frame->text) lines.push_back(run.text);
    if (frame->hud && frame->hud->shows_hint && frame->curtain == 0) lines.push_back(frame->hint);
    if (frame->hud) lines.push_back(hud_line(*frame));
    if (frame->page) add_page_lines(lines, *frame->page);
    std::erase(lines, "");
    for (std::string& line : lines) std::ranges::replace(line, '\n', ' ');
    return lines;
}

} // namespace

bool passes(const ExpectField& test, const Game& game) {
    return test.accepts(test.subject.read(game));
}

bool passes(const ExpectText& test, const Game& game) {
    const std::u32string sought = glyphs(lower_case(test.text));
    const auto has_it = [&](const std::string& line) {
        return glyphs(lower_case(line)).find(sought) != std::u32string::npos;
    };
    // The buffer's text needs no drawing.
    const bool found = std::ranges::any_of(screen_text(game), has_it, &TextRun::text) ||
                       std::ranges::any_of(lines_shown(game), has_it);
    return found == test.wanted;
}

std::string failure_of(const ExpectField& test, const Game& game) {
    const std::string within =
        test.tolerance == ExpectField{}.tolerance ? "" : fmt::format(" within {}", test.tolerance);
    return fmt::format("expected {} {} {}{}, but it is {} (tick {})", test.subject.name,
                       name_of(test.comparison, kComparisonNames), shown_value(test.value), within,
                       shown_value(test.subject.read(game)), game.tick);
}

std::string failure_of(const ExpectText& test, const Game& game) {
    TextLines lines = lines_shown(game);
    for (std::string& line : lines) line = in_quotes(line);
    return fmt::format("expected text that {} {}, but it is {} (tick {})", test.wanted ? "contains" : "lacks",
                       in_quotes(test.text), fmt::join(lines, ", "), game.tick);
}

} // namespace halflight
