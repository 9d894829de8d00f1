#pragma once

#include "halflight/solver/floor_plan.hpp"
#include "halflight/solver/solver.hpp"

namespace halflight {

/// What the pilot pressed, and where that left the player.
struct Flight {
    Solution solution;
    Vec2 end;
    bool has_won = false;
    std::optional<Tile> barred_by; ///< The first shut gate that it walked into, though it may have got past in the end.
};

/// Steers to within a step of the place, unless the effort or the level ends first. It keeps away from `shut_gates`.
Flight fly_to(const World& world, const FloorPlan& plan, Vec2 place, Effort effort,
              const std::vector<Tile>& shut_gates);

} // namespace halflight
