#include "light_field.hpp"

#include "halflight/base/random.hpp"
#include "row_math.hpp"

#include <numbers>

namespace halflight {
namespace {

// Thousands of wide lamps, each hidden in its own way, would each need a ray, so the rays are rationed. The likeliest
// lamps are tried first, and what one column leaves goes to the next.
constexpr int kRaysAColumn = 1000;
constexpr int kRaysAFigure = 8;
constexpr int kLampsInALeaf = 4;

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

/// Finds the deepest light on each of a column's places, with far fewer rays than places.
class LightField::Search {
public:
    Search(LightField& field, Column& column, int first)
        : field_(field), world_(field.view_.world), eye_(field.view_.eye), column_(column), first_(first),
          stride_(distance(column.ray, {})), along_(column.ray * (1 / stride_)) {}

    struct Span {
        int first = 0;
        int end = 0;
    };

    /// Whatever the eye sees, a torch in hand reaches, so it needs no ray.
    void begin_with(const Source& torch, Span rows) {
        const bool is_held = torch.at == eye_;
        const auto radius = static_cast<float>(std::max(column_.glow, is_held ? torch.radius : 0));
        const auto stride = static_cast<float>(stride_);
        const float flicker = torch.flicker;
        Column& column = column_;
        column.first_source = eye_;
        in_vectors(rows.first, rows.end, [&](int row) {
            column.depth[row] = larger(0, radius - stride * column.aheads[row]);
            column.flicker[row] = flicker;
            column.hue[row] = ink_of(Ramp::stone);
        });
        if (!is_held) try_light(torch, rows);
    }

    void try_light(const Source& light, Span rows) {
        rows = deepened_by(light, rows);
        if (rows.first == rows.end) return;
        if (is_open_between(light.at, rows)) return light_up(light, rows);
        const Blocker far = blocker_of(light.at, rows.first);
        if (!far) light_up(light, {rows.first, rows.first + 1});
        if (rows.end - rows.first > 1) split(light, rows.first, far, rows.end - 1, blocker_of(light.at, rows.end - 1));
    }

    void try_lamps(Span lamps, Span rows) {
        if (field_.rays_left_ <= 0) return;
        if (lamps.end - lamps.first <= kLampsInALeaf) {
            for (int i = lamps.first; i < lamps.end; ++i) try_light(field_.lamps_[i], rows);
            return;
        }
        const int middle = (lamps.first + lamps.end) / 2;
        rows = deepened_by(field_.bounds_[middle].light, rows);
        if (rows.first == rows.end || is_hidden(field_.bounds_[middle].area, rows)) return;
        const auto is_nearer = [here = place((rows.first + rows.end) / 2), this](int one, int other) {
            return distance(field_.lamps_[one].at, here) < distance(field_.lamps_[other].at, here);
        };
        const bool is_low_first = is_nearer((lamps.first + middle) / 2, (middle + lamps.end) / 2);
        try_lamps(is_low_first ? Span{lamps.first, middle} : Span{middle, lamps.end}, rows);
        try_lamps(is_low_first ? Span{middle, lamps.end} : Span{lamps.first, middle}, rows);
    }

private:
    using Blocker = std::optional<Tile>;

    /// A light, measured along and across the column's line.
    struct Pool {
        float abreast;
        float aside;
        float radius;
        float stride;

        float depth_at(float ahead) const {
            const float past = ahead * stride - abreast;
            return radius - std::sqrt(past * past + aside * aside);
        }
    };

    Vec2 place(int row) const { return eye_ + column_.ray * column_.aheads[row]; }
    Pool pool_of(const Source& light) const {
        return {static_cast<float>(dot(along_, light.at - eye_)), static_cast<float>(cross(along_, light.at - eye_)),
                static_cast<float>(light.radius), static_cast<float>(stride_)};
    }

    /// Without the rows at either end that the light could add nothing to, even with no wall in its way.
    Span deepened_by(const Source& light, Span rows) const {
        const Pool pool = pool_of(light);
        if (std::abs(pool.aside) >= pool.radius || pool.abreast < -pool.radius) return {};
        const float half_chord = std::sqrt(pool.radius * pool.radius - pool.aside * pool.aside);
        const Rows& aheads = column_.aheads;
        const float nearest = pool.abreast - half_chord;
        if (aheads[rows.first] * pool.stride < nearest) return {};
        // Nearer than the wall's foot, a row's distance follows from its number.
        if (nearest > aheads[rows.end - 1] * pool.stride) {
            rows.end =
                std::clamp(kNightHorizon + 1 +
                               static_cast<int>(static_cast<float>(kEyeHeight * kPixelsATile) * pool.stride / nearest),
                           rows.first + 1, rows.end);
        }
        Rows& gains = field_.gains_;
        const Rows& depths = column_.depth;
        in_vectors(rows.first, rows.end, [&](int row) { gains[row] = pool.depth_at(aheads[row]) - depths[row]; });
        while (rows.first < rows.end && gains[rows.first] <= 0) ++rows.first;
        while (rows.first < rows.end && gains[rows.end - 1] <= 0) --rows.end;
        return rows;
    }

    void light_up(const Source& light, Span rows) {
        const Pool pool = pool_of(light);
        const float flicker = light.flicker;
        const Ink hue = ink_of(light.hue);
        Column& column = column_;
        if (rows.first == first_ && pool.depth_at(column.aheads[first_]) > column.depth[first_]) {
            column.first_source = light.at;
        }
        // It chooses by arithmetic, since a store that may be skipped does not vectorise.
        in_vectors(rows.first, rows.end, [&](int row) {
            const float gain = pool.depth_at(column.aheads[row]) - column.depth[row];
            const int is_deeper =
                static_cast<int>(gain > 0) & static_cast<int>(row >= rows.first) & static_cast<int>(row < rows.end);
            column.depth[row] += static_cast<float>(is_deeper) * gain;
            column.flicker[row] += static_cast<float>(is_deeper) * (flicker - column.flicker[row]);
            column.hue[row] += -is_deeper & (hue - column.hue[row]);
        });
    }

    Blocker blocker_of(Vec2 light, int row) {
        if (place(row) == light) return std::nullopt;
        --field_.rays_left_;
        const RayHit hit = cast_ray(world_, place(row), light - place(row));
        if (hit.distance >= 1) return std::nullopt;
        last_hit_ = hit;
        return hit.tile;
    }

    /// Whether the straight wall that stopped the last ray hides all of the area from all of the rows.
    bool is_hidden(const Box& area, Span rows) const {
        if (!last_hit_) return false;
        // Seen so that the wall runs along y.
        const auto turned = [&](auto point) {
            return last_hit_->side == 0 ? point : decltype(point){point.y, point.x};
        };
        const Tile wall = turned(last_hit_->tile);
        const double middle = wall.x + 0.5;
        const auto [left, right] = std::pair(turned(area.low), turned(area.high));
        double low = wall.y;
        double high = wall.y;
        for (const Vec2 from : {turned(place(rows.first)), turned(place(rows.end - 1))}) {
            for (const Vec2 to : {left, right, Vec2{left.x, right.y}, Vec2{right.x, left.y}}) {
                if ((from.x - middle) * (to.x - middle) >= 0) return false;
                const double crossing = from.y + (to.y - from.y) * (middle - from.x) / (to.x - from.x);
                low = std::min(low, crossing);
                high = std::max(high, crossing);
            }
        }
        for (auto y = static_cast<int>(low); y <= high; ++y) {
            if (!world_.level().is_wall(turned(Tile{wall.x, y}))) return false;
        }
        return true;
    }

    /// Whether the tiles of the box round the light and the rows' places are few, and all open.
    bool is_open_between(Vec2 light, Span rows) const {
        const Vec2 far = place(rows.first);
        const Vec2 near = place(rows.end - 1);
        const auto [left, right] = std::minmax({far.x, near.x, light.x});
        const auto [top, bottom] = std::minmax({far.y, near.y, light.y});
        if ((right - left + 1) * (bottom - top + 1) > 64) return false;
        for (auto y = static_cast<int>(top); y <= bottom; ++y) {
            for (auto x = static_cast<int>(left); x <= right; ++x) {
                if (world_.stage->fixtures.at(x, y).solid) return false;
            }
        }
        return true;
    }

    /// For the rows after `far`, up to and with `near`.
    void split(const Source& light, int far, Blocker far_blocker, int near, Blocker near_blocker) {
        // No tile fits between two clear lines that end less than a tile apart. And a tile that hides two places hides
        // all between them.
        const bool is_close = (column_.aheads[far] - column_.aheads[near]) * stride_ < 1;
        if (near - far == 1 || (far_blocker == near_blocker && (near_blocker || is_close))) {
            if (!near_blocker) light_up(light, {far + 1, near + 1});
            return;
        }
        const int middle = (far + near) / 2;
        const Blocker blocker = blocker_of(light.at, middle);
        split(light, far, far_blocker, middle, blocker);
        split(light, middle, blocker, near, near_blocker);
    }

    LightField& field_;
    const World& world_;
    Vec2 eye_;
    Column& column_;
    int first_;
    double stride_;
    Vec2 along_;
    std::optional<RayHit> last_hit_;
};

LightField::LightField(const View& view) : view_(view) {
    const World& world = view.world;
    const Level& level = world.level();
    torch_ = {torch_place(world), torch_radius(world), waver(level.seed, world.ticks, level.fog.flicker)};
    for (int i = 0; i < count(level.lamps); ++i) {
        const Lamp& lamp = level.lamps[i];
        const Vec2 at = view.lighting.lamps[i].at;
        const double radius = steady_radius(world, i);
        if (radius == 0 || !may_fall_in_view(view, at, radius) || level.is_wall(tile_at(at))) continue;
        const auto period = lamp.wave == Wave::sine ? std::optional(lamp.period) : std::nullopt;
        lamps_.push_back({at, radius, waver(level.seed + i + 1, world.ticks, lamp.flicker, period), hue_of(lamp)});
    }
    bounds_.resize(lamps_.size());
    bound(0, count(lamps_));
}

void LightField::bound(int first, int end) {
    if (end - first <= kLampsInALeaf) return;
    const std::span lamps(lamps_.begin() + first, lamps_.begin() + end);
    Box box{lamps[0].at, lamps[0].at};
    for (const Source& lamp : lamps) box = box.joined({lamp.at, lamp.at});
    const int middle = (first + end) / 2;
    Source all{box.middle()};
    for (const Source& lamp : lamps) all.radius = std::max(all.radius, lamp.radius + distance(lamp.at, all.at));
    bounds_[middle] = {all, box};
    const bool is_wide = box.high.x - box.low.x > box.high.y - box.low.y;
    std::ranges::nth_element(lamps, lamps.begin() + (middle - first), {},
                             [&](const Source& lamp) { return is_wide ? lamp.at.x : lamp.at.y; });
    bound(first, middle);
    bound(middle, end);
}

Illumination LightField::at(Vec2 place) {
    spot_.ray = place - view_.eye;
    spot_.aheads[0] = 1;
    rays_left_ -= kRaysAColumn - kRaysAFigure;
    light(spot_, 0, 1);
    return spot_.on(0);
}

void LightField::light(Column& column, int first, int end) {
    rays_left_ += kRaysAColumn;
    Search search(*this, column, first);
    search.begin_with(torch_, {first, end});
    search.try_lamps({0, count(lamps_)}, {first, end});
}

} // namespace halflight
