#pragma once

#include "halflight/world/level/level.hpp"
#include "halflight/world/wires.hpp"

namespace halflight {

/// What stands on a tile.
struct Fixture {
    static constexpr std::int16_t kNone = -1;

    bool solid = false; ///< A wall, or one of the three below, which can open.
    bool is_pit = false;
    std::int16_t door = kNone;
    std::int16_t gate = kNone;
    std::int16_t secret = kNone;
    std::array<std::int16_t, 2> decal{kNone, kNone}; ///< By side.

    bool can_open() const { return door != kNone || gate != kNone || secret != kNone; }
};

/// A level with the look-up tables that playing needs.
struct Stage : Kinds::Lookups {
    explicit Stage(Level declared);

    /// Indexes things by `area_of(thing)`.
    AreaIndex index(int bucket_side, const auto& things, auto area_of) const {
        std::vector<Box> areas(things.size());
        std::ranges::transform(things, areas.begin(), area_of);
        return {fixtures.width(), fixtures.height(), bucket_side, areas};
    }

    Level level;
    Grid<Fixture> fixtures;
    Wires wires;
    bool is_night = false;
    bool is_animated = false; ///< Its picture changes though the player stands still.
};

} // namespace halflight
