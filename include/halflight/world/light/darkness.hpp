#pragma once

#include "halflight/world/world.hpp"

namespace halflight {

/// How far inside the light a place is, in tiles; 0 or less in the dark. Walls block light, and flicker is left out.
/// Creatures go by this, and so do the pools of light that are drawn at night.
double depth_in_light(const World& world, Vec2 place, bool with_torch_in_hand = true);

inline bool is_lit(const World& world, Vec2 place) {
    return depth_in_light(world, place) > 0;
}

/// Where even a springing hunter cannot go. A thrown torch counts as a lamp.
inline bool is_in_lamplight(const World& world, Vec2 place) {
    return depth_in_light(world, place, false) > 0;
}

} // namespace halflight
