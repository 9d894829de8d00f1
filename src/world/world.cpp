#include "halflight/world/world.hpp"

#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

constexpr double kTorchSpeed = 0.15;
constexpr double kTorchStandOff = 0.3; // It lands this far short of the wall, where it can be seen and reached.
constexpr double kTorchPickupRadius = 0.6;
constexpr double kSightRadius = 5;

void walk(World& world, Buttons held) {
    Pose& player = world.player;
    if (held.has(Button::left)) player.angle -= kTurnSpeed;
    if (held.has(Button::right)) player.angle += kTurnSpeed;
    if (held.has(Button::up)) player.at = slide(world, player.at, heading(player.angle) * kMoveSpeed);
    if (held.has(Button::down)) player.at = slide(world, player.at, heading(player.angle) * -kMoveSpeed);
}

void take_key(World& world, int key) {
    world.collected[key] = true;
    world.ring.add(world.stage->keys[key].color);
    --world.keys_left;
}

void collect_keys(World& world, Events& events) {
    for (const int key : world.stage->keys_in_reach.near(world.player.at)) {
        if (world.is_lying(key) && distance(world.player.at, world.stage->keys[key].at) < kPickupRadius) {
            take_key(world, key);
            events.add(Event::key_taken);
        }
    }
    if (world.keys_left == 0 && !world.exit_open) {
        world.exit_open = true;
        events.add(Event::exit_opened);
    }
}

/// Calls `visit(door, color)` for each shut door on a tile next to the player's.
template <class Visit>
void each_shut_door_beside(const World& world, Visit visit) {
    if (world.opened.empty()) return;
    for (const Tile offset : kNeighbours) {
        const int door = world.stage->fixtures[tile_at(world.player.at) + offset].door;
        if (door != Fixture::kNone && world.opened[door] == kNever) visit(door, world.level().doors[door].color);
    }
}

void open_doors(World& world, Events& events) {
    each_shut_door_beside(world, [&](int door, KeyColor color) {
        if (!world.ring.has(color)) return;
        world.opened[door] = world.ticks;
        events.add(Event::door_opened);
    });
}

void strike(World& world, Events& events) {
    const auto prop = prop_in_reach(world);
    if (!prop) return events.add(Event::swung);
    ++world.damage[*prop];
    world.blow = {*prop, world.ticks};
    events.add(world.is_broken(*prop) ? Event::prop_broken : Event::prop_hit);
}

void move_torch(World& world, bool thrown, Events& events) {
    Torch& torch = world.torch;
    if (torch.state == TorchState::held) {
        if (!thrown || !world.level().allows_throwing) return;
        torch = {TorchState::flying, world.player.at, heading(world.player.angle)};
        events.add(Event::torch_thrown);
    } else if (torch.state == TorchState::flying) {
        const double room = cast_ray(world, torch.at, torch.direction).distance - kTorchStandOff;
        const Vec2 next = torch.at + torch.direction * std::clamp(room, 0.0, kTorchSpeed);
        // Flying along the very edge of a wall, rounding could put it inside.
        const bool grazed = is_solid(world, tile_at(next));
        if (!grazed) torch.at = next;
        if (grazed || room <= kTorchSpeed) {
            torch.state = TorchState::landed;
            events.add(Event::torch_landed);
        }
    } else if (distance(world.player.at, torch.at) < kTorchPickupRadius) {
        torch = {};
        events.add(Event::torch_taken);
    }
}

/// Marks what can be seen from the player's tile, in every direction.
void explore(World& world) {
    if (world.seen.empty()) return;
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

bool is_on_open_ground(const World& world, Vec2 place) {
    const Grid<Fixture>& fixtures = world.stage->fixtures;
    const Box inside{{1, 1}, {fixtures.width() - 1.0, fixtures.height() - 1.0}};
    if (!inside.contains(place)) return false;
    return world.level().walls[tile_at(place)] == kFloor;
}

} // namespace

World::World(Level level) : stage(std::make_shared<const Stage>(std::move(level))), keys_left(count(stage->keys)) {
    player = stage->level.spawn;
    collected.resize(stage->keys.size());
    damage.resize(stage->level.props.size());
    opened.resize(stage->level.doors.size(), kNever);
    if (stage->level.minimap == MinimapMode::explored) seen.resize(stage->fixtures.values().size());
    explore(*this);
}

Events step(World& world, Input input) {
    Events events;
    ++world.ticks;
    const Tile before = tile_at(world.player.at);
    walk(world, input.held);
    if (input.pressed(Button::strike)) strike(world, events);
    move_torch(world, input.pressed(Button::throw_torch), events);
    collect_keys(world, events);
    open_doors(world, events);
    if (tile_at(world.player.at) != before) {
        explore(world);
        if (locked_door_beside(world)) events.add(Event::door_refused);
    }
    if (world.exit_open && distance(world.player.at, world.level().exit) < kPickupRadius) {
        world.won = true;
        events.add(Event::level_won);
    }
    return events;
}

bool restore(World& world, const WorldState& state) {
    if (state.collected.size() != world.collected.size() || state.damage.size() != world.damage.size() ||
        state.opened.size() != world.opened.size()) {
        return false;
    }
    const auto is_past = [&](Ticks tick) { return tick >= kNever && tick <= state.ticks; };
    if (!std::ranges::all_of(state.opened, is_past) || !is_past(state.blow.tick)) return false;
    if (state.blow.tick != kNever && (state.blow.prop < 0 || state.blow.prop >= count(state.damage))) return false;
    if (!is_on_open_ground(world, state.player.at)) return false;
    if (state.torch.state != TorchState::held) {
        const bool aimed = std::abs(dot(state.torch.direction, state.torch.direction) - 1) < 1e-6;
        if (!aimed || !is_on_open_ground(world, state.torch.at)) return false;
    }

    World restored = world;
    static_cast<WorldState&>(restored) = state;
    // The minimap may have been hidden then, or be hidden now.
    if (state.seen.size() != world.seen.size()) restored.seen = world.seen;
    restored.keys_left = count(state.collected);
    restored.ring = {};
    for (int key = 0; key < count(state.collected); ++key) {
        if (state.collected[key]) take_key(restored, key);
    }
    if (is_blocked(restored, restored.player.at)) return false;
    world = std::move(restored);
    return true;
}

std::optional<KeyColor> locked_door_beside(const World& world) {
    std::optional<KeyColor> locked;
    each_shut_door_beside(world, [&](int /*door*/, KeyColor color) {
        if (!world.ring.has(color)) locked = color;
    });
    return locked;
}

bool is_settling(const World& world) {
    const auto is_sliding = [&](Ticks since) { return since != kNever && world.ticks - since < kDoorTicks; };
    return world.torch.state == TorchState::flying || world.is_blow_showing() ||
           std::ranges::any_of(world.opened, is_sliding);
}

} // namespace halflight
