#pragma once

#include "halflight/world/wires.hpp"

namespace halflight {

/// A lever on a wall, pulled with a strike.
struct Switch {
    Tile tile;
    std::string wire;
    double seconds = 0; ///< Until it springs back; 0 is never.

    static void fields(auto& lever, auto field) {
        field("wire", lever.wire, kWireName);
        field("seconds", lever.seconds, Between{0, 3600});
    }
    bool operator==(const Switch&) const = default;
};

struct Switches : Kind<Switches> {
    using Thing = Switch;
    static constexpr std::string_view kName = "switch", kListName = "switches";
    static constexpr auto kPlace = &Switch::tile;
    static constexpr bool kHangsOnWall = true;

    struct List {
        std::vector<Switch> switches;
        bool operator==(const List&) const = default;
    };
    struct State {
        std::vector<Ticks> pulled; ///< By switch: when it was last pulled, or kNever.

        static void fields(auto& state, auto field) { field("pulled", state.pulled); }
        bool operator==(const State&) const = default;
    };

    static auto& in(auto& level) { return level.switches; }
    static constexpr auto kMoments = &State::pulled;
    static Trigger trigger(const Switch& lever) {
        return {Trigger::Use::strike, lever.wire, lever.seconds, lever.seconds == 0};
    }
    static bool is_on(const World& world, int lever);
    static void act(World& world, Input input, Events& events);
};

/// The switch that a strike would pull.
std::optional<int> switch_in_reach(const World& world);

} // namespace halflight
