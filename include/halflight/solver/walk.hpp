#pragma once

#include "halflight/world/world.hpp"

namespace halflight {

struct Walkway {
    Tape tape;
    std::string why_not; ///< Empty if the tape gets there.
};

/// The buttons that walk to within a step of the place, with the keys in hand and breaking what is in the way. A walk
/// to an open exit ends when the level does.
Walkway find_walk(const World& world, Vec2 place, Ticks most_ticks);

/// The turn that would face the place, from -pi to pi.
double turn_to_face(Pose player, Vec2 place);

/// The button that turns the player towards the place. Nothing once no turn would come nearer.
std::optional<Button> turn_towards(Pose player, Vec2 place);

} // namespace halflight
