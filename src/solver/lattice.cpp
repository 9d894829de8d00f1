#include "lattice.hpp"

#include "halflight/world/collision.hpp"

#include <queue>

namespace halflight {
namespace {

constexpr double kOffWalls = kWallMargin + 0.02;
constexpr double kOffProps = 0.04;

float toll_of(const World& world, const Fixture& fixture) {
    // A player does not know where the secrets are, so the solver takes one only to save a very long way.
    constexpr float kSecretToll = 30;
    if (!fixture.solid) return 0;
    if (fixture.gate != Fixture::kNone) return lets_through(world, fixture.gate) ? 0 : kNoWay;
    if (fixture.door != Fixture::kNone) return world.ring.has(world.level().doors[fixture.door].color) ? 0 : kNoWay;
    if (fixture.secret != Fixture::kNone) return world.found[fixture.secret] == kNever ? kSecretToll : 0;
    return kNoWay;
}

float toll_at(const World& world, Vec2 place) {
    const Stage& stage = *world.stage;
    float toll = 0;
    for (const Vec2 corner : kBodyCorners) {
        toll = std::max(toll, toll_of(world, stage.fixtures[tile_at(place + corner * kOffWalls)]));
        if (const auto prop = prop_at(world, place + corner * kOffProps)) {
            toll = std::max(toll, 2 + 0.3F * static_cast<float>(health_left(world, *prop)));
        }
    }
    return toll;
}

} // namespace

bool lets_through(const World& world, int gate) {
    const Gate& thing = world.level().gates[gate];
    return world.raised[gate] == kGateTicks || power_on(world, thing.wire) >= thing.needs;
}

Lattice::Lattice(const World& world, int fineness)
    : fineness_(fineness), width_(world.level().walls.width() * fineness),
      height_(world.level().walls.height() * fineness), fixed_(static_cast<std::size_t>(width_) * height_, kNoWay) {
    const Stage& stage = *world.stage;
    for (int point = 0; point < count(fixed_); ++point) {
        bool is_free = true;
        bool changes = false;
        for (const Vec2 corner : kBodyCorners) {
            const Tile tile = tile_at(place(point) + corner * kOffWalls);
            const Vec2 foot = place(point) + corner * kOffProps;
            is_free = is_free && !stage.level.is_wall(tile) && !stage.fixtures[tile_at(foot)].is_pit;
            if (!is_free) break;
            changes = changes || stage.fixtures[tile].solid;
            for (const int index : stage.props_in_way.near(foot)) {
                const Prop& prop = stage.level.props[index];
                if (!prop.covers(foot)) continue;
                changes = true;
                is_free = is_free && prop.health > 0;
            }
        }
        if (is_free) fixed_[point] = 0;
        if (is_free && changes) changing_.push_back(point);
    }
}

std::vector<float> Lattice::tolls(const World& world) const {
    std::vector<float> tolls = fixed_;
    for (const int point : changing_) tolls[point] = toll_at(world, place(point));
    return tolls;
}

Distances::Distances(const World& world, const Lattice& lattice, std::vector<float> tolls, Goal goal,
                     std::optional<Vec2> start)
    : lattice_(&lattice), tolls_(std::move(tolls)), costs_(tolls_.size(), kNoWay), next_(tolls_.size()) {
    using Entry = std::pair<float, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const auto offer = [&](int from, float cost, int to) {
        if (cost >= costs_[from]) return;
        costs_[from] = cost;
        next_[from] = to;
        queue.emplace(cost, from);
    };
    lattice.each_near(goal.at, goal.reach, [&](int point) {
        constexpr double kOffLattice = 3; // The last stretch is walked blind, so it is kept short.
        const Vec2 place = lattice.place(point);
        if (tolls_[point] != kNoWay && can_see(world, place, goal.at)) {
            offer(point, static_cast<float>(kOffLattice * distance(place, goal.at)), point);
        }
    });
    constexpr float kRetreat = 16;
    least_ = queue.empty() ? 0 : queue.top().first;
    for (float limit = kNoWay; !queue.empty() && queue.top().first <= limit;) {
        const float cost = queue.top().first;
        const int point = queue.top().second;
        queue.pop();
        if (cost > costs_[point]) continue;
        ++filled_;
        if (start && limit == kNoWay && distance(lattice.place(point), *start) < 0.4) limit = cost + kRetreat;
        lattice.each_step(point, tolls_,
                          [&](int other, float length) { offer(other, cost + length + tolls_[point], point); });
    }
}

std::optional<int> Distances::way_in(const World& world, Vec2 place, double reach) const {
    std::optional<int> best;
    double least = kNoWay;
    lattice_->each_near(place, reach, [&](int point) {
        const Vec2 at = lattice_->place(point);
        const double cost = costs_[point] + tolls_[point] + 1.5 * distance(at, place);
        if (cost >= least || !can_see(world, at, place)) return;
        least = cost;
        best = point;
    });
    return best;
}

double Distances::cost_at(const World& world, Vec2 place, double reach) const {
    const auto point = way_in(world, place, reach);
    return point ? costs_[*point] + distance(lattice_->place(*point), place) : kNoWay;
}

std::vector<int> Distances::way_from(const World& world, Vec2 place, int most) const {
    // A point further off may lie beyond a prop, so it is the second choice.
    auto first = way_in(world, place, 0.75 / lattice_->fineness());
    if (!first) first = way_in(world, place, 0.8);
    if (!first) return {};
    std::vector<int> way{*first};
    while (count(way) < most && next_[way.back()] != way.back()) way.push_back(next_[way.back()]);
    return way;
}

} // namespace halflight
