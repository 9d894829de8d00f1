#include "placement.hpp"

#include "halflight/world/collision.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace halflight {
namespace {

// Every step tests the props of one tile, and the solver cuts the tile around each.
constexpr int kMostPropsOnATile = 16;

class Inspector {
public:
    explicit Inspector(Draft& draft)
        : level_(draft.level), places_(draft.places), diagnostics_(draft.diagnostics),
          has_door_(level_.walls.width(), level_.walls.height()) {}

    bool hang_doors() {
        bool safe = true;
        for (int i = 0; i < count(level_.doors); ++i) {
            const Tile tile = level_.doors[i].tile;
            if (!level_.walls.contains(tile + Tile{1, 1}) || tile.x == 0 || tile.y == 0) {
                diagnostics_.refuse(places_.doors[i], "a door cannot be in the map's border");
                safe = false;
            } else if (++has_door_[tile] > 1) {
                diagnostics_.refuse(places_.doors[i], fmt::format("a second door at {},{}", tile.x, tile.y));
            } else {
                level_.walls[tile] = kFloor;
            }
        }
        return safe;
    }

    bool check_clear_of_walls(std::string_view what, Vec2 at, TextPlace place, Severity severity) {
        if (!level_.is_wall(tile_at(at))) return true;
        diagnostics_.add(severity, place, fmt::format("the {} at {},{} is inside a wall", what, at.x, at.y));
        return false;
    }

    bool check_spawn() {
        const Vec2 at = level_.spawn.at;
        if (!check_clear_of_walls("spawn", at, places_.spawn, Severity::refusal)) return false;
        const bool in_prop = std::ranges::any_of(level_.props, [&](const Prop& prop) { return is_inside(prop, at); });
        if (!in_prop && has_door_[tile_at(at)] == 0) return true;
        diagnostics_.refuse(places_.spawn,
                            fmt::format("the spawn at {},{} is inside a {}", at.x, at.y, in_prop ? "prop" : "door"));
        return false;
    }

    bool check_props() {
        std::map<std::pair<int, int>, int> crowd;
        for (int i = 0; i < count(level_.props); ++i) {
            const Prop& prop = level_.props[i];
            check_clear_of_walls("prop", prop.at, places_.props[i], prop.drop ? Severity::refusal : Severity::fault);
            if (++crowd[{tile_at(prop.at).x, tile_at(prop.at).y}] <= kMostPropsOnATile) continue;
            diagnostics_.refuse(places_.props[i],
                                fmt::format("more than the limit of {} props on one tile", kMostPropsOnATile));
            return false;
        }
        return true;
    }

    void check_decals() {
        std::set<std::array<int, 3>> faces;
        for (int i = 0; i < count(level_.decals); ++i) {
            const Decal& decal = level_.decals[i];
            const TextPlace place = places_.decals[i];
            const auto warn = [&](std::string_view why) {
                diagnostics_.add(Severity::warning, place,
                                 fmt::format("the decal at {},{} {}", decal.tile.x, decal.tile.y, why));
            };
            // One declared for both sides is two decals from one place, and is fine if either shows.
            const bool both = i + 1 < count(level_.decals) && places_.decals[i + 1] == place &&
                              level_.decals[i + 1].tile == decal.tile;
            const bool is_new = faces.insert({decal.tile.x, decal.tile.y, decal.side}).second;
            if (both) faces.insert({decal.tile.x, decal.tile.y, level_.decals[++i].side});
            if (!is_new) {
                warn("is listed twice; the first one shows");
            } else if (!level_.is_wall(decal.tile) && has_door_[decal.tile] == 0) {
                warn("can never be seen: that tile is not a wall");
            } else if (!faces_floor(decal.tile, decal.side) && !(both && faces_floor(decal.tile, 1))) {
                warn(both ? "can never be seen: walls hide it"
                          : fmt::format("can never be seen: walls hide side {}", decal.side));
            }
        }
    }

private:
    bool faces_floor(Tile tile, int side) const {
        return !level_.is_wall(tile + kNeighbours[side]) || !level_.is_wall(tile + kNeighbours[side + 2]);
    }

    Level& level_;
    const LevelPlaces& places_;
    Diagnostics& diagnostics_;
    Grid<int> has_door_;
};

} // namespace

bool settle_placement(Draft& draft) {
    Inspector inspector(draft);
    const Level& level = draft.level;
    const bool doors_safe = inspector.hang_doors();
    const bool spawn_safe = draft.has_spawn && inspector.check_spawn();
    if (draft.has_exit) inspector.check_clear_of_walls("exit", level.exit, draft.places.exit, Severity::refusal);
    for (int i = 0; i < count(level.keys); ++i) {
        inspector.check_clear_of_walls("key", level.keys[i].at, draft.places.keys[i], Severity::refusal);
    }
    for (int i = 0; i < count(level.lamps); ++i) {
        inspector.check_clear_of_walls("lamp", level.lamps[i].at, draft.places.lamps[i], Severity::fault);
    }
    const bool props_safe = inspector.check_props();
    inspector.check_decals();
    return doors_safe && spawn_safe && props_safe;
}

} // namespace halflight
