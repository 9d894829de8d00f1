#include "halflight/base/frame.hpp"

namespace halflight {

Pixels flatten(const Frame& frame, Colors colors, bool with_minimap) {
    Pixels pixels{};
    for (int x = 0; x < kScreenSize; ++x) {
        const std::array thresholds{bayer(x, 0), bayer(x, 1), bayer(x, 2), bayer(x, 3)};
        for (int y = frame.curtain; y < kScreenSize - frame.curtain; ++y) {
            pixels[y * kScreenSize + x] = colors == Colors::real
                                              ? frame.palette.swatch_at(frame.scene[x][y], thresholds[y & 3])
                                              : frame.palette.dithered(frame.scene[x][y], thresholds[y & 3]);
        }
    }
    constexpr int kCorner = kScreenSize - kMinimapSize;
    frame.minimap.each_place([&](Pixel at) {
        if (with_minimap && !frame.hides_row(kCorner + at.y)) {
            pixels[(kCorner + at.y) * kScreenSize + kCorner + at.x] = frame.minimap[at];
        }
    });
    return pixels;
}

} // namespace halflight
