#pragma once

#include "halflight/world/things/key.hpp"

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
    /// Makes its tile a doorway.
    static void add(Level& level, Door door);
    static bool check(const Level& level, const ReportFault& report);
    static void build(Stage& stage);
    static void start(World& world);
    static bool restore(World& world);
    static void tick(World& world, Vec2 from, Events& events);
    static bool is_moving(const World& world);
};

/// From 0, shut, to 1.
double door_openness(const World& world, int door);

/// The shut door beside the player for which they have no key.
std::optional<KeyColor> locked_door_beside(const World& world);

} // namespace halflight
