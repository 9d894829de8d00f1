#pragma once

#include "halflight/world/level/area_index.hpp"
#include "halflight/world/things/kind.hpp"

namespace halflight {

/// Something to pick up that no exit asks for.
struct Treasure {
    Vec2 at;
    SpriteId sprite = 0;

    static void fields(auto& treasure, auto field) { field("kind", treasure.sprite, SpriteName{"gem"}); }
    bool operator==(const Treasure&) const = default;
};

struct Treasures : Kind<Treasures> {
    using Thing = Treasure;
    static constexpr std::string_view kName = "treasure", kListName = "treasures";
    static constexpr auto kPlace = &Treasure::at;
    static constexpr Severity kInWall = Severity::fault;

    struct List {
        std::vector<Treasure> treasures;
        bool operator==(const List&) const = default;
    };
    struct Lookup {
        AreaIndex treasures_in_reach;
    };
    struct State {
        std::vector<bool> pocketed; ///< By treasure.

        static void fields(auto& state, auto field) { field("pocketed", state.pocketed); }
        bool operator==(const State&) const = default;
    };

    static auto& in(auto& level) { return level.treasures; }
    static void build(Stage& stage);
    static void tick(World& world, Vec2 from, Events& events);
};

int treasures_taken(const World& world);

} // namespace halflight
