#include "halflight/base/random.hpp"
#include "night_light.hpp"

#include <numbers>

namespace halflight {

namespace {

/// How much of a pixel the joint at the nearest whole number covers. `blur` is the pixel's own size, in the same units.
inline float joint(float place, float blur) {
    constexpr float kHalfWidth = 0.022F;
    const float off = 0.5F - std::abs(place - static_cast<float>(static_cast<int>(place)) - 0.5F);
    // It stays wide enough to outlast shrinking, and fades where it would be no more than a speck.
    const float drawn = std::max(kHalfWidth, 0.8F * blur);
    const float strength = saturate(1.5F - 6 * drawn);
    return off < drawn ? strength : 0;
}

constexpr int kBearings = 640;

/// The stars and the ripples keep their places as the view turns.
int bearing_of(const View& view, int column) {
    const Vec2 ray = view.ray(column);
    return static_cast<int>((std::atan2(ray.y, ray.x) / (2 * std::numbers::pi) + 0.5) * kBearings) % kBearings;
}

} // namespace

void NightLight::paint_stars(int x, int end) {
    Frame::Column& column = frame_.scene[x];
    for (int star = bearing_of(view_, x), last = bearing_of(view_, x + 1); star != last;
         star = (star + 1) % kBearings) {
        if (noise(1, star) > 0.12) continue;
        const auto y = static_cast<int>(noise(2, star) * (kNightHorizon - 8));
        if (y >= end) continue;
        column[y] = ramp_pixel(Ramp::pale, star % 3 == 0 ? 0.75F : 0.4F);
        column[y].is_goal = true;
    }
}

void NightLight::paint_ceiling(int x, int end, int floor_start) {
    constexpr auto kFloorRowsARow = static_cast<float>(kEyeHeight / (kWallHeight - kEyeHeight));
    constexpr float kShrinks = kDome * kWallHeight * kWallHeight;
    Frame::Column& column = frame_.scene[x];
    for (int y = view_.first_row; y < end; ++y) {
        const int under =
            kNightHorizon + static_cast<int>((static_cast<float>(kNightHorizon - y) - 0.5F) * kFloorRowsARow);
        const int row = std::min(std::max(under, floor_start), view_.end_row - 1);
        const float depth = pools_.depth[row] - kShrinks;
        if (depth > 0) column[y] = ramp_pixel(pools_.hue[row], 0.36F * brightness(depth) * pools_.flicker[row]);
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
    const float patches = is_grass ? 6 : 1; // To a tile.
    const float mottling = is_grass ? -0.36F : 0.16F;
    const float jointing = is_grass ? 0 : 0.5F;
    const float tufts = is_grass ? 0.2F : -1;
    const Ramp ramp = material.ramp;
    const int end = view_.end_row;
    const float paleness = is_grass ? 0.66F : 0.55F + 0.35F * material.paleness;
    // No branch and no look-up, so that it vectorises.
    std::array<int, kScreenSize> swatches{};
    for (int y = start; y < end; ++y) {
        const float ahead = aheads_[y];
        const float at_x = eye_x + ray_x * ahead;
        const float at_y = eye_y + ray_y * ahead;
        const float deep = ahead * ahead * static_cast<float>(1 / (kEyeHeight * kPixelsATile));
        const float detail = saturate(1.6F - 0.25F * ahead);
        const float patch = speckle(static_cast<int>(patches * at_x), static_cast<int>(patches * at_y));
        const float joints = std::max(joint(at_x, std::abs(ray_x) * deep + sideways_x * ahead),
                                      joint(at_y, std::abs(ray_y) * deep + sideways_y * ahead));
        const float grain = 1 + detail * (mottling * patch - jointing * joints);
        // Grass is tufts on bare earth. A whole floor of green would not look firelit.
        const Ramp own = patch < tufts ? Ramp::stone : ramp;
        const Ramp hue = pools_.hue[y];
        const float level = 0.24F + 0.62F * brightness(pools_.depth[y]) * pools_.flicker[y];
        const int lit = ramp_swatch(hue == Ramp::stone ? own : hue, level * paleness * grain * clearness_[y]);
        // In the dark it is darker than any wall, whatever its colour.
        const int dark = ramp_swatch(dark_ramp_, dark_base_[y] + dark_gain_[y] * 0.32F * grain);
        swatches[y] = pools_.depth[y] > 0 ? lit : dark;
    }
    Frame::Column& column = frame_.scene[x];
    for (int y = start; y < end; ++y) column[y] = kSwatchPixels[swatches[y]];
}

/// Short ripples, which catch the light of a pool.
ScenePixel NightLight::water_at(int y, int bearing) const {
    const int beat = view_.world.level().fog.flicker > 0 ? static_cast<int>(view_.world.ticks / 40 % 2) : 0;
    const float lit = brightness(pools_.depth[y]);
    const bool is_ripple =
        y % 2 == 0 && speckle((bearing + 5 * y + 3 * beat) / (3 + (y - kNightHorizon) / 3), y / 2) > 0.22F;
    return is_ripple && lit > 0.4F ? ramp_pixel(pools_.hue[y], 0.3F + 0.6F * lit)
                                   : ramp_pixel(Ramp::blue, (is_ripple ? 0.36F : 0.1F) + 0.12F * lit);
}

/// The far side of a pit, in courses of stone that sink into the dark from the row `bank`.
ScenePixel NightLight::shaft_at(int y, int bank, Vec2 ray) const {
    const float sunk =
        static_cast<float>(kEyeHeight) * static_cast<float>(y - bank) / (static_cast<float>(bank) + 1 - kNightHorizon);
    const float left = 1 - sunk / 0.62F;
    if (left <= 0) return ramp_pixel(Ramp::cold, 0);
    const Vec2 edge = view_.eye + ray * aheads_[bank + 1];
    const auto course = static_cast<int>(5 * sunk);
    const bool is_mortar =
        static_cast<int>(20 * sunk) % 4 == 3 || (static_cast<int>(12 * (edge.x + edge.y)) + 3 * course) % 6 == 0;
    const float stone = is_mortar ? 0.3F * left : left;
    const float depth = pools_.depth[bank + 1];
    return depth > 0 && stone > 0.3F ? ramp_pixel(pools_.hue[bank + 1], 0.5F * stone * brightness(depth))
                                     : ramp_pixel(Ramp::cold, 0.9F * stone);
}

void NightLight::paint_floor_marks(int x, int start, Vec2 ray) {
    Frame::Column& column = frame_.scene[x];
    const int bearing = has_sky_ ? bearing_of(view_, x) : 0;
    Tile plain{-1, -1};   // Most tiles have no mark, and cover many rows.
    int bank = start - 1; // The last row before this stretch of pit.
    for (int y = start; y < view_.end_row; ++y) {
        const double ahead = aheads_[y];
        const Vec2 place = view_.eye + ray * ahead;
        const Tile tile{static_cast<int>(place.x), static_cast<int>(place.y)};
        const auto mark =
            tile == plain ? std::nullopt : floor_mark(view_.world, place, ahead * ahead / (kEyeHeight * kPixelsATile));
        if (!mark || mark->kind != FloorMark::Kind::pit) bank = y;
        if (!mark) {
            plain = tile;
            continue;
        }
        const Ramp hue = pools_.hue[y];
        const float lit = brightness(pools_.depth[y]);
        const Ramp plate = mark->is_pressed ? Ramp::green : Ramp::gold;
        switch (mark->kind) {
        case FloorMark::Kind::groove: column[y] = ramp_pixel(Ramp::cold, 0); break;
        case FloorMark::Kind::plate: column[y] = ramp_pixel(plate, 0.2F); break;
        case FloorMark::Kind::plate_rim: column[y] = ramp_pixel(plate, 0.62F); break;
        case FloorMark::Kind::kerb:
            column[y] = lit > 0 ? ramp_pixel(hue, 0.45F + 0.5F * lit) : ramp_pixel(Ramp::pale, 0.45F * clearness_[y]);
            break;
        case FloorMark::Kind::pit: column[y] = has_sky_ ? water_at(y, bearing) : shaft_at(y, bank, ray); break;
        }
    }
}

} // namespace halflight
