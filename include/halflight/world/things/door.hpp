#pragma once

#include "halflight/world/barrier.hpp"

namespace halflight {

inline constexpr Ticks kDoorTicks = 14;

struct Door {
    Tile tile;
    KeyColor color = KeyColor::red;

    static void fields(auto& door, auto field) {
        field("color", door.color, OneOf{.names = kKeyColorNames, .first = 1, .is_required = true});
    }
    bool operator==(const Door&) const = default;
};

struct Doors : Kind<Doors> {
    using Thing = Door;
    static constexpr std::string_view kName = "door", kListName = "doors"; ///< In the legend, and as a list.
    static constexpr auto kPlace = &Door::tile;                            ///< What `x` and `y` set.

    /// Its part of `Level`.
    struct List {
        std::vector<Door> doors;
        bool operator==(const List&) const = default;
    };
    struct State {
        std::vector<Ticks> opened; ///< By door: when it began to open, or kNever.

        static void fields(auto& state, auto field) { field("opened", state.opened); }
        bool operator==(const State&) const = default;
    };

    static auto& in(auto& level) { return level.doors; }
    static Barrier barrier(const Door& door) { return {Barrier::Opener::key, door.color}; }
    static double openness(const World& world, int door);
    static bool check(const Level& level, const ReportFault& report);
    static void tick(World& world, Vec2 from, Events& events);
};

/// The shut door beside the player for which they have no key.
std::optional<KeyColor> locked_door_beside(const World& world);

} // namespace halflight
