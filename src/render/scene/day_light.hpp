#pragma once

#include "scene.hpp"

namespace halflight {

/// The spec's light and its projection, to the letter.
class DayLight {
public:
    DayLight(const View& view, Frame& frame);

    /// The ceiling, the wall and the floor.
    void paint_column(int x, const RayHit& hit, WallFace& face);
    void paint_figure(const Figure& figure);
    void paint_ghost(Vec2 place);

private:
    /// How far the torch pushes the fog back in a column.
    double torch_reach(int column) const;
    /// The fog on a wall or a figure.
    FogStep shade(double distance, int column, double brightness) const;
    /// Shades at least the rows above `ceiling_end` and those from `floor_start` down.
    void fog_ceiling_and_floor(int x, int ceiling_end, int floor_start);
    void paint_floor_marks(int x, int floor_start);

    const View& view_;
    Frame& frame_;
    std::vector<Light> pools_;
};

/// An amount from 0 to 1 as the number of Bayer thresholds that it exceeds.
inline std::uint8_t sixteenths(double amount) {
    const double scaled = std::clamp(amount, 0.0, 1.0) * kFullDither;
    const int whole = static_cast<int>(scaled);
    return static_cast<std::uint8_t>(whole + (scaled > whole ? 1 : 0));
}

inline ScenePixel lit_pixel(Color color, FogStep shade, const Lamplight& glow) {
    if (glow.tint == nullptr) return {.color = color, .shade = shade};
    return {.color = color, .tinted = (*glow.tint)[color], .glow = sixteenths(glow.tint_strength), .shade = shade};
}

} // namespace halflight
