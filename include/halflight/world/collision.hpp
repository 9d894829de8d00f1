#pragma once

#include "halflight/world/world.hpp"

// The one answer to "what blocks here?", for walking, rays, the torch, the solver and `check`.

namespace halflight {

/// At night the player keeps this far from walls, so that a wall never fills the view with one texel.
inline constexpr double kWallMargin = 0.22;
/// The corners of the square that the player fills, in margins from their place.
inline constexpr std::array<Vec2, 4> kBodyCorners{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

/// Of a door, a gate or a secret wall: from 0, shut, to 1.
double openness(const World& world, const Fixture& fixture);

/// A wall, or a door that is not yet fully open.
bool is_solid(const World& world, Tile tile);
/// Within kWallMargin of one. The place must not be inside one.
bool is_near_wall(const World& world, Vec2 place);

bool is_blocked(const World& world, Vec2 place);

/// Where a step from `from` ends. Each axis is tried alone, so that the player slides along what they meet.
Vec2 slide(const World& world, Vec2 from, Vec2 stride);

struct RayHit {
    Tile tile;
    int side = 0;
    double distance = 0; ///< In lengths of the ray.
    Vec2 point;
    double fraction = 0;      ///< How far along the face, from 0 to 1.
    bool is_mirrored = false; ///< A texture runs the other way on this face.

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

} // namespace halflight
