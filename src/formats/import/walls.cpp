#include "sketch.hpp"

#include <fmt/format.h>

#include <map>

namespace halflight {
namespace {

/// Ordered so that the first few are the easiest to tell apart.
constexpr std::array<std::string_view, 12> kWallNames{"brick", "stone", "wood",   "hedge", "ice",   "sand",
                                                      "moss",  "books", "marble", "metal", "panel", "checker"};

/// The built-in walls, and then each in the lamps' colours.
std::vector<Sprite> wall_sprites(std::string_view first) {
    std::vector<Sprite> sprites;
    for (const std::string_view name : kWallNames) {
        sprites.insert(name == first ? sprites.begin() : sprites.end(), *find_builtin_sprite(name));
    }
    for (int i = 0; i < count(kTints) * count(kWallNames); ++i) {
        Sprite sprite = sprites[i % count(kWallNames)];
        const int tint = i / count(kWallNames);
        sprite.name += fmt::format("_{}", kTintNames[tint]);
        for (Texel& texel : sprite.frames.front()) texel = static_cast<Texel>(kTints[tint][texel]);
        if (std::ranges::count(sprites, sprite.frames, &Sprite::frames) == 0) sprites.push_back(std::move(sprite));
    }
    return sprites;
}

bool is_edge(const Grid<TileNumber>& tiles, Tile tile) {
    return tile.x == 0 || tile.y == 0 || !tiles.contains(tile + Tile{1, 1});
}

/// The numbers of the walls, the commonest first.
std::vector<TileNumber> by_frequency(const Grid<TileNumber>& tiles, bool with_edge) {
    std::map<TileNumber, int> counts;
    tiles.each_place([&](Tile tile) {
        if (tiles[tile] != 0 && tiles[tile] != kFiller && (with_edge || !is_edge(tiles, tile))) ++counts[tiles[tile]];
    });
    std::vector<TileNumber> numbers(counts.size());
    std::ranges::transform(counts, numbers.begin(), [](const auto& entry) { return entry.first; });
    std::ranges::stable_sort(numbers, std::greater(), [&](TileNumber number) { return counts[number]; });
    return numbers;
}

void find_floor(Sketch& sketch) {
    Grid<TileNumber>& tiles = sketch.tiles;
    if (std::ranges::count(tiles.values(), 0) > 0) return;
    const std::vector<TileNumber> inner = by_frequency(tiles, false);
    if (inner.empty() || by_frequency(tiles, true).size() < 2) {
        throw UserError("the map has no floor; a tile that is empty, or 0, is floor, and any other is a wall");
    }
    tiles.each_place([&](Tile tile) { tiles[tile] = tiles[tile] == inner.front() ? 0 : tiles[tile]; });
    sketch.notes.push_back(fmt::format("no tile is 0, so {}, the commonest inside, was taken as floor", inner.front()));
}

void close_outline(Sketch& sketch) {
    const Grid<TileNumber>& tiles = sketch.tiles;
    bool is_open = false;
    tiles.each_place([&](Tile tile) { is_open |= tiles[tile] == 0 && is_edge(tiles, tile); });
    if (!is_open) return;
    require_map_size(tiles.width() + 2, tiles.height() + 2);
    Grid<TileNumber> closed(tiles.width() + 2, tiles.height() + 2, kFiller);
    tiles.each_place([&](Tile tile) { closed[tile + Tile{1, 1}] = tiles[tile]; });
    sketch.tiles = std::move(closed);
    for (Marker& marker : sketch.markers) marker.tile = marker.tile + Tile{1, 1};
    sketch.notes.emplace_back("the map's edge was open, so a wall was put round it, which adds 1 to every x and y");
}

} // namespace

void build_walls(Sketch& sketch, Level& level) {
    find_floor(sketch);
    for (const Marker& marker : sketch.markers) {
        if (marker.kind == Marker::Kind::door && sketch.tiles.contains(marker.tile)) sketch.tiles[marker.tile] = 0;
    }
    close_outline(sketch);

    const std::vector<Sprite> sprites = wall_sprites(sketch.wall);
    std::map<TileNumber, WallId> walls{{0, kFloor}, {kFiller, wall_of(level.use(sprites.front()))}};
    const std::vector<TileNumber> numbers = by_frequency(sketch.tiles, true);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        walls[numbers[i]] = wall_of(level.use(sprites[i % sprites.size()]));
    }
    if (numbers.size() > sprites.size()) {
        sketch.notes.push_back(fmt::format("{} kinds of wall share {} textures", numbers.size(), sprites.size()));
    }
    level.walls = {sketch.tiles.width(), sketch.tiles.height()};
    level.walls.each_place([&](Tile tile) { level.walls[tile] = walls[sketch.tiles[tile]]; });
}

} // namespace halflight
