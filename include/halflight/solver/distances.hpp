#pragma once

#include "halflight/solver/floor_plan.hpp"

#include <limits>

namespace halflight {

inline constexpr double kNoWay = std::numeric_limits<double>::infinity();

/// Somewhere to walk to. The way ends at a place within `reach` that sees it, and goes straight on from there.
struct Goal {
    Vec2 at;
    double reach = kPickupRadius;
};

/// What crossing the patch costs the player now, in tiles of detour, for its barrier and the props to break. `if_shut`
/// is that of a gate that is shut.
double toll_at(const World& world, const Patch& patch, double if_shut = kNoWay);

/// How far each patch of the floor is from one goal, in tiles. This is the solver's one search for a way.
class Distances {
public:
    /// Of the edge between two patches, and of the first of them, which is the further from the goal.
    using Toll = std::function<double(int from, int to)>;
    /// Asked of each patch, the nearest first. The search goes on for `beyond` tiles after the first that is enough.
    using IsEnough = std::function<bool(int patch)>;

    Distances(const World& world, const FloorPlan& plan, Goal goal, const Toll& toll, const IsEnough& is_enough = {},
              double beyond = 0);

    /// The patches that were reached, the nearest first.
    const std::vector<int>& reached() const { return reached_; }
    /// At the end of the way.
    double least() const { return least_; }
    /// kNoWay if it was not reached.
    double cost_at(Vec2 place) const;
    /// The least, of the places from which that other goal would be reached.
    double cost_near(const World& world, Goal other) const;
    /// The patch that comes after this one. Nothing at the end of the way, or if it was not reached.
    std::optional<int> next_after(int patch) const;
    /// Places along the first `length` tiles of the way, at most half a tile apart. None if there is no way.
    std::vector<Vec2> way_from(Vec2 place, double length) const;

private:
    static constexpr int kNone = -1;

    /// How to go on from one patch.
    struct Exit {
        Vec2 at;
        double cost = kNoWay; ///< From there.
        int next = kNone;
    };

    /// Null if the patch was not reached.
    const Exit* exit_of(std::optional<int> patch) const;

    const FloorPlan* plan_;
    Vec2 goal_;
    std::vector<int> slots_; ///< By patch: its place in `exits_`. Most searches end long before the map does.
    std::vector<Exit> exits_;
    std::vector<int> reached_;
    double least_ = 0;
};

} // namespace halflight
