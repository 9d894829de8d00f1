#include "halflight/world/collision.hpp"

namespace halflight {

void Gates::add(Level& level, Gate thing) {
    if (!level.is_border(thing.tile)) level.walls[thing.tile] = kFloor;
    level.gates.push_back(std::move(thing));
}

bool Gates::check(const Level& level, const ReportFault& report) {
    const Wires wires = wires_of(level);
    for (int i = 0; i < count(level.gates); ++i) {
        const Gate& gate = level.gates[i];
        if (const auto fault = wiring_fault(wires, gate.wire, gate.needs)) report(Severity::refusal, i, *fault);
    }
    return check_tiles(level, kName, tiles_of(level.gates), false, report);
}

void Gates::build(Stage& stage) {
    for (int i = 0; i < count(stage.level.gates); ++i) {
        Fixture& fixture = stage.fixtures[stage.level.gates[i].tile];
        fixture.solid = true;
        fixture.gate = static_cast<std::int16_t>(i);
    }
}

void Gates::start(World& world) {
    world.raised.resize(world.level().gates.size());
}

bool Gates::restore(World& world) {
    return world.raised.size() == world.level().gates.size() &&
           std::ranges::all_of(world.raised, [](int ticks) { return ticks <= kGateTicks; });
}

void Gates::tick(World& world, Vec2 /*from*/, Events& events) {
    for (int i = 0; i < count(world.raised); ++i) {
        const Gate& gate = world.level().gates[i];
        int& raised = world.raised[i];
        const bool opens = power_on(world, gate.wire) >= gate.needs;
        if (raised == (opens ? kGateTicks : 0)) continue;
        // It never shuts on anything.
        const Box doorway = Box::around(centre(gate.tile), 0.5 + kWallMargin);
        const auto is_in_doorway = [&](Vec2 place) { return doorway.contains(place); };
        const bool is_wedged =
            raised == kGateTicks &&
            (is_in_doorway(world.player.at) || std::ranges::any_of(world.creature_at, is_in_doorway) ||
             (world.torch.state != TorchState::held && is_in_doorway(world.torch.at)));
        if (is_wedged) continue;
        if (raised == 0 || raised == kGateTicks) events.add(Event::gate_moved);
        raised += opens ? 1 : -1;
    }
}

bool Gates::is_moving(const World& world) {
    return std::ranges::any_of(world.raised, [](int ticks) { return ticks > 0 && ticks < kGateTicks; });
}

} // namespace halflight
