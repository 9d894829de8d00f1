// Which tiles of a sketch are floor, and how the walls close it in.

#include "halflight/base/flood.hpp"
#include "halflight/base/text.hpp"
#include "sketch.hpp"

#include <fmt/ranges.h>

#include <set>

namespace halflight {
namespace {

/// As it stands in the file.
std::string name_of_tile(TileNumber number) {
    return number > UINT32_MAX ? printable(utf8_of(static_cast<char32_t>(number >> 32U))) : std::to_string(number);
}

[[noreturn]] void ask_for_floor(const Grid<TileNumber>& tiles) {
    constexpr int kMostListed = 12;
    std::vector<TileNumber> numbers = by_frequency(tiles);
    numbers.resize(std::min(count(numbers), kMostListed));
    if (std::ranges::count(tiles.values(), 0) > 0) numbers.push_back(0);
    if (numbers.size() < 2) {
        throw UserError("the map has no floor; a tile that is empty, or 0, is floor, and any other is a wall");
    }
    std::vector<std::string> shares;
    shares.reserve(numbers.size());
    for (const TileNumber number : numbers) {
        shares.push_back(fmt::format("{} ({}%)", name_of_tile(number),
                                     100 * std::ranges::count(tiles.values(), number) / count(tiles.values())));
    }
    throw UserError(fmt::format("it is not clear which tiles are floor: {}; name them with `import --floor-tiles`, or "
                                "in a Tiled map's property floor_tiles",
                                fmt::join(shares, ", ")));
}

bool is_goal(const Marker& marker) {
    return marker.kind == "spawn" || marker.kind == "exit" || marker.kind == Keys::kName;
}

} // namespace

bool is_edge(const Grid<TileNumber>& tiles, Tile tile) {
    return tile.x == 0 || tile.y == 0 || !tiles.contains(tile + Tile{1, 1});
}

std::vector<TileNumber> by_frequency(const Grid<TileNumber>& tiles) {
    std::map<TileNumber, int> counts;
    for (const TileNumber number : tiles.values()) {
        if (number != 0 && number != kFiller) ++counts[number];
    }
    std::vector<TileNumber> numbers(counts.size());
    std::ranges::transform(counts, numbers.begin(), [](const auto& entry) { return entry.first; });
    std::ranges::stable_sort(numbers, std::greater(), [&](TileNumber number) { return counts[number]; });
    return numbers;
}

void find_floor(Sketch& sketch) {
    Grid<TileNumber>& tiles = sketch.tiles;
    std::set<TileNumber> floor;
    for (const std::string& name : take_list(sketch, "floor_tiles")) {
        const auto tile =
            std::ranges::find(tiles.values(), name, [](TileNumber each) { return lower_case(name_of_tile(each)); });
        if (tile == tiles.values().end()) {
            throw UserError(fmt::format("the walls have no tile {} to take as floor", in_quotes(name)));
        }
        floor.insert(*tile);
    }
    if (floor.empty()) {
        // A tile that fills most of the inside and none of the edge looks like floor, whatever its number.
        std::map<TileNumber, int> inside;
        std::set<TileNumber> on_edge{0, kFiller};
        tiles.each_place([&](Tile tile) {
            if (is_edge(tiles, tile)) on_edge.insert(tiles[tile]);
            if (!is_edge(tiles, tile)) ++inside[tiles[tile]];
        });
        const auto zeros = std::ranges::count(tiles.values(), 0);
        const bool has_zero = zeros > 0;
        const int area = (tiles.width() - 2) * (tiles.height() - 2);
        const auto rival = std::ranges::find_if(inside, [&](const auto& tile) {
            return 2 * tile.second > area && tile.second > zeros && !on_edge.contains(tile.first);
        });
        if (has_zero == (rival != inside.end())) ask_for_floor(tiles);
        if (has_zero) return;
        floor.insert(rival->first);
        sketch.notes.push_back(fmt::format("no tile is 0, so {}, which fills most of the inside, was taken as floor",
                                           name_of_tile(rival->first)));
    }
    const Grid<TileNumber> before = tiles;
    tiles.each_place([&](Tile tile) {
        tiles[tile] = floor.contains(tiles[tile]) ? 0 : tiles[tile] == 0 ? kFiller : tiles[tile];
    });
    // In a grid, a letter stands in place of the floor under it.
    for (const Marker& marker : sketch.markers) {
        if (tiles.contains(tile_at(marker.at)) && before[tile_at(marker.at)] == 0) tiles[tile_at(marker.at)] = 0;
    }
}

void close_outline(Sketch& sketch) {
    Grid<TileNumber>& tiles = sketch.tiles;
    std::set<std::string_view> stated;
    for (const Marker& marker : sketch.markers) {
        if (!marker.is_guess && (marker.kind == "spawn" || marker.kind == "exit")) stated.insert(marker.kind);
        const bool is_doorway = marker.kind == Doors::kName || marker.kind == Gates::kName;
        if (is_doorway && tiles.contains(tile_at(marker.at))) tiles[tile_at(marker.at)] = 0;
    }
    std::erase_if(sketch.markers,
                  [&](const Marker& marker) { return marker.is_guess && stated.contains(marker.kind); });

    std::vector<Tile> gaps;
    tiles.each_place([&](Tile tile) {
        if (tiles[tile] == 0 && is_edge(tiles, tile)) gaps.push_back(tile);
    });
    const Flood outside(tiles.width(), tiles.height(), gaps, [&](Tile tile) { return tiles[tile] == 0; });
    // The blank round a drawing of rooms is no place to play, unless something stands there.
    constexpr int kWorthOfRooms = 8;
    const auto indoors = std::ranges::count(tiles.values(), 0) - count(outside.tiles);
    const auto is_outside = [&](const Marker& marker) { return is_goal(marker) && outside.has(tile_at(marker.at)); };
    if (std::ranges::none_of(sketch.markers, is_outside) &&
        (std::ranges::any_of(sketch.markers, is_goal) ? indoors > 0
                                                      : kWorthOfRooms * indoors >= count(outside.tiles))) {
        for (const Tile tile : outside.tiles) tiles[tile] = kFiller;
        return;
    }
    if (gaps.empty()) return;
    require_map_size(tiles.width() + 2, tiles.height() + 2);
    Grid<TileNumber> closed(tiles.width() + 2, tiles.height() + 2, kFiller);
    tiles.each_place([&](Tile tile) { closed[tile + Tile{1, 1}] = tiles[tile]; });
    tiles = std::move(closed);
    for (Marker& marker : sketch.markers) {
        marker.at = marker.at + Vec2{1, 1};
        for (Vec2& stop : marker.path) stop = stop + Vec2{1, 1};
    }
    sketch.warnings.push_back(
        {Severity::warning, {}, "the map's edge was open, so a wall was put round it, which adds 1 to every x and y"});
}

} // namespace halflight
