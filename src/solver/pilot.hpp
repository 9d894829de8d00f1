#pragma once

#include "halflight/solver/floor_plan.hpp"
#include "halflight/solver/solver.hpp"

namespace halflight {

/// What the pilot pressed, and where that left the player.
struct Flight {
    Solution solution;
    Vec2 end;
    bool has_won = false;
};

/// Steers to within a step of the place, unless the effort or the level ends first.
Flight fly_to(const World& world, const FloorPlan& plan, Vec2 place, Effort effort);

} // namespace halflight
