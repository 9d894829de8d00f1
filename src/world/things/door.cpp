#include "halflight/world/world.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

/// Calls `visit(door, color)` for each shut door on a tile next to the player's.
void each_shut_door_beside(const World& world, auto visit) {
    if (world.opened.empty()) return;
    for (const Tile offset : kNeighbours) {
        const auto door = Doors::on(*world.stage, tile_at(world.player.at) + offset);
        if (door && world.opened[*door] == kNever) visit(*door, world.level().doors[*door].color);
    }
}

} // namespace

double Doors::openness(const World& world, int door) {
    return progress_since(world, world.opened[door], kDoorTicks);
}

std::optional<KeyColor> locked_door_beside(const World& world) {
    std::optional<KeyColor> locked;
    each_shut_door_beside(world, [&](int /*door*/, KeyColor color) {
        if (!world.ring.has(color)) locked = color;
    });
    return locked;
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

} // namespace halflight
