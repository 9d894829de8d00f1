#include "halflight/base/random.hpp"
#include "night_light.hpp"

#include <numbers>

namespace halflight {

namespace {

/// From -0.5 to 0.5, the same for a cell of the floor at every look. It is far cheaper than `noise`.
float speckle(int x, int y) {
    const std::uint32_t mixed =
        (static_cast<std::uint32_t>(x) * 0x9e3779b1U ^ static_cast<std::uint32_t>(y) * 0x85ebca77U) * 0xc2b2ae3dU;
    return static_cast<float>(static_cast<int>(mixed >> 24U)) / 256 - 0.5F;
}

/// How much of a pixel the joint at the nearest whole number covers. `blur` is the pixel's own size, in the same units.
float joint(float place, float blur) {
    constexpr float kHalfWidth = 0.022F;
    const float off = 0.5F - std::abs(place - static_cast<float>(static_cast<int>(place)) - 0.5F);
    // It stays wide enough to outlast shrinking, and fades where it would be no more than a speck.
    const float drawn = std::max(kHalfWidth, 0.8F * blur);
    return off < drawn ? std::clamp(1.5F - 6 * drawn, 0.0F, 1.0F) : 0;
}

constexpr int kBearings = 640;

/// The stars and the ripples keep their places as the view turns.
int bearing_of(const View& view, int column) {
    const Vec2 ray = view.ray(column);
    return static_cast<int>((std::atan2(ray.y, ray.x) / (2 * std::numbers::pi) + 0.5) * kBearings) % kBearings;
}

} // namespace

void NightLight::paint_sky(int x, int end) {
    Frame::Column& column = frame_.scene[x];
    if (end <= view_.first_row) return;
    std::fill(&column[view_.first_row], &column[end], ramp_pixel(dark_ramp_, dark_ramp_ == Ramp::cold ? 0.09F : 0));
    for (int star = bearing_of(view_, x), last = bearing_of(view_, x + 1); star != last;
         star = (star + 1) % kBearings) {
        const auto y = static_cast<int>(noise(2, star) * (kNightHorizon - 8));
        if (noise(1, star) > 0.12 || y < view_.first_row || y >= end) continue;
        column[y] = ramp_pixel(Ramp::pale, star % 3 == 0 ? 0.75F : 0.4F);
        column[y].is_goal = true;
    }
}

void NightLight::paint_ceiling(int x, int end) {
    constexpr auto kFloorRowsARow = static_cast<float>(kEyeHeight / (kWallHeight - kEyeHeight));
    constexpr float kShrinks = 0.4F * kWallHeight * kWallHeight; // As the dome on a wall has it.
    Frame::Column& column = frame_.scene[x];
    for (int y = view_.first_row; y < end; ++y) {
        const int under =
            kNightHorizon + static_cast<int>((static_cast<float>(kNightHorizon - y) - 0.5F) * kFloorRowsARow);
        const Illumination light = field_.in(pools_, std::min(std::max(under, first_lit_row_), view_.end_row - 1));
        column[y] = light.depth > kShrinks
                        ? ramp_pixel(light.hue, 0.42F * brightness(light.depth - kShrinks) * light.flicker)
                        : in_dark(glooms_[y], 0.16F);
    }
}

void NightLight::paint_floor(int x, int start, Vec2 ray) {
    const Material material = kMaterials[view_.world.level().floor];
    const bool is_grass = material.ramp == Ramp::leaf;
    const auto eye_x = static_cast<float>(view_.eye.x);
    const auto eye_y = static_cast<float>(view_.eye.y);
    const auto ray_x = static_cast<float>(ray.x);
    const auto ray_y = static_cast<float>(ray.y);
    const auto sideways_x = static_cast<float>(std::abs(view_.plane.x) / kHorizon);
    const auto sideways_y = static_cast<float>(std::abs(view_.plane.y) / kHorizon);
    Rows grain;
    for (int y = start; y < view_.end_row; ++y) {
        const float ahead = aheads_[y];
        const float at_x = eye_x + ray_x * ahead;
        const float at_y = eye_y + ray_y * ahead;
        const float deep = ahead * ahead * static_cast<float>(1 / (kEyeHeight * kPixelsATile));
        const float detail = std::clamp(1.6F - 0.25F * ahead, 0.0F, 1.0F);
        const float tufts = 0.42F * speckle(static_cast<int>(5 * at_x), static_cast<int>(5 * at_y));
        const float flags = 0.16F * speckle(static_cast<int>(at_x), static_cast<int>(at_y)) -
                            0.5F * std::max(joint(at_x, std::abs(ray_x) * deep + sideways_x * ahead),
                                            joint(at_y, std::abs(ray_y) * deep + sideways_y * ahead));
        grain[y] = 1 + detail * (is_grass ? tufts : flags);
    }
    const float paleness = 0.55F + 0.35F * material.paleness;
    Frame::Column& column = frame_.scene[x];
    for (int y = start; y < view_.end_row; ++y) {
        const Illumination light = field_.in(pools_, y);
        // In the dark it is darker than any wall, whatever its colour.
        column[y] = light.depth > 0 ? ramp_pixel(light.hue == Ramp::stone ? material.ramp : light.hue,
                                                 (0.24F + 0.62F * brightness(light.depth) * light.flicker) * paleness *
                                                     grain[y] * glooms_[y].in_light)
                                    : in_dark(glooms_[y], 0.32F * grain[y]);
    }
}

void NightLight::paint_floor_marks(int x, int start, Vec2 ray) {
    Frame::Column& column = frame_.scene[x];
    const int beat = view_.world.level().fog.flicker > 0 ? static_cast<int>(view_.world.ticks / 40) : 0;
    const int bearing = has_sky_ ? bearing_of(view_, x) : 0;
    int bank = start - 1; // The last row before this stretch of pit.
    for (int y = start; y < view_.end_row; ++y) {
        const double ahead = aheads_[y];
        const auto mark = floor_mark(view_.world, view_.eye + ray * ahead, ahead * ahead / (kEyeHeight * kPixelsATile));
        if (!mark || mark->kind != FloorMark::Kind::pit) bank = y;
        if (!mark) continue;
        const Illumination light = field_.in(pools_, y);
        const float lit = light.depth > 0 ? brightness(light.depth) : 0;
        const Ramp plate = mark->is_pressed ? Ramp::green : Ramp::gold;
        switch (mark->kind) {
        case FloorMark::Kind::groove: column[y] = ramp_pixel(Ramp::cold, 0); break;
        case FloorMark::Kind::plate: column[y] = ramp_pixel(plate, 0.2F); break;
        case FloorMark::Kind::plate_rim: column[y] = ramp_pixel(plate, 0.62F); break;
        case FloorMark::Kind::kerb:
            column[y] = lit > 0 ? ramp_pixel(light.hue, 0.45F + 0.5F * lit)
                                : ramp_pixel(Ramp::pale, 0.3F * glooms_[y].in_light);
            break;
        case FloorMark::Kind::pit:
            if (has_sky_) {
                // Water: short ripples, which catch the light of a pool.
                const bool is_ripple =
                    y % 2 == 0 &&
                    speckle((bearing + 5 * y + 3 * (beat % 2)) / (3 + (y - kNightHorizon) / 3), y / 2) > 0.22F;
                column[y] = is_ripple && lit > 0.4F ? ramp_pixel(light.hue, 0.3F + 0.6F * lit)
                                                    : ramp_pixel(Ramp::blue, (is_ripple ? 0.36F : 0.1F) + 0.12F * lit);
                break;
            }
            // The far side of the shaft, in courses of stone that sink into the dark.
            const float sunk = static_cast<float>(kEyeHeight) * static_cast<float>(y - bank) /
                               (static_cast<float>(bank) + 1 - kNightHorizon);
            const Illumination rim = field_.in(pools_, std::max(bank, start));
            const float left = (1 - sunk / 0.5F) * (static_cast<int>(sunk * 14) % 2 == 0 ? 1 : 0.6F);
            column[y] = rim.depth > 0 && left > 0.25F ? ramp_pixel(rim.hue, 0.42F * left * brightness(rim.depth))
                                                      : ramp_pixel(Ramp::cold, 0.55F * left);
            break;
        }
    }
}

} // namespace halflight
