#include "light_field.hpp"

#include "halflight/base/random.hpp"

#include <numbers>

namespace halflight {
namespace {

// Past these, the further lamps cast no light on the picture, though the creatures still heed them. No level that is
// made to be played comes near either.
constexpr int kMostLamps = 64;
constexpr int kMostInAColumn = 12;

/// What is left of a light's strength. It changes seldom and little, since each change moves every band of the light.
float waver(std::uint64_t seed, Ticks tick, double flicker, std::optional<Ticks> period = std::nullopt) {
    constexpr Ticks kHeld = 20;
    constexpr double kDeepest = 0.12;
    if (flicker == 0) return 1;
    const double dip = period
                           ? 1 - std::cos(2 * std::numbers::pi * static_cast<double>((tick - tick % kHeld) % *period) /
                                          static_cast<double>(*period))
                           : noise(seed, static_cast<std::uint64_t>(tick / kHeld));
    return static_cast<float>(1 - kDeepest * flicker * dip);
}

Ramp hue_of(const Lamp& lamp) {
    constexpr std::array kHues{Ramp::stone, Ramp::red, Ramp::green, Ramp::blue, Ramp::violet};
    if (!lamp.tint) return Ramp::stone;
    // A level may have a tint of its own, which goes by what it makes of brown.
    const auto unlikeness = [&](const ColorMap& tint) {
        const Rgb named = kPalette[tint[color::brown]];
        const Rgb own = kPalette[(*lamp.tint)[color::brown]];
        return std::abs(named.r - own.r) + std::abs(named.g - own.g) + std::abs(named.b - own.b);
    };
    return kHues.at(std::ranges::min_element(kTints, {}, unlikeness) - kTints.begin());
}

bool may_fall_in_view(const View& view, Vec2 light, double radius) {
    // A figure that is half in view is lit by what falls on its middle.
    const double reach = radius + 1;
    const Vec2 offset = light - view.eye;
    return std::abs(cross(view.direction, offset)) < kFov * (dot(offset, view.direction) + reach) + reach;
}

} // namespace

/// Finds which of a column's places one light reaches, with far fewer rays than places.
class LightField::Shadows {
public:
    Shadows(const View& view, Vec2 ray, const std::array<float, kScreenSize>& aheads, Vec2 light)
        : view_(view), ray_(ray), aheads_(aheads), light_(light) {}

    /// Calls `light_up(first, end)` for each run of rows that the light reaches.
    void each_lit_run(int first, int end, const auto& light_up) const {
        if (is_open_between(place(first), place(end - 1))) return light_up(first, end);
        const Blocker far = blocker_of(first);
        if (!far) light_up(first, first + 1);
        if (end - first > 1) split(first, far, end - 1, blocker_of(end - 1), light_up);
    }

private:
    using Blocker = std::optional<Tile>;

    Vec2 place(int row) const { return view_.eye + ray_ * aheads_[row]; }

    Blocker blocker_of(int row) const {
        if (place(row) == light_) return std::nullopt;
        const RayHit hit = cast_ray(view_.world, place(row), light_ - place(row));
        return hit.distance >= 1 ? std::nullopt : Blocker(hit.tile);
    }

    /// Whether the tiles of the box round the light and two places are few, and all open.
    bool is_open_between(Vec2 one, Vec2 two) const {
        const auto [left, right] = std::minmax({one.x, two.x, light_.x});
        const auto [top, bottom] = std::minmax({one.y, two.y, light_.y});
        if ((right - left) * (bottom - top) > 64) return false;
        for (auto y = static_cast<int>(top); y <= bottom; ++y) {
            for (auto x = static_cast<int>(left); x <= right; ++x) {
                if (view_.world.stage->fixtures.at(x, y).solid) return false;
            }
        }
        return true;
    }

    /// For the rows after `far`, up to and with `near`.
    void split(int far, Blocker far_blocker, int near, Blocker near_blocker, const auto& light_up) const {
        // No tile fits between two clear lines that end less than a tile apart. And a tile that hides two places hides
        // all between them.
        const bool is_settled = far_blocker == near_blocker && (near_blocker || distance(place(far), place(near)) < 1);
        if (near - far == 1 || is_settled) {
            if (!near_blocker) light_up(far + 1, near + 1);
            return;
        }
        const int middle = (far + near) / 2;
        const Blocker blocker = blocker_of(middle);
        split(far, far_blocker, middle, blocker, light_up);
        split(middle, blocker, near, near_blocker, light_up);
    }

    const View& view_;
    Vec2 ray_;
    const std::array<float, kScreenSize>& aheads_;
    Vec2 light_;
};

LightField::LightField(const View& view) : view_(view) {
    const World& world = view.world;
    const Level& level = world.level();
    sources_.push_back({torch_place(world), torch_radius(world), waver(level.seed, world.ticks, level.fog.flicker)});
    std::vector<std::pair<double, int>> lamps; // How far off the pool begins, and which it is.
    for (int i = 0; i < count(level.lamps); ++i) {
        const Vec2 at = view.lighting.lamps[i].at;
        const double radius = steady_radius(world, i);
        if (radius == 0 || !may_fall_in_view(view, at, radius) || level.is_wall(tile_at(at))) continue;
        lamps.emplace_back(distance(at, view.eye) - radius, i);
    }
    const int kept = std::min(count(lamps), kMostLamps);
    std::ranges::partial_sort(lamps, lamps.begin() + kept);
    lamps.resize(kept);
    for (const auto& [away, i] : lamps) {
        const Lamp& lamp = level.lamps[i];
        const auto period = lamp.wave == Wave::sine ? std::optional(lamp.period) : std::nullopt;
        sources_.push_back({view.lighting.lamps[i].at, steady_radius(world, i),
                            waver(level.seed + i + 1, world.ticks, lamp.flicker, period), hue_of(lamp)});
    }
}

Illumination LightField::at(Vec2 place) const {
    Illumination deepest;
    for (const Source& light : sources_) {
        const Vec2 offset = light.at - place;
        const double reach = light.radius - deepest.depth;
        if (reach <= 0 || dot(offset, offset) >= reach * reach || !can_see(view_.world, place, light.at)) continue;
        deepest = {static_cast<float>(light.radius - distance(light.at, place)), light.flicker, light.hue, light.at};
    }
    return deepest;
}

void LightField::along(Vec2 ray, const std::array<float, kScreenSize>& aheads, int first, int end,
                       Column& column) const {
    column.depth.fill(0);
    if (first >= end) return;
    const double length = distance(ray, {});
    int lights = 0;
    for (int i = 0; i < count(sources_) && lights < kMostInAColumn; ++i) {
        const Source& light = sources_[i];
        const auto aside = static_cast<float>(cross(ray, light.at - view_.eye) / length);
        const auto abreast = static_cast<float>(dot(ray, light.at - view_.eye) / length);
        const auto radius = static_cast<float>(light.radius);
        if (std::abs(aside) >= radius) continue;
        const float half_chord = std::sqrt(radius * radius - aside * aside);
        const auto row_at = [&](float away) {
            return static_cast<int>(
                std::lower_bound(&aheads[first], &aheads[end - 1] + 1, away / length, std::greater<>()) -
                aheads.data());
        };
        const int far = row_at(abreast + half_chord);
        const int near_end = row_at(abreast - half_chord);
        if (far == near_end) continue;
        ++lights;
        const auto light_up = [=, &aheads, &column, stride = static_cast<float>(length), flicker = light.flicker,
                               hue = light.hue](int from, int to) {
            for (int row = from; row < to; ++row) {
                const float past = aheads[row] * stride - abreast;
                const float depth = radius - std::sqrt(past * past + aside * aside);
                const float was = column.depth[row];
                const float flickered = column.flicker[row];
                const Ramp hued = column.hue[row];
                column.flicker[row] = depth > was ? flicker : flickered;
                column.hue[row] = depth > was ? hue : hued;
                column.depth[row] = depth > was ? depth : was;
            }
        };
        // Whatever the eye sees, a light in the hand reaches.
        if (light.at == view_.eye) {
            light_up(far, near_end);
        } else {
            Shadows(view_, ray, aheads, light.at).each_lit_run(far, near_end, light_up);
        }
    }
}

} // namespace halflight
