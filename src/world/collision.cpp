#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

/// One axis of the DDA walk.
struct Axis {
    Axis(double from, double ray)
        : tile(static_cast<int>(std::floor(from))), step(ray < 0 ? -1 : 1), delta(std::abs(1 / ray)),
          next_line((ray < 0 ? from - tile : tile + 1 - from) * delta) {}

    /// Steps into the next tile, and returns the distance at which it was entered.
    double cross_line() {
        const double entered = next_line;
        next_line += delta;
        tile += step;
        return entered;
    }

    int tile;
    int step;
    double delta;
    double next_line;
};

} // namespace

double openness(const World& world, const Fixture& fixture) {
    if (fixture.door != Fixture::kNone) return door_openness(world, fixture.door);
    if (fixture.gate != Fixture::kNone) return static_cast<double>(world.raised[fixture.gate]) / kGateTicks;
    if (fixture.secret == Fixture::kNone || world.found[fixture.secret] == kNever) return 0;
    return std::min(1.0, static_cast<double>(world.ticks - world.found[fixture.secret]) / kSecretTicks);
}

bool is_solid(const World& world, Tile tile) {
    const Fixture& fixture = world.stage->fixtures[tile];
    return fixture.solid && openness(world, fixture) < 1;
}

bool is_near_wall(const World& world, Vec2 place) {
    return std::ranges::any_of(kBodyCorners,
                               [&](Vec2 corner) { return is_solid(world, tile_at(place + corner * kWallMargin)); });
}

bool is_blocked(const World& world, Vec2 place) {
    return is_solid(world, tile_at(place)) || world.stage->fixtures[tile_at(place)].is_pit || prop_at(world, place);
}

Vec2 slide(const World& world, Vec2 from, Vec2 stride) {
    const Vec2 to = from + stride;
    // One who was put down too near a wall must still be able to walk away from it.
    const bool keeps_margin = world.stage->is_night && !is_near_wall(world, from);
    const auto is_free = [&](Vec2 place) {
        return !is_blocked(world, place) && !(keeps_margin && is_near_wall(world, place));
    };
    if (is_free({to.x, from.y})) from.x = to.x;
    if (is_free({from.x, to.y})) from.y = to.y;
    return from;
}

RayHit cast_ray(const World& world, Vec2 from, Vec2 ray) {
    const Grid<Fixture>& fixtures = world.stage->fixtures;
    Axis x(from.x, ray.x);
    Axis y(from.y, ray.y);
    while (true) {
        const int side = x.next_line < y.next_line ? 0 : 1;
        const double entered = side == 0 ? x.cross_line() : y.cross_line();
        const Fixture& fixture = fixtures.at(x.tile, y.tile);
        if (!fixture.solid) continue;

        const double distance = std::max(entered, 1e-4);
        const Vec2 point = from + ray * distance;
        const double along = side == 0 ? point.y : point.x;
        double fraction = along - std::floor(along);
        if (fixture.can_open()) {
            // A door slides sideways into the wall, and the ray goes on through the gap.
            const double gap = openness(world, fixture);
            if (fraction < gap || gap >= 1) continue;
            fraction -= gap;
        }
        return {{x.tile, y.tile}, side, distance, point, fraction, side == 0 ? ray.x < 0 : ray.y > 0};
    }
}

std::optional<Tile> wall_in_reach(const World& world, double reach) {
    const RayHit hit = cast_ray(world, world.player.at, heading(world.player.angle));
    return hit.distance < reach ? std::optional(hit.tile) : std::nullopt;
}

bool can_see(const World& world, Vec2 from, Vec2 to) {
    constexpr double kSamePlace = 1e-9;
    return distance(from, to) < kSamePlace || cast_ray(world, from, to - from).distance >= 1;
}

} // namespace halflight
