#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

void open_secret(World& world, std::optional<int> secret, Events& events) {
    if (!secret) return;
    world.found[*secret] = world.ticks;
    events.add(Event::secret_found);
}

} // namespace

int secrets_found(const World& world) {
    return count(world.found) - static_cast<int>(std::ranges::count(world.found, kNever));
}

std::optional<int> secret_in_reach(const World& world, double reach) {
    const auto wall = world.found.empty() ? std::nullopt : wall_in_reach(world, reach);
    const auto secret = wall ? Secrets::on(*world.stage, *wall) : std::nullopt;
    return secret && world.found[*secret] == kNever ? secret : std::nullopt;
}

void Secrets::add(Level& level, Secret thing) {
    if (!thing.sprite) thing.sprite = level.walls[level.is_wall(thing.tile) ? thing.tile : Tile{}] - 1;
    Kind::add(level, thing);
}

void Secrets::act(World& world, Input input, Events& events) {
    if (input.pressed(Button::strike)) open_secret(world, secret_in_reach(world, kStrikeReach), events);
}

void Secrets::tick(World& world, Vec2 /*from*/, Events& events) {
    open_secret(world, secret_in_reach(world, kWallMargin + 2 * kMoveSpeed), events);
}

} // namespace halflight
