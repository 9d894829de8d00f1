#pragma once

#include "halflight/solver/floor_plan.hpp"

#include <set>

namespace halflight {

/// A chain of patches from the player to something that they need.
struct Route {
    std::vector<int> patches;
    Vec2 goal;
    std::optional<int> key;    ///< Or else the goal is the exit.
    bool is_viewpoint = false; ///< The goal is a place from which to strike the prop that holds the key.
};

/// Finds the way to the nearest key that is left, or to the exit, keeping to wide openings where it can.
class Router {
public:
    explicit Router(const FloorPlan& plan) : plan_(plan), visits_(plan.size()) {}

    std::optional<Route> next_route(const World& world);
    /// Gives up on an opening that proved too tight to walk.
    void avoid(int from, int to) { avoided_.emplace(from, to); }

    /// Gives up on a gate that proved to be shut.
    void avoid(Tile gate) { shut_gates_.push_back(gate); }
    /// From now on every route leads to this place, and round an open exit if it can.
    void aim_at(Vec2 place) { destination_ = place; }

    /// Gives up on striking the holder of a key from a patch.
    void avoid_viewpoint(int patch, int key) { blind_.emplace(patch, key); }

private:
    struct Visit {
        int search = 0; ///< Which search wrote this. Saves clearing the list for each of thousands of keys.
        int from = 0;
        double cost = 0;
    };

    std::optional<Route> search(const World& world, double within);
    std::optional<Route> goal_from(const World& world, int patch, double within) const;

    double exit_cost(const World& world, int patch) const;
    std::optional<Route> viewpoint_in(const World& world, int patch) const;

    const FloorPlan& plan_;
    std::vector<Visit> visits_;
    std::set<std::pair<int, int>> avoided_;
    std::set<std::pair<int, int>> blind_;
    std::vector<Tile> shut_gates_;
    int searches_ = 0;
    std::optional<Vec2> destination_;
};

} // namespace halflight
