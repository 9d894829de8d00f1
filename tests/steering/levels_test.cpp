// Steering in the levels that people play.

#include "halflight/solver/solver.hpp"
#include "halflight/world/collision.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/typist.hpp"

#include <fmt/format.h>

#include <numbers>
#include <utility>

namespace halflight::testing {
namespace {

std::vector<Level> real_levels() {
    std::vector<Level> levels;
    const Catalog catalog;
    for (const CampaignRef& campaign : catalog.campaigns()) {
        for (const CampaignLevel& entry : campaign->levels) levels.push_back(*entry.level);
    }
    for (int seed = 0; seed < 9; ++seed) {
        levels.push_back(generate_level(seed, 9 + 2 * seed, static_cast<Difficulty>(seed % 3)));
    }
    return levels;
}

Pose any_pose(const World& world, Random& random) {
    const Grid<WallId>& walls = world.level().walls;
    while (true) {
        const Vec2 at{random.between(100, walls.width() * 100 - 101) / 100.0 + 0.003,
                      random.between(100, walls.height() * 100 - 101) / 100.0 + 0.003};
        const double angle =
            random.percent(50) ? random.between(0, 15) * std::numbers::pi / 8 : random.between(0, 628) / 100.0;
        if (can_stand(world, {world.stage->rules.wall_margin}, at)) return {at, angle};
    }
}

/// A wall, a shut door or a pit within a tile, or a prop to break.
bool has_reason_to_stand(const World& world) {
    for (int tenths = 1; tenths <= 10; ++tenths) {
        const Tile tile = tile_at(world.player.at + heading(world.player.angle) * (tenths / 10.0));
        if (world.stage->fixtures.contains(tile) && world.stage->fixtures[tile].is_pit) return true;
    }
    return cast_ray(world, world.player.at, heading(world.player.angle)).distance <= 1 || prop_in_reach(world);
}

/// What goes wrong in four seconds of holding Up, if anything.
std::string fault_in_walk(World world) {
    Steering steering;
    std::array<int, 2> senses{};
    std::array<Ticks, 2> reversed{-100, -100};
    int stalled = 0;
    for (int tick = 0; tick < 4 * kTicksPerSecond && !world.won; ++tick) {
        const Pose before = world.player;
        const Input input = steering.next_tick({.held = {Button::up}}, &world);
        step(world, input);
        for (const int axis : {0, 1}) {
            const int sense = input.held.has(axis == 0 ? Button::left : Button::strafe_left)     ? -1
                              : input.held.has(axis == 0 ? Button::right : Button::strafe_right) ? 1
                                                                                                 : 0;
            if (sense == 0 || std::exchange(senses[axis], sense) != -sense) continue;
            if (tick - std::exchange(reversed[axis], tick) < 8) return axis == 0 ? "wags" : "jitters";
        }
        const bool moves = distance(before.at, world.player.at) > kMoveSpeed / 5 || before.angle != world.player.angle;
        stalled = moves ? 0 : stalled + 1;
        if (stalled > 10 && has_reason_to_stand(world)) break;
        if (stalled > 10) return fmt::format("stalls at {},{} facing {}", before.at.x, before.at.y, before.angle);
    }
    return "";
}

} // namespace

TEST_CASE("three stars can be had with a legacy keyboard, in every built-in level by day and in generated ones",
          "[steering]") {
    for (const Level& level : real_levels()) {
        if (World(level).stage->is_firelit) continue; // The typist knows nothing of gates or creatures.
        Hands hands(level, 0.66, false);
        const auto ticks = Typist(hands, 1).play(level);
        const Ticks par = level.par > 0 ? level.par : par_for(solve(World(level)), level);
        CAPTURE(level.name, ticks.value_or(0), par);
        CHECK((ticks && stars_for(*ticks, par) == 3));
    }
}

TEST_CASE("a held walk never jitters, and stalls only at a wall, a shut door, a pit or a prop that breaks",
          "[steering]") {
    Random random(1);
    for (Level level : real_levels()) {
        level.creatures.clear(); // Being caught is a stall of its own.
        World world(level);
        for (int i = 0; i < 100; ++i) {
            world.player = any_pose(world, random);
            const std::string fault = fault_in_walk(world);
            CAPTURE(level.name, world.player.at.x, world.player.at.y, world.player.angle, fault);
            CHECK(fault.empty());
        }
    }
}

TEST_CASE("five minutes with the mouse fit in a ranked run", "[steering]") {
    const bool wanders = GENERATE(true, false);
    Random random(1);
    Hands hands(generate_level(3, 25, Difficulty::normal), 0.5, false);
    Tape tape;
    double pointer = 0.41; // Half speed, which takes the most changes of button.
    for (int tick = 0; tick < 300 * kTicksPerSecond; ++tick) {
        if (wanders && tick % 30 == 0) pointer = random.between(-60, 60) / 100.0;
        hands.controls.on_pointer(pointer, hands.now());
        append(tape, hands.tick());
    }
    CHECK(count(tape) < 10'000);
}

TEST_CASE("holding Up at the start of the first level leaves a wall that looks like one", "[steering]") {
    Hands hands(real_levels().at(0), 0.5, GENERATE(true, false));
    hands.hold(key::up, 0, GENERATE(0.5, 0.55, 3.0));
    hands.run_until(4);
    CHECK(3 - hands.world.player.at.x == Approx(0.6).margin(0.2));
}

} // namespace halflight::testing
