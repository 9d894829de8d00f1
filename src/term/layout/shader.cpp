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

// Each colour by step of light at night: cold greys in the dark, then firelight, and last as a light itself.
constexpr std::array<std::array<std::uint8_t, kShiningStep + 1>, kColorCount> kByNight{{
    {16,  16,  16,  16,  16,    16,  16,  16,  16,    16}, // black
    {16,  16, 232, 233, 234,    17,  17,  17,  18,    18}, // navy
    {16, 232, 232, 233, 234,    52,  52,  52,  88,    89}, // plum
    {16, 233, 234, 235, 236,    22,  22,  64, 106,    29}, // pine
    {16, 233, 234, 235, 237,    88, 130, 166, 166,   130}, // brown
    {16, 232, 233, 234, 236,    52,  94, 130, 172,   240}, // slate
    {16, 233, 235, 237, 239,   101, 137, 179, 222,   251}, // silver
    {16, 234, 236, 239, 243,   180, 223, 230, 230,   231}, // white
    {16, 232, 233,  52,  52,    88, 124, 160, 196,   196}, // red
    {16, 233, 234, 236, 238,   130, 172, 208, 214,   208}, // orange
    {16, 233, 235, 237, 240,   136, 178, 220, 226,   226}, // yellow
    {16, 232, 234, 235,  22,    28,  34,  70,  76,    47}, // green
    {16, 233, 234,  17,  17,    24,  25,  32,  39,    45}, // blue
    {16, 233, 234, 236, 238,    60,  60, 103, 146,   103}, // lavender
    {16, 233, 234,  53,  53,    90, 133, 170, 213,   212}, // pink
    {16, 233, 235, 237, 240,   173, 180, 216, 223,   223}, // peach
}};
// clang-format on

TermColor night_color(ScenePixel pixel, ColorDepth depth) {
    const int step = night_step(pixel);
    const auto indexed =
        static_cast<TermColor>(kByNight[pixel.glow == kFullDither ? pixel.tinted : pixel.color][step] - kByNight[0][0]);
    if (depth == ColorDepth::indexed) return indexed;
    Rgb rgb = rgb_of(indexed, ColorDepth::indexed);
    // The dark blues that the 256 colours lack.
    if (step < kFirstLitStep && rgb.r == rgb.b) {
        rgb = {static_cast<std::uint8_t>(rgb.r * 3 / 4), rgb.g, static_cast<std::uint8_t>(rgb.b * 3 / 2)};
    }
    return term_color(rgb, depth);
}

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
    if (has_ramps && pixel.shade >= kNight) return night_color(pixel, depth_);
    // A key is drawn in what is left of it, however little, where all else would fade to black.
    const bool is_faint_goal =
        pixel.is_goal && fog_[fog_[pixel.color]] == color::black && pixel.shade > 12 && pixel.shade <= kFullDither;
    if (is_faint_goal) pixel.shade = 12;
    if (!has_ramps) {
        return term_color(dithered(pixel, pixel.is_goal ? kThresholds - 1 : kThresholds / 2 - 1, fog_), depth_);
    }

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
