#include "halflight/world/level/stage.hpp"

namespace halflight {
namespace {

bool changes_by_itself(const Level& level) {
    const bool lights_show = level.fog.mode == FogMode::dither;
    const auto is_lively = [&](const Lamp& lamp) {
        return !lamp.path.empty() || lamp.seconds > 0 || (lights_show && lamp.flicker > 0);
    };
    return std::ranges::any_of(level.sprites, &Sprite::is_animated) || std::ranges::any_of(level.lamps, is_lively) ||
           (lights_show && level.fog.flicker > 0) || (level.fog.mode != FogMode::off && level.fog.day_length > 0);
}

} // namespace

Stage::Stage(Level declared)
    : level(std::move(declared)), fixtures(level.walls.width(), level.walls.height()), wires(wires_of(level)),
      is_night(level.is_night()), is_animated(is_night || !wires.empty() || changes_by_itself(level)) {
    fixtures.each_place([&](Tile tile) { fixtures[tile].solid = level.walls[tile] != kFloor; });
    Kinds::each([&](auto kind) { kind.build(*this); });
}

} // namespace halflight
