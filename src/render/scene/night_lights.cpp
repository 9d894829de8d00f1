#include "halflight/base/random.hpp"
#include "halflight/world/collision.hpp"
#include "night.hpp"

#include <functional>
#include <numbers>

namespace halflight {
namespace {

/// What is left of a light's strength. It changes seldom and little, since each change moves every band of the light.
double waver(std::uint64_t seed, Ticks tick, double flicker, std::optional<Ticks> period = std::nullopt) {
    constexpr Ticks kHeld = 20;
    constexpr double kDeepest = 0.15;
    if (flicker == 0) return 1;
    if (!period) return 1 - kDeepest * flicker * noise(seed, static_cast<std::uint64_t>(tick / kHeld));
    const double turns = static_cast<double>((tick - tick % kHeld) % *period) / static_cast<double>(*period);
    return 1 - kDeepest * flicker * (1 - std::cos(2 * std::numbers::pi * turns));
}

bool may_fall_in_view(const View& view, Vec2 light, double radius) {
    // A figure that is half in view is lit by what falls on its middle.
    const double reach = radius + 1;
    return std::abs(cross(view.direction, light - view.eye)) < kFov * (depth_of(view, light) + reach) + reach;
}

/// Whether the tiles of the box round three places are all open, so that none of those hides another.
bool is_open_between(const World& world, Vec2 one, Vec2 two, Vec2 three) {
    const auto [left, right] = std::minmax({one.x, two.x, three.x});
    const auto [top, bottom] = std::minmax({one.y, two.y, three.y});
    for (auto y = static_cast<int>(top); y <= bottom; ++y) {
        for (auto x = static_cast<int>(left); x <= right; ++x) {
            if (world.stage->fixtures.at(x, y).solid) return false;
        }
    }
    return true;
}

} // namespace

NightLights::NightLights(const View& view) : view_(view), is_night_(view.world.stage->is_night) {
    const World& world = view.world;
    const Level& level = world.level();
    torch_ = {torch_place(world), torch_radius(world), waver(level.seed, world.ticks, level.fog.flicker)};
    if (world.torch.state == TorchState::held) beam_ = kTorchBeam * torch_.radius;
    lamp_at_.assign(level.lamps.size(), -1);
    for (int i = 0; i < count(level.lamps); ++i) {
        const Lamp& lamp = level.lamps[i];
        const double radius = steady_radius(world, i);
        if (radius == 0 || !may_fall_in_view(view, view.lighting.lamps[i].at, radius)) continue;
        lamp_at_[i] = count(lamps_);
        const auto period = lamp.wave == Wave::sine ? std::optional(lamp.period) : std::nullopt;
        lamps_.push_back({view.lighting.lamps[i].at, radius,
                          waver(level.seed + i + 1, world.ticks, lamp.flicker, period),
                          lamp.tint && *lamp.tint != kWarmTint ? (*lamp.tint)[color::brown] : color::black});
    }
}

inline void NightLights::consider(const Source& light, Vec2 place, bool is_clear, Shine& shine) const {
    const Vec2 offset = light.at - place;
    const double reach = light.radius - shine.depth;
    if (reach <= 0 || dot(offset, offset) >= reach * reach) return;
    if (!is_clear && !can_see(view_.world, place, light.at)) return;
    shine.depth = light.radius - distance(light.at, place);
    shine.strength = shine.depth * light.flicker;
    shine.hue = light.hue;
}

inline int NightLights::gloom_at(double away) const {
    if (view_.lighting.mode == FogMode::off || away < 0.65 * beam_) return kFirstLitStep - 1;
    if (away < beam_) return kFirstLitStep - 2;
    return away < 2 * view_.lighting.max ? 2 : 1;
}

Shine NightLights::at(Vec2 place, int column) const {
    const World& world = view_.world;
    Shine shine;
    if (!is_night_) {
        shine.glow = view_.lighting.glow_at(place);
        shine.fog = view_.shade(depth_of(view_, place), column, shine.glow.brightness);
        return shine;
    }
    consider(torch_, place, torch_.at == view_.eye, shine);
    for (const int lamp : world.stage->lamps_in_reach.near(place)) {
        if (lamp_at_[lamp] >= 0) consider(lamps_[lamp_at_[lamp]], place, false, shine);
    }
    shine.gloom = gloom_at(distance(place, view_.eye));
    return shine;
}

void NightLights::along(int column, std::span<const double> aheads, std::span<Shine> shines) const {
    const Vec2 ray = view_.ray(column);
    if (!is_night_) {
        for (int i = 0; i < count(aheads); ++i) shines[i] = at(view_.eye + ray * aheads[i], column);
        return;
    }
    const double length = distance(ray, {});
    const bool is_in_hand = torch_.at == view_.eye;
    for (int i = 0; i < count(aheads); ++i) {
        const double away = aheads[i] * length;
        const double depth = is_in_hand && away < torch_.radius ? torch_.radius - away : 0;
        shines[i] = {.depth = depth, .strength = depth * torch_.flicker, .gloom = gloom_at(away)};
    }
    if (aheads.empty()) return;
    const Vec2 along_ray = ray * (1 / length);
    const auto shine_on = [&](const Source& light) {
        const double off_ray = cross(along_ray, light.at - view_.eye);
        const double on_ray = dot(along_ray, light.at - view_.eye);
        if (std::abs(off_ray) >= light.radius || on_ray - light.radius >= aheads.front() * length) return;
        const double half = std::sqrt(light.radius * light.radius - off_ray * off_ray);
        const auto index_at = [&](double away) {
            return std::ranges::lower_bound(aheads, away / length, std::greater<>()) - aheads.begin();
        };
        const auto first = index_at(on_ray + half);
        const auto end = index_at(on_ray - half);
        const auto place = [&](auto i) { return view_.eye + ray * aheads[i]; };
        // Most of a pool is out in the open, and then one look saves a ray for each dot.
        const bool is_clear = end - first > 1 && is_open_between(view_.world, light.at, place(first), place(end - 1));
        for (auto i = first; i < end; ++i) consider(light, place(i), is_clear, shines[i]);
    };
    if (!is_in_hand) shine_on(torch_);
    std::ranges::for_each(lamps_, shine_on);
}

ScenePixel NightLights::paint_at_least(int step, Color color, const Shine& shine) const {
    if (!is_night_) return {.color = color, .shade = step < kFirstLitStep ? shine.fog : Shade{0}};
    Shine plain = shine;
    plain.hue = color::black;
    return night_pixel(color, std::max(step, std::min(kFirstLitStep + 2, night_step(paint(color, plain, 0.01)))));
}

} // namespace halflight
