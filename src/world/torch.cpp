#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

constexpr double kTorchPickupRadius = 0.6;
constexpr double kSpark = 0.25;  // Of a full torch.
constexpr Ticks kHoodSaving = 4; // A hooded torch lasts this many times as long.
/// Longer than a hunter that was beaten back takes to return, or one who only kept striking could never be caught.
constexpr Ticks kSmoulderTicks = 5 * kTicksPerSecond;
constexpr Ticks kFallTicks = 90; // From being thrown, if it comes down in a pit.

double wick_factor(const World& world) {
    return 1 + 0.25 * world.torch.wicks;
}

/// A torch drops onto a plate, unless the player stands there.
bool drops_at(const World& world, Vec2 thrower, Vec2 place) {
    return tile_at(place) != tile_at(thrower) && Plates::on(*world.stage, tile_at(place));
}

void fly(World& world, Events& events) {
    Torch& torch = world.torch;
    const double room = cast_ray(world, torch.at, torch.direction).distance - kTorchStandOff;
    const Vec2 next = torch.at + torch.direction * std::clamp(room, 0.0, kTorchSpeed);
    // Flying along the very edge of a wall, rounding could put it inside.
    const bool grazed = is_solid(world, tile_at(next));
    if (!grazed) torch.at = next;
    if (!grazed && room > kTorchSpeed) {
        if (!drops_at(world, world.player.at, next)) return;
        torch.at = centre(tile_at(next));
    }
    torch.state = TorchState::landed;
    events.add(Event::torch_landed);
}

Ticks spark_ticks(const World& world) {
    return static_cast<Ticks>(kSpark * static_cast<double>(burn_ticks(world)));
}

bool is_flame_scarce(const World& world) {
    return world.level().fog.lamp_cost > 0 || world.level().fog.lamps_run_low();
}

bool needs_spark(const World& world) {
    return is_flame_scarce(world) && fuel_left(world) < kSpark;
}

void catch_light(World& world) {
    world.torch.fed = world.ticks - burn_ticks(world) + spark_ticks(world);
}

/// Whether the player stands in the light of one that is so near.
bool is_by_flame(const World& world, double reach) {
    const Vec2 at = world.player.at;
    return std::ranges::any_of(world.stage->lamps_in_reach.near(at), [&](int i) {
        const Lamp& lamp = world.level().lamps[i];
        return has_flame(lamp) && distance(lamp_position(lamp, world.ticks), at) < reach && shines_on(world, i, at);
    });
}

void take_back(World& world, Event event, Events& events) {
    world.torch = {.fed = world.torch.fed, .swung = world.torch.swung, .wicks = world.torch.wicks};
    // It was seen burning where it lay, and a flame that lights a new one may have no oil to give.
    if (needs_spark(world)) catch_light(world);
    events.add(event);
}

/// The hood, and what keeps a dry torch from being a dead end: any flame, or else the flint.
void tend(World& world, Input input, Events& events) {
    if (world.level().fog.has_hood && input.pressed(Button::hood)) {
        world.torch.is_hooded = !world.torch.is_hooded;
        events.add(Event::hooded);
    }
    if (world.torch.is_hooded && fuel_left(world) > 0 && world.ticks % kHoodSaving != 0) add_fuel(world, 1);
    if (needs_spark(world) && is_by_flame(world, kFarPouringReach)) catch_light(world);
    if (input.pressed(Button::strike) && can_strike_spark(world)) {
        catch_light(world);
        world.torch.is_hooded = false;
        events.add(Event::torch_fed);
    }
}

} // namespace

Throw::Throw(const World& world, Vec2 thrower, Vec2 aim) : from(thrower), way(aim) {
    const double room = std::max(0.0, cast_ray(world, from, way).distance - kTorchStandOff);
    length = world.weighed.empty() ? room
                                   : std::min(room, kTorchSpeed + free_run(from, way, room, kTorchSpeed, [&](Vec2 at) {
                                                        return !drops_at(world, from, at);
                                                    }));
}

bool Throw::lights(const World& world, Vec2 lamp) const {
    constexpr double kSurely = kKindlingReach - 0.1; // The torch is tried only at its steps.
    const Vec2 nearest = from + way * std::clamp(dot(lamp - from, way), 0.0, length);
    return distance(nearest, lamp) < kSurely && can_see(world, nearest, lamp);
}

bool is_flame_low(const World& world) {
    return fuel_left(world) < world.level().fog.lunge;
}

bool is_torch_failing(const World& world) {
    return world.torch.state == TorchState::held && fuel_left(world) < std::max(0.4, world.level().fog.lunge + 0.05);
}

double fuel_left(const World& world) {
    const double burn = world.level().fog.burn * kTicksPerSecond * wick_factor(world);
    return burn == 0 ? 1 : std::clamp(1 - static_cast<double>(world.ticks - world.torch.fed) / burn, 0.0, 1.0);
}

double flame_left(const World& world) {
    // Full for the first half of its time, and then ever less.
    return std::min(1.0, 2 * fuel_left(world));
}

double torch_radius(const World& world) {
    constexpr double kWidest = 6;
    if (world.torch.state != TorchState::held) return kThrownTorchRadius;
    return world.torch.is_hooded ? 0 : std::min(kWidest, world.level().fog.torch * 0.6) * flame_left(world);
}

double held_radius(const World& world) {
    return world.torch.state == TorchState::held ? torch_radius(world) : 0;
}

Vec2 torch_place(const World& world) {
    return world.torch.state == TorchState::held ? world.player.at : world.torch.at;
}

Ticks torch_wait(const World& world) {
    const Torch& torch = world.torch;
    const bool has_fallen = torch.state == TorchState::landed && world.stage->fixtures[tile_at(torch.at)].is_pit;
    return torch.thrown + (has_fallen ? kFallTicks : kThrownTorchTicks) - world.ticks;
}

std::optional<Ticks> spark_wait(const World& world) {
    if (!is_flame_scarce(world) || world.torch.state != TorchState::held || fuel_left(world) > 0) return std::nullopt;
    return world.torch.fed + burn_ticks(world) + kSmoulderTicks - world.ticks;
}

bool can_strike_spark(const World& world) {
    return spark_wait(world).value_or(1) <= 0;
}

bool is_torch_on_plate(const World& world) {
    return world.torch.state == TorchState::landed && Plates::on(*world.stage, tile_at(world.torch.at));
}

bool can_relight(const World& world) {
    constexpr double kArmsLength = 1.5;
    return world.stage->rules.can_relight && world.torch.state == TorchState::landed && is_by_flame(world, kArmsLength);
}

Ticks burn_ticks(const World& world) {
    return ticks_in(world.level().fog.burn * wick_factor(world));
}

Ticks add_fuel(World& world, Ticks ticks) {
    const Ticks used = std::min(world.ticks - world.torch.fed, burn_ticks(world));
    const Ticks taken = std::clamp(ticks, used - burn_ticks(world), used);
    world.torch.fed = world.ticks - (used - taken);
    return taken;
}

void feed_torch(World& world, Events& events) {
    if (world.level().fog.burn == 0 || world.level().fog.lamps_run_low()) return;
    if (flame_left(world) < 1) events.add(Event::torch_fed);
    world.torch.fed = world.ticks;
}

void tick_torch(World& world, Input input, Events& events) {
    Torch& torch = world.torch;
    if (world.stage->is_firelit && input.pressed(Button::strike)) torch.swung = world.ticks;
    if (torch.state == TorchState::held) {
        tend(world, input, events);
        if (!input.pressed(Button::throw_torch) || !world.level().allows_throwing || spark_wait(world)) return;
        torch = {TorchState::flying,
                 world.player.at,
                 heading(world.player.angle),
                 world.stage->rules.torch_returns ? world.ticks : kNever,
                 torch.fed,
                 torch.swung,
                 false,
                 torch.wicks};
        events.add(Event::torch_thrown);
    } else if (torch.state == TorchState::flying) {
        fly(world, events);
    } else if (distance(world.player.at, torch.at) < kTorchPickupRadius && !is_swarmed(world)) {
        take_back(world, Event::torch_taken, events);
    } else if (input.pressed(Button::relight) && can_relight(world)) {
        take_back(world, Event::torch_returned, events);
        feed_torch(world, events);
    } else if (world.stage->rules.torch_returns && torch_wait(world) <= 0) {
        take_back(world, Event::torch_returned, events);
    }
}

} // namespace halflight
