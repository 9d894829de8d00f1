#include "halflight/term/layout/page.hpp"

#include "halflight/base/text.hpp"
#include "halflight/term/layout/compose.hpp"

namespace halflight {
namespace {

constexpr int kTipGap = 3;
constexpr int kNarrowestBox = 34;

using TipLine = std::vector<KeyTip>;

int tip_width(const KeyTip& tip) {
    return columns(tip.keys) + (tip.does.empty() ? 0 : 1 + columns(tip.does));
}

int line_width(const TipLine& line, int gap) {
    int width = -gap;
    for (const KeyTip& tip : line) width += tip_width(tip) + gap;
    return width;
}

/// Where the parts of a page go in a window. Drawing and pointing both follow it.
struct PagePlan {
    std::vector<TipLine> tips;
    Area body;                   ///< All above the tips.
    Area box;                    ///< Behind the rows.
    Area aside;                  ///< A list's scene and texts, or a panel's heading and texts.
    std::vector<PageText> lines; ///< A panel's heading and texts, wrapped.
    RowsPlace table;
    RowsPlace rows;
};

std::vector<TipLine> flowed(const std::vector<KeyTip>& tips, int width) {
    std::vector<TipLine> lines;
    for (const KeyTip& tip : tips) {
        if (lines.empty() || line_width(lines.back(), 2) + 2 + tip_width(tip) > width) lines.emplace_back();
        lines.back().push_back(tip);
    }
    return lines;
}

/// Scrolled to keep the chosen row in the middle.
RowsPlace scrolled(const Page& page, const Area& area) {
    const auto chosen =
        static_cast<int>(std::ranges::find(page.rows, std::optional(page.chosen), &PageRow::index) - page.rows.begin());
    return {area, std::clamp(chosen - area.rows / 2, 0, std::max(0, count(page.rows) - area.rows))};
}

void plan_title(PagePlan& plan, const Page& page) {
    const Area& body = plan.body;
    const int width = std::min(body.columns, std::max(kNarrowestBox, width_of(page.rows)));
    const int below = body.rows < 18 ? 0 : std::max(1, (body.rows - 20) / 5);
    plan.box = {(body.columns - width) / 2, body.rows - below - count(page.rows), width, count(page.rows)};
    plan.rows = {plan.box};
}

void plan_panel(PagePlan& plan, const Page& page) {
    const Area& body = plan.body;
    int width = std::max({kNarrowestBox, width_of(page.rows) + 2, width_of(page.table) + 2});
    for (const PageText& text : page.texts) width = std::max(width, columns(text.text) + 6);
    width = std::min(width, body.columns);
    plan.lines = {page.heading};
    for (const PageText& text : page.texts) {
        for (std::string& line : wrap(text.text, width)) plan.lines.push_back({std::move(line), text.color});
    }
    // In a low window the blank lines go first, and then the start of the table.
    plan.lines.resize(std::clamp(body.rows - count(page.rows), 1, count(plan.lines)));
    const int fixed = count(plan.lines) + count(page.rows);
    const int blanks = page.table.empty() ? 3 : 4;
    const int blank = fixed + blanks + std::min(count(page.table), 7) <= body.rows ? 1 : 0;
    const int table = std::clamp(body.rows - fixed - blank * blanks, 0, count(page.table));
    const int height = fixed + table + blank * blanks;
    const int above = page.stars && height + kLargeStarRows + 1 <= body.rows ? kLargeStarRows + 1 : 0;
    plan.box = {(body.columns - width) / 2, above + (body.rows - above - height) / 2, width, height};

    const int inset = width < kNarrowestBox ? 0 : 1;
    const auto band = [&](int top, int rows) { return Area{plan.box.left + inset, top, width - 2 * inset, rows}; };
    plan.aside = {plan.box.left, plan.box.top + blank, width, count(plan.lines)};
    plan.table = {band(plan.aside.bottom() + blank, table), count(page.table) - table};
    plan.rows = {band(plan.box.bottom() - blank - count(page.rows), count(page.rows))};
}

/// Low in the window, so that the scene shows above it.
void plan_story(PagePlan& plan, const Page& page) {
    constexpr int kLongestLine = 76;
    const Area& body = plan.body;
    plan.lines = {page.heading};
    int width = kNarrowestBox;
    for (const PageText& text : page.texts) {
        if (text.text.empty()) plan.lines.emplace_back();
        for (std::string& line : wrap(text.text, std::min(kLongestLine, body.columns - 2))) {
            width = std::max(width, columns(line) + 8);
            if (!text.text.empty()) plan.lines.push_back({std::move(line), text.color});
        }
    }
    if (count(plan.lines) > body.rows) {
        std::erase_if(plan.lines, [](const PageText& line) { return line.text.empty(); });
    }
    if (count(plan.lines) > body.rows) {
        plan.lines.resize(body.rows);
        plan.lines.back().text = "...";
    }
    width = std::min(width, body.columns);
    const int blank = count(plan.lines) + 2 <= body.rows ? 1 : 0;
    const int height = count(plan.lines) + 2 * blank;
    plan.box = {(body.columns - width) / 2, body.rows - height - (body.rows - height) / 8, width, height};
    plan.aside = {plan.box.left, plan.box.top + blank, width, count(plan.lines)};
}

void plan_list(PagePlan& plan, const Page& page) {
    constexpr int kNarrowestAside = 26;
    const Area& body = plan.body;
    const int top = body.rows < 18 ? 1 : 2;
    // One more column is for the scroll bar.
    const int width = std::max({kNarrowestBox, width_of(page.rows) + 1, std::min(body.columns / 3, 48)});
    if (body.columns - width - 3 >= kNarrowestAside) {
        plan.box = {0, 0, width, body.rows};
        plan.aside = {width + 2, top - 1, body.columns - width - 4, body.rows - top};
        plan.table = {plan.aside};
    } else {
        plan.box = {0, 0, body.columns, body.rows - 1};
        plan.aside = {1, body.rows - 1, body.columns - 1, 1};
        plan.table = {{0, top, body.columns, plan.box.rows - top}};
        if (!page.table.empty()) return;
    }
    plan.rows = scrolled(page, {0, top, plan.box.columns - 1, plan.box.rows - top});
}

PagePlan plan_page(const Page& page, WindowSize size) {
    PagePlan plan{.tips = flowed(page.all_keys(), size.columns)};
    plan.body = {0, 0, size.columns, size.rows - count(plan.tips)};
    switch (page.kind) {
    case Page::Kind::title: plan_title(plan, page); break;
    case Page::Kind::panel: plan_panel(plan, page); break;
    case Page::Kind::story: plan_story(plan, page); break;
    case Page::Kind::list: plan_list(plan, page); break;
    }
    return plan;
}

/// As many of the scene's middle rows as fill the area with square pixels.
void draw_scene(Canvas& canvas, Area area, const Page& page) {
    if (!page.scene || area.rows <= 0) return;
    const double shape = canvas.capabilities.cell_shape;
    const int rows = std::clamp(static_cast<int>(area.columns / shape), 1, area.rows);
    area = {area.left, area.top + (area.rows - rows) / 2, area.columns, rows};
    const int half = std::clamp(static_cast<int>(kHorizon * rows * shape / area.columns), 1, kHorizon);
    draw_picture(canvas, {area, 2 * half}, *page.scene);
}

void write_in_middle(Canvas& canvas, const Area& area, int y, const PageText& line, TermColor paper) {
    canvas.write(area.left + std::max(0, (area.columns - columns(line.text)) / 2), y, line.text,
                 canvas.color_of(line.color), paper, area.right());
}

/// Without colour only a line can part a box from the scene.
void draw_box(Canvas& canvas, const Area& box) {
    if (canvas.capabilities.colors == ColorDepth::mono) {
        canvas.fill({box.left - 1, box.top - 1, box.columns + 2, box.rows + 2}, TermColor::black);
    }
    canvas.fill(box, panel_color(canvas));
}

void draw_title(Canvas& canvas, const PagePlan& plan, const Page& page) {
    draw_scene(canvas, plan.body, page);
    draw_box(canvas, plan.box);
    const int logo = logo_rows({canvas.cells.width(), canvas.cells.height()});
    const int top = std::max(1, plan.body.rows / 16);
    if (logo > 0) {
        draw_logo(canvas, top);
    } else {
        canvas.write_centred(plan.body, top, " H A L F L I G H T ", color::orange);
    }
    canvas.write_centred(plan.body, top + std::max(1, logo), " " + page.heading.text + " ", page.heading.color);
    // As many lines of the texts as fit between the heading and the rows.
    int y = top + std::max(1, logo) + 1;
    for (const PageText& text : page.texts) {
        for (const std::string& line : wrap(text.text, plan.body.columns - 2)) {
            if (y < plan.box.top - 1) canvas.write_centred(plan.body, y++, " " + line + " ", text.color);
        }
    }
}

void draw_panel(Canvas& canvas, const PagePlan& plan, const Page& page) {
    draw_scene(canvas, plan.body, page);
    // The box takes in the stars, which would be lost among the scene's flames.
    const int above = page.stars && plan.box.top > kLargeStarRows ? kLargeStarRows + 1 : 0;
    draw_box(canvas, {plan.box.left, plan.box.top - above, plan.box.columns, plan.box.rows + above});
    if (above > 0) draw_large_stars(canvas, plan.box.top - kLargeStarRows, *page.stars);
    for (int i = 0; i < count(plan.lines); ++i) {
        write_in_middle(canvas, plan.aside, plan.aside.top + i, plan.lines[i], panel_color(canvas));
    }
}

void draw_scroll_bar(Canvas& canvas, const RowsPlace& place, int total) {
    const Area& area = place.area;
    if (total <= area.rows || area.rows <= 0) return;
    const int length = std::max(1, area.rows * area.rows / total);
    const int from = place.first * (area.rows - length) / (total - area.rows);
    const Cell thumb =
        Cell::text(canvas.capabilities.unicode ? U'▐' : U'|', canvas.color_of(color::lavender), panel_color(canvas));
    for (int y = from; y < from + length; ++y) canvas.put(area.right(), area.top + y, thumb);
}

void draw_list(Canvas& canvas, const PagePlan& plan, const Page& page) {
    // Not black, so that a scene with a black ceiling still has an edge.
    const TermColor paper = canvas.color_of(Rgb{28, 28, 28}, color::black);
    canvas.fill(plan.body, page.table.empty() ? paper : panel_color(canvas));
    canvas.fill(plan.box, panel_color(canvas));
    canvas.write(1, 0, page.heading.text, canvas.color_of(page.heading.color), panel_color(canvas), plan.box.right());
    draw_scroll_bar(canvas, plan.rows, count(page.rows));
    if (!page.table.empty()) return;
    const Area& aside = plan.aside;
    if (aside.rows == 1) {
        // The first text is the name, which the chosen row has already.
        if (page.texts.size() > 1) {
            canvas.write(aside.left, aside.top, page.texts[1].text, canvas.color_of(page.texts[1].color), paper,
                         aside.right());
        }
        return;
    }
    constexpr int kTextRows = 6;
    constexpr double kTallestScene = 0.75; // Of its width.
    const int rows = std::min(aside.rows - kTextRows,
                              static_cast<int>(aside.columns * kTallestScene / canvas.capabilities.cell_shape));
    draw_scene(canvas, {aside.left, aside.top, aside.columns, rows}, page);
    int y = aside.top + rows + 1;
    for (const PageText& text : page.texts) {
        for (const std::string& line : wrap(text.text, aside.columns)) {
            if (y < plan.body.bottom()) {
                canvas.write(aside.left, y++, line, canvas.color_of(text.color), paper, aside.right());
            }
        }
    }
}

std::string without_arrows(std::string_view keys) {
    constexpr std::u32string_view kArrows = U"↑↓←→";
    std::string plain;
    for (const char32_t glyph : glyphs(keys)) {
        const std::size_t arrow = kArrows.find(glyph);
        append_utf8(plain, arrow == std::u32string_view::npos ? glyph : std::u32string_view(U"^v<>")[arrow]);
    }
    return plain;
}

void draw_tips(Canvas& canvas, const PagePlan& plan) {
    const int width = plan.body.columns;
    const TermColor paper = canvas.color_of(Rgb{38, 38, 38}, color::black);
    canvas.fill({0, plan.body.bottom(), width, count(plan.tips)}, paper);
    int y = plan.body.bottom();
    for (const TipLine& line : plan.tips) {
        const int gap = line_width(line, kTipGap) <= width ? kTipGap : 2;
        int x = std::max(0, (width - line_width(line, gap)) / 2);
        for (const KeyTip& tip : line) {
            const std::string keys = canvas.capabilities.unicode ? tip.keys : without_arrows(tip.keys);
            const int after = canvas.write(x, y, keys, canvas.color_of(color::white), paper, width);
            canvas.write(after + 1, y, tip.does, canvas.color_of(color::lavender), paper, width);
            x += tip_width(tip) + gap;
        }
        ++y;
    }
}

} // namespace

Area draw_page(Canvas& canvas, const Page& page) {
    const PagePlan plan = plan_page(page, {canvas.cells.width(), canvas.cells.height()});
    switch (page.kind) {
    case Page::Kind::title: draw_title(canvas, plan, page); break;
    case Page::Kind::story:
    case Page::Kind::panel: draw_panel(canvas, plan, page); break;
    case Page::Kind::list: draw_list(canvas, plan, page); break;
    }
    draw_rows(canvas, plan.table, page.table, std::nullopt);
    draw_rows(canvas, plan.rows, page.rows, page.chosen);
    draw_tips(canvas, plan);
    return plan.body;
}

std::optional<int> row_at(const Page& page, WindowSize size, CellPlace cell) {
    const auto [area, first] = plan_page(page, size).rows;
    const int row = first + cell.y - area.top;
    const bool is_inside = cell.x >= area.left && cell.x < area.right() && cell.y >= area.top && cell.y < area.bottom();
    return is_inside && row < count(page.rows) ? page.rows[row].index : std::nullopt;
}

} // namespace halflight
