#include "halflight/world/collision.hpp"

namespace halflight {

bool Switches::is_on(const World& world, int lever) {
    const double seconds = world.level().switches[lever].seconds;
    return world.pulled[lever] != kNever && (seconds == 0 || world.ticks < world.pulled[lever] + ticks_in(seconds));
}

std::optional<int> switch_in_reach(const World& world) {
    const auto wall = world.pulled.empty() ? std::nullopt : wall_in_reach(world, kStrikeReach);
    const auto lever = wall ? Switches::on(*world.stage, *wall) : std::nullopt;
    return lever && (world.pulled[*lever] == kNever || world.level().switches[*lever].seconds > 0) ? lever
                                                                                                   : std::nullopt;
}

void Switches::act(World& world, Input input, Events& events) {
    const auto lever = input.pressed(Button::strike) ? switch_in_reach(world) : std::nullopt;
    if (!lever) return;
    world.pulled[*lever] = world.ticks;
    events.add(Event::switch_pulled);
}

} // namespace halflight
