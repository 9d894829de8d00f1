#pragma once

#include "halflight/formats/level/level_file.hpp"
#include "halflight/solver/reach.hpp"

namespace halflight {

inline constexpr int kMostGatesStudied = 32; ///< Each takes floods of the whole map.

/// Names each key, and the exit, that is out of reach, with the cause.
void report_unreachable(const World& world, const FloorPlan& plan, const LevelPlaces& places, Diagnostics& diagnostics);

/// Warns of what is of no use where it is, or unfair, though the level may still be won.
void report_doubts(const World& world, const FloorPlan& plan, const LevelPlaces& places, Diagnostics& diagnostics);

/// One of those doubts: a gate that can shut and leave the level unwinnable. `reach` is from the spawn.
void report_traps(const World& world, const FloorPlan& plan, const Reach& reach, const LevelPlaces& places,
                  Diagnostics& diagnostics);

} // namespace halflight
