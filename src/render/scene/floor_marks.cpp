#include "scene.hpp"

namespace halflight {

std::optional<FloorMark> floor_mark(const World& world, Vec2 place, double blur) {
    using Kind = FloorMark::Kind;
    // No place in a level is below zero, so cutting off the fraction finds its tile.
    const Tile tile{static_cast<int>(place.x), static_cast<int>(place.y)};
    const Grid<Fixture>& fixtures = world.stage->fixtures;
    if (fixtures[tile].is_pit) {
        const double kerb = std::clamp(blur, 0.14, 0.25);
        for (const Vec2 way : {Vec2{kerb, 0}, Vec2{-kerb, 0}, Vec2{0, kerb}, Vec2{0, -kerb}}) {
            const Fixture& beside = fixtures[tile_at(place + way)];
            if (!beside.is_pit && !beside.solid) return FloorMark{Kind::kerb};
        }
        return FloorMark{Kind::pit};
    }
    const auto plate = world.weighed.empty() ? std::nullopt : world.stage->plate_on.at(tile);
    if (!plate) return std::nullopt;
    const Vec2 offset = place - centre(tile);
    const double out = std::max(std::abs(offset.x), std::abs(offset.y));
    return FloorMark{out > 0.42                 ? Kind::groove
                     : out > 0.28 || out < 0.12 ? Kind::plate_rim
                                                : Kind::plate,
                     is_pressed(world, *plate)};
}

} // namespace halflight
