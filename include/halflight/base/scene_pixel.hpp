#pragma once

#include "halflight/base/swatches.hpp"

#include <optional>
#include <vector>

namespace halflight {

/// How much fog lies on a pixel: 0 to 16 sixteenths to be dithered, or one of the two flat bands.
using FogStep = std::uint8_t;
inline constexpr FogStep kFullDither = 16, kNearBand = 17, kFarBand = 18;
/// In place of a shade: the pixel is one of kSwatches, with its light worked in already.
inline constexpr FogStep kSwatched = 32;

/// An index of the buffer: a colour in some light. The frame's Palette says what it looks like. It is not yet dithered,
/// so that a smaller picture can be dithered afresh, free of moire.
struct ScenePixel {
    Color color : 4 = color::black;  ///< The material, by which shrinking chooses among pixels.
    Color tinted : 4 = color::black; ///< The colour under a coloured light.
    std::uint8_t glow = 0;           ///< How many pixels in 16 take the tinted colour; or else the SwatchId.
    FogStep shade = 0;
    bool is_goal = false; ///< Part of a key, the exit or a far pair of eyes, which shrinking must not lose.

    constexpr bool is_swatch() const { return shade == kSwatched; }
    /// Whether it is one of many near shades, rather than a colour that means something.
    constexpr bool is_on_ramp() const { return is_swatch() && glow >= kColorCount && glow != kScarlet; }
};

constexpr ScenePixel swatch_pixel(SwatchId id) {
    const int material = id < kColorCount ? id : (id - kColorCount) / kRampSteps;
    return {.color = static_cast<Color>(material), .glow = id, .shade = kSwatched};
}

/// What each pixel of a frame looks like, to whatever shows it.
struct Palette {
    ColorMap fog = kDarken;
    bool has_ramps = false; ///< Its picture is made of swatches.
    bool operator==(const Palette&) const = default;

    /// In the spec's sixteen colours, at a place whose Bayer threshold is given.
    Color dithered(ScenePixel pixel, int threshold) const {
        if (pixel.is_swatch()) {
            const Swatch& swatch = kSwatches[pixel.glow];
            return swatch.dithers_to[threshold];
        }
        const Color lit = pixel.glow > threshold ? pixel.tinted : pixel.color;
        if (pixel.shade <= threshold) return lit;
        const bool twice =
            pixel.shade > kFullDither ? pixel.shade == kFarBand : pixel.shade > threshold + kFullDither / 2;
        return twice ? fog[fog[lit]] : fog[lit];
    }
    /// In a picture of full size, which keeps the spec's dither.
    SwatchId swatch_at(ScenePixel pixel, int threshold) const {
        return pixel.is_swatch() ? pixel.glow : dithered(pixel, threshold);
    }
    /// In a smaller picture: the colour that its dither would average to, so that fog and light are smooth.
    Rgb real_color(ScenePixel pixel) const;
    /// Its stand-in among xterm's fixed colours, if one has been chosen. Otherwise the nearest will do.
    std::optional<int> xterm_color(ScenePixel pixel) const;
    /// The real colours that its pictures are mostly made of, the most needed first.
    std::vector<Rgb> colors() const;
};

} // namespace halflight
