#pragma once

#include "halflight/base/input.hpp"
#include "halflight/base/palette.hpp"

#include <algorithm>
#include <string>

namespace halflight {

/// A texture's side: the spec's, or the finer one that a level may choose.
inline constexpr int kTextureSize = 8;
inline constexpr int kFineTextureSize = 16;
inline constexpr int kLargestTextureSize = 32; ///< Only the game's own figures have it.
/// A colour, or kClear.
using Texel = std::int8_t;
inline constexpr Texel kClear = -1;

/// A square of texels, row by row.
class Texture {
public:
    Texture() = default;
    explicit Texture(int side) : side_(static_cast<std::uint8_t>(side)) {}

    int side() const { return side_; }
    std::size_t size() const { return std::size_t{side_} * side_; }
    Texel& operator[](std::size_t index) { return texels_[index]; }
    Texel operator[](std::size_t index) const { return texels_[index]; }
    Texel at(int x, int y) const { return texels_[y * side_ + x]; }
    Texel* begin() { return texels_.data(); }
    Texel* end() { return begin() + size(); }
    const Texel* begin() const { return texels_.data(); }
    const Texel* end() const { return begin() + size(); }
    void fill(Texel texel) { std::fill(begin(), end(), texel); }
    bool operator==(const Texture&) const = default;

private:
    std::uint8_t side_ = kTextureSize;
    std::array<Texel, std::size_t{kLargestTextureSize} * kLargestTextureSize> texels_{};
};

/// From 64, 256 or 1,024 lower-case hex digits, with '.' for clear. Spaces between rows are skipped.
Texture texture_from(std::string_view digits);
/// From the left half of a 16x16 or 32x32 texture that is the same on both sides.
Texture mirrored_from(std::string_view digits);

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
/// The parts of them that are 16x16, and made for night.
std::vector<Sprite> night_walls();
std::vector<Sprite> night_objects();
/// Null if there is none of that name.
const Sprite* find_builtin_sprite(std::string_view name);

} // namespace halflight
