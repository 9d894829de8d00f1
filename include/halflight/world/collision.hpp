#pragma once

#include "halflight/world/world.hpp"

// The one answer to "what blocks here?", for walking, rays, the torch, the solver and `check`.

namespace halflight {

/// At night the player keeps this far from walls, so that a wall never fills the view with one texel.
inline constexpr double kWallMargin = 0.22;
/// The corners of the square that the player fills, in margins from their place.
inline constexpr std::array<Vec2, 4> kBodyCorners{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

/// What decides where someone can be.
struct Body {
    double margin = 0; ///< From walls.
    bool flies = false;
    bool meets_props = true;
    bool foresees = false; ///< A barrier that `lets_through` counts as open already.
};

/// One who was put down too near a wall is let off the margin, so that they can walk away from it.
Body player_body(const World& world, Vec2 at);
/// A wall, or a barrier that is not yet fully open.
bool is_solid(const World& world, Tile tile);
bool can_stand(const World& world, Body body, Vec2 place);
/// The parts of a tile of floor where the player can never stand, to a hair: props that do not break, and `margin`
/// along the walls. They may reach beyond the tile.
std::vector<Box> fixed_obstacles(const Stage& stage, Tile tile, double margin);

/// How far a straight walk gets, up to `most`, if `is_free(place)` is asked at every `spacing`.
double free_run(Vec2 from, Vec2 direction, double most, double spacing, auto is_free) {
    for (int step = 0; step * spacing < most; ++step) {
        if (!is_free(from + direction * ((step + 1) * spacing))) return step * spacing;
    }
    return most;
}

/// Where a step from `from` ends. Each axis is tried alone, so that the player slides along what they meet.
Vec2 slide(const World& world, Vec2 from, Vec2 stride);

struct RayHit {
    Tile tile;
    int side = 0;
    double distance = 0; ///< In lengths of the ray.
    Vec2 point;
    double fraction = 0;       ///< How far along the face, from 0 to 1.
    bool is_mirrored = false;  ///< A texture runs the other way on this face.
    bool passes_marks = false; ///< A pit or a plate lies on the way there.

    /// The column that was hit, of a texture that has so many.
    int texture_x(int columns) const {
        const int column = std::min(columns - 1, static_cast<int>(fraction * columns));
        return is_mirrored ? columns - 1 - column : column;
    }
};

/// The first wall or door along the ray. `from` must be inside the map, whose border is closed.
RayHit cast_ray(const World& world, Vec2 from, Vec2 ray);
/// The wall that the player faces, if it is within reach.
std::optional<Tile> wall_in_reach(const World& world, double reach);

bool can_see(const World& world, Vec2 from, Vec2 to);
/// Whether the player's straight way there crosses a pit.
bool is_over_pit(const World& world, Vec2 place);

} // namespace halflight
