#include "halflight/world/world.hpp"

namespace halflight {

bool is_pressed(const World& world, int plate) {
    const Ticks since = world.weighed[plate];
    return since != kNever && world.ticks - since <= ticks_in(world.level().plates[plate].seconds);
}

bool Plates::check(const Level& level, const ReportFault& report) {
    return check_tiles(level, kName, tiles_of(level.plates), false, report);
}

void Plates::build(Stage& stage) {
    stage.plate_on = TileIndex(tiles_of(stage.level.plates));
}

void Plates::start(World& world) {
    world.weighed.resize(world.level().plates.size(), kNever);
}

bool Plates::restore(World& world) {
    return are_past(world, world.weighed, world.level().plates.size());
}

void Plates::tick(World& world, Vec2 /*from*/, Events& events) {
    if (world.weighed.empty()) return;
    const auto weigh = [&](Vec2 place) {
        const auto plate = world.stage->plate_on.at(tile_at(place));
        if (!plate) return;
        if (world.weighed[*plate] != world.ticks - 1 && !is_pressed(world, *plate)) events.add(Event::plate_pressed);
        world.weighed[*plate] = world.ticks;
    };
    weigh(world.player.at);
    for (int i = 0; i < count(world.creature_at); ++i) {
        if (world.level().creatures[i].kind == CreatureKind::statue) weigh(world.creature_at[i]);
    }
    Torch& torch = world.torch;
    const Tile under = tile_at(torch.at);
    if (torch.state == TorchState::flying && under != tile_at(world.player.at) && world.stage->plate_on.at(under)) {
        torch.at = centre(under);
        torch.state = TorchState::landed;
        events.add(Event::torch_landed);
    }
    if (torch.state == TorchState::landed) weigh(torch.at);
}

} // namespace halflight
