#include "halflight/world/light/lighting.hpp"

#include "halflight/base/random.hpp"

#include <numbers>

namespace halflight {
namespace {

constexpr double kDeepestDip = 0.6; // What a flicker of 1 takes away at its lowest.
// A flame holds each strength this long. Faster looks like static, and every change costs bytes.
constexpr Ticks kFlameTicks = 6;

double cycle(Ticks tick, double period) {
    return std::cos(2 * std::numbers::pi * std::fmod(static_cast<double>(tick), period) / period);
}

double flame(std::uint64_t seed, Ticks tick, double flicker) {
    return 1 - kDeepestDip * flicker * noise(seed, static_cast<std::uint64_t>(tick / kFlameTicks));
}

double lamp_radius(const Lamp& lamp, double radius, std::uint64_t seed, Ticks tick) {
    if (lamp.flicker == 0) return radius;
    if (lamp.wave == Wave::noise) return radius * flame(seed, tick, lamp.flicker);
    return radius * (1 - kDeepestDip * lamp.flicker * (1 - cycle(tick, static_cast<double>(lamp.period))) / 2);
}

void add_light(Lamplight& glow, const Light& light, Vec2 place) {
    const double squared = dot(place - light.at, place - light.at);
    const double away = std::sqrt(squared);
    if (!(away < light.radius)) return;
    glow.brightness += 1 - away / light.radius;
    if (light.tint == nullptr) return;
    const double strength = tint_strength(squared, light.radius);
    if (strength > glow.tint_strength) {
        glow.tint = light.tint;
        glow.tint_strength = strength;
    }
}

} // namespace

Lighting::Lighting(const World& world)
    : mode(world.level().fog.mode), start(world.level().fog.start), max(world.level().fog.max),
      torch(world.level().fog.torch), lamps_in_reach_(&world.stage->lamps_in_reach) {
    const Level& level = world.level();
    if (level.fog.day_length > 0) {
        daylight = cycle(world.ticks, std::max(1.0, level.fog.day_length * kTicksPerSecond));
        const double reach = std::exp2(daylight); // Twice as far at noon, half as far at midnight.
        start *= reach;
        max *= reach;
    }
    const double burning = flame(level.seed, world.ticks, level.fog.flicker);
    torch *= burning * flame_left(world);
    if (world.torch.state != TorchState::held) {
        torch = 0;
        thrown_torch = Light{world.torch.at, kThrownTorchRadius * burning, &kWarmTint};
    }
    lamps.reserve(level.lamps.size());
    for (const Lamp& lamp : level.lamps) {
        has_tints_ = has_tints_ || lamp.tint;
        lamps.push_back(
            {lamp_position(lamp, world.ticks),
             lamp_radius(lamp, steady_radius(world, count(lamps)), level.seed + lamps.size() + 1, world.ticks),
             lamp.tint ? &*lamp.tint : nullptr});
    }
}

Lamplight Lighting::lamplight_at(Vec2 place) const {
    Lamplight glow;
    if (mode == FogMode::dither) {
        for (const int lamp : lamps_in_reach_->near(place)) {
            add_light(glow, lamps[lamp], place);
            if (glow.brightness >= 1 && (glow.tint_strength >= 1 || !has_tints_)) break; // No more can show.
        }
    }
    // The spec has lamps under dither only. It has no thrown torch, so that may shine in any fog.
    if (thrown_torch) add_light(glow, *thrown_torch, place);
    glow.brightness = std::min(1.0, glow.brightness);
    return glow;
}

} // namespace halflight
