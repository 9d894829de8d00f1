#include "halflight/world/world.hpp"

#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

constexpr double kSightRadius = 5;

void walk(World& world, Buttons held) {
    Pose& player = world.player;
    const double turn = held.has(Button::spin) && world.stage->rules.can_spin ? kSpinSpeed : kTurnSpeed;
    if (held.has(Button::left)) player.angle -= turn;
    if (held.has(Button::right)) player.angle += turn;
    if (held.has(Button::strafe_left) != held.has(Button::strafe_right)) {
        player.at = slide(world, player.at, stride_of(held, player.angle));
        return;
    }
    // As the spec has it: with both held, a step forward and then one back.
    if (held.has(Button::up)) player.at = slide(world, player.at, heading(player.angle) * kMoveSpeed);
    if (held.has(Button::down)) player.at = slide(world, player.at, heading(player.angle) * -kMoveSpeed);
}

/// Marks what can be seen from the player's tile, in every direction.
void explore(World& world) {
    if (world.seen.empty() || world.torch.is_hooded) return;
    const Grid<Fixture>& fixtures = world.stage->fixtures;
    const Tile here = tile_at(world.player.at);
    constexpr int kReach = static_cast<int>(kSightRadius);
    for (int dy = -kReach; dy <= kReach; ++dy) {
        for (int dx = -kReach; dx <= kReach; ++dx) {
            const Tile tile = here + Tile{dx, dy};
            if (!fixtures.contains(tile) || distance(centre(tile), centre(here)) > kSightRadius) continue;
            if (is_solid(world, tile) || !can_see(world, centre(here), centre(tile))) continue;
            world.seen[fixtures.index(tile)] = true;
            // A floor is drawn with the walls around it, corners too.
            for (int around = 0; around < 9; ++around) {
                const Tile next = tile + Tile{around % 3 - 1, around / 3 - 1};
                if (fixtures[next].solid) world.seen[fixtures.index(next)] = true;
            }
        }
    }
}

} // namespace

bool is_on_open_ground(const World& world, Vec2 place) {
    const Level& level = world.level();
    const Box inside{{1, 1}, {level.walls.width() - 1.0, level.walls.height() - 1.0}};
    return inside.contains(place) && !level.is_wall(tile_at(place));
}

bool are_past(const World& world, const std::vector<Ticks>& moments) {
    return std::ranges::all_of(moments, [&](Ticks moment) { return moment <= world.ticks; });
}

double progress_since(const World& world, Ticks moment, Ticks length) {
    return moment == kNever ? 0
                            : std::min(1.0, static_cast<double>(world.ticks - moment) / static_cast<double>(length));
}

Vec2 stride_of(Buttons held, double angle) {
    const Vec2 ahead = heading(angle);
    const int forward = axis_of(held, Button::down, Button::up);
    const int right = axis_of(held, Button::strafe_left, Button::strafe_right);
    return (ahead * forward + right_of(ahead) * right) *
           (forward * right == 0 ? kMoveSpeed : kMoveSpeed * std::sqrt(0.5));
}

World::World(Level level) : stage(std::make_shared<const Stage>(std::move(level))) {
    player = stage->level.spawn;
    Kinds::each([&](auto kind) { kind.start(*this); });
    if (stage->level.minimap == MinimapMode::explored) seen.resize(stage->fixtures.values().size());
    explore(*this);
}

Events step(World& world, Input input) {
    Events events;
    ++world.ticks;
    if (is_stunned(world)) input = {};
    const Vec2 from = world.player.at;
    walk(world, input.held);
    Kinds::each([&](auto kind) { kind.act(world, input, events); });
    tick_torch(world, input, events);
    Kinds::each([&](auto kind) { kind.tick(world, from, events); });
    if (tile_at(world.player.at) != tile_at(from) || events.has(Event::hooded)) explore(world);
    if (world.can_leave() && distance(world.player.at, world.level().exit) < kPickupRadius) {
        world.won = true;
        events.add(Event::level_won);
    }
    return events;
}

bool restore(World& world, const WorldState& state) {
    if (!is_on_open_ground(world, state.player.at)) return false;
    if (state.checkpoint && !is_on_open_ground(world, state.checkpoint->at)) return false;
    const auto is_on_ground = [&](Vec2 place) { return is_on_open_ground(world, place); };
    if ((state.pack && !is_on_ground(*state.pack)) || !std::ranges::all_of(state.trail, is_on_ground)) return false;
    if (state.torch.state != TorchState::held) {
        const bool aimed = std::abs(dot(state.torch.direction, state.torch.direction) - 1) < 1e-6;
        if (!aimed || !is_on_open_ground(world, state.torch.at)) return false;
    }

    World restored = world;
    static_cast<WorldState&>(restored) = state;
    // The minimap may have been hidden then, or be hidden now.
    if (state.seen.size() != world.seen.size()) restored.seen = world.seen;
    bool fits = true;
    Kinds::each([&](auto kind) { fits = fits && kind.restore(restored); });
    if (!fits || !can_stand(restored, {}, restored.player.at)) return false;
    world = std::move(restored);
    return true;
}

bool is_settling(const World& world) {
    const auto is_ajar = [&](const Barrier& barrier) { return barrier.is_moving(world); };
    return world.torch.state == TorchState::flying || is_blow_showing(world) ||
           std::ranges::any_of(world.stage->barriers, is_ajar);
}

} // namespace halflight
