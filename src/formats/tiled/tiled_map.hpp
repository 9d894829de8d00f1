#pragma once

#include "../level/sprite_reader.hpp"
#include "tiled_file.hpp"

#include <set>

namespace halflight {

struct Tileset {
    Xml node;
    std::string file;         ///< That its pictures are named from.
    std::map<Gid, Xml> tiles; ///< Those that have a class, properties or a picture of their own.
};

struct TilesetTile {
    const Tileset* set = nullptr; ///< Null if it is not known.
    Gid id = 0;

    Xml node() const { return set != nullptr && set->tiles.contains(id) ? set->tiles.at(id) : Xml(); }
};

/// The tilesets, templates and pictures that a map names. What cannot be read is a warning, once.
class TiledAssets {
public:
    TiledAssets(const ReadNamedFile& read_named, Sketch& sketch)
        : read_named_(read_named), sheets_(read_named), sketch_(sketch) {}

    /// The root of a file, or null.
    Xml open(const std::string& file);
    /// `owner` is the root of the map or a template, and `file` its name.
    TilesetTile tile_in(Xml owner, const std::string& file, Gid gid);
    /// The name of a texture in the sketch; empty if the tile has no picture.
    std::string texture_for(TilesetTile tile);

private:
    void warn(const std::string& file, const UserError& error);

    const ReadNamedFile& read_named_;
    Sheets sheets_;
    Sketch& sketch_;
    std::size_t bytes_ = 0;
    std::map<std::string, std::unique_ptr<TiledFile>> files_;
    std::map<Xml, Tileset> tilesets_;
    std::set<Gid> strays_; ///< Those below the first of every tileset.
    std::map<Xml, std::map<Gid, const Tileset*>> by_first_gid_;
    std::map<std::pair<const Tileset*, Gid>, std::string> textures_;
};

struct TiledLayer {
    Xml node;
    std::string name;
    Vec2 offset; ///< In pixels, with that of its groups.
    bool is_visible = true;
    bool is_wall = false;
    std::vector<std::pair<Tile, Gid>> tiles;
};

/// A map while it is being read.
struct TiledMap {
    const TiledFile& file;
    TiledAssets assets;
    Sketch& sketch;
    Vec2 tile_size;
    Tile origin; ///< The tile of an infinite map that becomes 0,0.
    std::vector<TiledLayer> layers;
};

/// Adds a marker for each object that is a thing, and gives the tiles that the solid ones cover.
std::vector<Tile> read_objects(TiledMap& map);
/// Turns each colour as Tiled writes it into the nearest that its field can take. `kind` is empty for the map's own.
void name_colors(std::string_view kind, Settings& settings);
/// Drops the settings that are none of `fields`, nor begin with one that ends in a dot, with a warning.
void drop_unknown(TiledMap& map, Xml owner, Words fields, Settings& settings);

} // namespace halflight
