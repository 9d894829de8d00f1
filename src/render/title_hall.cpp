#include "halflight/render/pages.hpp"

namespace halflight {
namespace {

/// A mourner and a moth by two lamps, and between them a dark passage with a hunter in it. They keep clear of the logo
/// above and the rows below.
Level hall_level() {
    // clang-format off
    constexpr std::array<std::string_view, 9> kPlan{"###########",
                                                    "#.....#####",
                                                    "#.....#####",
                                                    "#.....#...#",
                                                    "#.........#",
                                                    "#.....#...#",
                                                    "#.....#####",
                                                    "#.....#####",
                                                    "###########"};
    // clang-format on
    Level level;
    const auto sprite = [&](std::string_view name) { return level.use(*find_builtin_sprite(name)); };
    level.walls = {count(kPlan[0]), count(kPlan)};
    level.walls.each_place(
        [&](Tile tile) { level.walls[tile] = kPlan.at(tile.y)[tile.x] == '#' ? wall_of(sprite("crypt")) : kFloor; });
    level.spawn = {{1.5, 4.5}, 0};
    level.exit = {1.2, 1.5};
    level.fog = {.mode = FogMode::dither, .torch = 0};
    for (const int side : {-1, 1}) {
        level.lamps.push_back({.at = {5.1, 4.5 + 1.15 * side}, .radius = 1.7, .sprite = sprite("cresset")});
    }
    level.creatures = {{.at = {6.9, 4.6}, .kind = CreatureKind::hunter},
                       {.at = {5.3, 2.55}, .kind = CreatureKind::statue},
                       {.at = {5.6, 6.6}, .kind = CreatureKind::moth}};
    return level;
}

} // namespace

World title_hall(Ticks tick) {
    constexpr Ticks kStep = kTicksPerSecond / 3;
    static const World first(hall_level());
    World hall = first;
    hall.ticks = tick - tick % kStep;
    // For three seconds in eight, the hunter is hidden by the wall.
    if (tick / kTicksPerSecond % 8 >= 5) hall.creature_at[0].y += 2;
    return hall;
}

} // namespace halflight
