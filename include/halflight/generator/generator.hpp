#pragma once

#include "halflight/world/level/level.hpp"

namespace halflight {

enum class Difficulty { easy, normal, hard };
inline constexpr std::array<std::string_view, 3> kDifficultyNames{"easy", "normal", "hard"};

inline constexpr int kSmallestGenerated = 9;
inline constexpr int kLargestGenerated = 255;

/// A furnished, winnable level, `size` tiles a side. Saves and recordings name such a level by these three values
/// alone, so what they give must never change.
Level generate_level(std::uint64_t seed, int size, Difficulty difficulty);

} // namespace halflight
