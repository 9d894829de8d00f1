#include "halflight/world/collision.hpp"

namespace halflight {

Ticks time_left(const World& world, int lever) {
    if (world.pulled[lever] == kNever) return 0;
    return std::max<Ticks>(0, world.pulled[lever] + ticks_in(world.level().switches[lever].seconds) - world.ticks);
}

bool is_pulled(const World& world, int lever) {
    return world.pulled[lever] != kNever && (world.level().switches[lever].seconds == 0 || time_left(world, lever) > 0);
}

std::optional<int> switch_in_reach(const World& world) {
    const auto wall = world.pulled.empty() ? std::nullopt : wall_in_reach(world, kStrikeReach);
    const auto lever = wall ? world.stage->switch_on.at(*wall) : std::nullopt;
    return lever && (!is_pulled(world, *lever) || time_left(world, *lever) > 0) ? lever : std::nullopt;
}

bool Switches::check(const Level& level, const ReportFault& report) {
    return check_tiles(level, kName, tiles_of(level.switches), true, report);
}

void Switches::build(Stage& stage) {
    stage.switch_on = TileIndex(tiles_of(stage.level.switches));
}

void Switches::start(World& world) {
    world.pulled.resize(world.level().switches.size(), kNever);
}

bool Switches::restore(World& world) {
    return are_past(world, world.pulled, world.level().switches.size());
}

void Switches::act(World& world, Input input, Events& events) {
    const auto lever = input.pressed(Button::strike) ? switch_in_reach(world) : std::nullopt;
    if (!lever) return;
    world.pulled[*lever] = world.ticks;
    events.add(Event::switch_pulled);
}

} // namespace halflight
