#pragma once

#include "halflight/world/level/level.hpp"

namespace halflight {

/// The level's own par, or else the solver's if that can be had without a pause that a player would notice; else 0.
Ticks quick_par(const Level& level);
/// The same at any cost. It is 0 only if the solver cannot win.
Ticks full_par(const Level& level);

} // namespace halflight
