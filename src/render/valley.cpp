#include "halflight/base/random.hpp"
#include "halflight/render/pages.hpp"
#include "scene/ink.hpp"

#include <cmath>

namespace halflight {
namespace {

constexpr Ticks kCatches = 60; // When the beacon does. Its fire grows for as long again, and then the valley answers.
constexpr int kBeaconX = 26;
constexpr int kBowlY = 50;

/// The skyline of each of three ranges, the furthest first.
int ridge_at(int range, int x) {
    return 38 + 7 * range +
           static_cast<int>(4 * std::sin(0.045 * (range + 1) * x + 2 * range) + 2 * std::sin(0.13 * x + range));
}

} // namespace

// It is a view from above, which the raycaster cannot take, so it is painted flat.
std::shared_ptr<const Frame> valley_scene(Ticks tick) {
    auto frame = std::make_shared<Frame>();
    frame->palette = {kDarken, true};
    const auto share_after = [&](Ticks from, Ticks length) {
        return std::clamp(static_cast<float>(tick - from) / static_cast<float>(length), 0.0F, 1.0F);
    };
    const float fire = share_after(kCatches, kCatches);
    const float dawn = share_after(2 * kCatches, 9 * kCatches);
    for (int x = 0; x < kScreenSize; ++x) {
        for (int y = 0; y < kScreenSize; ++y) {
            int ranges = 0;
            while (ranges < 3 && y >= ridge_at(ranges, x)) ++ranges;
            const float glow =
                fire * (1 - static_cast<float>(distance(centre({x, y}), centre({kBeaconX, kBowlY - 6}))) / 24);
            const float sky = 0.25F + (0.2F + 0.5F * dawn) * static_cast<float>(y - 14) / 28;
            ScenePixel& pixel = frame->scene[x][y];
            pixel = glow > 0.1F ? ramp_pixel(Ramp::stone, 0.8F * glow)
                                : ramp_pixel(Ramp::cold, ranges == 0 ? std::max(0.1F, sky)
                                                                     : 0.12F * static_cast<float>(3 - ranges));
            const int half_width = y < kBowlY + 4 ? 8 - (y - kBowlY) : 5;
            if (y >= kBowlY && std::abs(x - kBeaconX) <= half_width) {
                pixel = ramp_pixel(Ramp::slate, 0.08F + 0.5F * std::max(0.0F, glow));
            }
            const float tongue = (3 + 15 * fire) * (1 - static_cast<float>(std::abs(x - kBeaconX)) / (2 + 6 * fire)) +
                                 static_cast<float>(combine(x / 2, tick / 15) % 5) * fire;
            const auto up = static_cast<float>(kBowlY - y);
            if (up > 0 && up < tongue) {
                pixel = swatch_pixel(up < tongue / 3       ? color::white
                                     : up < 2 * tongue / 3 ? color::yellow
                                                           : color::orange);
            }
        }
    }
    // The nearest answer first.
    Random random(1);
    for (int lamp = 0; lamp < 60; ++lamp) {
        const int x = random.between(44, kScreenSize - 3);
        const int y = ridge_at(0, x) + random.between(3, 26);
        if (static_cast<float>(x - 44) >= 84 * dawn) continue;
        for (int i = 0; i < 4; ++i) {
            frame->scene[x + i % 2][y + i / 2] = swatch_pixel(lamp % 3 == 0 ? color::yellow : color::orange);
        }
    }
    return frame;
}

} // namespace halflight
