#include "halflight/world/world.hpp"

namespace halflight {

int treasures_taken(const World& world) {
    return static_cast<int>(std::ranges::count(world.pocketed, true));
}

void Treasures::build(Stage& stage) {
    stage.treasures_in_reach = stage.index(
        1, stage.level.treasures, [](const Treasure& treasure) { return Box::around(treasure.at, kPickupRadius); });
}

void Treasures::tick(World& world, Vec2 /*from*/, Events& events) {
    for (const int i : world.stage->treasures_in_reach.near(world.player.at)) {
        if (world.pocketed[i] || distance(world.player.at, world.level().treasures[i].at) >= kPickupRadius) continue;
        world.pocketed[i] = true;
        events.add(Event::treasure_taken);
    }
}

} // namespace halflight
