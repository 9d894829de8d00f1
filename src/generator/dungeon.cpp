#include "halflight/generator/dungeon.hpp"

#include "halflight/base/flood.hpp"

#include <numeric>
#include <span>

namespace halflight {
namespace {

/// Junctions lie on odd coordinates. A link is the tile between two of them.
struct Link {
    Tile from;
    Tile to;

    Tile tile() const { return {(from.x + to.x) / 2, (from.y + to.y) / 2}; }
};

class Digger {
public:
    Digger(const DungeonPlan& plan, Random& random)
        : plan_(plan), random_(random), junctions_((plan.size - 1) / 2), in_room_(plan.size, plan.size),
          joined_to_(static_cast<std::size_t>(plan.size) * plan.size) {
        dungeon_.open = {plan.size, plan.size};
        std::iota(joined_to_.begin(), joined_to_.end(), 0);
    }

    Dungeon dig() {
        dig_rooms();
        dig_corridors();
        for (int i = 0; i < plan_.prunings; ++i) prune_dead_ends();
        dungeon_.spawn = dungeon_.rooms.front().low;
        dungeon_.exit = survey().tiles.back();
        hang_doors();
        dig_loops();
        list_spots();
        return std::move(dungeon_);
    }

private:
    static bool is_junction(Tile tile) { return tile.x % 2 == 1 && tile.y % 2 == 1; }
    bool is_open(Tile tile) const { return dungeon_.open[tile] != 0; }

    bool is_dead_end(Tile tile) const {
        return std::ranges::count_if(kNeighbours, [&](Tile offset) { return is_open(tile + offset); }) == 1;
    }

    std::size_t group_of(Tile tile) {
        std::size_t group = dungeon_.open.index(tile);
        while (joined_to_[group] != group) group = joined_to_[group] = joined_to_[joined_to_[group]];
        return group;
    }

    /// False if the two were joined already.
    bool join(Tile a, Tile b) {
        const std::size_t one = group_of(a);
        const std::size_t other = group_of(b);
        joined_to_[one] = other;
        return one != other;
    }

    bool is_clear_around(const Room& room) const {
        for (int y = room.low.y - 2; y <= room.high.y + 2; y += 2) {
            for (int x = room.low.x - 2; x <= room.high.x + 2; x += 2) {
                if (in_room_.contains(x, y) && in_room_.at(x, y) != 0) return false;
            }
        }
        return true;
    }

    void dig_rooms() {
        const int longest = std::clamp(junctions_ / 3, 2, 4);
        for (int attempt = 0; attempt < junctions_ * junctions_ / 3; ++attempt) {
            const int wide = random_.between(2, longest);
            const int tall = random_.between(2, longest);
            const Tile low{1 + 2 * random_.between(0, junctions_ - wide),
                           1 + 2 * random_.between(0, junctions_ - tall)};
            const Room room{low, low + Tile{2 * wide - 2, 2 * tall - 2}};
            if (!is_clear_around(room)) continue;
            dungeon_.rooms.push_back(room);
            for (int y = room.low.y; y <= room.high.y; ++y) {
                for (int x = room.low.x; x <= room.high.x; ++x) {
                    dungeon_.open.at(x, y) = in_room_.at(x, y) = 1;
                    join({x, y}, room.low);
                }
            }
        }
    }

    /// Kruskal's spanning tree, with each room as one node. The links that it passes over can become loops.
    void dig_corridors() {
        std::vector<Link> links;
        const int last = 2 * junctions_ - 1;
        for (int y = 1; y <= last; y += 2) {
            for (int x = 1; x <= last; x += 2) {
                dungeon_.open.at(x, y) = 1;
                if (x < last) links.push_back({{x, y}, {x + 2, y}});
                if (y < last) links.push_back({{x, y}, {x, y + 2}});
            }
        }
        random_.shuffle(links);
        for (const Link& link : links) {
            if (join(link.from, link.to)) {
                dungeon_.open[link.tile()] = 1;
            } else if (!is_open(link.tile())) {
                spare_links_.push_back(link);
            }
        }
    }

    void prune_dead_ends() {
        std::vector<Tile> ends;
        dungeon_.open.each_place([&](Tile tile) {
            if (is_junction(tile) && is_open(tile) && is_dead_end(tile)) ends.push_back(tile);
        });
        for (const Tile end : ends) {
            dungeon_.open[end] = 0;
            for (const Tile offset : kNeighbours) dungeon_.open[end + offset] = 0;
        }
    }

    Flood survey() const {
        return {plan_.size, plan_.size, {dungeon_.spawn}, [&](Tile tile) { return is_open(tile); }};
    }

    Grid<int> zones_in(const Flood& flood) const {
        Grid<int> zones(plan_.size, plan_.size);
        for (const Tile tile : std::span(flood.tiles).subspan(1)) {
            zones[tile] = zones[flood.before(tile)] + static_cast<int>(std::ranges::count(dungeon_.doors, tile));
        }
        return zones;
    }

    /// While the map is still a tree, every link on the way to the exit is the only way there.
    void hang_doors() {
        std::vector<Tile> links;
        const Flood flood = survey();
        for (Tile tile = dungeon_.exit; tile != dungeon_.spawn; tile = flood.before(tile)) {
            if (!is_junction(tile) && in_room_[tile] == 0) links.push_back(tile);
        }
        const int doors = std::min(plan_.doors, count(links) / 3);
        for (int door = doors; door > 0; --door) dungeon_.doors.push_back(links[count(links) * door / (doors + 1)]);
    }

    void dig_loops() {
        const Grid<int> zones = zones_in(survey());
        bool any = false;
        for (const Link& link : spare_links_) {
            if (!is_open(link.from) || !is_open(link.to) || zones[link.from] != zones[link.to]) continue;
            if (any && !random_.percent(plan_.loop_percent)) continue;
            dungeon_.open[link.tile()] = 1;
            any = true;
        }
    }

    void list_spots() {
        const Flood flood = survey();
        const Grid<int> zones = zones_in(flood);
        for (const Tile tile : flood.tiles) {
            if (!is_junction(tile) || tile == dungeon_.spawn || tile == dungeon_.exit) continue;
            dungeon_.spots.push_back({tile, zones[tile], flood.steps[tile], in_room_[tile] != 0, is_dead_end(tile)});
        }
    }

    DungeonPlan plan_;
    Random& random_;
    int junctions_; ///< Along one side.
    Dungeon dungeon_;
    Grid<std::uint8_t> in_room_;
    std::vector<std::size_t> joined_to_;
    std::vector<Link> spare_links_;
};

} // namespace

Dungeon dig_dungeon(const DungeonPlan& plan, Random& random) {
    return Digger(plan, random).dig();
}

} // namespace halflight
