#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/world/level/level.hpp"

// The pictures that belong to the rules rather than to a level.

namespace halflight {

struct KeyArt {
    Color color{};
    Emblem emblem{};
    Texture key;
    Texture door;
};

const KeyArt& key_art(KeyColor color);
const Texture& exit_art();
const Texture& torch_art();

/// A prop that has taken `wear`, from 0 to 1, of the strikes that break it.
Texture cracked(Texture texture, double wear, Color crack = color::black);
/// A prop in the moment of being struck.
Texture struck(Texture texture);
/// A broken prop falling to pieces; `progress` runs from 0 to 1.
Texture crumbled(const Texture& texture, double progress);

} // namespace halflight
