#include "halflight/render/scene/view.hpp"

namespace halflight {

View::View(const World& seen, Pose camera)
    : world(seen), lighting(seen), eye(camera.at),
      direction(heading(camera.angle)), plane{-direction.y * kFov, direction.x * kFov} {}

double View::torch_reach(int column) const {
    const double offset = std::abs(column - kHorizon) / static_cast<double>(kHorizon);
    return lighting.torch * (1 - offset * offset);
}

Shade View::shade(double distance, int column, double brightness) const {
    if (lighting.mode == FogMode::off) return 0;
    if (lighting.mode == FogMode::bands) {
        const double lit = std::max(0.0, distance - brightness * lighting.max);
        return lit >= lighting.max ? kFarBand : lit >= lighting.start ? kNearBand : 0;
    }
    const double lit = std::max(0.0, distance - torch_reach(column) - brightness * lighting.max);
    return lit <= lighting.start ? 0 : sixteenths((lit - lighting.start) / (lighting.max - lighting.start));
}

void draw_view(const World& world, Pose camera, Frame& frame) {
    View view(world, camera);
    frame.fog = world.level().fog.color;
    draw_walls(view, frame);
    draw_billboards(view, frame);
}

} // namespace halflight
