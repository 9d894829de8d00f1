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
    const int secret = wall ? world.stage->fixtures[*wall].secret : Fixture::kNone;
    return secret != Fixture::kNone && world.found[secret] == kNever ? std::optional(secret) : std::nullopt;
}

void Secrets::add(Level& level, Secret thing) {
    if (!thing.sprite) thing.sprite = level.walls[level.is_wall(thing.tile) ? thing.tile : Tile{}] - 1;
    if (!level.is_border(thing.tile)) level.walls[thing.tile] = kFloor;
    level.secrets.push_back(thing);
}

bool Secrets::check(const Level& level, const ReportFault& report) {
    return check_tiles(level, "secret wall", tiles_of(level.secrets), false, report);
}

void Secrets::build(Stage& stage) {
    for (int i = 0; i < count(stage.level.secrets); ++i) {
        Fixture& fixture = stage.fixtures[stage.level.secrets[i].tile];
        fixture.solid = true;
        fixture.secret = static_cast<std::int16_t>(i);
    }
}

void Secrets::start(World& world) {
    world.found.resize(world.level().secrets.size(), kNever);
}

bool Secrets::restore(World& world) {
    return are_past(world, world.found, world.level().secrets.size());
}

void Secrets::act(World& world, Input input, Events& events) {
    if (input.pressed(Button::strike)) open_secret(world, secret_in_reach(world, kStrikeReach), events);
}

void Secrets::tick(World& world, Vec2 /*from*/, Events& events) {
    open_secret(world, secret_in_reach(world, kWallMargin + 2 * kMoveSpeed), events);
}

bool Secrets::is_moving(const World& world) {
    return std::ranges::any_of(world.found,
                               [&](Ticks since) { return since != kNever && world.ticks - since < kSecretTicks; });
}

} // namespace halflight
