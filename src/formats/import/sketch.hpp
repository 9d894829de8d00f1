#pragma once

#include "halflight/formats/level/level_file.hpp"

#include <cstdint>

namespace halflight {

/// 0 is floor. Any other is a wall, and each number gets a texture of its own.
using TileNumber = std::int64_t;
/// A wall of no particular kind: what lies outside an outline, or is added to close one.
inline constexpr TileNumber kFiller = INT64_MIN;

/// Fields as a level's file names them, each as text. One in a table has a dot, as in "fog.burn".
using Settings = std::map<std::string, std::string, std::less<>>;

/// Something that stands on the other tool's map.
struct Marker {
    std::string_view kind; ///< As in a legend.
    Vec2 at;
    Settings settings;
    bool is_guess = false; ///< It is known only by a letter, or by a word in its name.
    std::vector<Vec2> path;
    TextPlace place;
    std::string label; ///< How a message begins, as in "object 7: ".
};

/// What a map of any format says, before it is made into a level.
struct Sketch {
    Grid<TileNumber> tiles;
    std::vector<Marker> markers;
    Settings settings;
    std::vector<Sprite> textures;
    std::map<TileNumber, std::string> pictures; ///< The names of the walls' own textures.
    std::vector<std::string> notes;             ///< What was taken for what.
    std::vector<Diagnostic> warnings;           ///< What was lost.
};

/// A fault whose place in the file is known.
struct MapError : UserError {
    MapError(TextPlace where, const std::string& message) : UserError(message), place(where) {}
    TextPlace place;
};

// One for each format. They add to a sketch that may have answers among its settings, and throw a UserError.
void read_grid(std::string_view text, Sketch& sketch);
bool looks_like_cub(std::string_view text);
void read_cub(std::string_view text, Sketch& sketch);
void read_tiled(std::string_view text, const ReadNamedFile& read_named, Sketch& sketch);

/// Throws unless a level could be this large.
void require_map_size(std::int64_t width, std::int64_t height);
/// The first few, in quotes, and whether there are more.
std::string some_of(const std::vector<std::string>& names);
/// The words of a setting that is a list, in lower case. The setting is used up.
std::vector<std::string> take_list(Sketch& sketch, std::string_view name);

bool is_edge(const Grid<TileNumber>& tiles, Tile tile);
/// The numbers of the walls, the commonest first.
std::vector<TileNumber> by_frequency(const Grid<TileNumber>& tiles);
/// Makes the floor 0. Where it is not clear which tiles that is, this throws a UserError that lists them.
void find_floor(Sketch& sketch);
/// Opens the doorways, and walls in what is left open.
void close_outline(Sketch& sketch);
/// Moves or drops the markers that would stop the player, and adds whatever else it takes to win.
void furnish(Sketch& sketch);

/// Reads the settings and the markers as the fields and the things of a level's file.
LevelFile level_from(const Sketch& sketch, const ReadNamedFile& read_named, const SharedParts& shared,
                     std::string_view file_name);
LevelFile read_tiled_level(std::string_view text, const ReadNamedFile& read_named, const SharedParts& shared,
                           std::string_view file_name);

} // namespace halflight
