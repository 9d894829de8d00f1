#include "floor_marks.hpp"
#include "halflight/base/random.hpp"
#include "night_light.hpp"

#include <cstring>
#include <numbers>

namespace halflight {

namespace {

/// How much of a pixel the joint at the nearest whole number covers. `blur` is the pixel's own size, in the same units.
inline float joint(float place, float blur, float half_width) {
    const float off = 0.5F - std::abs(fraction(place) - 0.5F);
    // It stays wide enough to outlast shrinking, and fades where it would be no more than a speck.
    const float drawn = larger(half_width, 0.8F * blur);
    return off < drawn && drawn < 0.26F ? 1.12F - 4.2F * drawn : 0;
}

constexpr int kBearings = 640;

} // namespace

int NightLight::bearing_of(int column) const {
    static const auto offsets = [] {
        std::array<double, kScreenSize + 1> all{};
        for (int x = 0; x <= kScreenSize; ++x) all[x] = std::atan(kFov * (2.0 * x / kScreenSize - 1));
        return all;
    }();
    return static_cast<int>(((facing_ + offsets[column]) / (2 * std::numbers::pi) + 1.5) * kBearings) % kBearings;
}

void NightLight::paint_stars(int x, int end) {
    Frame::Column& column = frame_.scene[x];
    for (int star = bearing_of(x), last = bearing_of(x + 1); star != last; star = (star + 1) % kBearings) {
        if (noise(1, star) > 0.12) continue;
        const auto y = static_cast<int>(noise(2, star) * (kNightHorizon - 8));
        if (y >= end) continue;
        column[y] = ramp_pixel(Ramp::pale, star % 3 == 0 ? 0.75F : 0.4F);
        column[y].is_goal = true;
    }
}

/// It has the light of the floor beneath it. `furthest` is the row of the wall's foot.
void NightLight::paint_ceiling(int x, int end, int furthest) {
    static constexpr auto kRowBeneath = [] {
        std::array<int, kNightHorizon> rows{};
        for (int y = 0; y < kNightHorizon; ++y) {
            rows[y] =
                kNightHorizon + static_cast<int>((kNightHorizon - y - 0.5) * kEyeHeight / (kWallHeight - kEyeHeight));
        }
        return rows;
    }();
    constexpr float kShrinks = kDome * kWallHeight * kWallHeight;
    if (end <= view_.first_row) return;
    const int nearest = std::clamp(kRowBeneath[view_.first_row], furthest, view_.end_row - 1);
    in_vectors(furthest, nearest + 1, [&](int y) {
        // From afar it would be a thin disc that hung in the dark, so it fades as a texture does.
        const float depth = larger(0, pools_.depth[y] * detail_[y] - kShrinks);
        const Ink lit = at_level(pools_.hue[y], 0.3F * brightness(depth) * pools_.flicker[y]);
        inks_[y] = depth > 0 ? lit : 0;
    });
    // Most of a ceiling is dark.
    int lit = furthest;
    while (lit <= nearest && inks_[lit] == 0) ++lit;
    if (lit > nearest) return;
    std::fill(inks_.begin() + kNightHorizon - 1, inks_.begin() + furthest, inks_[furthest]);
    Frame::Column& column = frame_.scene[x];
    const int reach = lit == furthest ? 0 : lit;
    for (int y = view_.first_row; y < end && kRowBeneath[y] >= reach; ++y) {
        const Ink ink = inks_[std::min(kRowBeneath[y], nearest)];
        if (ink != 0) column[y] = pixel_of(ink);
    }
}

template <bool kIsGrass>
void NightLight::paint_floor(int x, int start) {
    const Material material = kMaterials[view_.world.level().floor];
    const auto eye_x = static_cast<float>(view_.eye.x);
    const auto eye_y = static_cast<float>(view_.eye.y);
    const auto ray_x = static_cast<float>(pools_.ray.x);
    const auto ray_y = static_cast<float>(pools_.ray.y);
    // How much of a tile one pixel covers grows with the distance sideways, and with its square in depth.
    const auto sideways_x = static_cast<float>(std::abs(view_.plane.x) / kHorizon);
    const auto sideways_y = static_cast<float>(std::abs(view_.plane.y) / kHorizon);
    const auto deep_x = static_cast<float>(std::abs(ray_x) / (kEyeHeight * kPixelsATile));
    const auto deep_y = static_cast<float>(std::abs(ray_y) / (kEyeHeight * kPixelsATile));
    const Ink firelight = ink_of(Ramp::stone);
    const Ink ramp = ink_of(material.ramp);
    const Ink dark_ramp = ink_of(dark_ramp_);
    const int end = view_.end_row;
    // Several short passes run faster than one long one.
    const auto each_row = [&](auto pass) { in_vectors(start, end, [&](int y) { pass(y, pools_.aheads[y]); }); };
    const auto patch = [&](float ahead, float to_a_tile) {
        return speckle(static_cast<int>(to_a_tile * (eye_x + ray_x * ahead)),
                       static_cast<int>(to_a_tile * (eye_y + ray_y * ahead)));
    };
    // Grass grows in tufts along the joints. A whole floor of green would not look firelit.
    if constexpr (kIsGrass) {
        each_row([&](int y, float ahead) { tufts_[y] = 0.025F + 0.2F * larger(0, patch(ahead, 12) - 0.2F); });
    }
    const auto half_width = [&](int y) { return kIsGrass ? tufts_[y] : 0.022F; };
    each_row([&](int y, float ahead) {
        joints_[y] = joint(eye_x + ray_x * ahead, (deep_x * ahead + sideways_x) * ahead, half_width(y));
    });
    each_row([&](int y, float ahead) {
        const float across = joint(eye_y + ray_y * ahead, (deep_y * ahead + sideways_y) * ahead, half_width(y));
        joints_[y] = across > joints_[y] ? across : joints_[y];
    });
    each_row([&](int y, float ahead) { grain_[y] = 0.16F * patch(ahead, 1) - (kIsGrass ? 0.25F : 0.5F) * joints_[y]; });
    each_row([&](int y, float /*ahead*/) {
        const float grain = 1 + detail_[y] * grain_[y];
        const Ink own = kIsGrass && joints_[y] == 0 ? firelight : ramp;
        const Ink hue = pools_.hue[y] == firelight ? own : pools_.hue[y];
        const float depth = pools_.depth[y];
        const float lit = (0.24F + 0.62F * brightness(depth) * pools_.flicker[y]) * lit_gain_[y] * grain;
        const float dark = dark_base_[y] + dark_gain_[y] * grain;
        inks_[y] = at_level(depth > 0 ? hue : dark_ramp, depth > 0 ? lit : dark);
    });
    std::memcpy(static_cast<void*>(&frame_.scene[x][kNightHorizon]), &inks_[kNightHorizon],
                (kScreenSize - kNightHorizon) * sizeof(Ink));
}
template void NightLight::paint_floor<true>(int x, int start);
template void NightLight::paint_floor<false>(int x, int start);

/// Short ripples, which catch the light of a pool. Every pit holds water, since a black hole is lost in the dark.
ScenePixel NightLight::water_at(int y, int bearing) const {
    const int beat = view_.world.level().fog.flicker > 0 ? static_cast<int>(view_.world.ticks / 40 % 2) : 0;
    const float lit = brightness(pools_.depth[y]);
    const bool is_ripple =
        y % 2 == 0 && speckle((bearing + 5 * y + 3 * beat) / (3 + (y - kNightHorizon) / 3), y / 2) > 0.22F;
    return is_ripple && lit > 0.4F ? ramp_pixel(pools_.ramp(y), 0.3F + 0.6F * lit)
                                   : ramp_pixel(Ramp::blue, (is_ripple ? 0.36F : 0.1F) + 0.12F * lit);
}

void NightLight::paint_floor_marks(int x, int start) {
    Frame::Column& column = frame_.scene[x];
    const int bearing = bearing_of(x);
    const auto ahead = [&](int y) -> double { return pools_.aheads[y]; };
    each_floor_mark(view_, pools_.ray, start, kEyeHeight * kPixelsATile, ahead, [&](int y, FloorMark mark) {
        switch (mark) {
        case FloorMark::groove: column[y] = ramp_pixel(Ramp::cold, 0); break;
        case FloorMark::plate: column[y] = ramp_pixel(Ramp::gold, 0.2F); break;
        case FloorMark::plate_rim: column[y] = ramp_pixel(Ramp::gold, 0.62F); break;
        case FloorMark::pressed_plate: column[y] = ramp_pixel(Ramp::green, 0.2F); break;
        case FloorMark::pressed_rim: column[y] = ramp_pixel(Ramp::green, 0.62F); break;
        case FloorMark::kerb:
            column[y] = pools_.depth[y] > 0 ? ramp_pixel(pools_.ramp(y), 0.45F + 0.5F * brightness(pools_.depth[y]))
                                            : ramp_pixel(Ramp::pale, 0.4F);
            break;
        case FloorMark::pit: column[y] = water_at(y, bearing); break;
        }
    });
}

} // namespace halflight
