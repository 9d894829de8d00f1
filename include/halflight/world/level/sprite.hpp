#pragma once

#include "halflight/base/input.hpp"
#include "halflight/base/palette.hpp"

#include <string>

namespace halflight {

inline constexpr int kTextureSize = 8;
/// A colour, or kClear.
using Texel = std::int8_t;
inline constexpr Texel kClear = -1;
using Texture = std::array<Texel, std::size_t{kTextureSize} * kTextureSize>;

/// From 64 lower-case hex digits, with '.' for clear. Spaces between rows are skipped.
Texture texture_from(std::string_view digits);

/// The look of a wall, decal, prop or lamp: one frame, or several shown in turn.
struct Sprite {
    std::string name;
    std::vector<Texture> frames;
    Ticks period = 0; ///< How long each frame shows.

    bool is_animated() const { return frames.size() > 1; }
    const Texture& frame_at(Ticks tick) const {
        return frames[is_animated() ? static_cast<std::size_t>(tick / period) % frames.size() : 0];
    }
    bool operator==(const Sprite&) const = default;
};

const std::vector<Sprite>& builtin_sprites();
/// Null if there is none of that name.
const Sprite* find_builtin_sprite(std::string_view name);

} // namespace halflight
