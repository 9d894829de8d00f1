#include "halflight/solver/solver.hpp"
#include "sketch.hpp"

#include <fmt/format.h>

#include <map>
#include <numbers>
#include <utility>

namespace halflight {
namespace {

using Marks = Grid<std::uint8_t>;

constexpr int kMostOfAKind = 2048; // Of all kinds together, still within the limits of a level's file.

class Furnisher {
public:
    Furnisher(Sketch& sketch, Level& level)
        : sketch_(sketch), level_(level), doors_(level.walls.width(), level.walls.height()), taken_(blank()) {}

    void furnish() {
        add_doors();
        place_spawn();
        for (const Marker& marker : sketch_.markers) {
            if (marker.kind == Marker::Kind::key) add_key(marker);
        }
        const std::vector<Tile> reached = open_every_door();
        place_exit(reached);
        for (const Marker& marker : sketch_.markers) {
            if (marker.kind == Marker::Kind::prop || marker.kind == Marker::Kind::lamp) add_scenery(marker);
        }
        if (!level_.lamps.empty()) level_.fog.mode = FogMode::dither;
        if (!level_.props.empty() && solve(World(level_)).verdict != Verdict::won) {
            left_out_[{Marker::Kind::prop, "the solver found no way past"}] += count(level_.props);
            level_.props.clear();
        }
        for (const auto& [what, number] : left_out_) {
            note(fmt::format("left out {} {}{}: {}", number, name_of(what.first, kMarkerNames), number == 1 ? "" : "s",
                             what.second));
        }
    }

private:
    Marks blank() const { return {level_.walls.width(), level_.walls.height()}; }
    void note(std::string text) { sketch_.notes.push_back(std::move(text)); }
    void leave_out(Marker::Kind kind, std::string_view why) { ++left_out_[{kind, why}]; }
    bool is_bare(Tile tile) const { return !level_.is_wall(tile) && doors_[tile] == KeyColor::plain; }

    /// The tiles that can be walked to with these keys, the nearest first. Those in `seen` are not entered.
    std::vector<Tile> walk(Tile from, KeyRing ring, Marks& seen) const {
        std::vector<Tile> tiles{from};
        seen[from] = 1;
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            for (const Tile offset : kNeighbours) {
                const Tile next = tiles[i] + offset;
                if (level_.is_wall(next) || seen[next] != 0 || (!is_bare(next) && !ring.has(doors_[next]))) continue;
                seen[next] = 1;
                tiles.push_back(next);
            }
        }
        return tiles;
    }

    /// The marker's own tile or, since an exit is often drawn on a wall, the floor beside it.
    std::optional<Tile> floor_for(const Marker& marker) {
        if (is_bare(marker.tile)) return marker.tile;
        for (const Tile offset : kNeighbours) {
            if (!is_bare(marker.tile + offset)) continue;
            if (!moved_.has(marker.kind)) {
                note(fmt::format("moved the {} at {},{} out of a wall{}", name_of(marker.kind, kMarkerNames),
                                 marker.tile.x, marker.tile.y,
                                 marker.kind == Marker::Kind::key ? ", and any others likewise" : ""));
            }
            moved_.add(marker.kind);
            return marker.tile + offset;
        }
        leave_out(marker.kind, "inside a wall, or off the map");
        return std::nullopt;
    }

    void add_doors() {
        bool has_plain = false;
        for (const Marker& marker : sketch_.markers) {
            if (marker.kind != Marker::Kind::door) continue;
            if (!is_bare(marker.tile) || count(level_.doors) == kMostOfAKind) {
                leave_out(marker.kind, "off the map, on another, or too many");
                continue;
            }
            has_plain |= marker.color == KeyColor::plain;
            doors_[marker.tile] = marker.color == KeyColor::plain ? KeyColor::red : marker.color;
            level_.doors.push_back({marker.tile, doors_[marker.tile]});
        }
        if (has_plain) note("a door needs a key here, so those without a colour are red");
    }

    /// In the part of the map that has the exit or the keys; else in the largest, but rather indoors than out.
    Tile guess_spawn() const {
        constexpr int kIndoors = 8;
        Marks wanted = blank();
        for (const Marker& marker : sketch_.markers) {
            const bool is_goal = marker.kind == Marker::Kind::exit || marker.kind == Marker::Kind::key;
            if (is_goal && wanted.contains(marker.tile)) wanted[marker.tile] = 1;
        }
        const auto is_outdoors = [&](Tile tile) {
            return std::ranges::any_of(kNeighbours,
                                       [&](Tile offset) { return sketch_.tiles[tile + offset] == kFiller; });
        };
        Marks seen = blank();
        std::optional<Tile> best;
        std::pair<bool, int> highest;
        level_.walls.each_place([&](Tile tile) {
            if (!is_bare(tile) || seen[tile] != 0) return;
            const std::vector<Tile> part = walk(tile, kEveryKey, seen);
            const std::pair score{std::ranges::any_of(part, [&](Tile each) { return wanted[each] != 0; }),
                                  count(part) * (std::ranges::any_of(part, is_outdoors) ? 1 : kIndoors)};
            if (!has_room(part) || score <= highest) return;
            highest = score;
            const auto free = std::ranges::find_if(part, [&](Tile each) { return is_bare(each) && wanted[each] == 0; });
            best = free == part.end() ? tile : *free;
        });
        if (!best) throw UserError("the map has no room to walk in: no two floor tiles are side by side");
        return *best;
    }

    bool has_room(const std::vector<Tile>& part) const {
        return std::ranges::count_if(part, [&](Tile tile) { return is_bare(tile); }) >= 2;
    }

    double longest_view(Tile from) const {
        const auto length = [&](Tile step) {
            int tiles = 0;
            for (Tile tile = from + step; is_bare(tile); tile = tile + step) ++tiles;
            return tiles;
        };
        return static_cast<double>(std::ranges::max_element(kNeighbours, {}, length) - kNeighbours.begin()) *
               std::numbers::pi / 2;
    }

    void place_spawn() {
        std::optional<Tile> tile;
        std::optional<double> angle;
        for (const Marker& marker : sketch_.markers) {
            if (marker.kind != Marker::Kind::spawn) continue;
            if (tile) {
                leave_out(marker.kind, "a level has only one");
                continue;
            }
            tile = floor_for(marker);
            if (!tile) continue;
            if (Marks seen = blank(); has_room(walk(*tile, kEveryKey, seen))) {
                angle = marker.angle;
            } else {
                leave_out(marker.kind, "walled in");
                tile.reset();
            }
        }
        spawn_ = tile ? *tile : guess_spawn();
        taken_[spawn_] = 1;
        level_.spawn = {centre(spawn_), angle.value_or(longest_view(spawn_))};
        if (!tile) note(fmt::format("placed the spawn at {},{}", level_.spawn.at.x, level_.spawn.at.y));
    }

    void add_key(const Marker& marker) {
        if (count(level_.keys) == kMostOfAKind) return leave_out(marker.kind, "too many");
        if (const auto tile = floor_for(marker)) level_.keys.push_back({centre(*tile), marker.color});
    }

    /// Adds a key for each door that would stop the player, and drops what is then still out of reach.
    std::vector<Tile> open_every_door() {
        KeyRing ring;
        while (true) {
            Marks seen = blank();
            std::vector<Tile> reached = walk(spawn_, ring, seen);
            const KeyRing before = ring;
            for (const Key& key : level_.keys) {
                if (seen[tile_at(key.at)] != 0) ring.add(key.color);
            }
            if (ring != before) continue;
            const auto shut = std::ranges::find_if(level_.doors, [&](const Door& door) {
                return seen[door.tile] == 0 &&
                       std::ranges::any_of(kNeighbours, [&](Tile offset) { return seen[door.tile + offset] != 0; });
            });
            if (shut == level_.doors.end()) {
                drop_unreached(seen);
                return reached;
            }
            add_key_for(*shut, reached);
        }
    }

    /// Next to the spawn, and in its view if there is room.
    void add_key_for(const Door& door, const std::vector<Tile>& reached) {
        const Tile ahead = tile_at(level_.spawn.at + heading(level_.spawn.angle));
        const bool is_ahead = std::ranges::count(reached, ahead) > 0 && is_bare(ahead) && taken_[ahead] == 0;
        const auto near = std::ranges::find_if(reached, [&](Tile tile) { return is_bare(tile) && taken_[tile] == 0; });
        const Tile tile = is_ahead ? ahead : near != reached.end() ? *near : spawn_;
        taken_[tile] = 1;
        level_.keys.push_back({centre(tile), door.color});
        note(fmt::format("placed a {} key at {},{}, for the door at {},{}", name_of(door.color, kKeyColorNames),
                         centre(tile).x, centre(tile).y, door.tile.x, door.tile.y));
    }

    void drop_unreached(const Marks& seen) {
        const auto drop = [&](Marker::Kind kind, Tile tile) {
            if (seen[tile] == 0) leave_out(kind, "out of the player's reach");
            taken_[tile] = 1;
            return seen[tile] == 0;
        };
        std::erase_if(level_.keys, [&](const Key& key) { return drop(Marker::Kind::key, tile_at(key.at)); });
        std::erase_if(level_.doors, [&](const Door& door) { return drop(Marker::Kind::door, door.tile); });
    }

    void place_exit(const std::vector<Tile>& reached) {
        Marks may_hold = blank();
        for (const Tile tile : reached) may_hold[tile] = tile != spawn_ && is_bare(tile) ? 1 : 0;
        std::optional<Tile> exit;
        for (const Marker& marker : sketch_.markers) {
            if (marker.kind != Marker::Kind::exit) continue;
            if (exit) {
                leave_out(marker.kind, "a level has only one");
            } else if (const auto tile = floor_for(marker); tile && may_hold[*tile] != 0) {
                exit = tile;
            } else if (tile) {
                leave_out(marker.kind, "out of the player's reach, or on the spawn");
            }
        }
        const Tile tile =
            exit ? *exit
                 : *std::find_if(reached.rbegin(), reached.rend(), [&](Tile each) { return may_hold[each] != 0; });
        taken_[tile] = 1;
        level_.exit = centre(tile);
        if (!exit) note(fmt::format("placed the exit at {},{}, the longest walk away", level_.exit.x, level_.exit.y));
    }

    void add_scenery(const Marker& marker) {
        const bool is_lamp = marker.kind == Marker::Kind::lamp;
        if (!is_bare(marker.tile)) return leave_out(marker.kind, "inside a wall, or off the map");
        if ((is_lamp ? count(level_.lamps) : count(level_.props)) == kMostOfAKind) {
            return leave_out(marker.kind, "too many");
        }
        if (is_lamp) {
            level_.lamps.push_back({.at = centre(marker.tile), .sprite = level_.use(*find_builtin_sprite("lantern"))});
        } else if (std::exchange(taken_[marker.tile], 1) != 0) {
            leave_out(marker.kind, "its tile holds something else");
        } else {
            const Sprite& sprite = *find_builtin_sprite(marker.texture.empty() ? "barrel" : marker.texture);
            level_.props.push_back({centre(marker.tile), level_.use(sprite)});
        }
    }

    Sketch& sketch_;
    Level& level_;
    Grid<KeyColor> doors_; ///< Plain where there is none.
    Marks taken_;
    Tile spawn_;
    Flags<Marker::Kind> moved_;
    std::map<std::pair<Marker::Kind, std::string_view>, int> left_out_;
};

} // namespace

void furnish(Sketch& sketch, Level& level) {
    Furnisher(sketch, level).furnish();
}

} // namespace halflight
