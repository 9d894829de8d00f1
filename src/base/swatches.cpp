#include "halflight/base/swatches.hpp"

#include <algorithm>

namespace halflight {
namespace {

struct RampPlan {
    std::array<Rgb, 4> stops; ///< Evenly spaced, from its first step to its last.
    /// Chosen by eye. xterm's cube has nothing between black and 95 in any channel, so the nearest colours would turn
    /// dim firelight olive or blood red. These leave through the greys instead.
    std::array<std::uint8_t, kRampSteps> xterm;
    std::string_view ladder; ///< The spec's colours that it passes through, evenly spaced.
};

// clang-format off
constexpr std::array<RampPlan, kRampCount> kRampPlans{{
    {{{{  4,   5,  11}, { 19,  23,  39}, { 35,  43,  66}, { 62,  74, 106}}}, { 16, 232, 233, 234, 234, 235, 235, 236, 237, 238, 239, 240}, "00111155"}, // cold
    {{{{ 52,  31,  29}, {122,  68,  42}, {196, 128,  72}, {255, 216, 152}}}, {235, 237,  94,  94, 130, 130, 172, 172, 214, 215, 221, 223}, "244499ff"}, // stone
    {{{{ 52,  24,  25}, {124,  52,  36}, {196,  98,  52}, {255, 184, 116}}}, {235,  52,  52,  88, 130, 130, 166, 166, 208, 208, 215, 216}, "2244499f"}, // brick
    {{{{ 46,  33,  34}, {108,  74,  56}, {176, 130,  92}, {248, 212, 162}}}, {235, 237, 238,  94,  94, 137, 137, 137, 179, 179, 222, 223}, "2555ddff"}, // slate
    {{{{ 28,  34,  23}, { 66,  74,  32}, {130, 126,  48}, {222, 200, 104}}}, {235, 236, 236,  58,  58,  58,  58, 100, 100, 142, 142, 186}, "3333339a"}, // leaf
    {{{{ 50,  15,  22}, {120,  26,  30}, {200,  52,  40}, {255, 150, 110}}}, {234,  52,  52,  88,  88, 124, 124, 160, 160, 202, 203, 209}, "2222888f"}, // red
    {{{{ 12,  38,  32}, { 22,  90,  58}, { 52, 166,  92}, {178, 255, 186}}}, {234,  22,  22,  22,  28,  29,  29,  35,  41,  77, 120, 157}, "13333bbb"}, // green
    {{{{ 15,  26,  58}, { 30,  66, 124}, { 60, 128, 194}, {170, 222, 255}}}, { 17,  17,  18,  24,  25,  25,  26,  32,  33,  75, 117, 153}, "111ccccc"}, // blue
    {{{{ 42,  21,  54}, { 98,  44, 112}, {172,  88, 176}, {255, 190, 236}}}, {234,  53,  53,  53,  54,  90,  91, 133, 134, 170, 213, 219}, "1222deee"}, // violet
    {{{{ 36,  38,  46}, { 88,  92, 104}, {160, 162, 170}, {246, 242, 236}}}, {235, 236, 238, 240, 241, 243, 245, 247, 249, 251, 253, 255}, "155dd667"}, // pale
    {{{{ 92,  36,   8}, {210,  90,  10}, {255, 180,  30}, {255, 250, 200}}}, { 52,  88, 130, 166, 166, 202, 208, 214, 220, 221, 228, 230}, "24499aa7"}, // gold
}};
// clang-format on

constexpr Swatch swatch_on(const RampPlan& plan, int step) {
    constexpr int kLast = kRampSteps - 1;
    const int stop = std::min(2, 3 * step / kLast);
    const auto channel = [&](std::uint8_t Rgb::*part) {
        const int from = plan.stops[stop].*part;
        return static_cast<std::uint8_t>(from +
                                         (plan.stops[stop + 1].*part - from) * (3 * step - stop * kLast) / kLast);
    };
    const int rungs = static_cast<int>(plan.ladder.size()) - 1;
    const int sixteenths = 16 * rungs * step / kLast;
    const auto rung = [&](int index) {
        return static_cast<Color>(kHexDigits.find(plan.ladder[std::min(index, rungs)]));
    };
    Swatch swatch{{channel(&Rgb::r), channel(&Rgb::g), channel(&Rgb::b)}, plan.xterm[step]};
    for (int threshold = 0; threshold < 16; ++threshold) {
        swatch.dithers_to[threshold] = rung((sixteenths + 15 - threshold) / 16);
    }
    return swatch;
}

} // namespace

constexpr std::array<Swatch, kSwatchCount> kSwatches = [] {
    // Chosen to keep each hue; the nearest colours turn navy grey and brick pink.
    constexpr std::array<std::uint8_t, kColorCount> kXterm{16,  17,  53,  29, 130, 240, 251, 255,
                                                           197, 214, 226, 41, 39,  103, 211, 223};
    std::array<Swatch, kSwatchCount> all{};
    for (Color color = 0; color < kColorCount; ++color) {
        all[color] = {kPalette[color], kXterm[color]};
        all[color].dithers_to.fill(color);
    }
    for (int i = 0; i < kRampCount * kRampSteps; ++i) {
        all[kColorCount + i] = swatch_on(kRampPlans[i / kRampSteps], i % kRampSteps);
    }
    all[kScarlet] = {{255, 24, 16}, 196, all[color::red].dithers_to};
    return all;
}();

} // namespace halflight
