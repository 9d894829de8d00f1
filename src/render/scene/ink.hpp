#pragma once

#include "halflight/base/scene_pixel.hpp"
#include "row_math.hpp"

#include <bit>

namespace halflight {

/// A ScenePixel as one number. Compilers fill bit-fields one at a time, but can add steps of light to several of these
/// at once.
using Ink = std::int32_t;

inline Ink ink_of(SwatchId swatch) {
    static constexpr auto kPixels = [] {
        std::array<ScenePixel, kSwatchCount> pixels{};
        for (int id = 0; id < kSwatchCount; ++id) pixels[id] = swatch_pixel(static_cast<SwatchId>(id));
        return pixels;
    }();
    return std::bit_cast<Ink>(kPixels[swatch]);
}
/// Its darkest step.
inline Ink ink_of(Ramp ramp) {
    return ink_of(swatch_id(ramp, 0));
}

inline Ink lightened(Ink ink, int steps) {
    return ink + steps * std::bit_cast<Ink>(ScenePixel{.glow = 1});
}

/// `level` runs from 0 to 1 along the ramp that begins with `darkest`.
inline Ink at_level(Ink darkest, float level) {
    constexpr float kTop = kRampSteps - 0.5F;
    return lightened(darkest, static_cast<int>(kTop * saturate(level * (kRampSteps / kTop))));
}

inline ScenePixel pixel_of(Ink ink) {
    return std::bit_cast<ScenePixel>(ink);
}
inline ScenePixel ramp_pixel(Ramp ramp, float level) {
    return pixel_of(at_level(ink_of(ramp), level));
}

} // namespace halflight
