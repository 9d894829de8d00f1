#pragma once

#include "halflight/world/level/area_index.hpp"
#include "halflight/world/level/level.hpp"

namespace halflight {

inline constexpr double kPropRadius = 0.3;
inline constexpr double kPickupRadius = 0.5;
inline constexpr double kStrikeReach = 1.5;

/// A key of the level: one that lies about, or one that a prop drops.
struct Pickup : Key {
    std::optional<int> holder; ///< The prop that must break first.
};

/// What stands on a tile.
struct Fixture {
    static constexpr std::int16_t kNone = -1;

    bool solid = false; ///< A wall or a door.
    std::int16_t door = kNone;
    std::array<std::int16_t, 2> decal{kNone, kNone}; ///< By side.
};

/// A level with the look-up tables that playing needs.
struct Stage {
    explicit Stage(Level declared);

    Level level;
    std::vector<Pickup> keys; ///< The level's own first, in their order.
    Grid<Fixture> fixtures;
    AreaIndex keys_in_reach;
    AreaIndex props_in_way;
    AreaIndex lamps_in_reach;
    bool is_animated = false; ///< Its picture changes though the player stands still.
};

} // namespace halflight
