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
    const auto is_open = [&](Vec2 place) {
        const Fixture& fixture = world.stage->fixtures[tile_at(place)];
        return (!fixture.solid || !is_solid(world, tile_at(place))) &&
               (!fixture.is_pit || threat.kind == CreatureKind::moth);
    };
    const auto stays = [](double one, double other) { return static_cast<int>(one) == static_cast<int>(other); };
    if (stays(at.x, to.x) || is_open({to.x, at.y})) at.x = to.x;
    if (stays(at.y, to.y) || is_open({at.x, to.y})) at.y = to.y;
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
        if (threat.kind == CreatureKind::hunter && world.torch.state != TorchState::held &&
            depth_in_light(world, to) > 0.3) {
            continue;
        }
        // What is further off is less sure, and leaves time to think again.
        after.harm += ((kBerth - gap) * 40 + (gap < kCatchRadius + 0.08 ? 60 : 0)) / (1 + before.ticks / 60);
    }
    return after;
}

/// Until the torch next changes what this kind can do: 0 if it can harm now.
double ticks_to_harm(const World& world, CreatureKind kind) {
    const bool is_held = world.torch.state == TorchState::held;
    if (kind == CreatureKind::statue) return 0;
    if (kind == CreatureKind::moth) {
        if (is_held) return torch_radius(world) > 0 ? 0 : kNoWay;
        if (world.stage->fixtures[tile_at(world.torch.at)].is_pit && world.torch.state == TorchState::landed) return 0;
        return static_cast<double>(world.torch.thrown + kThrownTorchTicks - world.ticks);
    }
    if (!is_held || torch_radius(world) == 0) return 0;
    const double burn = world.level().fog.burn;
    return burn == 0 ? kNoWay : static_cast<double>(world.torch.fed + ticks_in(burn) - world.ticks);
}

} // namespace

std::vector<Threat> threats_to(const World& world) {
    constexpr double kConcern = 6;
    const Vec2 player = world.player.at;
    std::vector<Threat> threats;
    for (int i = 0; i < count(world.creature_at); ++i) {
        const Vec2 at = world.creature_at[i];
        const Ticks roused = world.creature_roused[i];
        if (distance(at, player) > kConcern || (roused == kNever && !can_see(world, at, player))) continue;
        const CreatureKind kind = world.level().creatures[i].kind;
        const auto wakes = static_cast<double>(kRousingTicks - (roused == kNever ? 0 : world.ticks - roused));
        const double harms = std::max(wakes, ticks_to_harm(world, kind));
        if (harms > kForecastTicks) continue;
        const Ticks watched = world.creature_watched[i];
        const double stirs = watched == kNever ? 0 : static_cast<double>(watched + kStirTicks - world.ticks);
        threats.push_back({kind, at, speed_of(kind, world.level().pace), harms, std::max(harms, stirs)});
    }
    std::ranges::stable_sort(threats, {}, [&](const Threat& threat) { return distance(threat.at, player); });
    threats.resize(std::min(count(threats), kMostThreats));
    return threats;
}

bool is_safe_way(const World& world, const Lattice& lattice, const std::vector<Threat>& threats,
                 const std::vector<int>& way) {
    Forecast forecast = forecast_now(world, threats);
    for (int i = count(way) > 1 ? 1 : 0; i < count(way); ++i) {
        forecast = after_step(world, threats, forecast, lattice.place(way[i]));
    }
    // At the goal there must be a moment to stand.
    while (forecast.ticks < kForecastTicks / 3) forecast = after_step(world, threats, forecast, forecast.at);
    return forecast.harm == 0;
}

// A beam search, which keeps the best way to each point at each depth.
Dodge find_dodge(const World& world, const Distances& field, const std::vector<Threat>& threats) {
    struct Line {
        Forecast forecast;
        int point = 0;
        int first = 0;
        double nearest = kNoWay;
        double lag = 0; ///< The distance from the goal, summed over time, so that sooner is better.
        double score = 0;
    };
    const Lattice& lattice = field.lattice();
    Dodge dodge{.step = world.player.at, .nearest = kNoWay};
    std::vector<Line> beam;
    std::vector<Line> next;
    const auto extend = [&](const Line& line, int point, int first) {
        // There is no time to break or open anything.
        if (field[point] == kNoWay || (field.tolls()[point] > 0 && is_blocked(world, lattice.place(point)))) return;
        const double nearest = std::min<double>(line.nearest, field[point]);
        const double lag = line.lag + field[point];
        const auto score_of = [&](const Forecast& forecast) {
            return forecast.harm + 0.5 * field[point] + nearest + 0.05 * lag + 0.01 * forecast.ticks;
        };
        const auto rival = std::ranges::find(next, point, &Line::point);
        // A step only adds to the harm and the time, so most need no forecast.
        if (rival != next.end() && rival->score <= score_of(line.forecast) + 0.01 * kStandingTicks) return;
        ++dodge.tried;
        const Forecast forecast = after_step(world, threats, line.forecast, lattice.place(point));
        const Line longer{forecast, point, first, nearest, lag, score_of(forecast)};
        if (rival == next.end()) return next.push_back(longer);
        if (longer.score < rival->score) *rival = longer;
    };
    const Line start{.forecast = forecast_now(world, threats)};
    lattice.each_near(world.player.at, 1.5 / lattice.fineness(), [&](int point) {
        const Vec2 to = lattice.place(point);
        const Vec2 half_way = (world.player.at + to) * 0.5;
        if (field[point] != kNoWay && !is_blocked(world, half_way) && !is_near_wall(world, half_way)) {
            extend(start, point, point);
        }
    });
    for (int depth = 0; !next.empty(); ++depth) {
        std::ranges::sort(next, {}, [](const Line& line) { return std::tuple(line.score, line.point); });
        next.resize(std::min(count(next), 16 * lattice.fineness()));
        beam.swap(next);
        next.clear();
        if (depth == 5 * lattice.fineness()) break;
        for (const Line& line : beam) {
            extend(line, line.point, line.first);
            lattice.each_step(line.point, field.tolls(), [&](int point, float /*length*/) {
                // A first step too short to take gives way to the second.
                const bool is_there = depth == 0 && distance(line.forecast.at, world.player.at) < 0.15;
                extend(line, point, is_there ? point : line.first);
            });
        }
    }
    if (beam.empty()) return dodge;
    return {lattice.place(beam[0].first), beam[0].nearest, beam[0].forecast.harm < 10, dodge.tried};
}

} // namespace halflight
