#pragma once

#include "halflight/world/wires.hpp"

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
    struct State {
        std::vector<Ticks> weighed; ///< By plate: when something last lay on it, or kNever.

        static void fields(auto& state, auto field) { field("weighed", state.weighed); }
        bool operator==(const State&) const = default;
    };

    static auto& in(auto& level) { return level.plates; }
    static void build(auto& stage) {
        Kind::build(stage);
        for (const Plate& plate : stage.level.plates) stage.fixtures[plate.tile].is_marked = true;
    }
    static constexpr auto kMoments = &State::weighed;
    static Trigger trigger(const Plate& plate) { return {Trigger::Use::weight, plate.wire, plate.seconds}; }
    static bool is_on(const World& world, int plate);
    static void tick(World& world, Vec2 from, Events& events);
};

} // namespace halflight
