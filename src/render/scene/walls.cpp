#include "halflight/render/art/art.hpp"
#include "halflight/render/scene/view.hpp"
#include "halflight/world/collision.hpp"

#include <span>

namespace halflight {
namespace {

/// The rows of a column that a wall covers.
struct Stripe {
    explicit Stripe(double distance)
        : height(std::floor(kScreenSize / distance)), top(std::floor(kHorizon - height / 2)),
          first(static_cast<int>(std::max(0.0, top))),
          end(static_cast<int>(std::min<double>(kScreenSize, top + height))) {}

    double height;
    double top;
    int first;
    int end;
};

int lightness(Texel texel) {
    return texel == kClear ? -1 : kPalette[texel].r + 2 * kPalette[texel].g + kPalette[texel].b;
}

/// Sixteen colours often give brick and mortar the same blend, and the decal would look solid. So where a darker part
/// of the wall would come out as its lightest does, it is taken one shade down.
Texel seen_through(Texel wall, Texel decal, double opacity, Texel lightest) {
    const Color mixed = blend(wall, decal, opacity);
    const bool is_lost = lightest != kClear && wall != lightest && mixed == blend(lightest, decal, opacity);
    return static_cast<Texel>(is_lost ? kDarken[mixed] : mixed);
}

/// One column of a wall's texture, with its decal, as it is before any light or fog.
std::span<Texel> wall_texels(const World& world, const RayHit& hit, std::span<Texel, kFineTextureSize> room) {
    const Level& level = world.level();
    const Fixture& fixture = world.stage->fixtures[hit.tile];
    const Texture& wall = fixture.can_open() && fixture.door == Fixture::kNone ? exit_art()
                          : fixture.door == Fixture::kNone
                              ? level.sprites[level.walls[hit.tile] - 1].frame_at(world.ticks)
                              : key_art(level.doors[fixture.door].color).door;
    std::span<Texel> texels = room.first(wall.side());
    for (int y = 0, x = hit.texture_x(wall.side()); y < wall.side(); ++y) texels[y] = wall.at(x, y);
    if (fixture.decal[hit.side] != Fixture::kNone) {
        const Decal& decal = level.decals[fixture.decal[hit.side]];
        const Texture& picture = level.sprites[decal.sprite].frame_at(world.ticks);
        const Texel lightest = decal.opacity < 1 ? *std::ranges::max_element(wall, {}, lightness) : kClear;
        if (picture.side() > wall.side()) {
            texels = room;
            for (int y = count(texels) - 1; y > 0; --y) texels[y] = texels[y / 2];
        }
        for (int y = 0, x = hit.texture_x(picture.side()); y < count(texels); ++y) {
            const Texel over = picture.at(x, picture.side() < count(texels) ? y / 2 : y);
            if (over != kClear && texels[y] != kClear) {
                texels[y] = seen_through(texels[y], over, decal.opacity, lightest);
            }
        }
    }
    // A door is told by its colour, so it keeps that on every side.
    if (hit.side == 0 && fixture.door == Fixture::kNone) {
        for (Texel& texel : texels) texel = texel == kClear ? kClear : static_cast<Texel>(kDarken[texel]);
    }
    return texels;
}

/// Every column starts as a copy of this. Compilers fill bit-fields a pixel at a time, so copying is much the quicker.
Frame::Column ceiling_and_floor(const Level& level) {
    Frame::Column column;
    std::fill(column.begin(), column.begin() + kHorizon, ScenePixel{.color = level.ceiling});
    std::fill(column.begin() + kHorizon, column.end(), ScenePixel{.color = level.floor});
    return column;
}

/// Shades at least the rows above `ceiling_end` and those from `floor_start` down.
void fog_ceiling_and_floor(const View& view, int x, int ceiling_end, int floor_start, Frame::Column& column) {
    if (view.lighting.mode != FogMode::dither) return;

    // The level's own max, not the hour's: dividing by that would light the floor as night falls.
    const double cleared = view.torch_reach(x) / view.world.level().fog.max + 0.75 * view.lighting.daylight;
    // The fog is the same on either side of the horizon, and thickens towards it. So the shade is counted up as the
    // fog passes each threshold, from the last row that the torch clears, rather than worked out for every pixel.
    const int rows = std::max(ceiling_end, kScreenSize + 1 - floor_start);
    const int first = static_cast<int>(std::clamp(cleared, 0.0, 1.0) * kHorizon);
    double fog = static_cast<double>(first) / kHorizon;
    double threshold = 0;
    Shade shade = 0;
    for (int y = first; y < rows; ++y, fog += 1.0 / kHorizon) {
        for (; fog - cleared > threshold && threshold < 1; threshold += 1.0 / kFullDither) ++shade;
        column[y].shade = shade;
        if (y > 0) column[kScreenSize - y].shade = shade;
    }
}

/// The coloured lights that could fall on floor in view. The spec's plain lamps light only walls.
std::vector<Light> pools_in_view(const View& view) {
    constexpr double kFurthest = 24; // Past this a pool is less than a pixel deep.
    std::vector<Light> pools;
    const auto consider = [&](const Light& light) {
        const Vec2 offset = light.at - view.eye;
        const double ahead = dot(offset, view.direction);
        const double aside = std::abs(cross(view.direction, offset));
        const bool in_view = ahead - light.radius < kFurthest && aside - ahead * kFov < light.radius * (1 + kFov);
        if (light.tint != nullptr && in_view) pools.push_back(light);
    };
    if (view.lighting.mode == FogMode::dither) std::ranges::for_each(view.lighting.lamps, consider);
    if (view.lighting.thrown_torch) consider(*view.lighting.thrown_torch);
    constexpr int kMostPools = 32;
    if (count(pools) > kMostPools) {
        std::ranges::stable_sort(pools, {},
                                 [&](const Light& light) { return distance(light.at, view.eye) - light.radius; });
        pools.resize(kMostPools);
    }
    return pools;
}

void draw_pool(const View& view, const Light& light, Vec2 ray, int floor_start, Frame::Column& column) {
    const Vec2 offset = light.at - view.eye;
    const double length_squared = dot(ray, ray);
    const double closest = dot(offset, ray) / length_squared;
    const double miss_squared = dot(offset, offset) - closest * closest * length_squared;
    if (miss_squared >= light.radius * light.radius) return;
    const double half_chord = std::sqrt((light.radius * light.radius - miss_squared) / length_squared);
    // The floor at row y is kHorizon / (y + 0.5 - kHorizon) away, and the bottom row is one tile away.
    const auto row_at = [](double distance) {
        return kHorizon + static_cast<int>(std::lround(kHorizon / std::max(distance, 1.0)));
    };
    const int end = row_at(closest - half_chord);
    for (int y = std::max(floor_start, row_at(closest + half_chord)); y < end; ++y) {
        const double along = kHorizon / (y + 0.5 - kHorizon) - closest;
        const std::uint8_t glow =
            sixteenths(tint_strength(miss_squared + along * along * length_squared, light.radius));
        ScenePixel& pixel = column[y];
        if (glow <= pixel.glow) continue;
        pixel = {.color = pixel.color,
                 .tinted = (*light.tint)[pixel.color],
                 .glow = glow,
                 .shade = std::min(pixel.shade, static_cast<Shade>(kFullDither - glow))};
    }
}

} // namespace

void draw_walls(View& view, Frame& frame) {
    const std::vector<Light> pools = pools_in_view(view);
    frame.scene.fill(ceiling_and_floor(view.world.level()));
    std::array<Texel, kFineTextureSize> room{};
    std::array<ScenePixel, kFineTextureSize> lit;
    for (int x = 0; x < kScreenSize; ++x) {
        const Vec2 ray = view.ray(x);
        const RayHit hit = cast_ray(view.world, view.eye, ray);
        view.depth[x] = hit.distance;
        const Stripe stripe(hit.distance);
        const auto texels = wall_texels(view.world, hit, room);

        Frame::Column& column = frame.scene[x];
        const bool has_holes = std::ranges::count(texels, kClear) > 0;
        fog_ceiling_and_floor(view, x, has_holes ? kHorizon : stripe.first, has_holes ? kHorizon : stripe.end, column);
        for (const Light& pool : pools) draw_pool(view, pool, ray, stripe.end, column);

        Glow glow = view.lighting.glow_at(hit.point);
        if (view.world.stage->fixtures[hit.tile].door != Fixture::kNone) glow.tint = nullptr;
        const Shade shade = view.shade(hit.distance, x, glow.brightness);
        std::ranges::transform(texels, lit.begin(),
                               [&](Texel texel) { return lit_pixel(std::max<Texel>(texel, 0), shade, glow); });
        // Summed row by row, not multiplied: the spec's rounding decides where a texel ends.
        const double texture_step = count(texels) / std::max(stripe.height, 1.0);
        double texture_y = (stripe.first - stripe.top) * texture_step;
        for (int y = stripe.first; y < stripe.end; ++y, texture_y += texture_step) {
            const int row = std::min(count(texels) - 1, static_cast<int>(texture_y));
            if (!has_holes || texels[row] != kClear) column[y] = lit[row];
        }
    }
}

} // namespace halflight
