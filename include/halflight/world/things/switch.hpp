#pragma once

#include "halflight/world/level/tile_index.hpp"
#include "halflight/world/things/kind.hpp"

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
    struct Lookup {
        TileIndex switch_on;
    };
    struct State {
        std::vector<Ticks> pulled; ///< By switch: when it was last pulled, or kNever.

        static void fields(auto& state, auto field) { field("pulled", state.pulled); }
        bool operator==(const State&) const = default;
    };

    static auto& in(auto& level) { return level.switches; }
    static bool check(const Level& level, const ReportFault& report);
    static void build(Stage& stage);
    static void start(World& world);
    static bool restore(World& world);
    static void act(World& world, Input input, Events& events);
};

bool is_pulled(const World& world, int lever);
/// Until a pulled switch springs back; 0 if it is not counting.
Ticks time_left(const World& world, int lever);
/// The switch that a strike would pull.
std::optional<int> switch_in_reach(const World& world);

} // namespace halflight
