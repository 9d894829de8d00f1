// The cost of creatures in a tick, and of solving the levels that have them.

#include "bench.hpp"
#include "halflight/solver/solver.hpp"
#include "support/games.hpp"

#include <fmt/format.h>

namespace halflight::testing {
namespace {

constexpr Tile kIsland{128, 128};

/// A hall of pillars and lamps. Half of the creatures crowd round the player, and search in vain for a way over a ring
/// of pits, which is the dearest thing that they do. The rest walk long rounds.
Level haunted_hall() {
    Level level = level_from(room_text("night = true"));
    level.walls = {kMaxMapSide, kMaxMapSide, wall_of(0)};
    Random random(1);
    const auto ring_of = [](Tile tile) { return std::max(std::abs(tile.x - kIsland.x), std::abs(tile.y - kIsland.y)); };
    level.walls.each_place([&](Tile tile) {
        const bool is_pillar = tile.x % 2 == 0 && tile.y % 2 == 0 && ring_of(tile) > 7 && random.between(0, 2) == 0;
        if (!level.is_border(tile) && !is_pillar) level.walls[tile] = kFloor;
        if (ring_of(tile) == 3) level.pits.push_back({tile});
    });
    const auto near = [&](Tile tile, int reach) {
        return Tile{(tile.x + random.between(-reach, reach)) | 1, (tile.y + random.between(-reach, reach)) | 1};
    };
    while (level.creatures.size() < 100) {
        const Tile tile = near(kIsland, 6);
        if (ring_of(tile) > 3) {
            level.creatures.push_back({centre(tile), static_cast<CreatureKind>(2 * random.between(0, 1))});
        }
    }
    while (level.creatures.size() < 200) {
        const Tile tile = near(kIsland, 110);
        if (ring_of(tile) < 30) continue;
        level.creatures.push_back(
            {centre(tile), static_cast<CreatureKind>(random.between(0, 2)), {centre(near(tile, 14))}});
        level.lamps.push_back({.at = centre(near(tile, 8)), .radius = 2.5});
    }
    level.spawn.at = centre(kIsland);
    return level;
}

/// In milliseconds, with the player walking in circles.
double tick_time(const Level& level, World& last) {
    constexpr int kTicks = 1800;
    const World start(level);
    return 1e3 / kTicks * least_cpu_time([&] {
               last = start;
               for (int i = 0; i < kTicks; ++i) step(last, {{Button::up, Button::right}});
           });
}

} // namespace

void bench_creatures() {
    Level level = haunted_hall();
    World last(level);
    const double haunted = tick_time(level, last);
    // They all rest for a while after a catch, which would flatter the figure.
    if (last.caught > 0) throw std::runtime_error("the player was caught");
    const auto chasing = count(level.creatures) - std::ranges::count(last.creature_roused, kNever);
    level.creatures.clear();
    const double empty = tick_time(level, last);
    report_at_most("a tick with 200 creatures on a 256x256 map, ms", haunted, 0.2, fmt::format("{} chasing", chasing));
    report("the same over a tick without them", haunted / empty,
           fmt::format("{:.1f} / {:.2f} us", 1e3 * haunted, 1e3 * empty));

    const Outcome solved = run_game({"solve", "--level", "nightfall"});
    if (solved.status != 0) throw std::runtime_error(solved.err);
    report_at_most("solve on nightfall, s", solved.cpu_time, 20);
}

} // namespace halflight::testing
