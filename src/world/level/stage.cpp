#include "halflight/world/level/stage.hpp"
#include "halflight/world/collision.hpp"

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

Rules rules_of(const Level& level) {
    if (level.is_night()) return {kWallMargin, true, true, true};
    return {.torch_returns = !level.pits.empty() || !level.gates.empty()};
}

} // namespace

Stage::Stage(Level declared)
    : level(std::move(declared)), rules(rules_of(level)), fixtures(level.walls.width(), level.walls.height()),
      wiring(level), is_firelit(level.is_night()),
      is_animated(is_firelit || !wiring.wires.empty() || changes_by_itself(level)) {
    fixtures.each_place([&](Tile tile) { fixtures[tile].solid = level.walls[tile] != kFloor; });
    Kinds::each([&]<class Kind>(Kind /*kind*/) {
        Kind::build(*this);
        if constexpr (Kind::is_barrier()) {
            for (int i = 0; i < count(Kind::in(level)); ++i) {
                Barrier barrier = Kind::barrier(Kind::in(level)[i]);
                barrier.tile = Kind::in(level)[i].tile;
                barrier.noun = Kind::noun();
                barrier.kind = Kind::kName;
                barrier.index = i;
                barrier.openness_of = Kind::openness;
                Fixture& fixture = fixtures[barrier.tile];
                fixture.solid = true;
                if (fixture.barrier == Fixture::kNone) fixture.barrier = static_cast<std::int16_t>(barriers.size());
                barriers.push_back(barrier);
            }
        }
    });
}

} // namespace halflight
