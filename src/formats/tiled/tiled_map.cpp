// A Tiled map's own properties, and its layers.

#include "tiled_map.hpp"

#include "../level/field_lists.hpp"
#include "halflight/base/text.hpp"

#include <fmt/ranges.h>

#include <set>

namespace halflight {
namespace {

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return lower_case(name).find(word) != std::string::npos; });
}

/// By its name. "Foreground" is not.
bool is_named_ground(const TiledLayer& layer) {
    return mentions(layer.name, {"floor", "ground", "ceiling", "roof", "sky"}) && !mentions(layer.name, {"foreground"});
}

int whole_of(pugi::xml_attribute attribute, int fallback = 0) {
    return static_cast<int>(std::lround(number_of(attribute, fallback)));
}

/// `chunk` is the layer's data, or a part of it in an infinite map, and `frame` has its place and size.
void read_chunk(const TiledMap& map, Xml data, Xml chunk, Xml frame, std::int64_t& tiles_so_far, TiledLayer& layer) {
    constexpr std::int64_t kMostTiles = 4 << 20;
    const int width = whole_of(frame.attribute("width"), whole_of(map.file.root().attribute("width")));
    const int height = whole_of(frame.attribute("height"), whole_of(map.file.root().attribute("height")));
    if (width < 1 || height < 1) throw UserError("a layer or a chunk lacks its width or its height");
    const std::int64_t area = std::int64_t{width} * height;
    if ((tiles_so_far += area) > kMostTiles) {
        throw UserError(fmt::format("the layers together have more than the limit of {} tiles", kMostTiles));
    }
    std::vector<Gid> gids;
    for (const Xml tile : chunk.children("tile")) gids.push_back(tile.attribute("gid").as_uint());
    if (gids.empty()) {
        gids = decode_tiles(chunk.child_value(), data.attribute("encoding").as_string("csv"),
                            data.attribute("compression").value(), area);
    }
    if (std::ssize(gids) != area) {
        throw UserError(fmt::format("the layer {} has {} tiles where its size is {}x{}", in_quotes(layer.name),
                                    gids.size(), width, height));
    }
    const Tile corner = tile_at({layer.offset.x / map.tile_size.x + 0.5, layer.offset.y / map.tile_size.y + 0.5}) +
                        Tile{whole_of(frame.attribute("x")), whole_of(frame.attribute("y"))};
    for (int i = 0; i < count(gids); ++i) {
        if (unflipped(gids[i]) != 0) layer.tiles.emplace_back(corner + Tile{i % width, i / width}, unflipped(gids[i]));
    }
}

void read_layers(TiledMap& map, const TiledLayer& group, int depth, std::int64_t& tiles_so_far) {
    constexpr int kDeepestGroup = 32;
    if (depth > kDeepestGroup) throw UserError(fmt::format("groups nest deeper than the limit of {}", kDeepestGroup));
    for (const Xml node : group.node.children()) {
        const std::string_view tag = node.name();
        TiledLayer layer{node, std::string(trim(node.attribute("name").value())),
                         group.offset +
                             Vec2{number_of(node.attribute("offsetx")), number_of(node.attribute("offsety"))},
                         group.is_visible && node.attribute("visible").as_bool(true)};
        layer.is_wall = group.is_wall || mentions(layer.name, {"wall", "colli", "solid"});
        if (tag == "group") read_layers(map, layer, depth + 1, tiles_so_far);
        if (tag == "imagelayer") map.sketch.notes.push_back("left out the image layer " + in_quotes(layer.name));
        if (tag == "layer") {
            const Xml data = node.child("data").empty() ? node : node.child("data");
            for (const Xml chunk : data.children("chunk")) read_chunk(map, data, chunk, chunk, tiles_so_far, layer);
            if (data.child("chunk").empty() && !map.file.root().attribute("infinite").as_bool()) {
                read_chunk(map, data, data, node, tiles_so_far, layer);
            }
        }
        if (!layer.tiles.empty() || !node.child("object").empty()) map.layers.push_back(std::move(layer));
    }
}

/// Sets the map's origin, and gives its size. An infinite map is as large as what is painted.
Tile measure(TiledMap& map) {
    const Xml root = map.file.root();
    if (!root.attribute("infinite").as_bool()) {
        return {whole_of(root.attribute("width")), whole_of(root.attribute("height"))};
    }
    std::optional<Box> painted;
    for (const TiledLayer& layer : map.layers) {
        if (!layer.is_visible && !layer.is_wall) continue;
        for (const auto& [tile, gid] : layer.tiles) {
            const Box square = Box::around(centre(tile), 0.5);
            painted = painted.value_or(square).joined(square);
        }
    }
    if (!painted) throw UserError("the map has no tiles on show");
    map.origin = tile_at(painted->low);
    if (map.origin != Tile{}) {
        map.sketch.notes.push_back(fmt::format("the map starts at Tiled's {},{}", map.origin.x, map.origin.y));
    }
    return tile_at(painted->high - painted->low);
}

/// The top tile at each place, of the layers that `counts` is true for.
Grid<TileNumber> painted_in(const TiledMap& map, Tile size, auto counts) {
    Grid<TileNumber> tiles(size.x, size.y);
    for (const TiledLayer& layer : map.layers) {
        if (!counts(layer)) continue;
        for (const auto& [at, gid] : layer.tiles) {
            if (const Tile tile{at.x - map.origin.x, at.y - map.origin.y}; tiles.contains(tile)) tiles[tile] = gid;
        }
    }
    return tiles;
}

/// For a map that does not say what its walls are. People paint the ground and its decoration in layers too, so it is
/// clear only if there is one layer, or if those that are not ground go round the map.
void infer_walls(TiledMap& map, Tile size, bool has_solid_shapes) {
    const int area = size.x * size.y;
    std::vector<std::string> shares;
    int shown = 0;
    for (const TiledLayer& layer : map.layers) shown += layer.is_visible && !layer.tiles.empty() ? 1 : 0;
    bool has_varied_ground = false;
    int candidates = 0;
    for (TiledLayer& layer : map.layers) {
        shares.push_back(
            fmt::format("{} ({})", in_quotes(layer.name),
                        layer.tiles.empty() ? "objects" : fmt::format("{}%", 100 * count(layer.tiles) / area)));
        if (!layer.is_visible || layer.tiles.empty()) continue;
        layer.is_wall = (shown == 1 && !has_solid_shapes) || (!is_named_ground(layer) && count(layer.tiles) < area);
        candidates += layer.is_wall ? 1 : 0;
        const auto differs = [&](const auto& tile) { return tile.second != layer.tiles[0].second; };
        has_varied_ground = has_varied_ground || (!layer.is_wall && std::ranges::any_of(layer.tiles, differs));
    }
    if (candidates == 0 ? has_solid_shapes : candidates == 1 && !has_varied_ground) return;
    const Grid<TileNumber> walls = painted_in(map, size, std::mem_fn(&TiledLayer::is_wall));
    int edge = 0;
    walls.each_place([&](Tile tile) { edge += is_edge(walls, tile) && walls[tile] != 0 ? 1 : 0; });
    if (edge >= size.x + size.y) return;
    shares.resize(std::min(count(shares), 20));
    throw UserError(fmt::format("it is not clear which layers are the walls: {}; name them with `import "
                                "--wall-layers`, or in the map's property wall_layers",
                                fmt::join(shares, ", ")));
}

/// A layer that is neither walls nor plainly ground may be a mistake.
void report_unused(TiledMap& map, bool were_listed) {
    std::vector<std::string> unused;
    for (const TiledLayer& layer : map.layers) {
        if (layer.is_wall || (layer.tiles.empty() && layer.is_visible)) continue;
        const bool is_ground = count(layer.tiles) >= count(map.sketch.tiles.values()) || is_named_ground(layer);
        if (were_listed || is_ground || !layer.is_visible || map.sketch.warnings.size() >= Diagnostics::kMostKept) {
            unused.push_back(layer.name);
            continue;
        }
        const std::string text = fmt::format(
            "the tiles of the layer {} are not used; list the layers that are walls in the map's property wall_layers",
            in_quotes(layer.name));
        map.sketch.warnings.push_back({Severity::warning, map.file.place_of(layer.node), text});
    }
    if (!unused.empty()) {
        map.sketch.notes.push_back("left out, as ground, decoration or hidden, the layers " + some_of(unused));
    }
}

/// False if the map lists none.
bool take_listed_layers(TiledMap& map) {
    const std::vector<std::string> names = take_list(map.sketch, "wall_layers");
    if (names.empty()) return false;
    std::set<std::string> known;
    for (TiledLayer& layer : map.layers) {
        layer.is_wall = std::ranges::count(names, lower_case(layer.name)) > 0;
        known.insert(lower_case(layer.name));
    }
    for (const std::string& name : names) {
        if (!known.contains(name)) {
            throw UserError(fmt::format("no layer {} has anything in it; there are {}", in_quotes(name),
                                        some_of({known.begin(), known.end()})));
        }
    }
    return true;
}

} // namespace

void read_tiled(std::string_view text, const ReadNamedFile& read_named, Sketch& sketch) {
    require_within("the file", text.size(), kMaxMapBytes);
    const TiledFile file(text);
    const Xml root = file.root();
    if (std::string_view(root.name()) != "map") {
        throw UserError(fmt::format("this holds {}, not a Tiled map", in_quotes(root.name())));
    }
    if (const std::string shape = root.attribute("orientation").as_string("orthogonal");
        lower_case(shape) != "orthogonal") {
        throw UserError(fmt::format("the map's orientation is {}, but only an orthogonal map has square tiles to make "
                                    "walls of; change it in Tiled's Map Properties",
                                    in_quotes(shape)));
    }
    TiledMap map{file,
                 {read_named, sketch},
                 sketch,
                 {number_of(root.attribute("tilewidth")), number_of(root.attribute("tileheight"))}};
    if (map.tile_size.x < 1 || map.tile_size.y < 1) {
        throw UserError("the map needs a tilewidth and a tileheight of at least 1");
    }
    add_properties(root, sketch.settings);
    name_colors({}, sketch.settings);
    constexpr std::array<std::string_view, 6> kOthers{"wall",      "fog.",        "music.",
                                                      "textures.", "wall_layers", "floor_tiles"};
    drop_unknown(map, root, names_in<Level>(kLevelFields, kOthers), sketch.settings);

    std::int64_t tiles_so_far = 0;
    read_layers(map, {root}, 0, tiles_so_far);
    const bool were_listed = take_listed_layers(map);
    const Tile size = measure(map);
    require_map_size(size.x, size.y);
    sketch.tiles = {size.x, size.y};
    const std::vector<Tile> solid = read_objects(map);
    if (std::ranges::none_of(map.layers, &TiledLayer::is_wall)) infer_walls(map, size, !solid.empty());

    // A hidden layer only says where the walls are, so they look like what is painted there.
    sketch.tiles = painted_in(map, size, std::mem_fn(&TiledLayer::is_wall));
    const Grid<TileNumber> shown = painted_in(map, size, std::mem_fn(&TiledLayer::is_visible));
    const Grid<TileNumber> own =
        painted_in(map, size, [](const TiledLayer& layer) { return layer.is_wall && layer.is_visible; });
    for (const Tile tile : solid) sketch.tiles[tile] = kFiller;
    shown.each_place([&](Tile tile) {
        if (sketch.tiles[tile] != 0 && shown[tile] != 0) sketch.tiles[tile] = own[tile] != 0 ? own[tile] : shown[tile];
    });
    report_unused(map, were_listed);
    find_floor(sketch);
    for (const TileNumber gid : by_frequency(sketch.tiles)) {
        const std::string name = map.assets.texture_for(map.assets.tile_in(root, {}, static_cast<Gid>(gid)));
        if (!name.empty()) sketch.pictures[gid] = name;
    }
}

} // namespace halflight
