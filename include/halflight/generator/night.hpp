#pragma once

#include "halflight/world/level/level.hpp"

namespace halflight {

/// A winnable level with creatures, lamps to light, gates and secrets. Its side is `size` rounded down to one more than
/// a multiple of three, and at least 19. Saves and recordings name it by these two values alone, so what they give must
/// never change once it is released.
Level generate_night_level(std::uint64_t seed, int size);

/// What `tonight` and `generate` count as.
inline constexpr int kTonightDepth = 4;

/// Edition 2 of such a level: light is spent, a catch costs something, and from the third `depth` there is a snuffer.
Level with_stakes(Level level, int depth);

} // namespace halflight
