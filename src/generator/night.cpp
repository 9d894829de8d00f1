#include "halflight/generator/night.hpp"

#include "halflight/base/flood.hpp"
#include "halflight/generator/dungeon.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

// The dungeon is dug small and then widened: a junction becomes two tiles each way, and a wall stays one tile thick. So
// there is room to pass a creature in every corridor. A "cell" is a place in the small dungeon, and a "tile" one in the
// level. Every choice is made in whole numbers, and each draw stands in a statement of its own, so that a seed gives
// the same level on every machine.

struct NightTheme {
    std::string_view name;
    std::string_view wall;
    std::string_view accent; ///< Behind every other room, so that rooms can be told apart.
    std::string_view pillar;
    std::array<std::string_view, 2> decals;
    Color floor;
    Ambience ambience;
};

// clang-format off
constexpr std::array<NightTheme, 5> kNightThemes{{
    {"CRYPT",      "crypt",      "ossuary",         "crypt_moss",      {"arch", "mural"},             color::slate,    Ambience::wind},
    {"CISTERN",    "cistern",    "cistern_drain",   "crypt_moss",      {"arch", "stained_window"},    color::lavender, Ambience::drips},
    {"UNDERCROFT", "undercroft", "undercroft_pier", "undercroft_pier", {"pennant", "arch"},           color::slate,    Ambience::fire},
    {"LIBRARY",    "wainscot",   "library",         "undercroft",       {"pennant", "stained_window"}, color::slate,    Ambience::fire},
    {"GARDEN",     "yew",        "garden_wall",     "garden_wall",     {"arch", "mural"},             color::slate,    Ambience::crickets},
}};
// clang-format on

constexpr int kFewestJunctions = 6;
constexpr int kJunctionsForMoths = 7;
constexpr int kJunctionsForStatues = 9;
constexpr int kCellsToALamp = 7; ///< The longest walk from anywhere to a lamp.

Tile first_tile(Tile cell) {
    return {cell.x / 2 * 3 + cell.x % 2, cell.y / 2 * 3 + cell.y % 2};
}

Tile last_tile(Tile cell) {
    return first_tile(cell) + Tile{cell.x % 2, cell.y % 2};
}

Vec2 middle_of_cell(Tile cell) {
    return (centre(first_tile(cell)) + centre(last_tile(cell))) * 0.5;
}

bool are_within(Vec2 a, Vec2 b, double tiles) {
    return dot(a - b, a - b) < tiles * tiles; // Exact, since every place is a multiple of a half.
}

class NightBuilder {
public:
    NightBuilder(Random& random, int junctions)
        : random_(random), junctions_(junctions), theme_(random.pick(kNightThemes)),
          dungeon_(dig_dungeon(
              {.size = 2 * junctions + 1, .doors = std::min(4, junctions / 3 - 1), .prunings = 2, .loop_percent = 45},
              random)),
          is_used_(2 * junctions + 1, 2 * junctions + 1) {}

    /// Nothing if this dungeon has no place for something that every level must have.
    std::optional<Level> build() {
        build_walls();
        random_.shuffle(dungeon_.spots);
        const int first_lock = random_.between(0, 2);
        for (int door = 0; door < count(dungeon_.doors); ++door) {
            if (!lock(door, (first_lock + door) % 3)) return std::nullopt;
        }
        const auto last_key = take_spot(count(dungeon_.doors));
        if (!last_key) return std::nullopt;
        add_key(*last_key, KeyColor::plain);
        hide_secrets();
        place_creatures();
        place_lamps();
        if (level_.gates.empty() || level_.secrets.empty() || level_.creatures.empty()) return std::nullopt;
        set_the_mood();
        return std::move(level_);
    }

private:
    SpriteId sprite(std::string_view name) { return level_.use(*find_builtin_sprite(name)); }
    bool is_open(Tile cell) const { return dungeon_.open.contains(cell) && dungeon_.open[cell] != 0; }

    void fill(Tile low, Tile high, WallId wall) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) level_.walls.at(x, y) = wall;
        }
    }

    void build_walls() {
        level_.walls = {3 * junctions_ + 1, 3 * junctions_ + 1, wall_of(sprite(theme_.wall))};
        for (int i = 1; i < count(dungeon_.rooms); i += 2) {
            const Room& room = dungeon_.rooms[i];
            fill(first_tile(room.low + Tile{-1, -1}), last_tile(room.high + Tile{1, 1}),
                 wall_of(sprite(theme_.accent)));
        }
        dungeon_.open.each_place([&](Tile cell) {
            if (is_open(cell)) fill(first_tile(cell), last_tile(cell), kFloor);
        });
        for (const Room& room : dungeon_.rooms) furnish(room);
        // The first view is across the first room, at a lamp that is already alight.
        const Room& home = dungeon_.rooms.front();
        const int y = (first_tile(home.low).y + last_tile(home.high).y) / 2;
        level_.spawn = {centre({first_tile(home.low).x, y}), 0};
        level_.lamps.push_back(
            {.at = level_.spawn.at + Vec2{3, -1}, .radius = 3, .tint = kWarmTint, .sprite = sprite("cresset")});
        level_.exit = centre(first_tile(dungeon_.exit));
        level_.lamps.push_back({.at = level_.exit, .radius = 2.5, .tint = kTints[2]});
        goals_ = {dungeon_.spawn};
    }

    /// Cells with both coordinates even are never a way in, so they take the pillars and the decals.
    void furnish(const Room& room) {
        for (int x = room.low.x + 1; x < room.high.x; x += 2) {
            level_.decals.push_back({first_tile({x, room.low.y - 1}), 1, sprite(random_.pick(theme_.decals)), 1});
            for (int y = room.low.y + 1; y < room.high.y; y += 2) {
                if (&room != &dungeon_.rooms.front() && random_.percent(45)) {
                    level_.walls[first_tile({x, y})] = wall_of(sprite(theme_.pillar));
                }
            }
        }
    }

    /// A wall beside the cell that nothing hangs on yet.
    std::optional<Tile> wall_beside(Tile cell) const {
        for (const Tile offset : kNeighbours) {
            if (!is_open(cell + offset) && is_used_[cell + offset] == 0) return cell + offset;
        }
        return std::nullopt;
    }

    /// Of the zone's free spots by a wall, the one furthest from all that the player must visit already.
    std::optional<Tile> take_spot(int zone) {
        std::vector<Tile> taken = goals_;
        taken.push_back(dungeon_.exit);
        taken.insert(taken.end(), dungeon_.doors.begin(), dungeon_.doors.end());
        const Grid<int> steps = steps_from(taken);
        std::optional<Tile> best;
        for (const Spot& spot : dungeon_.spots) {
            if (spot.zone != zone || is_used_[spot.tile] != 0 || !wall_beside(spot.tile)) continue;
            if (!best || steps[spot.tile] > steps[*best]) best = spot.tile;
        }
        if (!best) return std::nullopt;
        is_used_[*best] = 1;
        goals_.push_back(*best);
        return best;
    }

    Grid<int> steps_from(const std::vector<Tile>& cells) const {
        return Flood(is_used_.width(), is_used_.height(), cells, [&](Tile cell) { return is_open(cell); }).steps;
    }

    /// Whatever must be found has a small light of its own, to be seen from afar.
    void add_key(Tile cell, KeyColor color) {
        level_.keys.push_back({centre(first_tile(cell)), color});
        level_.lamps.push_back({.at = level_.keys.back().at, .radius = 1.5});
    }

    /// Shuts a doorway, and puts what opens it in the zone before: a lever, two stands of candles or a key.
    bool lock(int door, int kind) {
        const Tile way = first_tile(dungeon_.doors[door]);
        const Tile post = last_tile(dungeon_.doors[door]);
        level_.walls[post] = wall_of(sprite(theme_.pillar));
        const std::string wire = fmt::format("gate{}", door + 1);
        for (int part = 0; part < (kind == 1 ? 2 : 1); ++part) {
            const auto spot = take_spot(door);
            if (!spot) return false;
            if (kind == 0) {
                const Tile wall = wall_beside(*spot).value();
                is_used_[wall] = 1;
                level_.switches.push_back({first_tile(wall), wire});
                level_.lamps.push_back({.at = middle_of_cell(*spot), .radius = 2, .tint = kTints[1]});
            } else if (kind == 1) {
                level_.lamps.push_back({.at = middle_of_cell(*spot),
                                        .radius = 2.5,
                                        .tint = kTints[3],
                                        .sprite = sprite("candles"),
                                        .lit = Lit::by_torch,
                                        .wire = wire});
            } else {
                add_key(*spot, static_cast<KeyColor>(door + 1));
            }
        }
        if (kind == 2) {
            Doors::add(level_, Door{way, static_cast<KeyColor>(door + 1)});
            return true;
        }
        Gates::add(level_, Gate{way, wire, kind + 1});
        level_.signs.push_back({post, kind == 0 ? "The lever is by a red glow." : "Light the candles in two places."});
        return true;
    }

    /// A junction that was pruned away becomes a closet behind a cracked wall.
    void hide_secrets() {
        for (const Spot& spot : dungeon_.spots) {
            for (const Tile offset : kNeighbours) {
                const Tile wall = spot.tile + offset;
                const Tile closet = wall + offset;
                if (count(level_.secrets) >= junctions_ / 3 || !is_used_.contains(closet) || is_open(closet) ||
                    is_used_[closet] != 0 || is_used_[wall] != 0) {
                    continue;
                }
                is_used_[closet] = is_used_[wall] = 1;
                fill(first_tile(closet), last_tile(closet), kFloor);
                Secrets::add(level_, {first_tile(wall)});
                level_.treasures.push_back(
                    {centre(last_tile(closet)), sprite(level_.treasures.size() % 2 == 0 ? "gem" : "chalice")});
                break;
            }
        }
    }

    /// Each lives out of sight of the spawn. Moths and statues get rooms, where they can be dodged.
    void place_creatures() {
        const int wanted = junctions_ * junctions_ / 16;
        int in_rooms = 0;
        for (const Spot& spot : dungeon_.spots) {
            const Vec2 at = centre(last_tile(spot.tile));
            const auto is_near = [&](const Creature& other) { return are_within(at, other.at, 6); };
            if (count(level_.creatures) == wanted || is_used_[spot.tile] != 0 || are_within(at, level_.spawn.at, 11) ||
                std::ranges::any_of(level_.creatures, is_near)) {
                continue;
            }
            const int turn = spot.in_room ? in_rooms++ % 3 : 2;
            CreatureKind kind = CreatureKind::hunter;
            if (turn == 0 && junctions_ >= kJunctionsForMoths) kind = CreatureKind::moth;
            if (turn == 1 && junctions_ >= kJunctionsForStatues) kind = CreatureKind::statue;
            is_used_[spot.tile] = 1;
            level_.creatures.push_back({at, kind});
        }
    }

    /// Being caught returns the player to a lamp, so none stands at a creature's home.
    void place_lamps() {
        std::vector<Tile> lit{dungeon_.spawn};
        Grid<int> steps = steps_from(lit);
        for (const Spot& spot : dungeon_.spots) {
            const Vec2 at = middle_of_cell(spot.tile);
            const auto is_near = [&](const Creature& creature) { return are_within(at, creature.at, 3.5); };
            if (steps[spot.tile] <= kCellsToALamp || is_used_[spot.tile] != 0 ||
                std::ranges::any_of(level_.creatures, is_near)) {
                continue;
            }
            level_.lamps.push_back(
                {.at = at, .radius = 3, .tint = kWarmTint, .sprite = sprite("cresset"), .lit = Lit::by_torch});
            lit.push_back(spot.tile);
            steps = steps_from(lit);
        }
    }

    /// Twice the time of a walk straight from goal to goal, since the way is not known, and some for each creature.
    Ticks par() {
        constexpr int kTicksPerCell = 30;
        goals_.push_back(dungeon_.exit);
        Ticks ticks = (10 + 3 * count(level_.creatures)) * kTicksPerSecond;
        for (int i = 1; i < count(goals_); ++i) {
            ticks += Ticks{2} * kTicksPerCell * steps_from({goals_[i - 1]})[goals_[i]];
        }
        return ticks / kTicksPerSecond * kTicksPerSecond;
    }

    void set_the_mood() {
        level_.name = fmt::format("THE DARK {}", theme_.name);
        level_.hint = "Light the lamps as you go: they feed your torch. Cracked walls hide treasure.";
        level_.ceiling = theme_.ambience == Ambience::crickets ? kOpenSky : color::black;
        level_.floor = theme_.floor;
        level_.fog = {.mode = FogMode::dither, .start = 1.5, .max = 6, .torch = 4, .burn = 45};
        level_.minimap = MinimapMode::explored;
        level_.par = par();

        constexpr std::array kDegrees{0, 1, 3, 7, 8, 12};
        const Note root = random_.between(43, 50);
        Voice drone{Timbre::sine, 0.5, {}};
        Voice bell{Timbre::bell, 0.25, {}};
        for (int i = 0; i < 32; ++i) {
            drone.notes.push_back(i % 16 == 0 ? root - i / 8 : kSustain);
            bell.notes.push_back(random_.percent(25) ? root + 24 + random_.pick(kDegrees) : kRest);
        }
        level_.music = {60, theme_.ambience, {drone, bell}};
    }

    Random& random_;
    int junctions_; ///< Along one side.
    const NightTheme& theme_;
    Dungeon dungeon_;
    Grid<std::uint8_t> is_used_; ///< By cell.
    std::vector<Tile> goals_;    ///< The cells that the player must visit, in an order that works.
    Level level_;
};

} // namespace

Level generate_night_level(std::uint64_t seed, int size) {
    Random random(seed);
    for (;;) {
        if (auto level = NightBuilder(random, std::max(kFewestJunctions, (size - 1) / 3)).build()) {
            return std::move(*level);
        }
    }
}

} // namespace halflight
