#include "halflight/world/world.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

/// Calls `visit(door, color)` for each shut door on a tile next to the player's.
void each_shut_door_beside(const World& world, auto visit) {
    if (world.opened.empty()) return;
    for (const Tile offset : kNeighbours) {
        const int door = world.stage->fixtures[tile_at(world.player.at) + offset].door;
        if (door != Fixture::kNone && world.opened[door] == kNever) visit(door, world.level().doors[door].color);
    }
}

} // namespace

double door_openness(const World& world, int door) {
    const Ticks since = world.opened[door];
    return since == kNever ? 0 : std::min(1.0, static_cast<double>(world.ticks - since) / kDoorTicks);
}

std::optional<KeyColor> locked_door_beside(const World& world) {
    std::optional<KeyColor> locked;
    each_shut_door_beside(world, [&](int /*door*/, KeyColor color) {
        if (!world.ring.has(color)) locked = color;
    });
    return locked;
}

void Doors::add(Level& level, Door door) {
    if (!level.is_border(door.tile)) level.walls[door.tile] = kFloor;
    level.doors.push_back(door);
}

bool Doors::check(const Level& level, const ReportFault& report) {
    bool safe = true;
    Grid<int> doors_on(level.walls.width(), level.walls.height());
    for (int i = 0; i < count(level.doors); ++i) {
        const Tile tile = level.doors[i].tile;
        if (level.is_border(tile)) {
            report(Severity::refusal, i, "a door cannot be in the map's border");
            safe = false;
        } else if (++doors_on[tile] > 1) {
            report(Severity::refusal, i, fmt::format("a second door at {},{}", tile.x, tile.y));
        }
    }
    return safe;
}

void Doors::build(Stage& stage) {
    for (int i = 0; i < count(stage.level.doors); ++i) {
        stage.fixtures[stage.level.doors[i].tile] = {.solid = true, .door = static_cast<std::int16_t>(i)};
    }
}

void Doors::start(World& world) {
    world.opened.resize(world.level().doors.size(), kNever);
}

bool Doors::restore(World& world) {
    return are_past(world, world.opened, world.level().doors.size());
}

void Doors::tick(World& world, Vec2 from, Events& events) {
    each_shut_door_beside(world, [&](int door, KeyColor color) {
        if (world.ring.has(color)) {
            world.opened[door] = world.ticks;
            events.add(Event::door_opened);
        } else if (tile_at(from) != tile_at(world.player.at)) {
            events.add(Event::door_refused);
        }
    });
}

bool Doors::is_moving(const World& world) {
    return std::ranges::any_of(world.opened,
                               [&](Ticks since) { return since != kNever && world.ticks - since < kDoorTicks; });
}

} // namespace halflight
