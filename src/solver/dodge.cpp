#include "dodge.hpp"

#include "halflight/world/collision.hpp"
#include "halflight/world/light/darkness.hpp"
#include "halflight/world/things/creature_nature.hpp"

#include <tuple>

namespace halflight {
namespace {

constexpr int kMostThreats = 5;
constexpr double kForecastTicks = 2.0 * kTicksPerSecond;
constexpr double kSidestepSpeed = kMoveSpeed * 0.94; // Eight directions make the way a little crooked.
constexpr double kStandingTicks = 10;

/// Where everyone would be after some steps.
struct Forecast {
    Vec2 at;
    double ticks = 0;
    double harm = 0;
    std::array<Vec2, kMostThreats> creatures{};
};

Forecast forecast_now(const World& world, const std::vector<Threat>& threats) {
    Forecast now{.at = world.player.at};
    std::ranges::transform(threats, now.creatures.begin(), &Threat::at);
    return now;
}

/// How near to 0 a point comes on its way from `from` to `to`.
double closest_pass(Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    return distance(from + along * std::clamp(-dot(from, along) / std::max(dot(along, along), 1e-9), 0.0, 1.0), {});
}

Vec2 pursue(const World& world, const Threat& threat, Vec2 at, Vec2 quarry, double ticks) {
    const double away = distance(at, quarry);
    if (ticks <= 0 || away < 1e-6) return at;
    const Vec2 to = at + (quarry - at) * std::min(1.0, threat.speed * ticks / away);
    if (can_stand(world, body_of(threat.kind), {to.x, at.y})) at.x = to.x;
    if (can_stand(world, body_of(threat.kind), {at.x, to.y})) at.y = to.y;
    return at;
}

Forecast after_step(const World& world, const std::vector<Threat>& threats, const Forecast& before, Vec2 to) {
    constexpr double kBerth = kCatchRadius + 0.25;
    const double length = distance(before.at, to);
    Forecast after = before;
    after.at = to;
    after.ticks += length == 0 ? kStandingTicks : length / kSidestepSpeed;
    for (int i = 0; i < count(threats); ++i) {
        const Threat& threat = threats[i];
        const double moving = std::min(after.ticks, threat.stops) - std::max(before.ticks, threat.starts);
        after.creatures[i] = pursue(world, threat, before.creatures[i], (before.at + to) * 0.5, moving);
        if (after.ticks < threat.harms) continue;
        const double gap = closest_pass(before.creatures[i] - before.at, after.creatures[i] - to);
        if (gap >= kBerth) continue;
        if (threat.kind == CreatureKind::hunter && depth_in_light(world, to, false) > 0.3) continue;
        // What is further off is less sure, and leaves time to think again.
        after.harm += ((kBerth - gap) * 40 + (gap < kCatchRadius + 0.08 ? 60 : 0)) / (1 + before.ticks / 60);
    }
    return after;
}

} // namespace

std::vector<Threat> threats_to(const World& world) {
    constexpr double kConcern = 6;
    const Vec2 player = world.player.at;
    std::vector<Threat> threats;
    for (int i = 0; i < count(world.creature_at); ++i) {
        const Vec2 at = world.creature_at[i];
        const Ticks roused = world.creature_roused[i];
        if (distance(at, player) > kConcern || !is_abroad(world, i) ||
            (roused == kNever && !can_see(world, at, player))) {
            continue;
        }
        const CreatureKind kind = world.level().creatures[i].kind;
        const auto wakes = static_cast<double>(kRousingTicks - (roused == kNever ? 0 : world.ticks - roused));
        const double harms = std::max(wakes, ticks_to_harm(world, kind));
        // With a hood, what cannot harm now may do so at one press.
        if (harms > kForecastTicks && !world.level().fog.has_hood) continue;
        const Ticks watched = world.creature_watched[i];
        const double stirs = watched == kNever ? 0 : static_cast<double>(watched + kStirTicks - world.ticks);
        threats.push_back(
            {kind, at, speed_of(world.level().creatures[i], world.level().pace), harms, std::max(harms, stirs)});
    }
    std::ranges::stable_sort(threats, {}, [&](const Threat& threat) { return distance(threat.at, player); });
    threats.resize(std::min(count(threats), kMostThreats));
    return threats;
}

bool is_safe_way(const World& world, const std::vector<Threat>& threats, const std::vector<Vec2>& way) {
    Forecast forecast = forecast_now(world, threats);
    for (const Vec2 place : way) {
        if (place != forecast.at) forecast = after_step(world, threats, forecast, place);
    }
    // At the goal there must be a moment to stand.
    while (forecast.ticks < kForecastTicks / 3) forecast = after_step(world, threats, forecast, forecast.at);
    return forecast.harm == 0;
}

// A beam search, which keeps the best way to each point at each depth.
Dodge find_dodge(const World& world, const Distances& field, const std::vector<Threat>& threats, int fineness) {
    struct Line {
        Forecast forecast;
        Tile point;
        Vec2 first;
        double nearest = kNoWay;
        double lag = 0; ///< The distance from the goal, summed over time, so that sooner is better.
        double score = 0;
    };
    const int depths = 5 * fineness;
    const Tile middle{depths + 3, depths + 3};
    const Tile corner = tile_at(world.player.at * fineness) + Tile{-middle.x, -middle.y};
    const auto place_of = [&](Tile point) { return (centre(corner + point) - centre({})) * (1.0 / fineness); };
    const Body body = player_body(world, world.player.at);
    Grid<double> costs(2 * middle.x + 1, 2 * middle.y + 1, -1);
    const auto cost_at = [&](Tile point) {
        double& cost = costs[point];
        if (cost >= 0) return cost;
        // There is no time to break or open anything.
        cost = field.cost_at(place_of(point));
        const auto has_room = [&](Vec2 side) { return can_stand(world, body, place_of(point) + side * 0.02); };
        return cost = cost != kNoWay && std::ranges::all_of(kBodyCorners, has_room) ? cost : kNoWay;
    };

    Dodge dodge{.step = world.player.at, .nearest = kNoWay};
    std::vector<Line> beam;
    std::vector<Line> next;
    const auto extend = [&](const Line& line, Tile point, Vec2 first) {
        const double cost = cost_at(point);
        if (cost == kNoWay) return;
        const double nearest = std::min(line.nearest, cost);
        const double lag = line.lag + cost;
        const auto score_of = [&](const Forecast& forecast) {
            return forecast.harm + 0.5 * cost + nearest + 0.05 * lag + 0.01 * forecast.ticks;
        };
        const auto rival = std::ranges::find(next, point, &Line::point);
        // A step only adds to the harm and the time, so most need no forecast.
        if (rival != next.end() && rival->score <= score_of(line.forecast) + 0.01 * kStandingTicks) return;
        ++dodge.tried;
        const Forecast forecast = after_step(world, threats, line.forecast, place_of(point));
        const Line longer{forecast, point, first, nearest, lag, score_of(forecast)};
        if (rival == next.end()) return next.push_back(longer);
        if (longer.score < rival->score) *rival = longer;
    };
    const Line start{.forecast = forecast_now(world, threats)};
    for (int around = 0; around < 16; ++around) {
        const Tile point = middle + Tile{around % 4 - 1, around / 4 - 1};
        const Vec2 to = place_of(point);
        if (distance(to, world.player.at) <= 1.5 / fineness && can_stand(world, body, (world.player.at + to) * 0.5)) {
            extend(start, point, to);
        }
    }
    for (int depth = 0; !next.empty(); ++depth) {
        std::ranges::sort(next, {},
                          [](const Line& line) { return std::tuple(line.score, line.point.y, line.point.x); });
        next.resize(std::min(count(next), 16 * fineness));
        beam.swap(next);
        next.clear();
        if (depth == depths) break;
        for (const Line& line : beam) {
            extend(line, line.point, line.first);
            // A first step too short to take gives way to the second.
            const bool is_there = depth == 0 && distance(line.forecast.at, world.player.at) < 0.15;
            const auto step_to = [&](Tile point) { extend(line, point, is_there ? place_of(point) : line.first); };
            for (int way = 0; way < 4; ++way) {
                const Tile straight = line.point + kNeighbours[way];
                const Tile aside = kNeighbours[(way + 1) % 4];
                step_to(straight);
                if (cost_at(straight) != kNoWay && cost_at(line.point + aside) != kNoWay) step_to(straight + aside);
            }
        }
    }
    if (beam.empty()) return dodge;
    return {beam[0].first, beam[0].nearest, beam[0].forecast.harm < 10, dodge.tried};
}

} // namespace halflight
