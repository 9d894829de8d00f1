#pragma once

#include "halflight/world/world.hpp"

namespace halflight {

/// A lamp or a thrown torch, as it is in one tick.
struct Light {
    Vec2 at;
    double radius = 0;
    const ColorMap* tint = nullptr;
};

/// The light that falls on a place.
struct Lamplight {
    double brightness = 0;          ///< 0 to 1.
    const ColorMap* tint = nullptr; ///< Of the strongest coloured light.
    double tint_strength = 0;       ///< 0 to 1.
};

/// How strongly a coloured light tints a place: fully near it, then fading to a dithered edge.
constexpr double tint_strength(double distance_squared, double radius) {
    return std::min(1.0, 1.5 * (1 - distance_squared / (radius * radius)));
}

/// The fog and the lights of one tick. All of it follows from the world's clock and the level's seed, so it is
/// saved, recorded and replayed with them. It points into the world's stage, and must not outlive it.
class Lighting {
public:
    explicit Lighting(const World& world);

    Lamplight lamplight_at(Vec2 place) const;

    FogMode mode;
    double start;
    double max;
    double torch;
    double daylight = 0;      ///< 1 at noon, -1 at midnight, 0 without a cycle.
    std::vector<Light> lamps; ///< By `Level::lamps`.
    std::optional<Light> thrown_torch;

private:
    const AreaIndex* lamps_in_reach_;
    bool has_tints_ = false;
};

} // namespace halflight
