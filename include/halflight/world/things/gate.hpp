#pragma once

#include "halflight/world/barrier.hpp"

namespace halflight {

inline constexpr int kGateTicks = 20;

/// What a gate does when the player has turned the creatures off. One that only a statue can hold must be `open`.
enum class WithoutCreatures { wired, open };
inline constexpr std::array<std::string_view, 2> kWithoutCreaturesNames{"wired", "open"};

/// A door that a wire opens, and that shuts again when the wire goes dead.
struct Gate {
    Tile tile;
    std::string wire;
    int needs = 1; ///< How many things on the wire must be on at once.
    WithoutCreatures without_creatures = WithoutCreatures::wired;

    static void fields(auto& gate, auto field) {
        field("wire", gate.wire, kWireName);
        field("needs", gate.needs, Between{1, 32});
        field("without_creatures", gate.without_creatures, OneOf{kWithoutCreaturesNames});
    }
    bool operator==(const Gate&) const = default;
};

struct Gates : Kind<Gates> {
    using Thing = Gate;
    static constexpr std::string_view kName = "gate", kListName = "gates";
    static constexpr auto kPlace = &Gate::tile;

    struct List {
        std::vector<Gate> gates;
        bool operator==(const List&) const = default;
    };
    struct State {
        std::vector<int> raised; ///< By gate: from 0, shut, to kGateTicks.

        static void fields(auto& state, auto field) { field("raised", state.raised); }
        bool operator==(const State&) const = default;
    };

    static auto& in(auto& level) { return level.gates; }
    static Barrier barrier(const Gate& gate) {
        return {.opener = Barrier::Opener::wire, .wire = gate.wire, .needs = gate.needs};
    }
    static double openness(const auto& world, int gate) { return static_cast<double>(world.raised[gate]) / kGateTicks; }
    static bool check(const Level& level, const ReportFault& report);
    static bool restore(World& world);
    static void tick(World& world, Vec2 from, Events& events);
};

} // namespace halflight
