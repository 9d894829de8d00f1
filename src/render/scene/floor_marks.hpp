#pragma once

#include "scene.hpp"

namespace halflight {

/// What lies on the floor at a place, if it is not plain floor.
enum class FloorMark { pit, kerb, groove, plate, plate_rim, pressed_plate, pressed_rim };

/// Calls `visit(row, mark)` for the rows from `row` down that have one. A row shows the floor `ahead(row)` lengths of
/// the ray off, and `height` is the eye's in pixels, at one tile's distance.
void each_floor_mark(const View& view, Vec2 ray, int row, double height, auto ahead, auto visit) {
    const Stage& stage = *view.world.stage;
    if (stage.level.pits.empty() && stage.level.plates.empty()) return;
    const Vec2 rays_a_tile{1 / (std::abs(ray.x) + 1e-12), 1 / (std::abs(ray.y) + 1e-12)};
    // A tile covers many rows, and most have no mark.
    for (int end = row; row < view.end_row; row = end) {
        // No place in a level is below zero, so cutting off the fraction finds its tile.
        const Vec2 place = view.eye + ray * ahead(row);
        const Tile tile{static_cast<int>(place.x), static_cast<int>(place.y)};
        const Vec2 eye = view.eye - centre(tile);
        const double entered =
            std::max((std::abs(eye.x) - 0.5) * rays_a_tile.x, (std::abs(eye.y) - 0.5) * rays_a_tile.y);
        end = std::clamp(view.horizon + static_cast<int>(std::lround(height / std::max(entered, 0.1))), row + 1,
                         view.end_row);
        if (stage.fixtures[tile].is_pit) {
            const auto has_bank = [&](int side) {
                const Fixture& beside = stage.fixtures[tile + kNeighbours[side]];
                return !beside.is_pit && !beside.solid;
            };
            const std::array banks{has_bank(0), has_bank(1), has_bank(2), has_bank(3)};
            for (int y = row; y < end; ++y) {
                const Vec2 at = eye + ray * ahead(y);
                // A kerb is never much thinner than a pixel.
                const double edge = 0.5 - std::clamp(ahead(y) * ahead(y) * (1 / height), 0.14, 0.25);
                const bool is_kerb = (banks[0] && at.x > edge) || (banks[1] && at.y > edge) ||
                                     (banks[2] && -at.x > edge) || (banks[3] && -at.y > edge);
                visit(y, is_kerb ? FloorMark::kerb : FloorMark::pit);
            }
        } else if (const auto plate = Plates::on(stage, tile)) {
            const bool is_down = Plates::is_on(view.world, *plate);
            const FloorMark face = is_down ? FloorMark::pressed_plate : FloorMark::plate;
            const FloorMark rim = is_down ? FloorMark::pressed_rim : FloorMark::plate_rim;
            for (int y = row; y < end; ++y) {
                const Vec2 at = eye + ray * ahead(y);
                const double out = std::max(std::abs(at.x), std::abs(at.y));
                visit(y, out > 0.42 ? FloorMark::groove : out > 0.28 || out < 0.12 ? rim : face);
            }
        }
    }
}

} // namespace halflight
