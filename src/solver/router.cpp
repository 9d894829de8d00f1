#include "halflight/solver/router.hpp"
#include "halflight/world/collision.hpp"

#include <queue>

namespace halflight {
namespace {

/// What squeezing through an opening is worth, in tiles of detour.
double squeeze_cost(double width) {
    if (width >= 0.15) return width >= 0.4 ? 0 : 0.2;
    return width >= 0.005 ? 3 : 1000;
}

} // namespace

std::optional<Route> Router::next_route(const World& world) {
    // A place from which the goal is only just in reach is hard to stand on, so it is the second choice.
    constexpr double kComfortable = kPickupRadius - 0.08;
    auto route = search(world, kComfortable);
    return route ? route : search(world, kPickupRadius);
}

std::optional<Route> Router::goal_from(const World& world, int patch, double within) const {
    if (destination_) {
        return plan_.distance_to(patch, *destination_) > 0 ? std::nullopt : std::optional(Route{{}, *destination_, {}});
    }
    const Stage& stage = *world.stage;
    if (world.keys_left == 0 && plan_.distance_to(patch, stage.level.exit) < within) {
        return Route{{}, stage.level.exit, {}};
    }
    for (const int key : stage.keys_in_reach.near(centre(plan_[patch].tile))) {
        const Vec2 at = stage.keys[key].at;
        // Going straight at a key that is still in its prop is the second choice too: a wall may hide the prop.
        const bool is_wanted = within < kPickupRadius ? is_lying(world, key) : !world.collected[key];
        if (is_wanted && plan_.distance_to(patch, at) < within) return Route{{}, at, key};
    }
    return viewpoint_in(world, patch);
}

double Router::exit_cost(const World& world, int patch) const {
    const bool ends_walk =
        destination_ && world.keys_left == 0 && plan_.distance_to(patch, world.level().exit) < kPickupRadius;
    return ends_walk ? 1000 : 0;
}

std::optional<Route> Router::viewpoint_in(const World& world, int patch) const {
    const Stage& stage = *world.stage;
    if (stage.keys.size() == stage.level.keys.size()) return std::nullopt;
    constexpr double kEasyReach = kStrikeReach - 0.2;
    const Vec2 spot = plan_[patch].box.middle();
    for (int around = 0; around < 9; ++around) {
        for (const int key : stage.keys_in_reach.near(spot + Vec2{around % 3 - 1.0, std::floor(around / 3.0) - 1})) {
            const Vec2 at = stage.keys[key].at;
            if (world.collected[key] || is_lying(world, key) || blind_.contains({patch, key})) continue;
            if (distance(spot, at) < kEasyReach && can_see(world, spot, at)) return Route{{}, spot, key, true};
        }
    }
    return std::nullopt;
}

std::optional<Route> Router::search(const World& world, double within) {
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const int start = plan_.patch_at(world.player.at);
    visits_[start] = {++searches_, start, 0};
    queue.emplace(0, start);
    while (!queue.empty()) {
        const double cost = queue.top().first;
        const int patch = queue.top().second;
        queue.pop();
        if (cost > visits_[patch].cost) continue;
        const double toll = exit_cost(world, patch);
        if (auto route = goal_from(world, patch, within)) {
            for (int step = patch; step != start; step = visits_[step].from) route->patches.push_back(step);
            route->patches.push_back(start);
            std::reverse(route->patches.begin(), route->patches.end());
            return route;
        }
        plan_.each_neighbour(patch, world.ring, [&](int other, const Opening& opening) {
            const double total = cost + toll + distance(plan_[patch].box.middle(), plan_[other].box.middle()) +
                                 squeeze_cost(opening.width);
            Visit& visit = visits_[other];
            if ((visit.search == searches_ && visit.cost <= total) || avoided_.contains({patch, other})) return;
            if (std::ranges::count(shut_gates_, plan_[other].tile) > 0) return;
            visit = {searches_, patch, total};
            queue.emplace(total, other);
        });
    }
    return std::nullopt;
}

} // namespace halflight
