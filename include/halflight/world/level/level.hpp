#pragma once

#include "halflight/base/geometry.hpp"
#include "halflight/world/level/music.hpp"
#include "halflight/world/level/sprite.hpp"
#include "halflight/world/things/kinds.hpp"

#include <optional>

namespace halflight {

inline constexpr int kMaxMapSide = 256;

struct Pose {
    Vec2 at;
    double angle = 0;
    bool operator==(const Pose&) const = default;
};

inline constexpr std::array<std::string_view, 3> kFogColorNames{"black", "night", "mist"};
inline constexpr std::array kFogColors{kDarken, color_map("111121d62493d129"), color_map("5ddddd66eff66666")};

enum class FogMode { off, bands, dither };
inline constexpr std::array<std::string_view, 3> kFogModeNames{"off", "bands", "dither"};
inline constexpr double kMaxFogDistance = 1000;
inline constexpr double kMaxDayLength = 86400;

struct Fog {
    FogMode mode = FogMode::bands;
    double start = 3;
    double max = 6;
    double torch = 4;
    ColorMap color = kDarken;
    double flicker = 0; ///< Of the torch.
    double burn = 0;    ///< Seconds that the torch lasts between lamps; 0 is for ever.
    // These four matter only with `burn`.
    double lamp_cost = 0; ///< Seconds of flame that lighting a lamp takes. With any, it also takes a strike.
    double oil = 0;       ///< Seconds of flame that a lamp can give, unless the torch lit it; 0 is without end.
    double lunge = 0;     ///< Hunters circle the torch, and lunge when less than this share of it is left.
    bool has_hood = false;
    double day_length = 0; ///< Seconds; 0 is no cycle.
    bool lamps_run_low() const { return oil > 0; }
    bool operator==(const Fog&) const = default;
};

enum class MinimapMode { full, explored, hidden };
inline constexpr std::array<std::string_view, 3> kMinimapModeNames{"full", "explored", "hidden"};

/// 0 for floor, else 1 + the wall's SpriteId.
using WallId = std::uint8_t;
inline constexpr WallId kFloor = 0;

inline constexpr Color kOpenSky = color::blue; ///< As a ceiling.

/// A level as its author declared it. Playing never changes it.
struct Level : Kinds::Lists {
    std::string name;
    std::string author;
    std::string hint;
    std::string intro; ///< A few lines of story before the level, and after it.
    std::string outro;
    Grid<WallId> walls;
    std::vector<Sprite> sprites;
    Color ceiling = color::navy;
    Color floor = color::slate;
    Pose spawn;
    Vec2 exit;
    Fog fog;
    MinimapMode minimap = MinimapMode::full;
    bool allows_throwing = true;
    bool night = false;     ///< As declared; see `is_night`.
    bool stakes = false;    ///< A catch drops the player's pack, and two of the stars are for care.
    bool finale = false;    ///< Its end page shows the valley lighting up.
    double pace = 1;        ///< Of the creatures. The difficulty sets it.
    std::uint64_t seed = 0; ///< Of the flicker.
    Ticks par = 0;          ///< The time for three stars; 0 leaves it to the solver.
    std::string proof;      ///< The file of a script that wins it, for `check`.
    Music music;

    /// At night walls cast shadows, the player keeps clear of them, the torch shows in hand, and a thrown one comes
    /// back. Creatures, or a torch that burns down, make it night.
    bool is_night() const;

    /// At night, a file asks for the stars with `ceiling = "blue"`.
    bool has_sky() const { return ceiling == kOpenSky; }
    /// Off the map counts as wall.
    bool is_wall(Tile tile) const { return !walls.contains(tile) || walls[tile] != kFloor; }
    bool is_border(Tile tile) const { return !walls.contains(tile + Tile{1, 1}) || tile.x <= 0 || tile.y <= 0; }

    /// Adds the sprite unless the level has it already.
    SpriteId use(const Sprite& sprite);
    bool operator==(const Level&) const = default;
};

constexpr WallId wall_of(SpriteId sprite) {
    return static_cast<WallId>(sprite + 1);
}

} // namespace halflight
