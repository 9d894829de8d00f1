#include "map_outline.hpp"

#include "halflight/base/flood.hpp"
#include "halflight/world/level/level.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace halflight {
namespace {

using GroundOf = std::function<Ground(char32_t)>;

/// The tiles for which `is_start` holds, and all that they lead to through tiles for which `is_open` does.
Flood flood(const Grid<char32_t>& tiles, auto is_start, auto is_open) {
    std::vector<Tile> starts;
    tiles.each_place([&](Tile tile) {
        if (is_start(tile)) starts.push_back(tile);
    });
    return {tiles.width(), tiles.height(), starts, is_open};
}

/// The width of most rows; 0 if they have no such thing.
int usual_width(const std::vector<MapRow>& rows) {
    std::map<int, int> rows_of_width;
    for (const MapRow& row : rows) {
        if (2 * ++rows_of_width[count(row.tiles)] > count(rows)) return count(row.tiles);
    }
    return 0;
}

/// Sets the rows at the given columns, and finds where the floor is not closed in.
class OutlineFinder {
public:
    OutlineFinder(const std::vector<MapRow>& rows, std::vector<int> starts, const GroundOf& ground_of)
        : rows_(rows), ground_of_(ground_of), space_(ground_of(U' ')), outline_{.starts = std::move(starts)} {}

    Outline trace() {
        for (int y = 0; y < count(rows_); ++y) {
            const std::u32string& tiles = rows_[y].tiles;
            // Editors drop the spaces at the end of a line, even where they stand for walls.
            const bool ends_in_space = space_ == Ground::wall && ground_of_(tiles.back()) == Ground::floor;
            outline_.width = std::max(outline_.width, outline_.starts[y] + count(tiles) + (ends_in_space ? 1 : 0));
        }
        if (outline_.width > kMaxMapSide) return std::move(outline_);
        outline_.tiles = {outline_.width, count(rows_), space_ == Ground::wall ? U' ' : kOutside};
        for (int y = 0; y < count(rows_); ++y) {
            std::ranges::copy(rows_[y].tiles, &outline_.tiles.at(outline_.starts[y], y));
        }
        if (space_ != Ground::wall) settle_spaces();
        report_openings();
        return std::move(outline_);
    }

private:
    bool is_space(Tile tile) const { return outline_.tiles[tile] == U' '; }
    bool is_outside(Tile tile) const { return !outline_.tiles.contains(tile) || outline_.tiles[tile] == kOutside; }
    bool is_floor(Tile tile) const { return !is_outside(tile) && ground_of_(outline_.tiles[tile]) == Ground::floor; }
    bool is_exposed(Tile tile) const {
        return std::ranges::any_of(kNeighbours, [&](Tile offset) { return is_outside(tile + offset); });
    }
    TextPlace place_of(Tile tile) const { return rows_[tile.y].place_of(tile.x - outline_.starts[tile.y]); }
    void refuse(TextPlace place, std::string message) {
        outline_.faults.push_back({Severity::refusal, place, std::move(message)});
    }

    /// A space is outside the map if it is in a notch of the outline or, without a legend, in a hole.
    void settle_spaces() {
        Grid<char32_t>& tiles = outline_.tiles;
        const auto by_spaces = [&](Tile tile) { return is_space(tile); };
        const Flood notch = flood(
            tiles, [&](Tile tile) { return is_space(tile) && is_exposed(tile); }, by_spaces);
        const Flood walked = flood(
            tiles, [&](Tile tile) { return is_floor(tile) && !is_space(tile); }, by_spaces);
        tiles.each_place([&](Tile tile) {
            if (!is_space(tile)) return;
            if (space_ == Ground::floor && (!notch.has(tile) || walked.has(tile))) return;
            if (!notch.has(tile) && (walked.has(tile) || walked.tiles.empty()) && outline_.faults.empty()) {
                refuse(place_of(tile),
                       R"(a space in the map means nothing; write . for floor, or add " " = "floor" under [legend])");
            }
            tiles[tile] = kOutside;
        });
    }

    /// One message for each gap, or for the row whose length is its likely cause.
    void report_openings() {
        if (!outline_.faults.empty()) return;
        const auto is_open = [&](Tile tile) { return is_floor(tile) && is_exposed(tile); };
        const int usual = usual_width(rows_);
        std::set<int> ragged;
        outline_.tiles.each_place([&](Tile tile) {
            if (!is_open(tile) || is_open(tile + Tile{-1, 0}) || is_open(tile + Tile{0, -1})) return;
            for (const int y : {tile.y, tile.y - 1, tile.y + 1}) {
                if (usual == 0 || y < 0 || y >= count(rows_) || count(rows_[y].tiles) == usual) continue;
                if (y != tile.y && !is_outside({tile.x, y})) continue;
                if (!ragged.insert(y).second) return;
                return refuse(rows_[y].place,
                              fmt::format("the map is ragged: this row has {} tiles, but the others have {}, which "
                                          "leaves it open at {},{}",
                                          rows_[y].tiles.size(), usual, tile.x, tile.y));
            }
            refuse(place_of(tile),
                   fmt::format("the map's border is open at {},{}; it must be wall all round", tile.x, tile.y));
        });
    }

    const std::vector<MapRow>& rows_;
    const GroundOf& ground_of_;
    Ground space_;
    Outline outline_;
};

/// How many characters of indentation all rows have in common.
int shared_indent(const std::vector<MapRow>& rows) {
    std::string_view shared = rows.front().indent;
    for (const MapRow& row : rows) {
        shared = {shared.begin(), std::ranges::mismatch(shared, row.indent).in1};
    }
    return count(shared);
}

Outline trace_as_it_looks(const std::vector<MapRow>& rows, const GroundOf& ground_of) {
    int margin = shared_indent(rows);
    const auto starts_with_floor = [&](const MapRow& row) {
        return count(row.indent) == margin && ground_of(row.tiles.front()) == Ground::floor;
    };
    // Where a space is a wall, the last of those that all rows start with may be the map's own.
    if (ground_of(U' ') == Ground::wall && rows.front().indent.substr(0, margin).ends_with(' ') &&
        std::ranges::any_of(rows, starts_with_floor)) {
        --margin;
    }
    std::vector<int> starts(rows.size());
    std::ranges::transform(rows, starts.begin(), [&](const MapRow& row) { return count(row.indent) - margin; });
    Outline outline = OutlineFinder(rows, std::move(starts), ground_of).trace();
    const auto tabbed = std::ranges::find_if(
        rows, [&](const MapRow& row) { return row.indent.find('\t', margin) != std::string_view::npos; });
    if (tabbed != rows.end()) {
        outline.faults = {
            {Severity::refusal, tabbed->place,
             "the map is not a rectangle, and a tab leaves it unclear where this row starts; use spaces"}};
    }
    return outline;
}

} // namespace

Outline find_outline(const std::vector<MapRow>& rows, const GroundOf& ground_of) {
    const int width = count(rows.front().tiles);
    if (!std::ranges::all_of(rows, [&](const MapRow& row) { return count(row.tiles) == width; })) {
        return trace_as_it_looks(rows, ground_of);
    }
    Outline trimmed = OutlineFinder(rows, std::vector<int>(rows.size()), ground_of).trace();
    if (trimmed.faults.empty()) return trimmed;
    Outline shaped = trace_as_it_looks(rows, ground_of);
    return shaped.faults.empty() ? shaped : trimmed;
}

} // namespace halflight
