#pragma once

#include "halflight/solver/floor_plan.hpp"
#include "halflight/solver/solver.hpp"

namespace halflight {

/// Whether it takes more than walking from each key to the next.
bool needs_planning(const Level& level);

/// Searches for a win among copies of the world, each played on from another by one errand.
Solution plan_a_win(const World& world, const FloorPlan& plan, const TapeSink& sink, Effort effort);

} // namespace halflight
