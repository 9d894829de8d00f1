#pragma once

#include "halflight/formats/level/level_file.hpp"
#include "halflight/solver/floor_plan.hpp"

namespace halflight {

/// Names each key, and the exit, that is out of reach, with the cause.
void report_unreachable(const World& world, const FloorPlan& plan, const LevelPlaces& places, Diagnostics& diagnostics);

/// Warns of what is of no use where it is, or unfair, though the level may still be won.
void report_doubts(const World& world, const FloorPlan& plan, const LevelPlaces& places, Diagnostics& diagnostics);

} // namespace halflight
