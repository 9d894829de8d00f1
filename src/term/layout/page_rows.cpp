#include "halflight/base/text.hpp"
#include "halflight/term/layout/page.hpp"

namespace halflight {
namespace {

constexpr int kMarkerWidth = 3;
constexpr int kStarsWidth = 4;

struct RowInk {
    TermColor paper;
    TermColor label;
    TermColor value;
    TermColor star;
};

RowInk row_ink(const Canvas& canvas, PageRow::Kind kind, bool is_chosen) {
    const TermColor grey = canvas.color_of(Rgb{128, 128, 128}, color::slate);
    const TermColor black = TermColor::black;
    const TermColor panel = panel_color(canvas);
    if (is_chosen) {
        return {canvas.color_of(kind == PageRow::Kind::locked ? color::lavender : color::orange), black, black, black};
    }
    if (kind == PageRow::Kind::locked) return {panel, grey, grey, grey};
    return {panel, canvas.color_of(kind == PageRow::Kind::heading ? color::blue : color::white),
            canvas.color_of(color::lavender), canvas.color_of(color::yellow)};
}

void draw_row(Canvas& canvas, const Area& line, const PageRow& row, bool is_chosen) {
    const RowInk ink = row_ink(canvas, row.kind, is_chosen);
    const bool unicode = canvas.capabilities.unicode;
    const bool is_heading = row.kind == PageRow::Kind::heading;
    canvas.fill(line, ink.paper);
    if (is_chosen) canvas.write(line.left + 1, line.top, ">", ink.label, ink.paper, line.right());
    const int after_label = canvas.write(line.left + (is_heading ? 1 : kMarkerWidth), line.top, row.label, ink.label,
                                         ink.paper, line.right());

    int right = line.right() - 1;
    if (row.stars && right - kStarsWidth >= after_label) {
        right -= kStarsWidth;
        for (int i = 0; i < 3; ++i) {
            const bool is_lit = i < *row.stars;
            const std::string_view lit = unicode ? "★" : "*";
            const std::string_view unlit = unicode ? "·" : "-";
            canvas.write(right + 1 + i, line.top, is_lit ? lit : unlit, is_lit ? ink.star : ink.value, ink.paper,
                         line.right());
        }
    }
    if (right - columns(row.value) > after_label) {
        right -= columns(row.value);
        canvas.write(right, line.top, row.value, ink.value, ink.paper, line.right());
    }
    if (!is_heading) return;
    const TermColor rule = canvas.color_of(Rgb{68, 68, 68}, color::slate);
    for (int x = after_label + 1; x < right - 1; ++x) {
        canvas.put(x, line.top, Cell::text(unicode ? U'─' : U'-', rule, ink.paper));
    }
}

} // namespace

TermColor panel_color(const Canvas& canvas) {
    return canvas.color_of(Rgb{18, 18, 18}, color::black);
}

int width_of(const std::vector<PageRow>& rows) {
    int width = 0;
    for (const PageRow& row : rows) {
        const int value = row.value.empty() ? 0 : 2 + columns(row.value);
        width = std::max(width, kMarkerWidth + columns(row.label) + value + (row.stars ? kStarsWidth : 0) + 1);
    }
    return width;
}

void draw_rows(Canvas& canvas, const RowsPlace& place, const std::vector<PageRow>& rows, std::optional<int> chosen) {
    const Area& area = place.area;
    for (int y = 0; y < std::min(area.rows, count(rows) - place.first); ++y) {
        const PageRow& row = rows[place.first + y];
        draw_row(canvas, {area.left, area.top + y, area.columns, 1}, row, chosen && row.index == chosen);
    }
}

} // namespace halflight
