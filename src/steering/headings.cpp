#include "headings.hpp"

#include "halflight/world/collision.hpp"

#include <tuple>

namespace halflight {
namespace {

constexpr double kDegree = std::numbers::pi / 180;
constexpr double kAsGoodAsAnAxis = 4 * kDegree;
constexpr double kSightReach = 9;

bool is_in_sight(const World& world, Vec2 place, double reach) {
    const double away = distance(world.player.at, place);
    return away < reach && away > 0.1 && can_see(world, world.player.at, place);
}

/// Calls `visit(tile)` for the tiles of the map within `reach`, so that thousands of things elsewhere cost nothing.
void each_tile_near(const World& world, double reach, auto visit) {
    const Box area = Box::around(world.player.at, reach);
    const Tile low = tile_at(area.low);
    const Tile high = tile_at(area.high);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            if (world.stage->fixtures.contains(x, y)) visit(Tile{x, y});
        }
    }
}

/// Just outside the middle of one side of a tile.
Vec2 face_of(Tile tile, Tile out) {
    return centre(tile) + (centre(tile + out) - centre(tile)) * 0.55;
}

/// The mouths of passages and doors: a gap one tile wide, with open floor on at least one side.
std::vector<Vec2> doorways_in_sight(const World& world) {
    constexpr int kReach = 6;
    const Level& level = world.level();
    const auto is_gap = [&](Tile tile, Tile across) {
        return !level.is_wall(tile) && level.is_wall(tile + across) && level.is_wall(tile + Tile{-across.x, -across.y});
    };
    std::vector<Vec2> doorways;
    for (int i = 0; i < (2 * kReach + 1) * (2 * kReach + 1); ++i) {
        const Tile tile = tile_at(world.player.at) + Tile{i % (2 * kReach + 1) - kReach, i / (2 * kReach + 1) - kReach};
        for (const Tile out : kNeighbours) {
            const Tile across{out.y, out.x};
            if (!is_gap(tile, across) || level.is_wall(tile + out) || is_gap(tile + out, across)) continue;
            const Vec2 mouth = face_of(tile, out);
            const bool faces_player = dot(world.player.at - mouth, mouth - centre(tile)) > 0.5;
            if (faces_player && is_in_sight(world, mouth, kReach)) doorways.push_back(mouth);
        }
    }
    return doorways;
}

/// The bearings of the places, each within half a circle of `angle`, less those that an axis serves as well.
std::vector<double> bearings(const World& world, const std::vector<Vec2>& places, double angle) {
    std::vector<double> all;
    for (const Vec2 place : places) {
        const Vec2 offset = place - world.player.at;
        const double bearing = angle + std::remainder(std::atan2(offset.y, offset.x) - angle, 4 * kQuarter);
        // From near by, an axis that passes within arm's length is enough.
        const double off_axis = std::abs(bearing - nearest_axis(bearing));
        if (off_axis > kAsGoodAsAnAxis && std::sin(off_axis) * distance(place, world.player.at) > 0.35) {
            all.push_back(bearing);
        }
    }
    return all;
}

std::vector<double> bearings_of_things(const World& world, double angle) {
    std::vector<Vec2> places = pickups_in_sight(world, kSightReach);
    constexpr double kWorthStriking = 3.5;
    each_tile_near(world, kWorthStriking, [&](Tile tile) {
        for (const int prop : world.stage->props_in_way.near(centre(tile))) {
            const Vec2 at = world.level().props[prop].at;
            if (tile_at(at) == tile && health_left(world, prop) > 0 && is_in_sight(world, at, kWorthStriking)) {
                places.push_back(at);
            }
        }
    });
    each_tile_near(world, kSightReach, [&](Tile tile) {
        for (const int i : world.stage->lamps_in_reach.near(centre(tile))) {
            const Vec2 at = world.level().lamps[i].at;
            const bool can_feed = world.level().fog.lamps_run_low() && fuel_left(world) < 0.7 && oil_left(world, i) > 0;
            if ((is_cold(world, i) || can_feed) && tile_at(at) == tile && is_in_sight(world, at, kSightReach)) {
                places.push_back(at);
            }
        }
        if (Plates::on(*world.stage, tile) && is_in_sight(world, centre(tile), kSightReach)) {
            places.push_back(centre(tile));
        }
        if (const auto lever = Switches::on(*world.stage, tile); lever && !Switches::is_on(world, *lever)) {
            for (const Tile out : kNeighbours) {
                const Vec2 face = face_of(tile, out);
                const bool is_open = !world.level().is_wall(tile + out);
                if (is_open && is_in_sight(world, face, kSightReach)) places.push_back(face);
            }
        }
    });
    return bearings(world, places, angle);
}

std::optional<double> nearest_within(const std::vector<double>& angles, double angle, double reach) {
    const auto best = std::ranges::min_element(angles, {}, [&](double other) { return std::abs(other - angle); });
    return best != angles.end() && std::abs(*best - angle) < reach ? std::optional(*best) : std::nullopt;
}

} // namespace

std::vector<Vec2> prizes_in_sight(const World& world, double reach) {
    std::vector<Vec2> places;
    each_tile_near(world, reach, [&](Tile tile) {
        const auto consider = [&](Vec2 at) {
            if (tile_at(at) == tile && is_in_sight(world, at, reach)) places.push_back(at);
        };
        for (const int key : world.stage->keys_in_reach.near(centre(tile))) {
            if (is_lying(world, key)) consider(world.stage->keys[key].at);
        }
        for (const int i : world.stage->treasures_in_reach.near(centre(tile))) {
            if (!world.pocketed[i]) consider(world.level().treasures[i].at);
        }
    });
    return places;
}

std::vector<Vec2> pickups_in_sight(const World& world, double reach) {
    std::vector<Vec2> places = prizes_in_sight(world, reach);
    const auto consider = [&](Vec2 place) {
        if (is_in_sight(world, place, reach)) places.push_back(place);
    };
    if (world.can_leave()) consider(world.level().exit);
    if (world.pack) consider(*world.pack);
    if (world.torch.state == TorchState::landed && !is_torch_on_plate(world)) consider(world.torch.at);
    return places;
}

double next_heading(const World& world, double angle, int sense) {
    const std::vector<double> things = bearings_of_things(world, angle);
    const std::vector<double> doorways = bearings(world, doorways_in_sight(world), angle);
    double best = angle + sense * kQuarter;
    const auto consider = [&](double heading, double least_turn) {
        if (sense * (heading - angle) > least_turn && sense * (heading - best) < 0) best = heading;
    };
    const int nearest = static_cast<int>(std::lround(std::remainder(angle, 4 * kQuarter) / kTapAngle));
    for (int step = 0; step <= 2; ++step) {
        const double plain = (std::round(angle / kTapAngle) + sense * step) * kTapAngle;
        if ((nearest + sense * step) % 4 == 0) {
            consider(plain, 2.5 * kDegree);
            // A thing just off an axis gets a tap of its own, since the axis must keep its.
            if (const auto thing = nearest_within(things, plain, kTapAngle / 2)) consider(*thing, kAsGoodAsAnAxis);
        } else {
            const double doorway = nearest_within(doorways, plain, kTapAngle / 2).value_or(plain);
            consider(nearest_within(things, plain, kTapAngle / 2).value_or(doorway), 2 * kAsGoodAsAnAxis);
        }
    }
    return best;
}

double resting_heading(const World& world, double angle) {
    std::vector<double> headings = bearings_of_things(world, angle);
    headings.push_back(nearest_axis(angle));
    return nearest_within(headings, angle, kTapAngle / 2).value_or(angle);
}

std::optional<double> heading_to_statue(const World& world) {
    constexpr double kReach = 7;
    constexpr double kWellInView = 0.3;
    const Pose& player = world.player;
    const Vec2 ahead = heading(player.angle);
    // One out of view comes first, and then one in the middle of the view, from which the player means to flee.
    enum class Sight { unseen, centred, at_edge };
    std::optional<std::tuple<Sight, double, double>> first;
    for (int i = 0; i < count(world.creature_at); ++i) {
        const Vec2 at = world.creature_at[i];
        const bool is_statue = world.level().creatures[i].kind == CreatureKind::statue;
        if (!is_statue || !is_threat(world, i) || !is_in_sight(world, at, kReach)) continue;
        const double turn = std::atan2(cross(ahead, at - player.at), dot(ahead, at - player.at));
        const Sight sight = !is_in_view(world, at)                      ? Sight::unseen
                            : std::abs(turn) < kWellInView + kTurnSpeed ? Sight::centred
                                                                        : Sight::at_edge;
        const std::tuple found(sight, distance(at, player.at), turn);
        first = std::min(first.value_or(found), found);
    }
    if (!first || std::get<Sight>(*first) == Sight::centred) return std::nullopt;
    const double exact = player.angle + std::get<2>(*first);
    // Backing away is easier along the map's lines.
    return std::abs(nearest_axis(exact) - exact) < kWellInView ? nearest_axis(exact) : exact;
}

} // namespace halflight
