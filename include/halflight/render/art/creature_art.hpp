#pragma once

#include "halflight/world/level/sprite.hpp"

// The pictures of what moves at night. `away` is in tiles: the further off, the plainer the picture.

namespace halflight {

enum class HunterPose { stalking, stepping, cowering, striking };

/// Its eyes are red, and nothing else of it is.
const Texture& hunter_art(HunterPose pose, double away);
const Texture& moth_art(bool wings_up, double away);
/// Its eyes, which show only while it reaches, are blue.
const Texture& statue_art(bool is_reaching, double away);
const Texture& snuffer_art(bool sways);
/// What the player drops on being caught.
const Texture& pack_art();
/// What lies on the floor along the way back to it.
const Texture& spill_art();
const Texture& ghost_art();

} // namespace halflight
