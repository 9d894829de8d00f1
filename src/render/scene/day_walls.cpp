#include "day_light.hpp"
#include "floor_marks.hpp"

namespace halflight {
namespace {

/// The rows of a column that a wall covers.
struct WallRows {
    explicit WallRows(double distance)
        : height(std::floor(kScreenSize / distance)), top(std::floor(kHorizon - height / 2)),
          first(static_cast<int>(std::max(0.0, top))),
          end(static_cast<int>(std::min<double>(kScreenSize, top + height))) {}

    double height;
    double top;
    int first;
    int end;
};

/// Every column starts as a copy of this. Compilers fill bit-fields a pixel at a time, so copying is much the quicker.
Frame::Column ceiling_and_floor(const Level& level) {
    Frame::Column column;
    std::fill(column.begin(), column.begin() + kHorizon, ScenePixel{.color = level.ceiling});
    std::fill(column.begin() + kHorizon, column.end(), ScenePixel{.color = level.floor});
    return column;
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
                 .shade = std::min(pixel.shade, static_cast<FogStep>(kFullDither - glow))};
    }
}

} // namespace

DayLight::DayLight(const View& view, Frame& frame) : view_(view), frame_(frame), pools_(pools_in_view(view)) {
    frame.scene.fill(ceiling_and_floor(view.world.level()));
}

double DayLight::torch_reach(int column) const {
    const double offset = std::abs(column - kHorizon) / static_cast<double>(kHorizon);
    return view_.lighting.torch * (1 - offset * offset);
}

FogStep DayLight::shade(double distance, int column, double brightness) const {
    const Lighting& lighting = view_.lighting;
    if (lighting.mode == FogMode::off) return 0;
    if (lighting.mode == FogMode::bands) {
        const double lit = std::max(0.0, distance - brightness * lighting.max);
        return lit >= lighting.max ? kFarBand : lit >= lighting.start ? kNearBand : 0;
    }
    const double lit = std::max(0.0, distance - torch_reach(column) - brightness * lighting.max);
    return lit <= lighting.start ? 0 : sixteenths((lit - lighting.start) / (lighting.max - lighting.start));
}

void DayLight::fog_ceiling_and_floor(int x, int ceiling_end, int floor_start) {
    Frame::Column& column = frame_.scene[x];
    if (view_.lighting.mode != FogMode::dither) return;

    // The level's own max, not the hour's: dividing by that would light the floor as night falls.
    const double cleared = torch_reach(x) / view_.world.level().fog.max + 0.75 * view_.lighting.daylight;
    // The fog is the same on either side of the horizon, and thickens towards it. So the shade is counted up as the
    // fog passes each threshold, from the last row that the torch clears, rather than worked out for every pixel.
    const int rows = std::max(ceiling_end, kScreenSize + 1 - floor_start);
    const int first = static_cast<int>(std::clamp(cleared, 0.0, 1.0) * kHorizon);
    double fog = static_cast<double>(first) / kHorizon;
    double threshold = 0;
    FogStep shade = 0;
    for (int y = first; y < rows; ++y, fog += 1.0 / kHorizon) {
        for (; fog - cleared > threshold && threshold < 1; threshold += 1.0 / kFullDither) ++shade;
        column[y].shade = shade;
        if (y > 0) column[kScreenSize - y].shade = shade;
    }
}

void DayLight::paint_floor_marks(int x, int floor_start) {
    constexpr std::array kColors{color::black,  color::white, color::black, color::brown,
                                 color::orange, color::pine,  color::green};
    // Through a hole in a wall, the floor at its foot goes on.
    const auto ahead = [&](int y) { return std::min(kHorizon / (y + 0.5 - kHorizon), view_.depth[x] * 0.999); };
    each_floor_mark(view_, view_.ray(x), floor_start, kHorizon, ahead, [&](int y, FloorMark mark) {
        ScenePixel& pixel = frame_.scene[x][y];
        pixel = {.color = kColors.at(static_cast<int>(mark)),
                 .shade = mark == FloorMark::kerb ? pixel.shade : FogStep{0}};
    });
}

void DayLight::paint_column(int x, const RayHit& hit, WallFace& face) {
    const WallRows wall(hit.distance);
    const Strip& strip = face.strip(hit);
    Frame::Column& column = frame_.scene[x];
    fog_ceiling_and_floor(x, strip.has_holes ? kHorizon : wall.first, strip.has_holes ? kHorizon : wall.end);
    for (const Light& pool : pools_) draw_pool(view_, pool, view_.ray(x), wall.end, column);
    if (hit.passes_marks) paint_floor_marks(x, wall.end);

    // A door is told by its colour, so it keeps that on every side and in any light.
    const bool is_door = Doors::on(*view_.world.stage, hit.tile).has_value();
    Lamplight glow = view_.lighting.lamplight_at(hit.point);
    if (is_door) glow.tint = nullptr;
    const FogStep fog = shade(hit.distance, x, glow.brightness);
    std::array<ScenePixel, kFineTextureSize> lit;
    for (int row = 0; row < kFineTextureSize; ++row) {
        const auto color = static_cast<Color>(std::max<Texel>(strip.texels[row], 0));
        const bool is_turned_away = hit.side == 0 && !is_door && strip.glimmers[row] != Glimmer::shining;
        lit[row] = lit_pixel(is_turned_away ? kDarken[color] : color, fog, glow);
    }

    // Summed row by row, not multiplied: the spec's rounding decides where a texel ends. Twice its texels round alike.
    const double texture_step = kFineTextureSize / std::max(wall.height, 1.0);
    double texture_y = (wall.first - wall.top) * texture_step;
    for (int y = wall.first; y < wall.end; ++y, texture_y += texture_step) {
        const int row = std::min(kFineTextureSize - 1, static_cast<int>(texture_y));
        if (!strip.has_holes || strip.texels[row] != kClear) column[y] = lit[row];
    }
}

} // namespace halflight
