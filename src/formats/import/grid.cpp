#include "grid_finder.hpp"
#include "halflight/base/text.hpp"
#include "sketch.hpp"

#include <fmt/format.h>

#include <map>

namespace halflight {
namespace {

using Rows = std::vector<GridRow>;

/// Whether the cells count up from 0 or 1, or from A, as the labels of a spreadsheet do.
bool are_labels(std::vector<std::string> cells) {
    if (!cells.empty() && cells.front().empty()) cells.erase(cells.begin());
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (cells.size() < 3) return false;
    constexpr int kLetters = 26;
    const auto counts_up = [&](auto label) {
        for (int i = 0; i < count(cells); ++i) {
            if (lower_case(cells[i]) != label(i)) return false;
        }
        return true;
    };
    return counts_up([](int i) { return std::to_string(i); }) ||
           counts_up([](int i) { return std::to_string(i + 1); }) ||
           counts_up([](int i) { return std::string(1, static_cast<char>('a' + i % kLetters)); });
}

int widest(const Rows& rows) {
    return count(std::ranges::max_element(rows, {}, [](const GridRow& row) { return row.cells.size(); })->cells);
}

/// Drops labels, the columns that are empty on either side, and a line above that gives the size.
void trim_grid(Rows& rows, std::vector<std::string>& notes) {
    const auto is_empty = [](const std::string& cell) { return cell.empty() || cell == " "; };
    const auto drop_first_column = [&] {
        for (GridRow& row : rows) {
            if (!row.cells.empty()) row.cells.erase(row.cells.begin());
        }
    };
    const std::vector<std::string>& top = rows.front().cells;
    const bool gives_size = std::ranges::count(top, " ") == 1 && top[0] != " " && count(top) < widest(rows) &&
                            parse_integer(top.front()) > 1 && parse_integer(top.back());
    if (count(rows) > 3 && (gives_size || are_labels(top))) {
        notes.push_back(fmt::format("left out line {}, as a header", rows.front().line));
        rows.erase(rows.begin());
    }
    std::vector<std::string> first(rows.size());
    std::ranges::transform(rows, first.begin(), [](const GridRow& row) { return row.cells.front(); });
    if (widest(rows) > 3 && are_labels(first)) {
        notes.emplace_back("left out the first column, as the numbers of the rows");
        drop_first_column();
    }

    // A column with nothing in it only spaces a spreadsheet out.
    for (int x = std::min(widest(rows), 2 * kMaxMapSide) - 1; x > 0; --x) {
        if (!std::ranges::all_of(rows,
                                 [&](const GridRow& row) { return x < count(row.cells) && row.cells[x].empty(); })) {
            continue;
        }
        for (GridRow& row : rows) row.cells.erase(row.cells.begin() + x);
    }

    const auto indent_of = [&](const GridRow& row) {
        return std::ranges::find_if_not(row.cells, is_empty) - row.cells.begin();
    };
    std::ptrdiff_t margin = widest(rows);
    for (GridRow& row : rows) {
        while (!row.cells.empty() && is_empty(row.cells.back())) row.cells.pop_back();
        margin = std::min(margin, indent_of(row));
    }
    // As in a level's own map, rows that are all one length when trimmed are a rectangle.
    const auto length_of = [&](const GridRow& row) { return count(row.cells) - indent_of(row); };
    const bool is_even =
        std::ranges::all_of(rows, [&](const GridRow& row) { return length_of(row) == length_of(rows[0]); });
    for (GridRow& row : rows) {
        row.cells.erase(row.cells.begin(), row.cells.begin() + (is_even ? indent_of(row) : margin));
    }
}

/// What a letter usually stands for on a drawn map.
std::optional<Marker> marker_for(const std::string& cell, Tile tile) {
    static const std::map<std::string, std::string_view> kinds{{"@", "spawn"},     {"p", "spawn"},     {"s", "spawn"},
                                                               {"n", "spawn"},     {"e", "exit"},      {">", "exit"},
                                                               {"k", Keys::kName}, {"d", Doors::kName}};
    const auto found = kinds.find(lower_case(cell));
    if (found == kinds.end()) return std::nullopt;
    return Marker{found->second, centre(tile), found->second == Doors::kName ? Settings{{"color", "red"}} : Settings{},
                  cell != "@" && cell != ">"};
}

int count_cells(const Rows& rows, std::string_view cell) {
    int found = 0;
    for (const GridRow& row : rows) found += static_cast<int>(std::ranges::count(row.cells, cell));
    return found;
}

} // namespace

void read_grid(std::string_view text, Sketch& sketch) {
    Rows rows = find_grid(text, sketch.notes);
    trim_grid(rows, sketch.notes);
    require_map_size(widest(rows), count(rows));
    sketch.tiles = {widest(rows), count(rows), kFiller};
    // Tiled's own CSV counts its tiles from 0, and writes -1 where there is none.
    const bool counts_from_0 = count_cells(rows, "-1") > count_cells(rows, "0");
    if (counts_from_0) sketch.notes.emplace_back("took -1 as floor and 0 as a wall, as Tiled exports them");

    std::map<std::string, std::string_view> guessed;
    std::vector<std::string> short_rows;
    for (int y = 0; y < count(rows); ++y) {
        bool has_begun = false;
        for (int x = 0; x < count(rows[y].cells); ++x) {
            const std::string& cell = rows[y].cells[x];
            has_begun |= !cell.empty() && cell != " ";
            TileNumber& tile = sketch.tiles.at(x, y);
            if (const auto number = parse_integer(cell)) {
                tile = counts_from_0 && *number <= 0 ? -1 - *number : *number;
            } else if (const auto marker = marker_for(cell, {x, y})) {
                tile = 0;
                sketch.markers.push_back(*marker);
                guessed[cell] = marker->kind;
            } else if (has_begun) {
                const bool is_floor = cell.empty() || cell == " " || cell == "." || cell == "_";
                tile = is_floor ? 0 : TileNumber{decode_utf8(cell).front()} << 32U; // Apart from any number.
            }
        }
        if (count(rows[y].cells) < sketch.tiles.width()) short_rows.push_back(std::to_string(y + 1));
    }
    for (const auto& [cell, kind] : guessed) {
        sketch.notes.push_back(fmt::format("took {} to mean {}", in_quotes(cell), kind));
    }
    if (!short_rows.empty()) {
        sketch.notes.push_back(fmt::format("filled {} with wall; the first is row {}",
                                           counted(count(short_rows), "short row"), short_rows.front()));
    }
    find_floor(sketch);
}

} // namespace halflight
