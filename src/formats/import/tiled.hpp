#pragma once

#include "sketch.hpp"

#include <map>
#include <type_traits>

// What Tiled's two formats, XML and JSON, have in common.

namespace halflight {

using Gid = std::uint32_t;

/// A rectangle of a tile layer: all of it, or a chunk of an infinite map's.
struct TiledChunk {
    Tile corner;
    int width = 0;
    int height = 0;
    std::vector<Gid> gids;

    std::size_t area() const { return static_cast<std::size_t>(width) * height; }
};

/// What a layer has of its own, and from the groups that it is in.
struct TiledSetting {
    std::string name;
    Vec2 offset; ///< In pixels.
    bool is_visible = true;
    int depth = 0;

    /// Throws a UserError if groups nest too deep.
    TiledSetting child(std::string own_name, Vec2 own_offset, bool shows) const;
};

struct TiledLayer {
    TiledSetting setting;
    std::vector<TiledChunk> chunks;
};

struct TiledObject {
    std::string name;
    std::string type; ///< Called its class in Tiled 1.9.
    std::string template_file;
    std::string layer;
    Vec2 at; ///< In pixels, with its layer's offset.
    Vec2 size;
    double rotation = 0; ///< In degrees, clockwise round `at`.
    Gid gid = 0;
    std::map<std::string, std::string> properties;
};

struct TiledTileset {
    std::string alignment;
    bool is_external = false;
    std::map<Gid, std::string> types; ///< By a tile's number in this set.
};

struct TiledMap {
    /// Throws a UserError for a map that cannot be a level, before any of its tiles are decoded.
    TiledMap(std::string_view orientation, bool is_infinite, double width, double height, Vec2 tile_size);

    /// A chunk with no tiles yet. Throws a UserError if the map would have too many.
    TiledChunk new_chunk(double x, double y, double width, double height);
    /// From either format's nodes, whose `number_of` is given. `gids_of(chunk, tiles)` decodes one of the chunks, and a
    /// finite map that has none keeps its tiles in `data`.
    template <class Node>
    void add_layer(const TiledSetting& setting, const Node& node, const auto& chunks, const Node& data,
                   std::type_identity_t<double (*)(const Node&, const char*, double)> number_of, auto gids_of) {
        TiledLayer layer{setting, {}};
        const auto add = [&](const auto& holder, TiledChunk chunk) {
            chunk.gids = gids_of(holder, chunk.area());
            layer.chunks.push_back(std::move(chunk));
        };
        for (const auto& chunk : chunks) {
            const auto number = [&](const char* name) { return number_of(chunk, name, 0); };
            add(chunk, new_chunk(number("x"), number("y"), number("width"), number("height")));
        }
        if (!infinite && layer.chunks.empty()) {
            add(data, new_chunk(0, 0, number_of(node, "width", size.x), number_of(node, "height", size.y)));
        }
        layers.push_back(std::move(layer));
    }
    Sketch sketch() const;

    bool infinite;
    Tile size;
    Vec2 tile;
    std::vector<TiledLayer> layers;
    std::vector<TiledObject> objects;
    std::map<Gid, TiledTileset> tilesets; ///< By first gid.
    std::vector<std::string> image_layers;
    std::size_t tiles_so_far = 0;
};

/// The top four bits say how a tile is flipped or turned.
constexpr Gid without_flips(Gid gid) {
    return gid & 0x0fffffffU;
}

/// Decodes CSV, or base64 that may be compressed. No more than `tiles` are ever inflated. Throws a UserError.
std::vector<Gid> decode_tiles(std::string_view data, std::string_view encoding, std::string_view compression,
                              std::size_t tiles);

/// Adds a marker for each object that stands for something in the game. `origin` is the tile that becomes 0,0.
void add_markers(const TiledMap& map, Tile origin, Sketch& sketch);

} // namespace halflight
