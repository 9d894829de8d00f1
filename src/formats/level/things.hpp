#pragma once

#include "halflight/formats/level/level_file.hpp"
#include "sprite_reader.hpp"

#include <variant>

// The things that a level places. A list and the legend describe them with the same fields.

namespace halflight {

enum class ThingKind { floor, wall, spawn, exit, key, prop, decal, door, lamp };
inline constexpr std::array<std::string_view, 9> kThingKindNames{"floor", "wall",  "spawn", "exit", "key",
                                                                 "prop",  "decal", "door",  "lamp"};

struct Exit {};
struct Poster {
    Decal decal;
    bool on_both_sides = false;
};
/// Described, but not yet placed.
using Thing = std::variant<std::monostate, Pose, Exit, Key, Prop, Poster, Door, Lamp>;

/// A level while it is being read.
struct Draft {
    Draft(const Table& file, Diagnostics& found) : sprites(file["textures"]), diagnostics(found) {}

    /// The fields that describe this kind of thing, after `others`.
    static std::vector<std::string_view> fields_of(ThingKind kind, std::vector<std::string_view> others);
    Thing describe(ThingKind kind, const Table& table);
    /// A place on the map, from the table's x and y.
    std::optional<Vec2> read_place(const Table& table, bool whole_tile) const;
    void place(const Thing& thing, Vec2 at, TextPlace where);

    SpriteBook sprites;
    Diagnostics& diagnostics;
    Level level;
    LevelPlaces places;
    bool has_spawn = false;
    bool has_exit = false;
};

} // namespace halflight
