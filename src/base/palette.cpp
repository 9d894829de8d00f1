#include "halflight/base/palette.hpp"

#include <climits>
#include <cmath>

namespace halflight {
namespace {

constexpr int kOpacitySteps = 8;

Color nearest_mix(Color under, Color over, int eighths) {
    if (under == over || eighths == 0) return under;
    const auto error = [&](Color candidate, std::uint8_t Rgb::*channel) {
        const int mixed = kPalette[under].*channel * (kOpacitySteps - eighths) + kPalette[over].*channel * eighths;
        const int off = mixed - kPalette[candidate].*channel * kOpacitySteps;
        return off * off;
    };
    Color best = over;
    int least = INT_MAX;
    for (Color candidate = 0; candidate < kColorCount; ++candidate) {
        // With 16 colours the nearest is often the wall's own, which would make a faint decal vanish.
        if (candidate == under) continue;
        const int total = 3 * error(candidate, &Rgb::r) + 4 * error(candidate, &Rgb::g) + 2 * error(candidate, &Rgb::b);
        if (total < least) {
            least = total;
            best = candidate;
        }
    }
    return best;
}

} // namespace

Color blend(Color under, Color over, double opacity) {
    if (opacity >= 1) return over;
    static const auto mixes = [] {
        std::array<std::array<ColorMap, kColorCount>, kOpacitySteps + 1> all{};
        for (int eighths = 0; eighths <= kOpacitySteps; ++eighths) {
            for (Color a = 0; a < kColorCount; ++a) {
                for (Color b = 0; b < kColorCount; ++b) all[eighths][a][b] = nearest_mix(a, b, eighths);
            }
        }
        return all;
    }();
    return mixes[static_cast<int>(std::ceil(opacity * kOpacitySteps))][under][over];
}

} // namespace halflight
