#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/world/light/lighting.hpp"

namespace halflight {

inline constexpr double kFov = 0.66;
/// At night the eye looks down a little, so that a wide window shows the ring of torchlight on the floor.
inline constexpr int kNightHorizon = 56;

/// What the passes that draw one first-person view share.
struct View {
    View(const World& seen, Pose camera, Raster dots = {});

    const World& world;
    Lighting lighting;
    Vec2 eye;
    Vec2 direction;
    Vec2 plane;
    int horizon = kHorizon;
    Raster raster;
    std::array<double, kScreenSize> depth{}; ///< The z-buffer, filled by the walls.

    Vec2 ray(int column) const { return direction + plane * (2 * (raster.x_of(column) - 0.5) / kScreenSize - 1); }
    /// How far the torch pushes the fog back in a column.
    double torch_reach(int column) const;
    /// The fog on a wall or billboard.
    Shade shade(double distance, int column, double brightness) const;
};

/// An amount from 0 to 1 as the number of Bayer thresholds that it exceeds.
inline std::uint8_t sixteenths(double amount) {
    const double scaled = std::clamp(amount, 0.0, 1.0) * kFullDither;
    const int whole = static_cast<int>(scaled);
    return static_cast<std::uint8_t>(whole + (scaled > whole ? 1 : 0));
}

inline ScenePixel lit_pixel(Color color, Shade shade, const Glow& glow) {
    if (glow.tint == nullptr) return {.color = color, .shade = shade};
    return {.color = color, .tinted = (*glow.tint)[color], .glow = sixteenths(glow.tint_strength), .shade = shade};
}

/// Ceiling, floor and walls.
void draw_walls(View& view, Frame& frame);
void draw_billboards(const View& view, Frame& frame);
/// `ghost` is a second player, who shows as a faint figure. Night is drawn straight to the dots that are `shown`,
/// which at 80x24 are under a quarter of the pixels. Day is always drawn whole, as the spec has it.
void draw_view(const World& world, Pose camera, Frame& frame, std::optional<Pose> ghost = std::nullopt,
               Raster shown = {});

} // namespace halflight
