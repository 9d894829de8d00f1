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

bool stops(const World& world, Body body, Tile tile) {
    if (!is_solid(world, tile)) return false;
    const Barrier* barrier = world.stage->barrier_on(tile);
    return !body.foresees || barrier == nullptr || !barrier->lets_through(world);
}

bool is_near_wall(const World& world, Body body, Vec2 place) {
    return std::ranges::any_of(kBodyCorners,
                               [&](Vec2 corner) { return stops(world, body, tile_at(place + corner * body.margin)); });
}

} // namespace

Body player_body(const World& world, Vec2 at) {
    const Body body{world.stage->rules.wall_margin};
    return body.margin > 0 && is_near_wall(world, body, at) ? Body{} : body;
}

bool is_solid(const World& world, Tile tile) {
    const Fixture& fixture = world.stage->fixtures[tile];
    return fixture.solid &&
           (fixture.barrier == Fixture::kNone || world.stage->barriers[fixture.barrier].openness(world) < 1);
}

bool can_stand(const World& world, Body body, Vec2 place) {
    const Tile tile = tile_at(place);
    const Fixture& fixture = world.stage->fixtures[tile];
    // The solver asks of millions of places, and most are on a bare tile.
    return !(fixture.solid && stops(world, body, tile)) && (body.flies || !fixture.is_pit) &&
           !(fixture.has_props && body.meets_props && prop_at(world, place)) &&
           !(body.margin > 0 && is_near_wall(world, body, place));
}

std::vector<Box> fixed_obstacles(const Stage& stage, Tile tile, double margin) {
    constexpr double kHair = 1e-9; // Props that only touch leave a line to walk on.
    std::vector<Box> boxes;
    for (const int index : stage.props_in_way.near(centre(tile))) {
        const Prop& prop = stage.level.props[index];
        if (prop.health == 0) boxes.push_back(Box::around(prop.at, kPropRadius - kHair));
    }
    for (int around = 0; margin > 0 && around < 9; ++around) {
        const Tile next = tile + Tile{around % 3 - 1, around / 3 - 1};
        if (stage.level.is_wall(next)) boxes.push_back(Box::around(centre(next), 0.5 + margin - kHair));
    }
    return boxes;
}

Vec2 slide(const World& world, Vec2 from, Vec2 stride) {
    const Vec2 to = from + stride;
    const Body body = player_body(world, from);
    if (can_stand(world, body, {to.x, from.y})) from.x = to.x;
    if (can_stand(world, body, {from.x, to.y})) from.y = to.y;
    return from;
}

RayHit cast_ray(const World& world, Vec2 from, Vec2 ray) {
    const Grid<Fixture>& fixtures = world.stage->fixtures;
    Axis x(from.x, ray.x);
    Axis y(from.y, ray.y);
    bool is_marked = fixtures.at(x.tile, y.tile).is_marked;
    while (true) {
        const int side = x.next_line < y.next_line ? 0 : 1;
        const double entered = side == 0 ? x.cross_line() : y.cross_line();
        const Fixture& fixture = fixtures.at(x.tile, y.tile);
        is_marked |= fixture.is_marked;
        if (!fixture.solid) continue;

        const double distance = std::max(entered, 1e-4);
        const Vec2 point = from + ray * distance;
        const double along = side == 0 ? point.y : point.x;
        double fraction = along - std::floor(along);
        if (fixture.barrier != Fixture::kNone) {
            // A door slides sideways into the wall, and the ray goes on through the gap.
            const double gap = world.stage->barriers[fixture.barrier].openness(world);
            if (fraction < gap || gap >= 1) continue;
            fraction -= gap;
        }
        return {{x.tile, y.tile}, side, distance, point, fraction, side == 0 ? ray.x < 0 : ray.y > 0, is_marked};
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

bool is_over_pit(const World& world, Vec2 place) {
    const auto has_floor = [&](Vec2 at) { return !world.stage->fixtures[tile_at(at)].is_pit; };
    return free_run(world.player.at, place - world.player.at, 0.95, 1.0 / 24, has_floor) < 0.95;
}

} // namespace halflight
