#pragma once

#include "scene.hpp"

namespace halflight {

/// What lies on the floor at a place, if it is not plain floor.
enum class FloorMark { pit, kerb, groove, plate, plate_rim, pressed_plate, pressed_rim };

/// Calls `visit(row, mark)` for the rows from `row` down that have one. A row shows the floor `ahead(row)` lengths of
/// the ray off, and `height` is the eye's in pixels, at one tile's distance.
void each_floor_mark(const View& view, Vec2 ray, int row, double height, auto ahead, auto visit) {
    const Stage& stage = *view.world.stage;
    for (; row < view.end_row; ++row) {
        // No place in a level is below zero, so cutting off the fraction finds its tile.
        const Vec2 place = view.eye + ray * ahead(row);
        const Tile tile{static_cast<int>(place.x), static_cast<int>(place.y)};
        const Vec2 at = place - centre(tile);
        if (stage.fixtures[tile].is_pit) {
            const auto has_bank = [&](int side) {
                const Fixture& beside = stage.fixtures[tile + kNeighbours[side]];
                return !beside.is_pit && !beside.solid;
            };
            // A kerb is never much thinner than a pixel.
            const double edge = 0.5 - std::clamp(ahead(row) * ahead(row) * (1 / height), 0.14, 0.25);
            const bool is_kerb = (at.x > edge && has_bank(0)) || (at.y > edge && has_bank(1)) ||
                                 (-at.x > edge && has_bank(2)) || (-at.y > edge && has_bank(3));
            visit(row, is_kerb ? FloorMark::kerb : FloorMark::pit);
        } else if (const auto plate = Plates::on(stage, tile)) {
            const bool is_down = Plates::is_on(view.world, *plate);
            const FloorMark face = is_down ? FloorMark::pressed_plate : FloorMark::plate;
            const FloorMark rim = is_down ? FloorMark::pressed_rim : FloorMark::plate_rim;
            const double out = std::max(std::abs(at.x), std::abs(at.y));
            visit(row, out > 0.42 ? FloorMark::groove : out > 0.28 || out < 0.12 ? rim : face);
        }
    }
}

} // namespace halflight
