#include "halflight/render/scene/view.hpp"

#include "night.hpp"

namespace halflight {
namespace {

bool has_only_spec_things(const World& world) {
    const Level& level = world.level();
    return !world.stage->is_night && world.kindled.empty() && level.gates.empty() && level.switches.empty() &&
           level.plates.empty() && level.secrets.empty() && level.pits.empty() && level.treasures.empty() &&
           level.signs.empty();
}

} // namespace

View::View(const World& seen, Pose camera, Raster dots)
    : world(seen), lighting(seen), eye(camera.at),
      direction(heading(camera.angle)), plane{-direction.y * kFov, direction.x * kFov},
      horizon(seen.stage->is_night ? kNightHorizon : kHorizon), raster(dots) {}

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

void draw_view(const World& world, Pose camera, Frame& frame, std::optional<Pose> ghost, Raster shown) {
    View view(world, camera, world.stage->is_night ? shown : Raster{});
    frame.raster = view.raster;
    frame.fog = world.level().fog.color;
    if (has_only_spec_things(world)) {
        draw_walls(view, frame);
        draw_billboards(view, frame);
    } else {
        const NightLights lights(view);
        draw_night_walls(view, lights, frame);
        draw_night_figures(view, lights, frame);
    }
    if (ghost) draw_ghost(view, ghost->at, frame);
    if (world.stage->is_night) draw_night_foreground(view, frame);
}

} // namespace halflight
