#pragma once

#include "halflight/world/things/kind.hpp"

namespace halflight {

/// A tile with no floor. Light, moths and a thrown torch cross it; the player and all that walks cannot.
struct Pit {
    Tile tile;

    static void fields(auto& /*pit*/, auto /*field*/) {}
    bool operator==(const Pit&) const = default;
};

struct Pits : Kind<Pits> {
    using Thing = Pit;
    static constexpr std::string_view kName = "pit", kListName = "pits";
    static constexpr auto kPlace = &Pit::tile;

    struct List {
        std::vector<Pit> pits;
        bool operator==(const List&) const = default;
    };

    static auto& in(auto& level) { return level.pits; }
    static void build(auto& stage) {
        for (const Pit& pit : stage.level.pits) {
            stage.fixtures[pit.tile].is_pit = stage.fixtures[pit.tile].is_marked = true;
        }
    }
};

} // namespace halflight
