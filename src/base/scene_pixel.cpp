#include "halflight/base/scene_pixel.hpp"

#include <algorithm>

namespace halflight {
namespace {

// Each colour's way into black fog, two sixteenths a step, in xterm's numbers. The cube has nothing between black and
// 95 in any channel, so the nearest colour would keep a dark one as it is and then drop it all at once. These leave
// through the greys instead, and never get lighter or change hue on the way.
// clang-format off
constexpr std::array<std::array<std::uint8_t, 9>, kColorCount> kIntoBlack{{
    { 16,  16,  16,  16,  16,  16,  16,  16,  16}, // black
    { 17,  17, 234, 234, 233, 233, 232, 232,  16}, // navy
    { 53,  53, 235, 234, 234, 233, 233, 232,  16}, // plum
    { 29,  29,  23,  23, 236, 235, 234, 233,  16}, // pine
    {130, 130,  94,  94,  94,  52,  52,  52, 234}, // brown
    {240, 239, 238, 237, 236, 235, 234, 233,  16}, // slate
    {251, 249, 248, 246, 245, 243, 240, 238, 235}, // silver
    {255, 254, 254, 253, 252, 251, 249, 247, 245}, // white
    {197, 197, 161, 161, 125, 125,  89,  53,  52}, // red
    {214, 214, 172, 172, 172, 130, 130,  94,  88}, // orange
    {226, 226, 220, 220, 220, 214, 178, 172, 172}, // yellow
    { 41,  41,  35,  35,  35,  29,  29,  23,  22}, // green
    { 39,  39,  32,  32,  25,  25,  24,  17, 233}, // blue
    {103, 103,  60,  60,  60,  60, 237, 235, 233}, // lavender
    {211, 211, 168, 168, 132, 132,  89,  53, 235}, // pink
    {223, 223, 222, 216, 215, 215, 179, 173, 172}, // peach
}};

// clang-format on

/// Eight steps of each look as smooth as sixteen at a terminal's size, and change half as many cells.
ScenePixel in_eighths(ScenePixel pixel, const ColorMap& fog) {
    // A key is drawn in what is left of it, however little, where all else would fade to black.
    constexpr FogStep kFaintest = 12;
    if (pixel.is_goal && fog[fog[pixel.color]] == color::black && pixel.shade <= kFullDither) {
        pixel.shade = std::min(pixel.shade, kFaintest);
    }
    if (pixel.shade <= kFullDither) pixel.shade += pixel.shade % 2;
    pixel.glow += pixel.glow % 2;
    return pixel;
}

} // namespace

Rgb Palette::real_color(ScenePixel pixel) const {
    if (pixel.is_swatch()) return kSwatches[pixel.glow].rgb;
    pixel = in_eighths(pixel, fog);
    std::array<int, 3> sum{};
    for (int threshold = 0; threshold < kFullDither; ++threshold) {
        const Rgb rgb = kPalette[dithered(pixel, threshold)];
        sum = {sum[0] + rgb.r, sum[1] + rgb.g, sum[2] + rgb.b};
    }
    const auto mean = [&](int channel) { return static_cast<std::uint8_t>(sum[channel] / kFullDither); };
    return {mean(0), mean(1), mean(2)};
}

std::optional<int> Palette::xterm_color(ScenePixel pixel) const {
    if (pixel.is_swatch()) return kSwatches[pixel.glow].xterm;
    pixel = in_eighths(pixel, fog);
    const Color first = dithered(pixel, 0);
    bool is_flat = true;
    for (int threshold = 1; threshold < kFullDither; ++threshold) {
        is_flat = is_flat && dithered(pixel, threshold) == first;
    }
    if (is_flat) return kSwatches[first].xterm;
    const bool is_one_color = pixel.glow == 0 || pixel.glow >= kFullDither || pixel.tinted == pixel.color;
    const Color lit = pixel.glow > 0 ? pixel.tinted : pixel.color;
    const auto fades_as_usual = [&](Color color) { return fog[color] == kDarken[color]; };
    if (is_one_color && fades_as_usual(lit) && fades_as_usual(fog[lit])) return kIntoBlack[lit][pixel.shade / 2];
    return std::nullopt;
}

std::vector<Rgb> Palette::colors() const {
    std::vector<Rgb> all(kPalette.begin(), kPalette.end());
    const auto add = [&](Rgb rgb) {
        if (std::ranges::find(all, rgb) == all.end()) all.push_back(rgb);
    };
    if (has_ramps) {
        for (const Swatch& swatch : kSwatches) add(swatch.rgb);
        return all;
    }
    for (const FogStep shade : {16, 8, 12, 4, 14, 10, 6, 2}) {
        for (Color color = 0; color < kColorCount; ++color) add(real_color({.color = color, .shade = shade}));
    }
    return all;
}

} // namespace halflight
