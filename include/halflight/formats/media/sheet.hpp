#pragma once

#include "halflight/base/geometry.hpp"
#include "halflight/world/level/sprite.hpp"

#include <functional>

namespace halflight {

struct Rgba {
    Rgb rgb;
    std::uint8_t alpha = 0;
};

/// A picture that textures are cut from.
using Sheet = Grid<Rgba, Pixel>;

/// Takes any PNG. `admit` is given its size before it is decoded, and throws to refuse it. Throws a UserError.
Sheet decode_sheet(std::string_view bytes, const std::function<void(std::size_t width, std::size_t height)>& admit);

/// A part of a sheet in the palette's colours: 8x8 if it is no larger than that, and otherwise 16x16.
Texture texture_of(const Sheet& sheet, Pixel corner, int width, int height);

Color nearest_color(Rgb rgb);

} // namespace halflight
