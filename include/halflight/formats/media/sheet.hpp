#pragma once

#include "halflight/base/geometry.hpp"
#include "halflight/world/level/sprite.hpp"

#include <functional>
#include <optional>
#include <span>

namespace halflight {

struct Rgba {
    Rgb rgb;
    std::uint8_t alpha = 0;
};

/// A picture that textures are cut from.
using Sheet = Grid<Rgba, Pixel>;

/// Takes any PNG. `admit` is given its size before it is decoded, and throws to refuse it. Throws a UserError.
Sheet decode_sheet(std::string_view bytes, const std::function<void(std::size_t width, std::size_t height)>& admit);

/// The part of a sheet that makes one texture.
struct Cutting {
    Pixel corner;
    int width = 0;
    int height = 0;
    std::optional<Rgb> clear; ///< The colour that stands for nothing. By custom it is magenta.
};

/// In the palette's colours: 8x8 if it is no larger than that, and otherwise 16x16.
Texture texture_of(const Sheet& sheet, const Cutting& cutting);

/// The index of the choice that is nearest in hue and lightness.
int nearest_color(Rgb rgb, std::span<const Rgb> choices = kPalette);
/// From "#rrggbb", or Tiled's "#aarrggbb". The # may be left out.
std::optional<Rgb> parse_rgb(std::string_view text);

} // namespace halflight
