#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace halflight {

/// A row of a grid. Each cell is a whole number, one character, or empty.
struct GridRow {
    std::vector<std::string> cells;
    int line = 0;
};

/// The largest grid in a text, which may be a program or a spreadsheet. Throws a UserError if there is none.
std::vector<GridRow> find_grid(std::string_view text, std::vector<std::string>& notes);

} // namespace halflight
