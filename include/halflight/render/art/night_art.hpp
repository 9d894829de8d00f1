#pragma once

#include "halflight/world/level/level.hpp"

// The pictures of fittings, and of keys, doors and the exit at night. All are 16x16.

namespace halflight {

/// With a black edge, which parts it from a wall or a gate of its own colour.
Texture outlined(const Texture& texture);

/// With a jewel for each thing that it needs, of the colour that those have, and green for as many as are on.
Texture gate_art(int needs, int power, Color jewel, double away);
/// Of a lamp that waits for the torch. One that opens a gate has the colour of the gate's jewels.
Color ember_color(const Level& level, const Lamp& lamp);
const Texture& lever_art(bool is_on);
const Texture& plaque_art();
const Texture& cracks_art();
const Texture& way_out_art(bool is_open);
const Texture& flame_art(int frame);
Texture night_key_art(KeyColor color);
Texture night_door_art(KeyColor color);

} // namespace halflight
