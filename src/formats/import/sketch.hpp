#pragma once

#include "halflight/world/level/level.hpp"

#include <cstdint>

namespace halflight {

/// 0 is floor. Any other is a wall, and each number gets a texture of its own.
using TileNumber = std::int64_t;
/// A wall of no particular kind: what lies outside an outline, or is added to close one.
inline constexpr TileNumber kFiller = INT64_MIN;

/// Something that stands on the other tool's map.
struct Marker {
    enum class Kind { spawn, exit, key, door, prop, lamp };

    Kind kind = Kind::spawn;
    Tile tile;
    std::optional<double> angle;
    KeyColor color = KeyColor::plain;
    std::string texture; ///< Of a prop: a built-in name, or empty for a barrel.
};

inline constexpr std::array<std::string_view, 6> kMarkerNames{"spawn", "exit", "key", "door", "prop", "lamp"};

/// What a map of any format says, before it is made into a level.
struct Sketch {
    Grid<TileNumber> tiles;
    std::vector<Marker> markers;
    std::optional<Color> ceiling;
    std::optional<Color> floor;
    std::string wall; ///< The built-in texture for the commonest wall, if the map suggests one.
    std::vector<std::string> notes;
};

// One for each format. They throw a UserError.
Sketch read_grid(std::string_view text);
bool looks_like_cub(std::string_view text);
Sketch read_cub(std::string_view text);
Sketch read_tmx(std::string_view text);
Sketch read_tmj(std::string_view text);

/// Throws unless a level could be this large.
void require_map_size(std::int64_t width, std::int64_t height);
/// The first few, in quotes, and whether there are more.
std::string some_of(const std::vector<std::string>& names);

/// Closes the sketch's outline, and gives the level its walls.
void build_walls(Sketch& sketch, Level& level);
/// Adds the markers that fit, and whatever else it takes to win.
void furnish(Sketch& sketch, Level& level);

} // namespace halflight
