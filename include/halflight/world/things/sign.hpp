#pragma once

#include "halflight/world/things/kind.hpp"

namespace halflight {

/// Words on a wall, which show while they are in view and near.
struct Sign {
    Tile tile;
    std::string text;

    static void fields(auto& sign, auto field) {
        field("text", sign.text, Text{.longest = 160, .is_required = true, .has_lines = true});
    }
    bool operator==(const Sign&) const = default;
};

struct Signs : Kind<Signs> {
    using Thing = Sign;
    static constexpr std::string_view kName = "sign", kListName = "signs";
    static constexpr auto kPlace = &Sign::tile;
    static constexpr bool kHangsOnWall = true;

    struct List {
        std::vector<Sign> signs;
        bool operator==(const List&) const = default;
    };
    static auto& in(auto& level) { return level.signs; }
    static bool affects_play(const Level& /*level*/) { return false; }
};

/// Empty if no sign is being read.
std::string_view sign_in_view(const World& world);

} // namespace halflight
