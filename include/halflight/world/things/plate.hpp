#pragma once

#include "halflight/world/level/tile_index.hpp"
#include "halflight/world/things/kind.hpp"

namespace halflight {

/// A tile of floor that is pressed by the player, a statue or the thrown torch, which drops onto it.
struct Plate {
    Tile tile;
    std::string wire;
    double seconds = 0; ///< That it stays down after being left.

    static void fields(auto& plate, auto field) {
        field("wire", plate.wire, kWireName);
        field("seconds", plate.seconds, Between{0, 3600});
    }
    bool operator==(const Plate&) const = default;
};

struct Plates : Kind<Plates> {
    using Thing = Plate;
    static constexpr std::string_view kName = "plate", kListName = "plates";
    static constexpr auto kPlace = &Plate::tile;

    struct List {
        std::vector<Plate> plates;
        bool operator==(const List&) const = default;
    };
    struct Lookup {
        TileIndex plate_on;
    };
    struct State {
        std::vector<Ticks> weighed; ///< By plate: when something last lay on it, or kNever.

        static void fields(auto& state, auto field) { field("weighed", state.weighed); }
        bool operator==(const State&) const = default;
    };

    static auto& in(auto& level) { return level.plates; }
    static bool check(const Level& level, const ReportFault& report);
    static void build(Stage& stage);
    static void start(World& world);
    static bool restore(World& world);
    static void tick(World& world, Vec2 from, Events& events);
};

bool is_pressed(const World& world, int plate);

} // namespace halflight
