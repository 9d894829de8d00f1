#include "halflight/render/menu_screen.hpp"

#include "halflight/game/game.hpp"
#include "halflight/render/text_runs.hpp"

namespace halflight {
namespace {

constexpr int kThumbnail = 43;
constexpr int kThumbnailTop = 10;
constexpr int kDetailsY = 54;
constexpr int kListY = 63;
constexpr int kListRows = 7;
constexpr int kFooterY = 120;

/// As many as fit, round the chosen one.
void add_rows(std::vector<TextRun>& runs, std::vector<PageRow> rows, int chosen) {
    std::erase_if(rows, [](const PageRow& row) { return row.kind == PageRow::Kind::gap; });
    const auto found = std::ranges::find(rows, std::optional(chosen), &PageRow::index);
    const int place = found == rows.end() ? -1 : static_cast<int>(found - rows.begin());
    const int first = std::clamp(place - kListRows / 2, 0, std::max(0, count(rows) - kListRows));
    for (int i = first; i < std::min(count(rows), first + kListRows); ++i) {
        const PageRow& row = rows[i];
        constexpr std::array kColors{color::silver, color::slate, color::orange};
        const std::string label = (!row.index ? "" : i == place ? "> " : "  ") + row.label;
        const bool has_room = columns(label) + columns(row.value) < kLineLength;
        add_row(runs, kListY + (i - first) * kGlyphHeight,
                i == place ? color::white : kColors.at(static_cast<int>(row.kind)), label,
                row.stars  ? format_stars(*row.stars)
                : has_room ? row.value
                           : "",
                row.kind == PageRow::Kind::locked ? color::slate : color::yellow);
    }
}

/// As many as fit, but for the arrows, which the buffer's font lacks.
std::string key_tips(const Page& page) {
    std::string line;
    for (const KeyTip& tip : page.all_keys()) {
        const std::string longer = line + (line.empty() ? "" : "  ") + tip.keys + " " + tip.does;
        if (columns(tip.keys) == count(tip.keys) && columns(longer) <= kLineLength) line = longer;
    }
    return line;
}

} // namespace

void draw_thumbnail(const Page& page, Frame& frame) {
    frame.scene = {};
    if (!page.scene) return;
    frame.palette = page.scene->palette;
    for (int x = 0; x < kThumbnail; ++x) {
        for (int y = 0; y < kThumbnail; ++y) {
            frame.scene[(kScreenSize - kThumbnail) / 2 + x][kThumbnailTop + y] =
                page.scene->scene[x * kScreenSize / kThumbnail][y * kScreenSize / kThumbnail];
        }
    }
}

std::vector<TextRun> menu_text(const Page& page) {
    std::vector<TextRun> runs{centred_run(0, page.heading.color, page.heading.text)};
    // A list's first text only names the chosen row.
    const int about = page.kind == Page::Kind::list ? 1 : 0;
    if (about < count(page.texts)) add_row(runs, kDetailsY, color::blue, page.texts[about].text, "", color::blue);
    add_rows(runs, page.table.empty() ? page.rows : page.table, page.chosen);
    runs.push_back(centred_run(kFooterY, color::lavender, key_tips(page)));
    return runs;
}

} // namespace halflight
