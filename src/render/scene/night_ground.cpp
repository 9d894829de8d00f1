#include "halflight/base/random.hpp"
#include "night.hpp"

#include <numbers>

namespace halflight {
namespace {

constexpr int kMostFloorRows = kScreenSize - kNightHorizon;

/// How far ahead the floor or the ceiling is, by the rows between it and the horizon.
constexpr auto kRowDistances = [] {
    std::array<double, kMostFloorRows> distances{};
    for (int row = 0; row < kMostFloorRows; ++row) distances[row] = kHorizon / (row + 0.5);
    return distances;
}();

/// From 0 in the middle of its tile to 0.5 at the edge.
double off_centre(Vec2 place) {
    const Vec2 offset = place - centre(tile_at(place));
    return std::max(std::abs(offset.x), std::abs(offset.y));
}

/// Black, with a kerb wherever it meets the floor.
ScenePixel pit_pixel(const View& view, const NightLights& lights, const Shine& shine, Vec2 place, double blur) {
    const Grid<Fixture>& fixtures = view.world.stage->fixtures;
    const double kerb = std::clamp(blur, 0.1, 0.3);
    for (const Vec2 way : {Vec2{kerb, 0}, Vec2{-kerb, 0}, Vec2{0, kerb}, Vec2{0, -kerb}}) {
        const Fixture& beside = fixtures[tile_at(place + way)];
        if (!beside.is_pit && !beside.solid) return lights.paint_at_least(kFirstLitStep - 1, color::white, shine);
    }
    return {};
}

ScenePixel plate_pixel(const View& view, const NightLights& lights, const Shine& shine, Vec2 place, int plate) {
    const bool is_down = is_pressed(view.world, plate);
    const double out = off_centre(place);
    if (out > 0.42) return {};
    if (out > 0.28 || out < 0.12) {
        return lights.paint_at_least(kShiningStep, is_down ? color::green : color::orange, shine);
    }
    return lights.paint_at_least(kFirstLitStep, is_down ? color::pine : color::brown, shine);
}

/// The stars keep their places as the view turns.
void draw_sky(const View& view, int x, int end, Frame::Column& column) {
    constexpr int kBearings = 640;
    std::fill_n(column.begin(), end, night_pixel(color::navy, kFirstLitStep));
    const auto bearing = [&](int of) {
        const Vec2 ray = view.ray(of);
        return static_cast<int>((std::atan2(ray.y, ray.x) / (2 * std::numbers::pi) + 0.5) * kBearings) % kBearings;
    };
    const int last = bearing(x + 1);
    for (int star = bearing(x); star != last; star = (star + 1) % kBearings) {
        const int y = static_cast<int>(noise(2, star) * (view.horizon - 8));
        if (noise(1, star) > 0.14 || y >= end) continue;
        column[y] = night_pixel(color::lavender, kFirstLitStep + 2 + star % 2);
        column[y].is_goal = true;
    }
}

} // namespace

void draw_night_ground(const View& view, const NightLights& lights, int x, int ceiling_end, int floor_start,
                       Frame::Column& column) {
    const World& world = view.world;
    const Level& level = world.level();
    const Vec2 ray = view.ray(x);
    if (world.stage->is_night && level.ceiling == color::blue) {
        draw_sky(view, x, ceiling_end, column);
    } else {
        for (int y = 0; y < ceiling_end; ++y) {
            const double away = kRowDistances[view.horizon - y - 1];
            column[y] = world.stage->is_night ? night_pixel(level.ceiling, away < 4 ? 2 : 1)
                                              : ScenePixel{.color = level.ceiling, .shade = view.shade(away, x, 0)};
        }
    }
    const int rows = kScreenSize - floor_start;
    const double* const distances = kRowDistances.data() + (floor_start - view.horizon);
    std::array<double, kMostFloorRows> aheads{};
    std::array<Shine, kMostFloorRows> shines;
    // Through a hole in a wall, the floor at its foot goes on.
    for (int i = 0; i < rows; ++i) aheads[i] = std::min(distances[i], view.depth[x] * 0.999);
    lights.along(x, std::span(aheads).first(rows), shines);

    const bool is_night = world.stage->is_night;
    const bool is_bare = level.pits.empty() && level.plates.empty();
    Tile tile{-1, -1};
    bool is_pit = false;
    std::optional<int> plate;
    for (int i = 0; i < rows; ++i) {
        const Vec2 place = view.eye + ray * aheads[i];
        // No place in a level is below zero, so cutting off the fraction finds its tile.
        if (const Tile here{static_cast<int>(place.x), static_cast<int>(place.y)}; !is_bare && here != tile) {
            tile = here;
            is_pit = world.stage->fixtures[tile].is_pit;
            plate = level.plates.empty() ? std::nullopt : world.stage->plate_on.at(tile);
        }
        const Shine& shine = shines[i];
        ScenePixel& pixel = column[floor_start + i];
        if (is_pit) {
            pixel = pit_pixel(view, lights, shine, place, distances[i] * distances[i] / kHorizon);
        } else if (plate) {
            pixel = plate_pixel(view, lights, shine, place, *plate);
        } else if (is_night && shine.depth == 0) {
            pixel = night_pixel(color::navy, shine.gloom); // Darker than any wall, whatever its colour.
        } else {
            pixel = lights.paint(level.floor, shine);
        }
    }
}

} // namespace halflight
