#include "halflight/solver/walk.hpp"

#include "halflight/solver/router.hpp"
#include "halflight/world/collision.hpp"
#include "pilot.hpp"

#include <fmt/format.h>

#include <numbers>

namespace halflight {
namespace {

/// Empty if the floor plan has a way.
std::string why_no_route(const World& world, const FloorPlan& plan, Vec2 place) {
    if (!world.level().walls.contains(tile_at(place))) return "it is off the map";
    if (world.level().is_wall(tile_at(place)) && is_solid(world, tile_at(place))) return "it is inside a wall";
    Router router(plan);
    router.aim_at(place);
    if (router.next_route(world)) return {};
    World unlocked = world;
    unlocked.ring = kEveryKey;
    if (router.next_route(unlocked)) return "a locked door is in the way";
    return is_blocked(world, place) ? "something is in that place" : "there is no way there";
}

} // namespace

Walkway find_walk(const World& world, Vec2 place, Ticks most_ticks) {
    const FloorPlan plan(world.stage);
    if (std::string reason = why_no_route(world, plan, place); !reason.empty()) return {{}, std::move(reason)};
    const auto arrives = [&](const Flight& flight) {
        const bool is_at_exit = flight.has_won && distance(place, world.level().exit) < kPickupRadius + kMoveSpeed;
        return is_at_exit || distance(flight.end, place) < kMoveSpeed;
    };
    // Only a trial tells whether a gate is open when the walk gets to it. One that was not is left out of the next.
    constexpr std::size_t kMostShutGates = 32;
    const Effort effort{.ticks = most_ticks + 1, .squeezes = 400};
    std::vector<Tile> shut_gates;
    Flight flight = fly_to(world, plan, place, effort, shut_gates);
    for (std::optional<Tile> gate = flight.barred_by; gate && shut_gates.size() < kMostShutGates;) {
        shut_gates.push_back(*gate);
        Flight round_it = fly_to(world, plan, place, effort, shut_gates);
        gate = round_it.barred_by;
        if (arrives(round_it) || !arrives(flight)) flight = std::move(round_it);
    }
    if (flight.solution.ticks > most_ticks) {
        return {{}, fmt::format("it takes longer than the timeout of {} ticks", most_ticks)};
    }
    if (arrives(flight)) return {std::move(flight.solution.tape), {}};
    if (flight.has_won) return {{}, "the way leads through the open exit"};
    if (!shut_gates.empty()) return {{}, fmt::format("the gate at {},{} is shut", shut_gates[0].x, shut_gates[0].y)};
    return {{}, fmt::format("the walk gets stuck at {:.2f} {:.2f}", flight.end.x, flight.end.y)};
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
