#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/world/world.hpp"

namespace halflight {

inline constexpr double kFov = 0.66;

// How a night is seen. The spec's view is a telescope in a wide window, so this one is taller, and looks down a little.
inline constexpr int kNightHorizon = 60;
inline constexpr double kPixelsATile = 80; ///< Up and down, at one tile's distance.
inline constexpr double kEyeHeight = 0.6;
inline constexpr double kWallHeight = 1.35;

/// `ghost` is a second player, who shows as a faint figure. Only the middle `rows` need be drawn.
void draw_view(const World& world, Pose camera, Frame& frame, std::optional<Pose> ghost = std::nullopt,
               int rows = kScreenSize);

} // namespace halflight
