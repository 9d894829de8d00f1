#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

constexpr double kTorchPickupRadius = 0.6;
constexpr Ticks kFallTicks = 90; // From being thrown, if it comes down in a pit.

void fly(World& world, Events& events) {
    Torch& torch = world.torch;
    const double room = cast_ray(world, torch.at, torch.direction).distance - kTorchStandOff;
    const Vec2 next = torch.at + torch.direction * std::clamp(room, 0.0, kTorchSpeed);
    // Flying along the very edge of a wall, rounding could put it inside.
    const bool grazed = is_solid(world, tile_at(next));
    if (!grazed) torch.at = next;
    if (grazed || room <= kTorchSpeed) {
        torch.state = TorchState::landed;
        events.add(Event::torch_landed);
    }
}

/// Beyond a pit or a gate the torch may be out of reach for good, and with it what it was needed for.
bool comes_back(const World& world) {
    return world.stage->is_night || !world.level().pits.empty() || !world.level().gates.empty();
}

void take_back(World& world, Event event, Events& events) {
    world.torch = {.fed = world.torch.fed, .swung = world.torch.swung};
    events.add(event);
}

} // namespace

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
    return world.torch.state == TorchState::landed && world.stage->plate_on.at(tile_at(world.torch.at));
}

bool can_relight(const World& world) {
    constexpr double kArmsLength = 1.5;
    if (!world.stage->is_night || world.torch.state != TorchState::landed) return false;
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
    if (world.stage->is_night && input.pressed(Button::strike)) torch.swung = world.ticks;
    if (torch.state == TorchState::held) {
        if (!input.pressed(Button::throw_torch) || !world.level().allows_throwing) return;
        torch = {
            TorchState::flying, world.player.at, heading(world.player.angle), comes_back(world) ? world.ticks : kNever,
            torch.fed,          torch.swung};
        events.add(Event::torch_thrown);
    } else if (torch.state == TorchState::flying) {
        fly(world, events);
    } else if (distance(world.player.at, torch.at) < kTorchPickupRadius && !is_swarmed(world)) {
        take_back(world, Event::torch_taken, events);
    } else if (input.pressed(Button::relight) && can_relight(world)) {
        take_back(world, Event::torch_returned, events);
        feed_torch(world, events);
    } else if (comes_back(world) && torch_wait(world) <= 0) {
        take_back(world, Event::torch_returned, events);
    }
}

} // namespace halflight
