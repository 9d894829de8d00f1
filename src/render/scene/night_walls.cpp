#include "night_light.hpp"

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
std::optional<ScenePixel> in_any_light(Texel texel, Glimmer glimmer, bool is_near) {
    if (glimmer == Glimmer::shining) return swatch_pixel(texel);
    if (glimmer == Glimmer::faint && texel == color::black) return ramp_pixel(Ramp::cold, 0);
    // Far red specks would be taken for eyes.
    if (glimmer != Glimmer::glowing || (texel == color::red && !is_near)) return std::nullopt;
    return ramp_pixel(texel == color::green ? Ramp::green : kMaterials[texel].ramp, 0.6F);
}

} // namespace

NightLight::NightLight(const View& view, Frame& frame)
    : view_(view), frame_(frame), field_(view), has_sky_(view.world.level().ceiling == color::blue) {
    // A fog is known by what it makes of black.
    const Color haze = view.lighting.mode == FogMode::off ? color::black : view.world.level().fog.color[color::black];
    if (haze != color::black) {
        dark_ramp_ = haze == color::navy ? Ramp::blue : Ramp::pale;
        fog_level_ = haze == color::navy ? 0.2F : 0.42F;
    }
    for (int y = view.first_row; y < view.end_row; ++y) {
        const double height = y < kNightHorizon ? kWallHeight - kEyeHeight : kEyeHeight;
        distances_[y] = static_cast<float>(height * kPixelsATile / std::abs(y + 0.5 - kNightHorizon));
        const Gloom gloom = gloom_at(distances_[y]);
        clearness_[y] = gloom.in_light;
        dark_base_[y] = gloom.base;
        dark_gain_[y] = gloom.gain;
        overhead_[y] = has_sky_ ? ramp_pixel(dark_ramp_, dark_ramp_ == Ramp::cold ? 0.09F : 0) : in_dark(gloom, 0.16F);
    }
}

NightLight::Gloom NightLight::gloom_at(float away) const {
    const Lighting& lighting = view_.lighting;
    float fog = 0;
    if (lighting.mode == FogMode::bands) {
        fog = away >= lighting.max ? 1 : away >= lighting.start ? 0.55F : 0;
    } else if (lighting.mode == FogMode::dither) {
        // The torch in hand pushes the fog back by as far as it lights.
        const double push = view_.world.torch.state == TorchState::held ? torch_radius(view_.world) : 0;
        fog =
            static_cast<float>(std::clamp((away - push - lighting.start) / (lighting.max - lighting.start), 0.0, 1.0));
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
    const Vec2 ray = view_.ray(x);

    // Through a hole in a wall, the floor at its foot goes on.
    const auto furthest = static_cast<float>(hit.distance * 0.999);
    for (int y = floor_start; y < view_.end_row; ++y) aheads_[y] = std::min(distances_[y], furthest);
    field_.along(ray, aheads_, floor_start, view_.end_row, pools_);

    const int ceiling_end = has_holes ? kNightHorizon : std::min(kNightHorizon, pixel_from(top));
    frame_.scene[x] = overhead_;
    if (has_sky_) {
        paint_stars(x, ceiling_end);
    } else {
        paint_ceiling(x, ceiling_end, floor_start);
    }
    paint_floor(x, floor_start, ray);
    paint_wall(x, hit, face, top, height);
    if (has_floor_marks(view_.world.level())) {
        paint_floor_marks(x, std::max(floor_start, pixel_from(top + height)), ray);
    }
}

void NightLight::paint_wall(int x, const RayHit& hit, WallFace& face, float top, float height) {
    if (std::exchange(wall_, &face.wall()) != &face.wall() || view_.world.stage->fixtures[hit.tile].can_open()) {
        wall_material_ = main_material(face.wall());
    }
    const Strip& strip = face.strip(hit);
    const Illumination light = field_.at(view_.eye + view_.ray(x) * (hit.distance * 0.999));
    const auto away = static_cast<float>(hit.distance);
    const Gloom gloom = gloom_at(away);
    const float detail = std::clamp(light.depth > 0 ? 1.55F - away / 6 : 1.5F - away / 4.5F, 0.0F, 1.0F);

    // A wall that faces its light is the brighter. In the dark, one side is, so that corners show.
    const Vec2 towards = light.source - hit.point;
    const auto facing =
        static_cast<float>(std::abs(hit.side == 0 ? towards.x : towards.y) / (distance(towards, {}) + 1e-9));
    const float power = light.flicker * gloom.in_light * (0.72F + 0.28F * facing);
    const float sidelight = hit.side == 0 ? 0.78F : 1;

    const int first = std::max(view_.first_row, pixel_from(top));
    const int end = std::min(view_.end_row, pixel_from(top + height));
    const float texels_a_pixel = kFineTextureSize / height;
    const auto down_at = [&](int y) { return (static_cast<float>(y) + 0.5F - top) * texels_a_pixel; };
    Rows glows{}; // 0 is outside the pool, whose edge on the floor is the foot of the dome.
    for (int y = first; y < (light.depth > 0 ? end : first); ++y) {
        const float up = static_cast<float>(kWallHeight) * (1 - down_at(y) / kFineTextureSize);
        const float inside = light.depth - kDome * up * up;
        const float depth = std::max(0.0F, inside - 0.6F * (up - 0.65F) * (up - 0.65F));
        const float glow = (0.08F + 0.98F * brightness(depth) * power) * std::min(1.0F, 0.7F + 2 * up);
        glows[y] = inside > 0 ? glow : 0;
    }

    // Every material is lifted towards the same paleness, or a dark one would swallow the light.
    const float mean = 0.55F + 0.42F * wall_material_.paleness;
    // From close by one texel is a slab, so it has a grain of its own.
    const float roughness = (wall_material_.ramp == Ramp::leaf ? 0.5F : 0.13F) * std::max(0.0F, 1 - away / 4.5F);
    const int across = 16 * (hit.tile.x + hit.tile.y) + hit.texture_x(16);
    // Never as dark as the sky or the ceiling, so that there is always a way to steer by.
    const float least = dark_ramp_ == Ramp::cold ? 0.26F : 0.09F;
    Frame::Column& column = frame_.scene[x];
    for (int y = first; y < end;) {
        const int row = std::clamp(static_cast<int>(down_at(y)), 0, kFineTextureSize - 1);
        const int from = std::exchange(
            y, std::clamp(pixel_from(top + static_cast<float>(row + 1) * height / kFineTextureSize), y + 1, end));
        const Texel texel = strip.texels[row];
        if (texel == kClear) continue;
        const Glimmer glimmer = strip.glimmers[row];
        const Material& material = kMaterials[texel];
        const bool is_fitting = glimmer == Glimmer::faint;
        if (const auto pixel = in_any_light(texel, glimmer, detail > 0)) {
            std::fill(&column[from], &column[y - 1] + 1, *pixel);
            continue;
        }
        const float paleness = is_fitting ? material.paleness
                                          : mean + 1.15F * detail * (material.paleness - wall_material_.paleness) +
                                                roughness * speckle(across, row * 3 / 4);
        // Only moss and the like keep a hue of their own, and only from close by. Iron stays cold in any light.
        const bool keeps_hue = is_fitting || (material.ramp >= Ramp::leaf && detail > 0.5F);
        const bool is_iron = is_fitting && (material.ramp == Ramp::stone || material.ramp == Ramp::slate);
        const Ramp own = keeps_hue ? material.ramp : wall_material_.ramp;
        const Ramp ramp = is_iron ? Ramp::pale : light.hue == Ramp::stone ? own : light.hue;
        const ScenePixel dark =
            is_fitting ? ramp_pixel(Ramp::pale, 0.5F * paleness - 0.12F) : in_dark(gloom, paleness * sidelight, least);
        for (int at = from; at < y; ++at) column[at] = glows[at] > 0 ? ramp_pixel(ramp, glows[at] * paleness) : dark;
    }
}

} // namespace halflight
