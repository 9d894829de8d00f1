#include "halflight/world/light/darkness.hpp"
#include "night_light.hpp"

#include <limits>
#include <utility>

namespace halflight {
namespace {

/// The mean paleness, and the ramp that most of it takes.
Material main_material(const Texture& texture) {
    std::array<int, kRampCount> votes{};
    float sum = 0;
    int samples = 0;
    // A sample is enough.
    for (int i = 0; i < count(texture); i += 7) {
        if (texture[i] == kClear) continue;
        const Material& material = kMaterials[texture[i]];
        sum += material.paleness;
        votes[static_cast<int>(material.ramp)] += texture[i] == color::black ? 0 : 1;
        ++samples;
    }
    const auto most = std::max_element(votes.begin() + 1, votes.end()) - votes.begin();
    return {sum / static_cast<float>(std::max(1, samples)), static_cast<Ramp>(most)};
}

/// What a texel looks like, if light makes no difference to it.
std::optional<Ink> in_any_light(Texel texel, Glimmer glimmer, bool is_near) {
    if (glimmer == Glimmer::shining) return ink_of(static_cast<SwatchId>(texel));
    if (glimmer == Glimmer::faint && texel == color::black) return ink_of(Ramp::cold);
    // Far red specks would be taken for eyes.
    if (glimmer != Glimmer::glowing || (texel == color::red && !is_near)) return std::nullopt;
    return at_level(ink_of(texel == color::green ? Ramp::green : kMaterials[texel].ramp), 0.6F);
}

/// From 0 at two strides off, to 1 where the wall fills the view.
float nearness_of(const RayHit& hit) {
    return saturate(2.2F - 1.5F * static_cast<float>(hit.distance));
}

/// The cosine of the angle at which the light meets the wall, seen from above.
float facing_of(const RayHit& hit, const Illumination& light) {
    const Vec2 towards = light.source - hit.point;
    return static_cast<float>(std::abs(hit.side == 0 ? towards.x : towards.y)) /
           std::sqrt(static_cast<float>(dot(towards, towards)) + 1e-9F);
}

bool is_hedge(const Texture& wall) {
    static const std::array hedges{find_builtin_sprite("hedge")->frames[0], find_builtin_sprite("yew")->frames[0]};
    return std::ranges::count(hedges, wall) > 0;
}

/// How much lighter a hedge is at a place on it, in tiles. Each cell of a grid has a leaf from corner to corner.
float foliage(float across, float up) {
    constexpr float kLeaves = 6; // To a tile.
    const auto column = static_cast<int>(kLeaves * across);
    // Straight rows of them would be taken for scales.
    const float down = kLeaves * (9 - up) + 2 * speckle(column, 0);
    const float chance = speckle(column, static_cast<int>(down));
    const float x = (fraction(kLeaves * across) - 0.5F) * std::copysign(1.0F, fraction(9 + 7 * chance) - 0.5F);
    const float y = fraction(down) - 0.5F;
    const float inside = saturate(12 * (0.5F - x * x - y * y - 0.8F * std::abs(x + y)));
    return inside * (0.85F + 0.7F * chance + std::copysign(0.12F, x + y)) - 0.55F;
}

constexpr float kLeavesShowFrom = 2.1F; // In tiles. Further off they would be noise.
constexpr float kRoughness = 0.13F;
constexpr int kDomeRows = 128;
constexpr float kFullGlow = 160;
using Dome = std::array<std::uint8_t, kDomeRows>;

/// The light on a wall from its top down, where its foot is so far inside a pool. 0 is dark.
const Dome& dome_of(float pool) {
    constexpr int kPools = 256;
    constexpr float kMiddlePool = 4; // Half of the table is for shallower ones, where the light changes fastest.
    static const auto domes = [] {
        std::vector<Dome> all(kPools + 1);
        for (int i = 1; i <= kPools; ++i) {
            const float foot = kMiddlePool * static_cast<float>(i) / static_cast<float>(kPools + 1 - i);
            for (int row = 0; row < kDomeRows; ++row) {
                const auto up = static_cast<float>(kWallHeight * (1 - (row + 0.5) / kDomeRows));
                const float inside = foot - kDome * up * up;
                const float depth = std::max(0.0F, inside - 0.6F * (up - 0.65F) * (up - 0.65F));
                const float glow = (0.09F + 0.98F * brightness(depth)) * saturate(0.7F + 2 * up);
                all[i][row] = static_cast<std::uint8_t>(inside > 0 ? kFullGlow * glow : 0);
            }
        }
        return all;
    }();
    return domes[pool > 0 ? 1 + static_cast<int>(kPools * pool / (pool + kMiddlePool)) : 0];
}

} // namespace

NightLight::NightLight(const View& view, Frame& frame)
    : view_(view), frame_(frame), field_(view), has_sky_(view.world.level().has_sky()),
      facing_(std::atan2(view.direction.y, view.direction.x)), torch_push_(held_radius(view.world)) {
    // A fog is known by what it makes of black.
    const Color haze = view.lighting.mode == FogMode::off ? color::black : view.world.level().fog.color[color::black];
    if (haze != color::black) {
        dark_ramp_ = haze == color::navy ? Ramp::blue : Ramp::pale;
        fog_level_ = haze == color::navy ? 0.2F : 0.42F;
    }
    // The nearest floor in view is a stride off, so a pool that ends short of it would guard the player unseen.
    constexpr double kUnderfoot = 1.5;
    if (is_in_lamplight(view.world, view.eye)) pools_.glow = kUnderfoot;
    const Material floor = kMaterials[view.world.level().floor];
    for (int y = view.first_row; y < view.end_row; ++y) {
        const double height = y < kNightHorizon ? kWallHeight - kEyeHeight : kEyeHeight;
        const auto away = static_cast<float>(height * kPixelsATile / std::abs(y + 0.5 - kNightHorizon));
        distances_[y] = y < kNightHorizon ? std::numeric_limits<float>::max() : away;
        const Gloom gloom = gloom_at(away);
        lit_gain_[y] = gloom.in_light * (floor.ramp == Ramp::leaf ? 0.66F : 0.55F + 0.35F * floor.paleness);
        detail_[y] = saturate(1.6F - 0.25F * away);
        dark_base_[y] = gloom.base;
        dark_gain_[y] = 0.48F * gloom.gain; // Darker than a wall, whatever its colour.
        overhead_[y] = has_sky_ ? ramp_pixel(dark_ramp_, dark_ramp_ == Ramp::cold ? 0.09F : 0) : in_dark(gloom, 0.16F);
    }
}

NightLight::Gloom NightLight::gloom_at(float away) const {
    const Lighting& lighting = view_.lighting;
    float fog = 0;
    if (lighting.mode == FogMode::bands) {
        fog = away >= lighting.max ? 1 : away >= lighting.start ? 0.55F : 0;
    } else if (lighting.mode == FogMode::dither) {
        fog = saturate(static_cast<float>((away - torch_push_ - lighting.start) / (lighting.max - lighting.start)));
    }
    const auto clear = static_cast<float>((lighting.mode == FogMode::off ? 0.95 : 0.7) * (1 + 0.4 * lighting.daylight));
    if (dark_ramp_ != Ramp::cold) return {fog * fog_level_, (1 - fog) * 0.25F * clear + 0.08F, 1 - 0.3F * fog};
    return {0, clear * (1 - 0.62F * fog), 1 - 0.22F * fog};
}

void NightLight::paint_column(int x, const RayHit& hit, WallFace& face) {
    const auto tile = static_cast<float>(kPixelsATile / hit.distance);
    const float top = kNightHorizon - static_cast<float>(kWallHeight - kEyeHeight) * tile;
    const float height = static_cast<float>(kWallHeight) * tile;
    const bool has_holes = face.strip(hit).has_holes;
    const int floor_start = has_holes ? kNightHorizon : std::max(kNightHorizon, pixel_from(top + height));

    // The floor goes on behind a wall as if at its foot. So it shows through a hole, and one such row lights the wall.
    const int foot = std::min(floor_start, view_.end_row) - 1;
    const auto furthest = static_cast<float>(hit.distance * 0.999);
    pools_.ray = view_.ray(x);
    in_vectors(foot, view_.end_row,
               [&](int y) { pools_.aheads[y] = distances_[y] < furthest ? distances_[y] : furthest; });
    field_.light(pools_, foot, view_.end_row);

    const int ceiling_end = has_holes ? kNightHorizon : std::min(kNightHorizon, pixel_from(top));
    std::copy_n(overhead_.begin(), kNightHorizon, frame_.scene[x].begin());
    if (has_sky_) {
        paint_stars(x, ceiling_end);
    } else {
        paint_ceiling(x, ceiling_end, foot);
    }
    if (kMaterials[view_.world.level().floor].ramp == Ramp::leaf) {
        paint_floor<true>(x, floor_start);
    } else {
        paint_floor<false>(x, floor_start);
    }
    paint_wall(x, hit, face, pools_.on(foot), top, height);
    if (hit.passes_marks) paint_floor_marks(x, std::max(floor_start, pixel_from(top + height)));
}

void NightLight::update_finishes(const RayHit& hit, WallFace& face, const Illumination& light) {
    const auto away = static_cast<float>(hit.distance);
    const float detail = saturate(light.depth > 0 ? 1.55F - 0.167F * away : 1.5F - 0.222F * away);
    const Strip& strip = face.strip(hit);
    const int texel = detail < 0.01F && !strip.has_glimmer ? -1 : hit.texture_x(kFineTextureSize);
    const Circumstances now{hit.tile, hit.side, texel, static_cast<int>(4 * away),
                            light.depth > 0 ? std::optional(light.hue) : std::nullopt};
    if (std::exchange(finished_, now) == now) return;
    if (std::exchange(wall_, &face.wall()) != &face.wall() || view_.world.stage->barrier_on(hit.tile) != nullptr) {
        wall_material_ = main_material(face.wall());
        is_hedge_ = is_hedge(face.wall());
    }
    const Gloom gloom = gloom_at(away);
    // A wall that faces its light is the brighter.
    const float facing = light.depth == 0 ? 0 : facing_of(hit, light);
    const float power = light.flicker * gloom.in_light * (0.72F + 0.28F * facing) * (65536 * kRampSteps / kFullGlow);
    // In the dark one side is the brighter, so that corners show.
    const float gain = gloom.gain * (hit.side == 0 ? 0.78F : 1);
    // Every material is lifted towards the same paleness, or a dark one would swallow the light.
    const float mean = 0.55F + 0.42F * wall_material_.paleness;
    // From close by one texel is a slab, so it has a grain of its own.
    const float roughness =
        kRoughness * std::max(0.0F, 1 - 0.222F * away) * (light.depth > 0 ? 1 - 0.7F * nearness_of(hit) : 1);
    const int across = 16 * (hit.tile.x + hit.tile.y) + hit.texture_x(16);
    // Never as dark as the sky or the ceiling, so that there is always a way to steer by.
    const float least = dark_ramp_ == Ramp::cold ? 0.26F : 0.09F;

    std::array<float, kFineTextureSize> own_paleness{};
    Finishes& finishes = finishes_;
    for (int row = 0; row < kFineTextureSize; ++row) {
        const Material& material = kMaterials[strip.texels[row] & (kColorCount - 1)]; // A hole's is not used.
        own_paleness[row] = material.paleness;
        finishes.darkest[row] = ink_of(material.ramp);
    }
    const bool is_firelit = light.hue == Ramp::stone;
    const Ink common = ink_of(is_firelit ? wall_material_.ramp : light.hue);
    const Ink gloomy = ink_of(dark_ramp_);
    // Only moss and the like keep a hue of their own, and only from close by.
    const Ink kept_from = is_firelit && detail > 0.5F ? ink_of(Ramp::leaf) : std::numeric_limits<Ink>::max();
    for (int row = 0; row < kFineTextureSize; ++row) {
        const float paleness = mean + 1.15F * detail * (own_paleness[row] - wall_material_.paleness) +
                               roughness * speckle(across, row * 3 / 4);
        finishes.darkest[row] = finishes.darkest[row] >= kept_from ? finishes.darkest[row] : common;
        finishes.gain[row] = static_cast<int>(power * larger(0, paleness));
        finishes.dark[row] = at_level(gloomy, larger(least, gloom.base + gain * paleness));
    }
    for (int row = 0; strip.has_glimmer && row < kFineTextureSize; ++row) {
        if (strip.glimmers[row] == Glimmer::none || strip.texels[row] == kClear) continue;
        const Material& material = kMaterials[strip.texels[row]];
        if (const auto ink = in_any_light(strip.texels[row], strip.glimmers[row], detail > 0.01F)) {
            finishes.darkest[row] = finishes.dark[row] = *ink;
            finishes.gain[row] = 0;
        } else if (strip.glimmers[row] == Glimmer::faint) {
            const bool is_iron = material.ramp == Ramp::stone || material.ramp == Ramp::slate; // Cold in any light.
            finishes.darkest[row] = ink_of(is_iron ? Ramp::pale : is_firelit ? material.ramp : light.hue);
            finishes.gain[row] = static_cast<int>(power * material.paleness);
            // Darker than a dead lamp, which often stands before a gate.
            finishes.dark[row] = at_level(ink_of(Ramp::pale), 0.36F * material.paleness - 0.09F);
        }
    }
}

/// A wall that fills the view would be a glaring slab. So there the light is a spot that falls off all round, on a
/// finer grain, and a hedge has leaves.
void NightLight::find_spot(const RayHit& hit, const Illumination& light, int first, int end) {
    constexpr int kGrains = 48; // To a tile.
    const float nearness = nearness_of(hit);
    const float facing = facing_of(hit, light);
    const auto away = static_cast<float>(distance(light.source, hit.point)) + 1e-3F;
    const float head_on = facing * facing * away * away;
    const auto a_row = static_cast<float>(hit.distance / kPixelsATile);
    const int across = kGrains * (hit.tile.x + hit.tile.y) + hit.texture_x(kGrains);
    in_vectors(first, end, [&](int y) {
        const float up = (kNightHorizon - 0.5F - static_cast<float>(y)) * a_row;
        const float slant = head_on / (away * away + up * up);
        const float grain = kRoughness * speckle(across, static_cast<int>(0.8F * kGrains * (up + 4)));
        spot_[y] = static_cast<int>(256 + 256 * nearness * (0.5F * slant * slant - 0.62F + 0.8F * grain));
    });
    const float detail = saturate(kLeavesShowFrom * facing - static_cast<float>(hit.distance));
    if (!is_hedge_ || detail == 0) return;
    const auto along = static_cast<float>(std::fmod(hit.point.x + hit.point.y, 4));
    in_vectors(first, end, [&](int y) {
        const float up = (kNightHorizon - 0.5F - static_cast<float>(y)) * a_row;
        spot_[y] = static_cast<int>(static_cast<float>(spot_[y]) * (1 + detail * foliage(along, up)));
    });
}

void NightLight::paint_wall(int x, const RayHit& hit, WallFace& face, const Illumination& light, float top,
                            float height) {
    update_finishes(hit, face, light);
    const Finishes& finishes = finishes_;
    const Dome& dome = dome_of(light.depth);
    const bool has_spot = light.depth > 0 && (nearness_of(hit) > 0 || (is_hedge_ && hit.distance < kLeavesShowFrom));
    const Strip& strip = face.strip(hit);
    const bool has_holes = strip.has_holes;
    const int first = std::max(view_.first_row, pixel_from(top));
    const int end = std::min(view_.end_row, pixel_from(top + height));
    if (has_spot) find_spot(hit, light, first, end);
    // The way down the wall is in fixed point. It is counted from the horizon, so that it rounds alike in any window.
    constexpr int kWhole = 1 << 24;
    const auto step = static_cast<int>(kWhole / std::max(height, 1.0F));
    int down = static_cast<int>(kWhole * (1 - kEyeHeight / kWallHeight)) + step / 2 + step * (first - kNightHorizon);
    Frame::Column& column = frame_.scene[x];
    for (int y = first; y < end; ++y, down += step) {
        const unsigned within = static_cast<unsigned>(down) % kWhole;
        const unsigned row = within / (kWhole / kFineTextureSize);
        if (has_holes && strip.texels[row] == kClear) continue;
        int glow = dome[within / (kWhole / kDomeRows)];
        if (has_spot) glow = (glow * spot_[y] + 255) >> 8;
        const Ink lit = lightened(finishes.darkest[row], std::min(glow * finishes.gain[row] >> 16, kRampSteps - 1));
        column[y] = pixel_of(glow > 0 ? lit : finishes.dark[row]);
    }
}

} // namespace halflight
