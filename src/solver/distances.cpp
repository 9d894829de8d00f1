#include "halflight/solver/distances.hpp"

#include "halflight/world/collision.hpp"

#include <queue>
#include <utility>

namespace halflight {
namespace {

constexpr double kElbowRoom = 0.3; // That a way keeps from the ends of an edge, where there is as much.

/// What squeezing through an edge is worth, in tiles of detour.
double squeeze_toll(const Box& edge) {
    const double width = distance(edge.low, edge.high);
    if (width >= 0.15) return width >= 0.4 ? 0 : 0.2;
    return width >= 0.005 ? 3 : 1000;
}

/// A place in the patch that is within the goal's reach and sees it.
std::optional<Vec2> viewpoint(const World& world, const Box& box, Goal goal) {
    if (box.contains(goal.at)) return goal.at;
    for (const Vec2 place : {box.nearest_inside(goal.at, 0.1), box.nearest_inside(goal.at, 1e-3), box.middle()}) {
        // What is within arm's length is taken by touch, even round a corner.
        const double away = distance(place, goal.at);
        if (away < goal.reach && (goal.reach <= kPickupRadius || can_see(world, place, goal.at))) return place;
    }
    return std::nullopt;
}

} // namespace

double toll_at(const World& world, const Patch& patch, double if_shut) {
    // A player does not know where the secrets are, so the solver takes one only to save a very long way.
    constexpr double kSecretToll = 30;
    double toll = 0;
    if (const Barrier* barrier = world.stage->barrier_on(patch.tile);
        barrier != nullptr && !barrier->lets_through(world)) {
        toll = std::array{kNoWay, if_shut, kSecretToll}.at(static_cast<int>(barrier->opener));
    }
    for (const int prop : world.stage->props_in_way.near(centre(patch.tile))) {
        const bool is_in_it = Box::around(world.level().props[prop].at, kPropRadius).shared_with(patch.box).has_area();
        if (is_in_it && health_left(world, prop) > 0) toll += 2 + 0.3 * health_left(world, prop);
    }
    return toll;
}

// Dijkstra's search. A patch is left at the point of an edge that is nearest to where the next is left, so that a way
// across a room is nearly straight.
Distances::Distances(const World& world, const FloorPlan& plan, Goal goal, const Toll& toll, const IsEnough& is_enough,
                     double beyond)
    : plan_(&plan), goal_(goal.at), slots_(plan.size(), kNone) {
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const auto offer = [&](int patch, Exit exit) {
        if (exit.cost == kNoWay || (slots_[patch] != kNone && exits_[slots_[patch]].cost <= exit.cost)) return;
        if (slots_[patch] == kNone) {
            slots_[patch] = count(exits_);
            exits_.emplace_back();
        }
        exits_[slots_[patch]] = exit;
        queue.emplace(exit.cost, patch);
    };
    plan.each_near(goal.at, goal.reach, [&](int patch) {
        const auto end = toll(patch, patch) == kNoWay ? std::nullopt : viewpoint(world, plan[patch].box, goal);
        if (!end) return;
        // The last stretch is walked blind, so it is kept short. A place that is only just in reach is hard to stand
        // on.
        const double away = distance(*end, goal.at);
        offer(patch, {*end, 3 * away + (away > std::max(0.0, goal.reach - 0.08) ? 50 : 0)});
    });
    least_ = queue.empty() ? 0 : queue.top().first;
    for (double limit = kNoWay; !queue.empty() && queue.top().first <= limit;) {
        const auto [cost, index] = queue.top();
        const int patch = index;
        queue.pop();
        const Exit exit = exits_[slots_[patch]];
        if (cost > exit.cost) continue;
        reached_.push_back(patch);
        if (limit == kNoWay && is_enough && is_enough(patch)) limit = cost + beyond;
        plan.each_neighbour(patch, [&](int other, const Box& edge) {
            if (slots_[other] != kNone && exits_[slots_[other]].cost <= exit.cost) return;
            const Vec2 at = edge.nearest_inside(exit.at, kElbowRoom);
            offer(other, {at, exit.cost + distance(at, exit.at) + squeeze_toll(edge) + toll(other, patch), patch});
        });
    }
}

const Distances::Exit* Distances::exit_of(std::optional<int> patch) const {
    return patch && slots_[*patch] != kNone ? &exits_[slots_[*patch]] : nullptr;
}

double Distances::cost_at(Vec2 place) const {
    const Exit* exit = exit_of(plan_->patch_at(place));
    return exit == nullptr ? kNoWay : exit->cost + distance(place, exit->at);
}

double Distances::cost_near(const World& world, Goal other) const {
    double least = kNoWay;
    plan_->each_near(other.at, other.reach, [&](int patch) {
        const Exit* exit = exit_of(patch);
        if (exit == nullptr || exit->cost >= least || !viewpoint(world, (*plan_)[patch].box, other)) return;
        least = std::min(least, exit->cost + distance(exit->at, other.at));
    });
    return least;
}

std::optional<int> Distances::next_after(int patch) const {
    const Exit* exit = exit_of(patch);
    return exit == nullptr || exit->next == kNone ? std::nullopt : std::optional(exit->next);
}

std::vector<Vec2> Distances::way_from(Vec2 place, double length) const {
    constexpr double kSpacing = 0.5;
    std::vector<Vec2> way;
    way.reserve(32);
    const auto go_to = [&](Vec2 next) {
        const int parts = 1 + static_cast<int>(distance(place, next) / kSpacing);
        for (int part = 1; part <= parts; ++part) way.push_back(place + (next - place) * (1.0 * part / parts));
        length -= distance(std::exchange(place, next), next);
    };
    for (std::optional<int> patch = plan_->patch_at(place); exit_of(patch) != nullptr && length > 0;
         patch = next_after(*patch)) {
        const Exit& exit = *exit_of(patch);
        // Two edges on one side of a patch may have the corner of something between them.
        const Vec2 half_way = (place + exit.at) * 0.5;
        if (const Vec2 inside = (*plan_)[*patch].box.nearest_inside(half_way, 0.1);
            !way.empty() && inside != half_way) {
            go_to(inside);
        }
        go_to(exit.at);
        if (exit.next == kNone && exit.at != goal_) go_to(goal_);
    }
    return way;
}

} // namespace halflight
