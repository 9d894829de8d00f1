#include "halflight/world/collision.hpp"

namespace halflight {

bool Gates::check(const Level& level, const ReportFault& report) {
    const Wiring wiring(level);
    for (int i = 0; i < count(level.gates); ++i) {
        const Gate& gate = level.gates[i];
        if (const auto fault = wiring.fault(gate.wire, gate.needs)) report(Severity::refusal, i, *fault);
    }
    return Kind::check(level, report);
}

bool Gates::restore(World& world) {
    return Kind::restore(world) && std::ranges::all_of(world.raised, [](int ticks) { return ticks <= kGateTicks; });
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

} // namespace halflight
