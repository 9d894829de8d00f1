#include "halflight/world/collision.hpp"

#include <utility>

namespace halflight {
namespace {

constexpr Ticks kDyingTicks = 4 * kTicksPerSecond;
constexpr Ticks kCoolingTicks = 15;

bool can_go_out(const Lamp& lamp) {
    return lamp.lit != Lit::always;
}

/// No place to be sent back to: the gate may be shut by then.
bool is_in_gateway(const World& world, Vec2 place) {
    return std::ranges::any_of(kBodyCorners, [&](Vec2 corner) {
        const Barrier* barrier = world.stage->barrier_on(tile_at(place + corner * kWallMargin));
        return barrier != nullptr && barrier->opener == Barrier::Opener::wire;
    });
}

void kindle(World& world, int index, Events& events) {
    const Level& level = world.level();
    if (steady_radius(world, index) == 0) {
        events.add(Event::lamp_lit);
        if (level.fog.lamp_cost > 0) add_fuel(world, -ticks_in(level.fog.lamp_cost));
    }
    world.kindled[index] = world.ticks;
    // One that goes out stands among dangers, and would be dark by the time that the player came back.
    if (world.torch.state == TorchState::held && level.lamps[index].seconds == 0 &&
        !is_in_gateway(world, world.player.at)) {
        world.checkpoint = world.player;
    }
}

/// Lights the lamps that the torch is near, in hand or in flight. Any lamp with a flame to see feeds a torch in hand.
void pass_the_flame(World& world, Events& events) {
    const bool is_held = world.torch.state == TorchState::held;
    const Vec2 flame = is_held ? world.player.at : world.torch.at;
    for (const int i : world.stage->lamps_in_reach.near(flame)) {
        const Lamp& lamp = world.level().lamps[i];
        const Vec2 at = lamp_position(lamp, world.ticks);
        if (distance(at, flame) >= kKindlingReach || !can_see(world, flame, at)) continue;
        const bool is_free = world.level().fog.lamp_cost == 0;
        const bool is_on = Lamps::is_on(world, i);
        // What costs flame is never done in passing. It takes a throw or a strike.
        const bool can_light = !world.torch.is_hooded && (is_free || (fuel_left(world) > 0 && (is_on || !is_held)));
        if (lamp.lit == Lit::by_torch && (can_light || (lamp.seconds == 0 && is_on))) kindle(world, i, events);
        if (is_held && oil_left(world, i) > 0) feed_torch(world, events);
    }
    if (const auto lamp = pouring_lamp(world)) {
        // It takes a moment, and longer from further off, so that feeding is not an accident of the way.
        const Vec2 at = lamp_position(world.level().lamps[*lamp], world.ticks);
        const Ticks poured = distance(at, flame) < kPouringReach ? 6 : 3;
        const Ticks taken = add_fuel(world, std::min(poured, oil_left(world, *lamp)));
        world.drawn[*lamp] += static_cast<int>(taken);
        if (taken == poured && world.ticks % 30 == 0) events.add(Event::torch_fed);
    }
}

/// Of those near the player for which `suits(lamp, place, distance)`.
std::optional<int> nearest_lamp(const World& world, auto suits) {
    std::optional<int> nearest;
    double least = 0;
    for (const int i : world.stage->lamps_in_reach.near(world.player.at)) {
        const Vec2 at = lamp_position(world.level().lamps[i], world.ticks);
        const double away = distance(at, world.player.at);
        if ((nearest && away >= least) || !suits(i, at, away)) continue;
        least = away;
        nearest = i;
    }
    return nearest;
}

Box lit_area(const Lamp& lamp) {
    static_assert(kLongestLampReach >= std::max(kFarPouringReach, kLightingReach));
    const double reach = std::max(lamp.radius, kLongestLampReach);
    Box area = Box::around(lamp.at, reach);
    for (const Vec2 stop : lamp.path) area = area.joined(Box::around(stop, reach));
    return area;
}

} // namespace

Vec2 lamp_position(const Lamp& lamp, Ticks tick) {
    if (lamp.path.empty()) return lamp.at;
    const int stops = count(lamp.path) + 1;
    const auto stop = [&](int i) { return i % stops == 0 ? lamp.at : lamp.path[i - 1]; };
    double round_trip = 0;
    for (int i = 0; i < stops; ++i) round_trip += distance(stop(i), stop(i + 1));
    if (round_trip == 0) return lamp.at;
    double left = std::fmod(lamp.speed * static_cast<double>(tick) / kTicksPerSecond, round_trip);
    for (int i = 0; i < stops; ++i) {
        const double leg = distance(stop(i), stop(i + 1));
        if (left < leg) return stop(i) + (stop(i + 1) - stop(i)) * (left / leg);
        left -= leg;
    }
    return lamp.at;
}

Ticks oil_left(const World& world, int index) {
    const Lamp& lamp = world.level().lamps[index];
    if (!has_flame(lamp) || !Lamps::is_on(world, index)) return 0;
    if (!world.level().fog.lamps_run_low()) return burn_ticks(world);
    return lamp.lit == Lit::by_torch ? 0 : std::max<Ticks>(0, ticks_in(world.level().fog.oil) - world.drawn[index]);
}

double oil_given(const World& world, int index) {
    const Fog& fog = world.level().fog;
    return fog.lamps_run_low() ? std::min(1.0, world.drawn[index] / (fog.oil * kTicksPerSecond)) : 0;
}

std::optional<int> pouring_lamp(const World& world) {
    if (!world.level().fog.lamps_run_low() || world.torch.state != TorchState::held) return std::nullopt;
    return nearest_lamp(world, [&](int lamp, Vec2 at, double away) {
        if (away >= kFarPouringReach || oil_left(world, lamp) == 0) return false;
        // Whoever stands in its light expects to be fed, whichever way they face.
        const bool is_beside = away < std::max(kPouringReach, world.level().lamps[lamp].radius);
        return is_beside ? can_see(world, world.player.at, at) : is_in_view(world, at);
    });
}

std::optional<int> lamp_in_reach(const World& world, double reach) {
    if (world.level().fog.lamp_cost == 0 || world.torch.state != TorchState::held || fuel_left(world) == 0) {
        return std::nullopt;
    }
    return nearest_lamp(world, [&](int lamp, Vec2 at, double away) {
        if (away >= reach || !is_cold(world, lamp)) return false;
        return away < kKindlingReach ? can_see(world, world.player.at, at)
                                     : is_in_view(world, at) && !is_lamp_over_pit(world, at);
    });
}

bool is_lamp_over_pit(const World& world, Vec2 lamp) {
    const double away = distance(lamp, world.player.at);
    return away > kKindlingReach && is_over_pit(world, lamp + (world.player.at - lamp) * (kKindlingReach / away));
}

bool opens_gate(const Level& level, const Lamp& lamp) {
    return !lamp.wire.empty() && std::ranges::count(level.gates, lamp.wire, &Gate::wire) > 0;
}

bool snuff_near(World& world, Vec2 place) {
    constexpr double kReach = 2;
    for (const int i : world.stage->lamps_in_reach.near(place)) {
        const Lamp& lamp = world.level().lamps[i];
        const Vec2 at = lamp_position(lamp, world.ticks);
        const bool holds_a_gate = lamp.lit == Lit::by_torch && !lamp.wire.empty();
        if (distance(at, place) > kReach || holds_a_gate || !has_flame(lamp) || !Lamps::is_on(world, i) ||
            !can_see(world, place, at)) {
            continue;
        }
        if (lamp.lit == Lit::by_torch) {
            world.kindled[i] = kNever;
        } else {
            world.snuffed[i] = true;
        }
        return true;
    }
    return false;
}

double steady_radius(const World& world, int index) {
    const Lamp& lamp = world.level().lamps[index];
    if (!world.snuffed.empty() && world.snuffed[index]) return 0;
    const double radius = lamp.radius * (1 - 0.55 * oil_given(world, index));
    if (!can_go_out(lamp)) return radius;
    if (world.kindled[index] == kNever) return 0;
    if (lamp.lit == Lit::by_torch && lamp.seconds == 0) return lamp.radius;
    // It shrinks as it dies, which is the player's warning.
    const Ticks lasts = std::max(kCoolingTicks, ticks_in(lamp.seconds));
    const Ticks left = world.kindled[index] + lasts - world.ticks;
    return radius * std::clamp(static_cast<double>(left) / static_cast<double>(std::min(lasts, kDyingTicks)), 0.0, 1.0);
}

bool shines_on(const World& world, int index, Vec2 place) {
    const Vec2 at = lamp_position(world.level().lamps[index], world.ticks);
    return distance(at, place) < steady_radius(world, index) && can_see(world, place, at);
}

bool is_cold(const World& world, int index) {
    return world.level().lamps[index].lit == Lit::by_torch && steady_radius(world, index) == 0;
}

std::optional<Trigger> Lamps::trigger(const Lamp& lamp) {
    if (lamp.lit != Lit::by_torch) return std::nullopt;
    return Trigger{Trigger::Use::flame, lamp.wire, lamp.seconds, lamp.seconds == 0, !lamp.path.empty()};
}

bool Lamps::is_on(const World& world, int lamp) {
    return steady_radius(world, lamp) > 0;
}

bool Lamps::affects_play(const Level& level) {
    return level.is_night() || std::ranges::any_of(level.lamps, can_go_out);
}

bool Lamps::check(const Level& level, const ReportFault& report) {
    const Wiring wiring(level);
    for (int i = 0; i < count(level.lamps); ++i) {
        const Lamp& lamp = level.lamps[i];
        if (const auto fault = lamp.lit == Lit::by_wire ? wiring.fault(lamp.wire, 1) : std::nullopt) {
            report(Severity::refusal, i, *fault);
        }
        if (!can_go_out(lamp) && (!lamp.wire.empty() || lamp.seconds > 0)) {
            report(Severity::refusal, i, R"(a lamp with a wire or seconds needs lit = "torch" or lit = "wire")");
        }
    }
    return Kind::check(level, report);
}

void Lamps::start(World& world) {
    const Level& level = world.level();
    if (std::ranges::any_of(level.lamps, can_go_out)) world.kindled.resize(level.lamps.size(), kNever);
    world.drawn.resize(level.fog.lamps_run_low() ? level.lamps.size() : 0);
    world.snuffed.resize(has_snuffer(level) ? level.lamps.size() : 0);
}

bool Lamps::restore(World& world) {
    const std::vector<Lamp>& lamps = world.level().lamps;
    // They may have been put out by a flag then, or be out now.
    if (std::ranges::none_of(lamps, can_go_out)) world.kindled.clear();
    if (!world.kindled.empty() && world.kindled.size() != lamps.size()) return false;
    start(world);
    return are_past(world, world.kindled);
}

void Lamps::act(World& world, Input input, Events& events) {
    const auto lamp = input.pressed(Button::strike) ? lamp_in_reach(world) : std::nullopt;
    if (!lamp) return;
    if (std::exchange(world.torch.is_hooded, false)) events.add(Event::hooded);
    kindle(world, *lamp, events);
}

void Lamps::tick(World& world, Vec2 /*from*/, Events& events) {
    if (!world.kindled.empty() || world.level().fog.burn > 0) pass_the_flame(world, events);
    for (int i = 0; i < count(world.kindled); ++i) {
        const Lamp& lamp = world.level().lamps[i];
        if (lamp.lit == Lit::by_wire && power_on(world, lamp.wire) > 0) world.kindled[i] = world.ticks;
    }
}

void Lamps::build(Stage& stage) {
    stage.lamps_in_reach = stage.index(8, stage.level.lamps, lit_area);
}

} // namespace halflight
