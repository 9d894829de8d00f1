#include "halflight/base/random.hpp"
#include "night.hpp"

#include <numbers>
#include <utility>

namespace halflight {
namespace {

/// From 0 in the middle of its tile to 0.5 at the edge.
double off_centre(Vec2 place) {
    const Vec2 offset = place - centre(tile_at(place));
    return std::max(std::abs(offset.x), std::abs(offset.y));
}

bool has_sky(const World& world) {
    return world.stage->is_night && world.level().ceiling == color::blue;
}

/// Black, or out of doors the blue of water under the sky, with a kerb wherever it meets the floor.
ScenePixel pit_pixel(const View& view, const NightLights& lights, const Shine& shine, Vec2 place, double blur) {
    const Grid<Fixture>& fixtures = view.world.stage->fixtures;
    const double kerb = std::clamp(blur, 0.1, 0.3);
    for (const Vec2 way : {Vec2{kerb, 0}, Vec2{-kerb, 0}, Vec2{0, kerb}, Vec2{0, -kerb}}) {
        const Fixture& beside = fixtures[tile_at(place + way)];
        if (!beside.is_pit && !beside.solid) return lights.paint_at_least(kFirstLitStep - 1, color::white, shine);
    }
    return has_sky(view.world) ? night_pixel(color::navy, kFirstLitStep) : ScenePixel{};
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

constexpr int kBearings = 640;

int bearing_of(const View& view, int column) {
    const Vec2 ray = view.ray(column);
    return static_cast<int>((std::atan2(ray.y, ray.x) / (2 * std::numbers::pi) + 0.5) * kBearings) % kBearings;
}

/// The stars keep their places as the view turns. This column has those from one bearing to before the next.
void draw_sky(const View& view, int from, int to, int end, Frame::Column& column) {
    std::fill_n(column.begin(), end, night_pixel(color::navy, kFirstLitStep));
    for (int star = from; star != to; star = (star + 1) % kBearings) {
        if (noise(1, star) > 0.14) continue;
        const auto y = static_cast<int>(std::floor(view.raster.line_of(noise(2, star) * (view.horizon - 8))));
        if (y < 0 || y >= end) continue;
        column[y] = night_pixel(color::lavender, kFirstLitStep + 2 + star % 2);
        column[y].is_goal = true;
    }
}

} // namespace

NightGround::NightGround(const View& view, const NightLights& lights)
    : view_(view), lights_(lights), horizon_(view.raster.line_from(view.horizon)), bearing_(bearing_of(view, 0)) {
    for (int y = 0; y < view.raster.height; ++y) {
        distances_[y] = kHorizon / std::max(0.5, std::abs(view.raster.y_of(y) - view.horizon));
        roof_[y] = night_pixel(view.world.level().ceiling, distances_[y] < 4 ? 2 : 1);
    }
}

void NightGround::draw_ceiling(int x, int end, Frame::Column& column) {
    const Color ceiling = view_.world.level().ceiling;
    if (!view_.world.stage->is_night) {
        for (int y = 0; y < end; ++y) column[y] = {.color = ceiling, .shade = view_.shade(distances_[y], x, 0)};
    } else if (has_sky(view_.world)) {
        const int from = std::exchange(bearing_, bearing_of(view_, x + 1));
        draw_sky(view_, from, bearing_, end, column);
    } else {
        std::copy_n(roof_.begin(), end, column.begin());
    }
}

void NightGround::draw_floor(int x, int start, Frame::Column& column) {
    const World& world = view_.world;
    const Level& level = world.level();
    const Vec2 ray = view_.ray(x);
    const int rows = view_.raster.height - start;
    // Through a hole in a wall, the floor at its foot goes on.
    for (int i = 0; i < rows; ++i) aheads_[i] = std::min(distances_[start + i], view_.depth[x] * 0.999);
    lights_.along(x, std::span(aheads_).first(rows), shines_);

    const bool is_night = world.stage->is_night;
    const Color floor = level.floor;
    for (int i = 0; i < rows; ++i) {
        // In the dark it is darker than any wall, whatever its colour.
        const Shine& shine = shines_[i];
        column[start + i] =
            is_night && shine.depth == 0 ? night_pixel(color::navy, shine.gloom) : lights_.paint(floor, shine);
    }
    if (!level.pits.empty() || !level.plates.empty()) draw_pits_and_plates(ray, start, column);
}

void NightGround::draw_pits_and_plates(Vec2 ray, int start, Frame::Column& column) const {
    const World& world = view_.world;
    const int rows = view_.raster.height - start;
    const double dot_height = view_.raster.dot_height();
    Tile tile{-1, -1};
    bool is_pit = false;
    std::optional<int> plate;
    for (int i = 0; i < rows; ++i) {
        const Vec2 place = view_.eye + ray * aheads_[i];
        // No place in a level is below zero, so cutting off the fraction finds its tile.
        if (const Tile here{static_cast<int>(place.x), static_cast<int>(place.y)}; here != tile) {
            tile = here;
            is_pit = world.stage->fixtures[tile].is_pit;
            plate = world.stage->plate_on.at(tile);
        }
        const Shine& shine = shines_[i];
        ScenePixel& pixel = column[start + i];
        if (is_pit) {
            const double away = distances_[start + i];
            pixel = pit_pixel(view_, lights_, shine, place, away * away * dot_height / kHorizon);
        } else if (plate) {
            pixel = plate_pixel(view_, lights_, shine, place, *plate);
        }
    }
}

} // namespace halflight
