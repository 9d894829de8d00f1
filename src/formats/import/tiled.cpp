#include "tiled.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr int kDeepestGroup = 32;
constexpr double kFurthest = 1 << 20; // In tiles, from the origin of an infinite map.
constexpr std::size_t kMostTiles = 4 << 20;

int whole(double number) {
    if (!(std::abs(number) <= kFurthest)) throw UserError(fmt::format("{} is too large for a size or a place", number));
    return static_cast<int>(std::lround(number));
}

bool mentions(const std::string& name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return lower_case(name).find(word) != std::string::npos; });
}

bool is_named_wall(const TiledLayer& layer) {
    return mentions(layer.setting.name, {"wall", "colli", "solid"});
}

/// A collision layer is often hidden.
bool is_used(const TiledLayer& layer) {
    return layer.setting.is_visible || is_named_wall(layer);
}

/// Calls `visit(tile, gid)` for each tile that is not empty.
void each_tile(const TiledMap& map, const TiledLayer& layer, auto visit) {
    const Tile shift{whole(layer.setting.offset.x / map.tile.x), whole(layer.setting.offset.y / map.tile.y)};
    for (const TiledChunk& chunk : layer.chunks) {
        if (chunk.gids.size() != chunk.area()) {
            throw UserError(fmt::format("the layer {} has {} tiles where its size is {}x{}",
                                        in_quotes(layer.setting.name), chunk.gids.size(), chunk.width, chunk.height));
        }
        for (int i = 0; i < count(chunk.gids); ++i) {
            const Gid gid = without_flips(chunk.gids[i]);
            if (gid != 0) visit(shift + chunk.corner + Tile{i % chunk.width, i / chunk.width}, gid);
        }
    }
}

struct Extent {
    Tile low{INT32_MAX, INT32_MAX};
    Tile high{INT32_MIN, INT32_MIN};
    std::int64_t tiles = 0;

    void add(const TiledMap& map, const TiledLayer& layer) {
        each_tile(map, layer, [this](Tile tile, Gid /*gid*/) {
            low = {std::min(low.x, tile.x), std::min(low.y, tile.y)};
            high = {std::max(high.x, tile.x), std::max(high.y, tile.y)};
            ++tiles;
        });
    }
    Tile size() const { return tiles == 0 ? Tile{} : Tile{high.x - low.x + 1, high.y - low.y + 1}; }
};

/// People paint the ground in a layer too. Taken as walls, it would leave nowhere to stand.
std::vector<const TiledLayer*> wall_layers(const TiledMap& map, Tile size, std::vector<std::string>& notes) {
    std::vector<const TiledLayer*> walls;
    std::vector<const TiledLayer*> shown;
    std::vector<std::string> hidden;
    std::vector<std::string> ground;
    for (const TiledLayer& layer : map.layers) {
        const std::string& name = layer.setting.name;
        Extent extent;
        extent.add(map, layer);
        if (extent.tiles == 0) continue;
        if (!is_used(layer)) {
            hidden.push_back(name);
            continue;
        }
        shown.push_back(&layer);
        if (!is_named_wall(layer) && (extent.tiles >= std::int64_t{size.x} * size.y ||
                                      mentions(name, {"floor", "ground", "ceiling", "roof", "sky"}))) {
            ground.push_back(name);
        } else {
            walls.push_back(&layer);
        }
    }
    if (!hidden.empty()) notes.push_back("left out the hidden layers " + some_of(hidden));
    if (walls.empty()) return shown;
    if (!ground.empty()) notes.push_back("left out, as floor or ceiling, the layers " + some_of(ground));
    return walls;
}

} // namespace

TiledSetting TiledSetting::child(std::string own_name, Vec2 own_offset, bool shows) const {
    if (depth > kDeepestGroup) throw UserError(fmt::format("groups nest deeper than the limit of {}", kDeepestGroup));
    constexpr std::size_t kLongestName = 200; // Each of its objects keeps a copy.
    own_name.resize(std::min(own_name.size(), kLongestName));
    return {std::move(own_name), offset + own_offset, is_visible && shows, depth + 1};
}

TiledMap::TiledMap(std::string_view orientation, bool is_infinite, double width, double height, Vec2 tile_size)
    : infinite(is_infinite), size{whole(width), whole(height)}, tile(tile_size) {
    if (lower_case(orientation) != "orthogonal") {
        throw UserError(fmt::format("the map's orientation is {}, but only an orthogonal map has square tiles to make "
                                    "walls of; change it in Tiled's Map Properties",
                                    in_quotes(orientation)));
    }
    if (!(tile.x >= 1 && tile.y >= 1)) throw UserError("the map needs a tilewidth and a tileheight of at least 1");
    if (!infinite) require_map_size(size.x, size.y);
}

TiledChunk TiledMap::new_chunk(double x, double y, double width, double height) {
    TiledChunk chunk{{whole(x), whole(y)}, whole(width), whole(height), {}};
    if (chunk.width < 1 || chunk.height < 1) throw UserError("a layer or a chunk lacks its width or its height");
    tiles_so_far += chunk.area();
    if (tiles_so_far > kMostTiles) {
        throw UserError(fmt::format("the layers together have more than the limit of {} tiles", kMostTiles));
    }
    return chunk;
}

Sketch TiledMap::sketch() const {
    Extent extent;
    for (const TiledLayer& layer : layers) {
        if (is_used(layer)) extent.add(*this, layer);
    }
    if (extent.tiles == 0) throw UserError("the map has no tiles on show; walls must be painted in a tile layer");
    const Tile origin = infinite ? extent.low : Tile{};
    const Tile whole_size = infinite ? extent.size() : size;
    require_map_size(whole_size.x, whole_size.y);

    Sketch result{.tiles = {whole_size.x, whole_size.y}};
    if (origin != Tile{}) result.notes.push_back(fmt::format("the map starts at Tiled's {},{}", origin.x, origin.y));
    for (const TiledLayer* layer : wall_layers(*this, whole_size, result.notes)) {
        each_tile(*this, *layer, [&](Tile at, Gid gid) {
            const Tile place{at.x - origin.x, at.y - origin.y};
            if (result.tiles.contains(place)) result.tiles[place] = gid;
        });
    }
    if (!image_layers.empty()) result.notes.push_back("left out the image layers " + some_of(image_layers));
    result.notes.emplace_back(
        "built-in textures stand for the tileset's; a cell of a PNG can be named under [textures]");
    add_markers(*this, origin, result);
    return result;
}

} // namespace halflight
