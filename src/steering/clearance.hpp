#pragma once

#include "halflight/world/world.hpp"

// What lies ahead of a walking player. A door for which they have the key counts as open, since it soon will be.

namespace halflight {

/// How far a body of this half-width can go straight, up to `most`. `from` must be within a tile of open floor.
double free_run(const World& world, Vec2 from, Vec2 direction, double half_width, double most);

/// The side, -1 for left or 1 for right, on which a small sidestep gets the walk past what it would clip. 0 if nothing
/// is in the way, or if no small step would help. It is never `barred`. `sense` is 1 for a walk forwards, and -1
/// for one backwards.
int side_to_ease_to(const World& world, int sense, int barred);

/// The side of a pickup or the exit that the walk would only just miss, or 0.
int side_of_near_miss(const World& world);

/// A key or a treasure that one more stride would take: in view, or missed by a hair.
std::optional<Vec2> prize_just_ahead(const World& world);

/// The heading along a wall that the walk is about to meet at a glance.
std::optional<double> heading_along_wall(const World& world);

bool would_touch_statue(const World& world, Vec2 stride);

/// Whether a wall is as near as it can be and still look like one, with nothing to pick up before it. A torch on a
/// plate counts as one.
bool is_at_wall(const World& world);

} // namespace halflight
