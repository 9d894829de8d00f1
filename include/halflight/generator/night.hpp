#pragma once

#include "halflight/world/level/level.hpp"

namespace halflight {

/// A winnable level with creatures, lamps to light, gates and secrets. Its side is `size` rounded down to one more than
/// a multiple of three, and at least 19. Saves and recordings name it by these two values alone, so what they give must
/// never change once it is released.
Level generate_night_level(std::uint64_t seed, int size);

} // namespace halflight
