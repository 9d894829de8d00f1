#pragma once

#include "halflight/world/world.hpp"

namespace halflight {

/// The middle of the next tile on the way to `goal`, round walls, shut doors and, for a hunter, light. If there is no
/// way, or none is found soon, it leads to the nearest place that was found. Nothing if that is where it stands.
std::optional<Vec2> next_waypoint(const World& world, CreatureKind kind, Vec2 from, Vec2 goal);

} // namespace halflight
