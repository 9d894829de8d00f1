#pragma once

#include "halflight/world/level/level.hpp"
#include "halflight/world/wires.hpp"

namespace halflight {

/// What stands on a tile.
struct Fixture {
    static constexpr std::int16_t kNone = -1;

    bool solid = false; ///< A wall, or a barrier.
    bool is_pit = false;
    bool is_marked = false;                          ///< Its floor is a pit or a plate.
    bool has_props = false;                          ///< One may reach into it.
    std::int16_t barrier = kNone;                    ///< In `Stage::barriers`.
    std::array<std::int16_t, 2> decal{kNone, kNone}; ///< By side.
};

/// The rules that night, pits or gates bring to a level.
struct Rules {
    double wall_margin = 0;     ///< How far the player keeps from walls.
    bool can_spin = false;      ///< The player can turn round at three times the speed.
    bool can_relight = false;   ///< A new torch can be lit at any flame.
    bool torch_returns = false; ///< A thrown torch comes back by itself, since it may lie out of reach.
};

/// A level with the look-up tables that playing needs.
struct Stage : Kinds::Lookups {
    explicit Stage(Level declared);
    Stage(const Stage&) = delete; // Its barriers and wiring refer to its level.
    Stage& operator=(const Stage&) = delete;
    ~Stage() = default;

    /// Indexes things by `area_of(thing)`.
    AreaIndex index(int bucket_side, const auto& things, auto area_of) const {
        std::vector<Box> areas(things.size());
        std::ranges::transform(things, areas.begin(), area_of);
        return {fixtures.width(), fixtures.height(), bucket_side, areas};
    }

    /// Null if there is none.
    const Barrier* barrier_on(Tile tile) const {
        return fixtures[tile].barrier == Fixture::kNone ? nullptr : &barriers[fixtures[tile].barrier];
    }

    Level level;
    Rules rules;
    Grid<Fixture> fixtures;
    std::vector<Barrier> barriers;
    Wiring wiring;
    bool is_firelit = false;  ///< It is drawn as night.
    bool is_animated = false; ///< Its picture changes though the player stands still.
};

} // namespace halflight
