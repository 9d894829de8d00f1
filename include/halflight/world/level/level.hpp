#pragma once

#include "halflight/base/geometry.hpp"
#include "halflight/world/level/music.hpp"
#include "halflight/world/level/sprite.hpp"

#include <optional>

namespace halflight {

inline constexpr int kMaxMapSide = 256;

struct Pose {
    Vec2 at;
    double angle = 0;
    bool operator==(const Pose&) const = default;
};

/// Every key counts towards the exit. A coloured one also opens the doors of its colour.
enum class KeyColor { plain, red, blue, green, yellow };
inline constexpr std::array<std::string_view, 5> kKeyColorNames{"plain", "red", "blue", "green", "yellow"};
using KeyRing = Flags<KeyColor>;
/// "red blue"; plain keys are left out.
std::string colors_on(KeyRing ring);

/// An index into `Level::sprites`.
using SpriteId = int;

struct Key {
    Vec2 at;
    KeyColor color = KeyColor::plain;
    bool operator==(const Key&) const = default;
};

struct Prop {
    Vec2 at;
    SpriteId sprite = 0;
    int health = 0; ///< Strikes that it takes to break; 0 never breaks.
    std::optional<KeyColor> drop;
    bool operator==(const Prop&) const = default;
};

struct Decal {
    Tile tile;
    int side = 0; ///< 0 for the faces that look along x, 1 for those along y.
    SpriteId sprite = 0;
    double opacity = 1;
    bool operator==(const Decal&) const = default;
};

struct Door {
    Tile tile;
    KeyColor color = KeyColor::red;
    bool operator==(const Door&) const = default;
};

enum class Wave { noise, sine };
inline constexpr std::array<std::string_view, 2> kWaveNames{"noise", "sine"};

struct Lamp {
    Vec2 at;
    double radius = 4;
    std::optional<ColorMap> tint;
    double flicker = 0;
    Wave wave = Wave::noise;
    Ticks period = 90;      ///< Of the sine.
    std::vector<Vec2> path; ///< Visited in turn from `at`, and back to it.
    double speed = 1;       ///< Tiles a second along the path.
    std::optional<SpriteId> sprite;
    bool operator==(const Lamp&) const = default;
};

inline constexpr std::array<std::string_view, 5> kTintNames{"warm", "red", "green", "blue", "violet"};
inline constexpr std::array kTints{color_map("224994ff9aaaf9fa"), color_map("228882ef8efee8ef"),
                                   color_map("013bb3ba3baab3ba"), color_map("11ddccc7dc7cc1c7"),
                                   color_map("122ee2efeefeddef")};
inline constexpr const ColorMap& kWarmTint = kTints[0];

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
    double flicker = 0;    ///< Of the torch.
    double day_length = 0; ///< Seconds; 0 is no cycle.
    bool operator==(const Fog&) const = default;
};

enum class MinimapMode { full, explored, hidden };
inline constexpr std::array<std::string_view, 3> kMinimapModeNames{"full", "explored", "hidden"};

/// 0 for floor, else 1 + the wall's SpriteId.
using WallId = std::uint8_t;
inline constexpr WallId kFloor = 0;

/// A level as its author declared it. Playing never changes it.
struct Level {
    std::string name;
    std::string hint;
    Grid<WallId> walls;
    std::vector<Sprite> sprites;
    Color ceiling = color::navy;
    Color floor = color::slate;
    Pose spawn;
    Vec2 exit;
    std::vector<Key> keys;
    std::vector<Prop> props;
    std::vector<Decal> decals;
    std::vector<Door> doors;
    std::vector<Lamp> lamps;
    Fog fog;
    MinimapMode minimap = MinimapMode::full;
    bool allows_throwing = true;
    std::uint64_t seed = 0; ///< Of the flicker.
    Ticks par = 0;          ///< The time for three stars; 0 leaves it to the solver.
    Music music;

    /// Off the map counts as wall.
    bool is_wall(Tile tile) const { return !walls.contains(tile) || walls[tile] != kFloor; }
    /// Adds the sprite unless the level has it already.
    SpriteId use(const Sprite& sprite);
    bool operator==(const Level&) const = default;
};

constexpr WallId wall_of(SpriteId sprite) {
    return static_cast<WallId>(sprite + 1);
}

/// Tells whether a level has changed since a save or a recording was made of it.
std::string fingerprint(const Level& level);

} // namespace halflight
