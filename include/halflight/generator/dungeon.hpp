#pragma once

#include "halflight/base/geometry.hpp"
#include "halflight/base/random.hpp"

#include <cstdint>

namespace halflight {

/// A rectangle of floor tiles, both corners included.
struct Room {
    Tile low;
    Tile high;
};

/// A tile where a key could lie.
struct Spot {
    Tile tile;
    int zone = 0;  ///< How many doors stand between it and the spawn.
    int depth = 0; ///< Steps from the spawn.
    bool in_room = false;
    bool dead_end = false;
};

/// The bare shape of a generated level.
struct Dungeon {
    Grid<std::uint8_t> open;
    std::vector<Room> rooms;
    Tile spawn;
    Tile exit;
    std::vector<Tile> doors; ///< In the order met. Each is the only way on.
    std::vector<Spot> spots;
};

struct DungeonPlan {
    int size = 0;
    int doors = 0;
    int prunings = 0; ///< Each shortens every dead end by one junction.
    int loop_percent = 0;
};

/// Rooms and corridors, all joined, with loops that never lead around a door.
Dungeon dig_dungeon(const DungeonPlan& plan, Random& random);

} // namespace halflight
