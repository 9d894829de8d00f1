#include "grid_finder.hpp"

#include "halflight/base/text.hpp"
#include "sketch.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

using Rows = std::vector<GridRow>;
constexpr std::size_t kNowhere = std::string_view::npos;
constexpr int kSmallestSide = 3;
constexpr std::size_t kLargestText = 1 << 20; // The largest map, with wide numbers, is far smaller.

/// Comments become blanks, so that lines keep their numbers. So do no-break spaces, and wide digits become plain.
std::string without_comments(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const bool is_block = text.starts_with("/*");
        if (is_block || text.starts_with("//")) {
            const std::size_t end = std::min(text.find(is_block ? "*/" : "\n", 2), text.size());
            plain.append(std::ranges::count(text.substr(0, end), '\n'), '\n');
            text.remove_prefix(std::min(text.size(), end + (is_block ? 2 : 0)));
        } else if (text.substr(0, 3) >= "\uff10" && text.substr(0, 3) <= "\uff19" && text.size() >= 3) {
            plain += static_cast<char>('0' + (text[2] & 0xf));
            text.remove_prefix(3);
        } else {
            const bool is_no_break = text.starts_with("\u00a0");
            plain += is_no_break ? ' ' : text[0];
            text.remove_prefix(is_no_break ? 2 : 1);
        }
    }
    return plain;
}

std::string plain_cell(std::string_view cell) {
    cell = trim(cell);
    if (cell.size() >= 2 && (cell[0] == '"' || cell[0] == '\'') && cell.back() == cell[0]) {
        cell = trim(cell.substr(1, cell.size() - 2));
    }
    // A spreadsheet may write 1 as 1.00, 1,00 or 1E+00.
    std::string plain(cell);
    if (plain.find_first_of(".,eE") == kNowhere) return plain;
    std::ranges::replace(plain, ',', '.');
    const auto number = parse_number(plain);
    const bool is_whole = number && std::abs(*number) <= UINT32_MAX && *number == std::floor(*number);
    return is_whole ? std::to_string(std::llround(*number)) : std::string(cell);
}

bool is_tile(const std::string& cell) {
    return cell.size() <= 1 || parse_integer(cell) || decode_utf8(cell).size() == 1;
}

bool is_row(const GridRow& row) {
    return count(row.cells) >= kSmallestSide && std::ranges::all_of(row.cells, is_tile);
}

bool is_blank(const GridRow& row) {
    return std::ranges::all_of(row.cells, &std::string::empty);
}

/// With a space as the separator, any run of blanks is one.
std::vector<std::string> cells_between(std::string_view line, char separator) {
    std::string text(line);
    if (separator == ' ') {
        std::ranges::replace_if(
            text, [](char each) { return each == '\t' || each == '\n'; }, ' ');
    }
    std::vector<std::string> cells;
    for (const std::string_view cell : split(text, separator)) {
        if (separator != ' ' || !cell.empty()) cells.push_back(plain_cell(cell));
    }
    return cells;
}

/// A row in which each character is a tile. In a program it is a string, as in `map += "#..#";`.
std::vector<std::string> characters_of(std::string_view line) {
    for (const char quote : {'"', '\''}) {
        if (std::ranges::count(line, quote) == 2) line = split(line, quote)[1];
    }
    const auto is_letter = [](char each) { return each >= 'a' && each <= 'z' && each != 'x' && each != 'w'; };
    const std::string_view body = trim(line);
    if (body.empty()) return {};
    if (body.find_first_of(",;:{}[]()\"'\t") != kNowhere || body.find(" = ") != kNowhere ||
        2 * std::ranges::count_if(lower_case(body), is_letter) > count(body) + (body.size() > 4 ? 0 : 1)) {
        return {"not a row"};
    }
    std::vector<std::string> cells;
    for (const char32_t each : decode_utf8(line.substr(0, line.find_last_not_of(" \t") + 1))) {
        cells.push_back(each == '\t' ? " " : utf8_of(each));
    }
    return cells;
}

std::size_t area_of(const Rows& rows) {
    std::size_t area = 0;
    for (const GridRow& row : rows) area += row.cells.size();
    return count(rows) < kSmallestSide ? 0 : area;
}

/// Whether a line that is no row is meant as one, like its neighbour, rather than as a title or a header.
bool is_slip(const GridRow& line, const GridRow& neighbour) {
    const auto is_number = [](const std::string& cell) { return parse_integer(cell).has_value(); };
    return line.cells.size() == neighbour.cells.size() &&
           2 * std::ranges::count_if(line.cells, is_number) > count(line.cells);
}

/// The longest run of lines that are rows, or blank.
struct Block {
    Block(std::string_view text, auto cells_of) {
        Rows run;
        GridRow stray; // The last line that was no row.
        const auto end_run = [&] {
            if (area_of(run) > area_of(rows)) rows = run;
            run.clear();
        };
        int line = 0;
        for (const std::string_view each : split(text, '\n')) {
            GridRow row{cells_of(each), ++line};
            if (is_blank(row)) continue;
            if (is_row(row)) {
                if (run.empty() && !fault && is_slip(stray, row)) fault = stray;
                run.push_back(std::move(row));
                continue;
            }
            if (!run.empty() && !fault && is_slip(row, run.back())) fault = row;
            stray = std::move(row);
            end_run();
        }
        end_run();
    }

    Rows rows;
    std::optional<GridRow> fault;
};

/// A pair of brackets with no others inside.
struct Group {
    std::string_view before; ///< Since the last group.
    std::string_view inside;
    int line = 0;
};

std::vector<Group> groups_in(std::string_view text) {
    std::vector<Group> groups;
    std::size_t open = kNowhere;
    std::size_t last_end = 0;
    int line = 1;
    int open_line = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\n') ++line;
        if (text[i] == '{' || text[i] == '[' || text[i] == '(') {
            open = i;
            open_line = line;
        } else if ((text[i] == '}' || text[i] == ']' || text[i] == ')') && open != kNowhere) {
            groups.push_back({text.substr(last_end, open - last_end), text.substr(open + 1, i - open - 1), open_line});
            last_end = i + 1;
            open = kNowhere;
        }
    }
    return groups;
}

GridRow row_in(const Group& group) {
    const char separator = group.inside.find(',') == kNowhere ? ' ' : ',';
    GridRow row{cells_between(group.inside, separator), group.line};
    if (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    return row;
}

[[noreturn]] void refuse_row(const GridRow& row) {
    throw UserError(fmt::format("line {}: {} is not a tile; expected a whole number, or one character", row.line,
                                in_quotes(*std::ranges::find_if_not(row.cells, is_tile))));
}

/// An array of arrays, as in C, JavaScript, Python or JSON.
Rows nested_array(const std::vector<Group>& groups) {
    Rows best;
    Rows run;
    const auto end_run = [&] {
        if (2 * std::ranges::count_if(run, is_row) > count(run) && area_of(run) > area_of(best)) best = run;
        run.clear();
    };
    for (const Group& group : groups) {
        GridRow row = row_in(group);
        if (group.before.find_first_of("=;:{}[]()") != kNowhere || count(row.cells) < kSmallestSide) end_run();
        if (count(row.cells) >= kSmallestSide) run.push_back(std::move(row));
    }
    end_run();
    if (const auto bad = std::ranges::find_if_not(best, is_row); bad != best.end()) refuse_row(*bad);
    return best;
}

/// One array for the whole map. Its lines are the rows or, if they differ in length, the map is square.
Rows flat_array(const std::vector<Group>& groups, std::vector<std::string>& notes) {
    const Group* largest = nullptr;
    GridRow all;
    for (const Group& group : groups) {
        if (GridRow row = row_in(group); is_row(row) && row.cells.size() > all.cells.size()) {
            all = std::move(row);
            largest = &group;
        }
    }
    if (count(all.cells) < kSmallestSide * kSmallestSide) return {};
    Rows rows;
    for (const std::string_view line : split(largest->inside, '\n')) {
        if (GridRow row = row_in({{}, line, all.line}); !is_blank(row)) rows.push_back(std::move(row));
    }
    const auto is_even = [&](const GridRow& row) { return is_row(row) && row.cells.size() == rows[0].cells.size(); };
    if (area_of(rows) > 0 && std::ranges::all_of(rows, is_even)) return rows;
    const auto side = static_cast<int>(std::lround(std::sqrt(all.cells.size())));
    if (side * side != count(all.cells)) {
        if (area_of(rows) > 0 && std::ranges::all_of(rows, is_row)) return rows;
        throw UserError(fmt::format("line {}: the array has {} tiles, and nothing says how wide the map is; put each "
                                    "row on a line of its own",
                                    all.line, all.cells.size()));
    }
    rows.assign(side, {{}, all.line});
    for (int i = 0; i < count(all.cells); ++i) rows[i / side].cells.push_back(all.cells[i]);
    notes.push_back(fmt::format("took the list of {} tiles as a square", all.cells.size()));
    return rows;
}

/// Spaces separate the tiles, unless some long row has none, as the top of a drawn map has not.
Block loose_rows(std::string_view text) {
    for (const char separator : {';', '\t', ','}) {
        Block block(text, [&](std::string_view line) { return cells_between(line, separator); });
        // Tabs that only indent or end a line leave one cell in it.
        const auto is_full = [](const GridRow& row) {
            return std::ranges::count(row.cells, "") + 1 < count(row.cells);
        };
        if (block.fault || std::ranges::any_of(block.rows, is_full)) return block;
    }
    Block spaced(text, [](std::string_view line) { return cells_between(line, ' '); });
    Block drawn(text, characters_of);
    const auto is_solid = [&](const GridRow& row) {
        const auto first = std::ranges::find_if(row.cells, [](const std::string& cell) { return cell != " "; });
        return std::find(first, row.cells.end(), " ") == row.cells.end() &&
               row.cells.end() - first > count(spaced.rows.front().cells);
    };
    if (spaced.fault && drawn.rows.empty()) return spaced;
    return spaced.rows.empty() || std::ranges::any_of(drawn.rows, is_solid) ? drawn : spaced;
}

} // namespace

std::vector<GridRow> find_grid(std::string_view text, std::vector<std::string>& notes) {
    require_within("for a grid, the file", text.size(), kLargestText);
    const std::string plain = without_comments(text);
    const std::vector<Group> groups = groups_in(plain);
    Rows rows = nested_array(groups);
    if (rows.empty()) rows = flat_array(groups, notes);
    if (!rows.empty()) return rows;

    Block block = loose_rows(plain);
    if (block.fault) refuse_row(*block.fault);
    if (block.rows.empty()) {
        throw UserError("found no map; expected a grid of at least 3 rows of 3 tiles, a cub3D file or a Tiled map");
    }
    const std::vector<std::string_view> lines = split(plain, '\n');
    const auto has_text = [](std::string_view line) { return line.find_first_not_of(" \t,;") != kNowhere; };
    if (std::ranges::count_if(lines, has_text) > count(block.rows)) {
        notes.push_back(fmt::format("took lines {} to {} as the map, and left out the rest", block.rows.front().line,
                                    block.rows.back().line));
    }
    return std::move(block.rows);
}

} // namespace halflight
