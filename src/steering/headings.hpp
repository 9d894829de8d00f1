#pragma once

#include "halflight/world/world.hpp"

#include <numbers>

// Where turns end. Angles are never wrapped, and each heading is worked out afresh from the map, so nothing drifts.

namespace halflight {

inline constexpr double kQuarter = std::numbers::pi / 2;
/// What a tap turns where there is nothing to look at.
inline constexpr double kTapAngle = kQuarter / 4;

inline double nearest_axis(double angle) {
    return std::round(angle / kQuarter) * kQuarter;
}

/// Where a tap from `angle` ends: on the next axis, thing in view, doorway or sixteenth of a circle. `sense` is 1 to
/// the right and -1 to the left.
double next_heading(const World& world, double angle, int sense);

/// Where a turn that is let go at `angle` comes to rest: on an axis or a thing if one is near, and else just there.
double resting_heading(const World& world, double angle);

/// One that faces the nearest statue that is after the player, by the shorter way round. Nothing if they face it
/// already.
std::optional<double> heading_to_statue(const World& world);

/// The keys and the treasure.
std::vector<Vec2> prizes_in_sight(const World& world, double reach);
/// Those, the open exit and the thrown torch that lie within `reach` and in sight. A torch that holds a plate down
/// is better left.
std::vector<Vec2> pickups_in_sight(const World& world, double reach);

} // namespace halflight
