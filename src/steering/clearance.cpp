#include "clearance.hpp"

#include "halflight/world/collision.hpp"
#include "headings.hpp"

namespace halflight {
namespace {

constexpr double kProbeStep = 0.05;
constexpr double kLookAhead = 1;
constexpr double kWallGap = 0.7;
constexpr double kBerth = 0.66; // Just beyond where a statue catches, and where a torch is picked up.

bool is_passable(const World& world, Vec2 place) {
    return can_stand(world, {.foresees = true}, place);
}

/// Whether a step from where the player is to `place` comes within reach of a thing. One who is within it already
/// may still leave.
bool closes_on(const World& world, Vec2 place, Vec2 thing, double reach) {
    return distance(place, thing) < std::min(reach, distance(world.player.at, thing));
}

bool closes_on_statue(const World& world, Vec2 place) {
    for (int i = 0; i < count(world.creature_at); ++i) {
        const bool is_statue = world.level().creatures[i].kind == CreatureKind::statue;
        if (is_statue && closes_on(world, place, world.creature_at[i], kBerth)) return true;
    }
    return false;
}

bool closes_on_plated_torch(const World& world, Vec2 place) {
    return is_torch_on_plate(world) && closes_on(world, place, world.torch.at, kBerth);
}

/// With a berth for what should not be touched.
bool has_room_at(const World& world, Vec2 place) {
    const Body body{.margin = player_body(world, world.player.at).margin, .foresees = true};
    return can_stand(world, body, place) && !closes_on_statue(world, place) && !closes_on_plated_torch(world, place);
}

/// Whether walking straight on picks something up within this distance.
bool has_pickup_ahead(const World& world, double within) {
    const Vec2 ahead = heading(world.player.angle);
    return std::ranges::any_of(pickups_in_sight(world, within + kPickupRadius), [&](Vec2 place) {
        const Vec2 offset = place - world.player.at;
        return dot(offset, ahead) > 0 && std::abs(cross(ahead, offset)) < kPickupRadius;
    });
}

/// A prop that breaks is something to walk up to, unless the walk would only graze it.
bool is_aimed_at_breakable(const World& world, double run) {
    const Vec2 ahead = heading(world.player.angle);
    const auto prop = prop_at(world, world.player.at + ahead * (run + kProbeStep));
    if (!prop || world.level().props[*prop].health == 0) return false;
    return std::abs(cross(ahead, world.level().props[*prop].at - world.player.at)) < 0.2;
}

/// The side of the nearest lane that goes on well past `blocked_at`, or 0.
int side_of_gap(const World& world, Vec2 ahead, double half_width, double blocked_at, int barred) {
    // Any more, and a walk at the middle of a wall would slip through the gap beside it.
    const int widest_steps = 11 + static_cast<int>(world.stage->rules.wall_margin / kProbeStep);
    const double past = blocked_at + 0.8;
    int best = 0;
    int most_steps = widest_steps;
    for (const int side : {1, -1}) {
        for (int steps = 1; side != barred && steps <= most_steps; ++steps) {
            const Vec2 from = world.player.at + right_of(ahead) * (side * steps * kProbeStep);
            if (!has_room_at(world, from)) break;
            // Most lanes end at the same obstacle, and one look shows it.
            const Vec2 beyond = from + ahead * (blocked_at + 2 * kProbeStep);
            if (!world.stage->fixtures.contains(tile_at(beyond)) || !is_passable(world, beyond)) continue;
            if (free_run(world, from, ahead, half_width, past) < past) continue;
            best = side;
            most_steps = steps - 1;
        }
    }
    return best;
}

} // namespace

double free_run(const World& world, Vec2 from, Vec2 direction, double half_width, double most) {
    const Vec2 aside = right_of(direction) * half_width;
    return free_run(from, direction, most, kProbeStep, [&](Vec2 at) {
        return has_room_at(world, at) && is_passable(world, at + aside) && is_passable(world, at - aside);
    });
}

int side_to_ease_to(const World& world, int sense, int barred) {
    const Vec2 at = world.player.at;
    const Vec2 ahead = heading(world.player.angle) * sense;
    const double run = free_run(world, at, ahead, 0, kLookAhead);
    if (sense > 0 && run < kLookAhead && (has_pickup_ahead(world, run) || is_aimed_at_breakable(world, run))) return 0;
    // With room to spare if there is any, so that the view is not all door frame; else through the narrowest gap.
    for (const double half_width : {0.18, 0.02}) {
        const double blocked_at = free_run(world, at, ahead, half_width, kLookAhead);
        if (blocked_at >= kLookAhead) return 0;
        if (const int side = side_of_gap(world, ahead, half_width, blocked_at, barred * sense); side != 0) {
            return side * sense;
        }
    }
    return 0;
}

int side_of_near_miss(const World& world) {
    constexpr double kWidestMiss = 0.85;
    if (has_pickup_ahead(world, kLookAhead)) return 0;
    const Vec2 ahead = heading(world.player.angle);
    for (const Vec2 place : pickups_in_sight(world, kLookAhead + kPickupRadius)) {
        const Vec2 offset = place - world.player.at;
        const double aside = cross(ahead, offset);
        // A torch may have been thrown there for a reason.
        if (place == world.torch.at || dot(offset, ahead) <= 0.2 || std::abs(aside) >= kWidestMiss) continue;
        const int side = aside > 0 ? 1 : -1;
        const Vec2 stepped = world.player.at + right_of(ahead) * (side * 2 * kProbeStep);
        if (free_run(world, stepped, ahead, 0.02, dot(offset, ahead)) >= dot(offset, ahead)) return side;
    }
    return 0;
}

std::optional<Vec2> prize_just_ahead(const World& world) {
    constexpr double kStride = 1.3;
    constexpr double kNearMiss = 0.9;
    for (const Vec2 place : prizes_in_sight(world, kStride)) {
        const double away = distance(place, world.player.at);
        const double rest = away - kPickupRadius / 2;
        if (rest > 0 && (away < kNearMiss || is_in_view(world, place)) &&
            free_run(world, world.player.at, (place - world.player.at) * (1 / away), 0.02, rest) >= rest) {
            return place;
        }
    }
    return std::nullopt;
}

std::optional<double> heading_along_wall(const World& world) {
    constexpr double kSteepest = 0.73; // The sine of a little over 45 degrees.
    const Vec2 ahead = heading(world.player.angle);
    const RayHit hit = cast_ray(world, world.player.at, ahead);
    const double into = std::abs(hit.side == 0 ? ahead.x : ahead.y);
    // Further out than easing looks, or the walk would crab along the wall instead of turning.
    const bool is_near = (hit.distance - kLookAhead) * into < 0.25 && hit.distance < 4;
    if (!is_near || into > kSteepest || into < kTurnSpeed || has_pickup_ahead(world, hit.distance)) return std::nullopt;
    const Vec2 along = hit.side == 0 ? Vec2{0, std::copysign(1.0, ahead.y)} : Vec2{std::copysign(1.0, ahead.x), 0};
    // If the wall ends just there, the player means to go round its corner.
    if (is_passable(world, hit.point + ahead * kProbeStep + along * 0.45)) return std::nullopt;
    return world.player.angle + std::atan2(cross(ahead, along), dot(ahead, along));
}

bool would_touch_statue(const World& world, Vec2 stride) {
    return closes_on_statue(world, world.player.at + stride);
}

bool is_at_wall(const World& world) {
    const Vec2 ahead = heading(world.player.angle);
    if (closes_on_plated_torch(world, world.player.at + ahead * kMoveSpeed)) return true;
    const RayHit hit = cast_ray(world, world.player.at, ahead);
    const double into = std::abs(hit.side == 0 ? ahead.x : ahead.y);
    if (hit.distance * into > kWallGap || hit.distance > kLookAhead) return false;
    return !is_passable(world, hit.point + ahead * 1e-3) && !has_pickup_ahead(world, hit.distance);
}

} // namespace halflight
