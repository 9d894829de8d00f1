#pragma once

#include "halflight/world/things/kind.hpp"

namespace halflight {

struct Decal {
    static constexpr int kBothSides = 2; ///< Only until it is added to a level, as two decals.

    Tile tile;
    int side = kBothSides; ///< 0 for the faces that look along x, 1 for those along y.
    SpriteId sprite = 0;
    double opacity = 1;
    bool is_twin = false; ///< The second of two that were declared as one.

    static void fields(auto& decal, auto field) {
        field("side", decal.side, Between{0, 1});
        field("kind", decal.sprite, SpriteName{"poster"});
        field("opacity", decal.opacity, Between{0, 1});
    }
    bool operator==(const Decal&) const = default;
};

struct Decals : Kind<Decals> {
    using Thing = Decal;
    static constexpr std::string_view kName = "decal", kListName = "decals";
    static constexpr auto kPlace = &Decal::tile;
    static constexpr bool kHangsOnWall = true;

    struct List {
        std::vector<Decal> decals;
        bool operator==(const List&) const = default;
    };

    static auto& in(auto& level) { return level.decals; }
    static void add(Level& level, Decal decal);
    static bool affects_play(const Level& /*level*/) { return false; }
    static bool check(const Level& level, const ReportFault& report);
    static void build(Stage& stage);
};

} // namespace halflight
