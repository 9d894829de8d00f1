#pragma once

#include "halflight/formats/level/level_file.hpp"
#include "sprite_reader.hpp"

// The things that a level places. A list and the legend describe them with the same fields.

namespace halflight {

/// A level while it is being read.
struct Draft {
    /// A place on the map, from the table's x and y.
    std::optional<Vec2> read_place(const Table& table, bool whole_tile) const;

    /// Reports things that stand where they cannot. False if the level is not safe to walk about in.
    bool check_places();

    SpriteBook sprites;
    Diagnostics& diagnostics;
    Level level;
    LevelPlaces places;
    bool has_spawn = false;
    bool has_exit = false;
    bool map_is_unclear = false; ///< Some tile could be wall or floor, so any finding about a place might be false.
};

/// Puts something that has been described at a place on the map. `where` is its place in the file.
using Placer = std::function<void(Vec2 at, TextPlace where)>;

/// How to read the spawn, the exit or one kind of thing.
struct ThingReader {
    std::string_view name;
    std::string_view list_name; ///< Empty if a level has just one.
    std::vector<std::string_view> fields;
    Placer (*describe)(Draft& draft, const Table& table) = nullptr;
    bool fills_tile = false;
    bool hangs_on_wall = false;
    std::string required_example; ///< `color = "red"`, if a field cannot be left out.

    std::vector<std::string_view> fields_after(std::vector<std::string_view> others) const {
        others.insert(others.end(), fields.begin(), fields.end());
        return others;
    }
};

const std::vector<ThingReader>& thing_readers();

} // namespace halflight
