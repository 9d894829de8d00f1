#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

constexpr double kTorchPickupRadius = 0.6;
constexpr Ticks kFallTicks = 90; // From being thrown, if it comes down in a pit.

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

void take_back(World& world, Event event, Events& events) {
    world.torch = {.fed = world.torch.fed, .swung = world.torch.swung};
    events.add(event);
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

bool is_torch_failing(const World& world) {
    return world.torch.state == TorchState::held && fuel_left(world) < 0.4;
}

double fuel_left(const World& world) {
    const double burn = world.level().fog.burn * kTicksPerSecond;
    return burn == 0 ? 1 : std::clamp(1 - static_cast<double>(world.ticks - world.torch.fed) / burn, 0.0, 1.0);
}

double flame_left(const World& world) {
    // Full for the first half of its time, and then ever less.
    return std::min(1.0, 2 * fuel_left(world));
}

double torch_radius(const World& world) {
    constexpr double kWidest = 6;
    if (world.torch.state != TorchState::held) return kThrownTorchRadius;
    return std::min(kWidest, world.level().fog.torch * 0.6) * flame_left(world);
}

Vec2 torch_place(const World& world) {
    return world.torch.state == TorchState::held ? world.player.at : world.torch.at;
}

Ticks torch_wait(const World& world) {
    const Torch& torch = world.torch;
    const bool has_fallen = torch.state == TorchState::landed && world.stage->fixtures[tile_at(torch.at)].is_pit;
    return torch.thrown + (has_fallen ? kFallTicks : kThrownTorchTicks) - world.ticks;
}

bool is_torch_on_plate(const World& world) {
    return world.torch.state == TorchState::landed && Plates::on(*world.stage, tile_at(world.torch.at));
}

bool can_relight(const World& world) {
    constexpr double kArmsLength = 1.5;
    if (!world.stage->rules.can_relight || world.torch.state != TorchState::landed) return false;
    const Vec2 at = world.player.at;
    return std::ranges::any_of(world.stage->lamps_in_reach.near(at), [&](int i) {
        const Lamp& lamp = world.level().lamps[i];
        return has_flame(lamp) && distance(lamp_position(lamp, world.ticks), at) < kArmsLength &&
               shines_on(world, i, at);
    });
}

void feed_torch(World& world, Events& events) {
    if (world.level().fog.burn == 0) return;
    if (flame_left(world) < 1) events.add(Event::torch_fed);
    world.torch.fed = world.ticks;
}

void tick_torch(World& world, Input input, Events& events) {
    Torch& torch = world.torch;
    if (world.stage->is_firelit && input.pressed(Button::strike)) torch.swung = world.ticks;
    if (torch.state == TorchState::held) {
        if (!input.pressed(Button::throw_torch) || !world.level().allows_throwing) return;
        torch = {TorchState::flying,
                 world.player.at,
                 heading(world.player.angle),
                 world.stage->rules.torch_returns ? world.ticks : kNever,
                 torch.fed,
                 torch.swung};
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
