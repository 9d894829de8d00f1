#include "halflight/base/flood.hpp"
#include "halflight/base/text.hpp"
#include "sketch.hpp"

#include <fmt/format.h>

#include <numbers>
#include <utility>

namespace halflight {
namespace {

/// Of a door, a key, or the key in a prop.
KeyColor color_of(const Marker& marker) {
    const auto word = marker.settings.find(marker.kind == Props::kName ? "drops" : "color");
    return static_cast<KeyColor>(
        word == marker.settings.end() ? 0 : find_word(kKeyColorNames, trim(word->second)).value_or(0));
}

bool holds_key(const Marker& marker) {
    return marker.kind == Keys::kName || marker.settings.contains("drops");
}

/// Gates and secret walls are taken to be open.
class Furnisher {
public:
    explicit Furnisher(Sketch& sketch)
        : sketch_(sketch), markers_(sketch.markers), tiles_(sketch.tiles), doors_(tiles_.width(), tiles_.height()) {}

    void furnish() {
        constexpr int kMostOfAKind = 2048;
        std::map<std::string_view, int> counts;
        leave_out("off the map, or too many", [&](const Marker& marker) {
            return marker.kind != "spawn" &&
                   (!tiles_.contains(tile_at(marker.at)) || ++counts[marker.kind] > kMostOfAKind);
        });
        for (const Marker& marker : markers_) {
            const Tile tile = tile_at(marker.at);
            if (marker.kind == Doors::kName && doors_[tile] == KeyColor::plain) doors_[tile] = color_of(marker);
            if (marker.kind == Pits::kName) tiles_[tile] = kFiller;
            if (marker.kind == Secrets::kName && !is_edge(tiles_, tile)) tiles_[tile] = 0;
        }
        for (Marker& marker : markers_) set_on_floor(marker);
        const Flood reached = open_every_door(place_spawn());
        require_most_of_the_floor(reached);
        leave_out("out of the player's reach", [&](const Marker& marker) {
            return (holds_key(marker) || marker.kind == Doors::kName || marker.kind == "exit") &&
                   !reached.has(tile_at(marker.at));
        });
        place_exit(reached);
        Grid<std::uint8_t> taken(tiles_.width(), tiles_.height());
        for (const Marker& marker : markers_) {
            taken[tile_at(marker.at)] |= marker.kind == Props::kName || marker.kind == Lamps::kName ? 0 : 1;
        }
        leave_out("its tile holds something else", [&](const Marker& marker) {
            return marker.kind == Props::kName && std::exchange(taken[tile_at(marker.at)], 1) != 0;
        });
    }

private:
    void leave_out(std::string_view why, auto is_lost) {
        std::map<std::string_view, int> lost;
        std::erase_if(markers_, [&](const Marker& marker) { return is_lost(marker) && ++lost[marker.kind] > 0; });
        for (const auto& [kind, number] : lost) {
            sketch_.notes.push_back(fmt::format("left out {} of the class {}: {}", number, kind, why));
        }
    }

    void add(Marker marker, std::string_view what, std::string_view why = {}) {
        sketch_.notes.push_back(fmt::format("placed {} at {},{}{}", what, marker.at.x, marker.at.y, why));
        markers_.push_back(std::move(marker));
    }

    bool is_bare(Tile tile) const {
        return tiles_.contains(tile) && tiles_[tile] == 0 && doors_[tile] == KeyColor::plain;
    }

    Flood walk(Tile from, KeyRing ring) const {
        return {tiles_.width(), tiles_.height(), {from}, [&](Tile tile) {
                    return is_bare(tile) || (tiles_[tile] == 0 && ring.has(doors_[tile]));
                }};
    }

    bool has_room(const Flood& part) const {
        return std::ranges::count_if(part.tiles, [&](Tile tile) { return is_bare(tile); }) >= 2;
    }

    /// In the middle of its own tile or, since an exit is often drawn on a wall, of the floor beside that.
    void set_on_floor(Marker& marker) {
        const bool may_move = marker.kind == "spawn" || marker.kind == "exit" || marker.kind == Keys::kName;
        const Tile tile = tile_at(marker.at);
        if (may_move || marker.kind == Props::kName) marker.at = centre(tile);
        const auto* const beside =
            std::ranges::find_if(kNeighbours, [&](Tile offset) { return is_bare(tile + offset); });
        if (!may_move || is_bare(tile) || beside == kNeighbours.end()) return;
        marker.at = centre(tile + *beside);
        sketch_.notes.push_back(
            fmt::format("moved the {} at {},{} to the floor beside it", marker.kind, tile.x, tile.y));
    }

    /// In the part of the map that has the exit or a key, or else in the largest.
    Tile guess_spawn() const {
        Grid<std::uint8_t> wanted(tiles_.width(), tiles_.height());
        Grid<std::uint8_t> seen = wanted;
        for (const Marker& marker : markers_) {
            wanted[tile_at(marker.at)] |= marker.kind == "exit" || holds_key(marker) ? 1 : 0;
        }
        std::optional<Tile> best;
        std::pair<bool, int> highest;
        tiles_.each_place([&](Tile tile) {
            if (!is_bare(tile) || seen[tile] != 0 || wanted[tile] != 0) return;
            const Flood part = walk(tile, kEveryKey);
            for (const Tile each : part.tiles) seen[each] = 1;
            const std::pair score{std::ranges::any_of(part.tiles, [&](Tile each) { return wanted[each] != 0; }),
                                  count(part.tiles)};
            if (!has_room(part) || score <= highest) return;
            highest = score;
            best = tile;
        });
        if (!best) throw UserError("the map has no room to walk in: no two floor tiles are side by side");
        return *best;
    }

    Tile place_spawn() {
        int spawns = 0;
        leave_out("a level has only one", [&](const Marker& marker) { return marker.kind == "spawn" && ++spawns > 1; });
        if (spawns == 0) add({"spawn", centre(guess_spawn())}, "the spawn");
        Marker& spawn = *std::ranges::find(markers_, "spawn", &Marker::kind);
        const Tile tile = tile_at(spawn.at);
        if (!is_bare(tile) || !has_room(walk(tile, kEveryKey))) {
            throw UserError(fmt::format("the spawn at {},{} is walled in, or off the map; move it, or take it out",
                                        tile.x, tile.y));
        }
        const auto view = [&](Tile step) {
            int length = 0;
            for (Tile at = tile + step; is_bare(at); at = at + step) ++length;
            return length;
        };
        const auto quarters =
            static_cast<double>(std::ranges::max_element(kNeighbours, {}, view) - kNeighbours.begin());
        spawn.settings.try_emplace("angle", fmt::to_string(quarters * std::numbers::pi / 2));
        return tile;
    }

    /// Adds a key beside the spawn for each door that would stop the player.
    Flood open_every_door(Tile spawn) {
        for (KeyRing ring;;) {
            Flood reached = walk(spawn, ring);
            const KeyRing before = ring;
            for (const Marker& marker : markers_) {
                if (holds_key(marker) && reached.has(tile_at(marker.at))) ring.add(color_of(marker));
            }
            if (ring != before) continue;
            const auto shut = std::ranges::find_if(markers_, [&](const Marker& door) {
                const Tile tile = tile_at(door.at);
                return door.kind == Doors::kName && tiles_[tile] == 0 && !reached.has(tile) &&
                       std::ranges::any_of(kNeighbours, [&](Tile offset) { return reached.has(tile + offset); });
            });
            if (shut == markers_.end()) return reached;
            const Tile door = tile_at(shut->at);
            const std::string color(name_of(doors_[door], kKeyColorNames));
            const auto free = std::ranges::find_if(
                reached.tiles, [&](Tile tile) { return std::ranges::count(markers_, centre(tile), &Marker::at) == 0; });
            add({Keys::kName, centre(free == reached.tiles.end() ? spawn : *free), {{"color", color}}},
                "a " + color + " key", fmt::format(", for the door at {},{}", door.x, door.y));
        }
    }

    void require_most_of_the_floor(const Flood& reached) const {
        const auto floor = std::ranges::count(tiles_.values(), 0);
        if (5 * count(reached.tiles) >= floor) return;
        throw UserError(fmt::format("only {} of the {} tiles of floor can be reached from {},{}; join them up, move "
                                    "the spawn, or name the walls with --wall-layers or --floor-tiles",
                                    reached.tiles.size(), floor, reached.tiles[0].x, reached.tiles[0].y));
    }

    void place_exit(const Flood& reached) {
        const auto may_hold = [&](Tile tile) { return tile != reached.tiles[0] && is_bare(tile); };
        int exits = 0;
        leave_out("on the spawn, or a second one", [&](const Marker& marker) {
            return marker.kind == "exit" && (!may_hold(tile_at(marker.at)) || ++exits > 1);
        });
        if (exits > 0) return;
        add({"exit", centre(*std::find_if(reached.tiles.rbegin(), reached.tiles.rend(), may_hold))}, "the exit",
            ", the longest walk away");
    }

    Sketch& sketch_;
    std::vector<Marker>& markers_;
    Grid<TileNumber> tiles_; ///< 0 where the player can walk.
    Grid<KeyColor> doors_;   ///< Plain where there is none.
};

} // namespace

void furnish(Sketch& sketch) {
    Furnisher(sketch).furnish();
}

} // namespace halflight
