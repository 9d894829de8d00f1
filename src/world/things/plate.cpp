#include "halflight/world/world.hpp"

namespace halflight {

bool Plates::is_on(const World& world, int plate) {
    const Ticks since = world.weighed[plate];
    return since != kNever && world.ticks - since <= ticks_in(world.level().plates[plate].seconds);
}

void Plates::tick(World& world, Vec2 /*from*/, Events& events) {
    if (world.weighed.empty()) return;
    const auto weigh = [&](Vec2 place) {
        const auto plate = Plates::on(*world.stage, tile_at(place));
        if (!plate) return;
        if (world.weighed[*plate] != world.ticks - 1 && !is_on(world, *plate)) events.add(Event::plate_pressed);
        world.weighed[*plate] = world.ticks;
    };
    weigh(world.player.at);
    for (int i = 0; i < count(world.creature_at); ++i) {
        if (world.level().creatures[i].kind == CreatureKind::statue) weigh(world.creature_at[i]);
    }
    if (world.torch.state == TorchState::landed) weigh(world.torch.at);
}

} // namespace halflight
