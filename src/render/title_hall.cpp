#include "halflight/render/pages.hpp"

namespace halflight {
namespace {

/// Two braziers and a lit doorway. Nothing is near, so the ceiling is clear for the logo and the floor for the rows.
Level hall_level() {
    // clang-format off
    constexpr std::array<std::string_view, 7> kPlan{"###############",
                                                    "#......########",
                                                    "#......########",
                                                    "#.............#",
                                                    "#......########",
                                                    "#......########",
                                                    "###############"};
    // clang-format on
    Level level;
    const auto sprite = [&](std::string_view name) { return level.use(*find_builtin_sprite(name)); };
    level.walls = {count(kPlan[0]), count(kPlan)};
    level.walls.each_place(
        [&](Tile tile) { level.walls[tile] = kPlan.at(tile.y)[tile.x] == '#' ? wall_of(sprite("stone")) : kFloor; });
    level.spawn = {{2.1, 3.5}, 0};
    level.exit = {1.2, 3.5};
    level.fog = {.mode = FogMode::dither, .start = 0.5, .max = 7.5, .torch = 1.5};
    level.keys.push_back({{10.1, 3.5}});
    level.lamps.push_back({.at = {9.3, 3.5}, .radius = 2.2, .tint = kWarmTint});
    for (const int side : {-1, 1}) {
        const Vec2 at{6.1, 3.5 + 1.65 * side};
        level.props.push_back({at, sprite("brazier")});
        level.lamps.push_back({.at = at, .radius = 2.2});
        level.decals.push_back({{7, 3 + side}, 0, sprite("banner")});
    }
    return level;
}

} // namespace

const World& title_hall() {
    static const World hall(hall_level());
    return hall;
}

} // namespace halflight
