#include "halflight/base/words.hpp"
#include "halflight/world/collision.hpp"
#include "sources.hpp"

#include <fmt/format.h>

#include <utility>

namespace halflight {
namespace {

constexpr Ticks kLasting = INT64_MAX;

/// Until a trigger that is on goes off, if it is left as it is.
Ticks time_left(const World& world, const Trigger& trigger) {
    const Ticks left = trigger.worked_at(world) + ticks_in(trigger.seconds) - world.ticks;
    if (trigger.use != Trigger::Use::weight || trigger.worked_at(world) != world.ticks) {
        return trigger.lasts ? kLasting : left;
    }
    const bool has_torch = world.torch.state == TorchState::landed && world.torch.at == trigger.at;
    return has_torch ? left + torch_wait(world) : kLasting;
}

/// The nearest of a wire's gates, or null.
const Barrier* gate_on(const World& world, std::string_view wire) {
    const auto away = [&](const Barrier& gate) { return distance(centre(gate.tile), world.player.at); };
    const Barrier* nearest = nullptr;
    for (const Barrier& gate : world.stage->barriers) {
        if (gate.wire == wire && (nearest == nullptr || away(gate) < away(*nearest))) nearest = &gate;
    }
    return nearest;
}

/// Whether the player is on the other side of the gate's wall from the trigger.
bool is_past(const World& world, const Barrier& gate, Vec2 trigger) {
    const Vec2 through = world.stage->fixtures[gate.tile + Tile{0, 1}].solid ? Vec2{1, 0} : Vec2{0, 1};
    return dot(world.player.at - centre(gate.tile), through) * dot(trigger - centre(gate.tile), through) < 0;
}

} // namespace

Advice gate_advice(const World& world) {
    constexpr Ticks kNewsTicks = 4 * kTicksPerSecond;
    constexpr Ticks kLongestCountdown = 60 * kTicksPerSecond;
    constexpr double kWorthTelling = 12; // A statue may be left on a plate for good.
    const Wiring& wiring = world.stage->wiring;
    const Trigger* latest = nullptr;
    for (const Trigger& trigger : wiring.triggers) {
        const bool is_far =
            trigger.worked_at(world) == world.ticks && distance(trigger.at, world.player.at) > kWorthTelling;
        if (trigger.wire.empty() || trigger.worked_at(world) == kNever ||
            (is_far && time_left(world, trigger) == kLasting)) {
            continue;
        }
        if (latest == nullptr || trigger.worked_at(world) > latest->worked_at(world)) latest = &trigger;
    }
    const Barrier* gate = latest == nullptr ? nullptr : gate_on(world, latest->wire);
    if (gate == nullptr || is_past(world, *gate, latest->at)) return {};
    std::vector<std::pair<Ticks, Trigger::Use>> on;
    for (const int i : wiring.on(gate->wire)) {
        if (wiring.triggers[i].is_on(world)) {
            on.emplace_back(time_left(world, wiring.triggers[i]), wiring.triggers[i].use);
        }
    }
    if (!latest->is_on(world)) {
        const bool has_come_up = latest->use == Trigger::Use::weight && count(on) + 1 == gate->needs &&
                                 -time_left(world, *latest) < kNewsTicks;
        return {Advice::Kind::urgent, has_come_up ? "Nothing holds the plate: the gate is shut" : ""};
    }
    std::ranges::sort(on, std::greater());
    const auto [left, use] = on[std::clamp(gate->needs, 1, count(on)) - 1];
    const std::string_view where = words_for(direction_of(world, centre(gate->tile)));
    std::string text = count(on) < gate->needs ? fmt::format("{} of {} for the gate", on.size(), gate->needs)
                                               : fmt::format("Gate open {}", where);
    if (left > kLongestCountdown) {
        return {Advice::Kind::news, world.ticks - latest->worked_at(world) < kNewsTicks ? text : ""};
    }
    constexpr std::array<std::string_view, 3> kHolds{"the lever holds", "the plate holds", "the lamps burn"};
    return {Advice::Kind::urgent, fmt::format("{}: {} for {} s", text, name_of(use, kHolds), seconds_up(left))};
}

} // namespace halflight
