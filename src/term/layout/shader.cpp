#include "halflight/term/layout/shader.hpp"

namespace halflight {
namespace {

constexpr int kThresholds = 16;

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

} // namespace

Shader& Shader::kept_for(const ColorMap& fog, ColorDepth depth) {
    static Shader shader;
    if (shader.fog_ != fog || shader.depth_ != depth) {
        shader.fog_ = fog;
        shader.depth_ = depth;
        shader.answers_.fill({});
    }
    return shader;
}

TermColor Shader::work_out(ScenePixel pixel) const {
    const bool has_ramps = depth_ == ColorDepth::indexed || depth_ == ColorDepth::truecolor;
    // A key is drawn in what is left of it, however little, where all else would fade to black.
    const bool is_faint_goal =
        pixel.is_goal && fog_[fog_[pixel.color]] == color::black && pixel.shade > 12 && pixel.shade <= kFullDither;
    if (is_faint_goal) pixel.shade = 12;
    if (!has_ramps)
        return term_color(dithered(pixel, pixel.is_goal ? kThresholds - 1 : kThresholds / 2 - 1, fog_), depth_);

    // Eight steps of each look as smooth as sixteen at a terminal's size, and change half as many cells.
    if (pixel.shade <= kFullDither) pixel.shade += pixel.shade % 2;
    pixel.glow += pixel.glow % 2;
    const Color first = dithered(pixel, 0, fog_);
    std::array<int, 3> sum{};
    bool is_flat = true;
    for (int threshold = 0; threshold < kThresholds; ++threshold) {
        const Color color = dithered(pixel, threshold, fog_);
        const Rgb rgb = rgb_of(term_color(color, depth_), depth_);
        sum = {sum[0] + rgb.r, sum[1] + rgb.g, sum[2] + rgb.b};
        is_flat = is_flat && color == first;
    }
    if (is_flat) return term_color(first, depth_);

    const bool is_one_color = pixel.glow == 0 || pixel.glow >= kThresholds || pixel.tinted == pixel.color;
    const Color lit = pixel.glow > 0 ? pixel.tinted : pixel.color;
    const auto fades_as_usual = [&](Color color) { return fog_[color] == kDarken[color]; };
    if (depth_ == ColorDepth::indexed && is_one_color && fades_as_usual(lit) && fades_as_usual(fog_[lit])) {
        return static_cast<TermColor>(kIntoBlack[lit][pixel.shade / 2] - kIntoBlack[color::black][0]);
    }
    const auto mean = [&](int channel) { return static_cast<std::uint8_t>(sum[channel] / kThresholds); };
    return term_color(Rgb{mean(0), mean(1), mean(2)}, depth_);
}

} // namespace halflight
