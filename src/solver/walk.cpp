#include "halflight/solver/walk.hpp"

#include "halflight/world/collision.hpp"
#include "walker.hpp"

#include <fmt/format.h>

#include <numbers>

namespace halflight {
namespace {

constexpr double kArrival = 1e-6; // As a goal's reach: the place itself must be on the floor.

/// Empty if the floor plan has a way.
std::string why_no_way(const World& world, const FloorPlan& plan, Vec2 place) {
    if (!world.level().walls.contains(tile_at(place))) return "it is off the map";
    if (world.level().is_wall(tile_at(place))) return "it is inside a wall";
    const auto has_way = [&](const World& from) {
        SearchState search{.plan = plan, .shut_toll = 0};
        return Walker(from, search, Tactic::straight).survey({place, kArrival}, true).cost_at(from.player.at) != kNoWay;
    };
    if (has_way(world)) return {};
    World unlocked = world;
    unlocked.ring = kEveryKey;
    if (has_way(unlocked)) return "a locked door is in the way";
    return can_stand(world, {}, place) ? "there is no way there" : "something is in that place";
}

/// `shut_toll` is that of a gate that is shut. After being caught it sets out again.
Walkway try_walk(World world, const FloorPlan& plan, Vec2 place, Ticks most_ticks, double shut_toll) {
    SearchState search{.plan = plan, .shut_toll = shut_toll};
    const Ticks end = world.ticks + most_ticks;
    Tape tape;
    for (bool is_caught = true; is_caught;) {
        Walker walker(world, search, Tactic::straight);
        const World& now = walker.world();
        while (is_stunned(now) && !now.won) walker.press({});
        walker.travel({place, kArrival},
                      [&] { return distance(now.player.at, place) < kMoveSpeed || now.ticks > end; });
        // A script may aim from here, so one more step is taken if that ends nearer.
        const Vec2 further = slide(now, now.player.at, heading(now.player.angle) * kMoveSpeed);
        if (now.ticks > world.ticks && distance(further, place) < distance(now.player.at, place)) {
            walker.press({Button::up});
        }
        tape.insert(tape.end(), walker.played().tape.begin(), walker.played().tape.end());
        is_caught = walker.played().caught > 0;
        world = now;
    }
    const Vec2 at = world.player.at;
    if (world.ticks > end) return {{}, fmt::format("it takes longer than the timeout of {} ticks", most_ticks)};
    if (distance(at, place) < kMoveSpeed ||
        (world.won && distance(place, world.level().exit) < kPickupRadius + kMoveSpeed)) {
        return {tape, {}};
    }
    if (world.won) return {{}, "the way leads through the open exit"};
    for (const Barrier& gate : world.stage->barriers) {
        if (gate.lets_through(world) || distance(centre(gate.tile), at) > 1.5) continue;
        return {{}, fmt::format("the {} at {},{} is shut", gate.noun, gate.tile.x, gate.tile.y)};
    }
    return {{}, fmt::format("the walk gets stuck at {:.2f} {:.2f}", at.x, at.y)};
}

} // namespace

Walkway find_walk(const World& world, Vec2 place, Ticks most_ticks) {
    const FloorPlan plan(world.stage);
    if (std::string reason = why_no_way(world, plan, place); !reason.empty()) return {{}, std::move(reason)};
    // Only a trial tells whether a gate is open when the walk gets to it. If one is not, the next goes round if it can.
    constexpr double kLastResort = 1e5;
    const Walkway straight = try_walk(world, plan, place, most_ticks, 0);
    return straight.why_not.empty() ? straight : try_walk(world, plan, place, most_ticks, kLastResort);
}

double turn_to_face(Pose player, Vec2 place) {
    const Vec2 offset = place - player.at;
    return std::remainder(std::atan2(offset.y, offset.x) - player.angle, 2 * std::numbers::pi);
}

std::optional<Button> turn_towards(Pose player, Vec2 place) {
    const double off = turn_to_face(player, place);
    // A hair over half a turn's step, or rounding could swing it to and fro.
    if (place == player.at || std::abs(off) <= kTurnSpeed * 0.5001) return std::nullopt;
    return off < 0 ? Button::left : Button::right;
}

} // namespace halflight
