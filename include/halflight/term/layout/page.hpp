#pragma once

#include "halflight/term/layout/canvas.hpp"

namespace halflight {

/// Fills the canvas with the page. Returns the part of it that is above the line of keys.
Area draw_page(Canvas& canvas, const Page& page);
/// The `index` of the row that `draw_page` puts at a cell, if one that can be chosen is there.
std::optional<int> row_at(const Page& page, WindowSize size, CellPlace cell);

// The parts of `draw_page`.

/// A box that shows some rows, from `first` on.
struct RowsPlace {
    Area area;
    int first = 0;
};

TermColor panel_color(const Canvas& canvas);
/// The columns in which nothing of any row is cut.
int width_of(const std::vector<PageRow>& rows);
void draw_rows(Canvas& canvas, const RowsPlace& place, const std::vector<PageRow>& rows, std::optional<int> chosen);

/// The rows that the largest logo takes which suits the window; 0 if none does.
int logo_rows(WindowSize size);
void draw_logo(Canvas& canvas, int top);
inline constexpr int kLargeStarRows = 5;
void draw_large_stars(Canvas& canvas, int top, int lit);

} // namespace halflight
