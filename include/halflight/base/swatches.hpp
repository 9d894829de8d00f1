#pragma once

#include "halflight/base/palette.hpp"

// Every colour that a picture can have: the spec's sixteen, and then a ramp from dark to bright for each material or
// coloured light at night.

namespace halflight {

/// `cold` is everything that no light falls on. The next four are materials in firelight.
enum class Ramp : std::uint8_t { cold, stone, brick, slate, leaf, red, green, blue, violet, pale, gold };
inline constexpr int kRampCount = 11;
inline constexpr int kRampSteps = 12;

/// An index into kSwatches. The first sixteen are the same as a Color.
using SwatchId = std::uint8_t;
/// The last, after the ramps. The spec's red is so pink that a hunter's eyes would be taken for an ember or a gem.
inline constexpr SwatchId kScarlet = kColorCount + kRampCount * kRampSteps;
inline constexpr int kSwatchCount = kScarlet + 1;

/// What stands for a colour that gives its own light.
constexpr SwatchId shining(Color color) {
    return color == color::red ? kScarlet : color;
}

struct Swatch {
    Rgb rgb;
    std::uint8_t xterm = 0;             ///< What stands in for it among xterm's fixed colours.
    std::array<Color, 16> dithers_to{}; ///< Among the spec's colours, by Bayer threshold.
};

extern const std::array<Swatch, kSwatchCount> kSwatches;

constexpr SwatchId swatch_id(Ramp ramp, int step) {
    return static_cast<SwatchId>(kColorCount + static_cast<int>(ramp) * kRampSteps + step);
}

} // namespace halflight
