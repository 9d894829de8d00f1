#include "halflight/generator/generator.hpp"

#include "halflight/generator/dungeon.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

// Each draw from `Random` stands in a statement or a braced list of its own. The order in which a function's
// arguments are evaluated differs between compilers, and a seed's level must not.

struct Theme {
    std::string_view name;
    std::string_view wall;
    std::string_view room_wall;
    std::array<std::string_view, 2> props;
    std::array<std::string_view, 3> decals;
    int tint;
    int fog_color;
    Ambience ambience;
    Timbre lead;
};

// clang-format off
constexpr std::array<Theme, 5> kThemes{{
    {"CELLARS", "brick", "wood",   {"barrel", "brazier"},  {"poster", "sconce", "sign"},    0, 0, Ambience::fire,     Timbre::triangle},
    {"VAULTS",  "stone", "marble", {"column", "statue"},   {"banner", "window", "skull"},   0, 0, Ambience::drips,    Timbre::bell},
    {"GARDENS", "hedge", "moss",   {"plant", "fountain"},  {"sign", "skull", "window"},     3, 1, Ambience::crickets, Timbre::sine},
    {"WORKS",   "metal", "panel",  {"barrel", "column"},   {"beacon", "sign", "graffiti"},  1, 0, Ambience::hum,      Timbre::square},
    {"TOMBS",   "sand",  "stone",  {"statue", "crystal"},  {"skull", "sconce", "banner"},   4, 0, Ambience::wind,     Timbre::saw},
}};
// clang-format on

struct DifficultySettings {
    int tiles_per_door; ///< Of the map's side.
    int extra_keys;
    int prunings;
    int loop_percent;
    double fog_max;
};
constexpr std::array<DifficultySettings, 3> kHardness{{{20, 0, 2, 25, 9}, {13, 1, 1, 14, 7}, {11, 2, 0, 6, 6}}};

class Furnisher {
public:
    Furnisher(std::uint64_t seed, int size, Difficulty difficulty)
        : random_(seed), difficulty_(difficulty), hardness_(kHardness[static_cast<int>(difficulty)]),
          theme_(random_.pick(kThemes)) {
        constexpr int kSmallestToPrune = 17;
        dungeon_ = dig_dungeon({.size = size,
                                .doors = std::min(4, size / hardness_.tiles_per_door),
                                .prunings = size < kSmallestToPrune ? 0 : hardness_.prunings,
                                .loop_percent = hardness_.loop_percent},
                               random_);
        level_.name = fmt::format("THE {} {}", theme_.name, seed % 1000);
        level_.seed = seed % 1000;
    }

    Level furnish() {
        build_walls();
        hide_keys();
        for (const Room& room : dungeon_.rooms) furnish_room(room);
        compose();
        level_.fog = {.mode = FogMode::dither, .max = hardness_.fog_max, .color = kFogColors[theme_.fog_color]};
        if (difficulty_ == Difficulty::hard) level_.minimap = MinimapMode::explored;
        return std::move(level_);
    }

private:
    SpriteId sprite(std::string_view name) { return level_.use(*find_builtin_sprite(name)); }

    void build_walls() {
        const int size = dungeon_.open.width();
        level_.walls = {size, size, wall_of(sprite(theme_.wall))};
        const WallId room_wall = wall_of(sprite(theme_.room_wall));
        for (const Room& room : dungeon_.rooms) {
            for (int y = room.low.y - 1; y <= room.high.y + 1; ++y) {
                for (int x = room.low.x - 1; x <= room.high.x + 1; ++x) level_.walls.at(x, y) = room_wall;
            }
        }
        level_.walls.each_place([&](Tile tile) {
            if (dungeon_.open[tile] != 0) level_.walls[tile] = kFloor;
        });
        level_.spawn = {centre(dungeon_.spawn), 0};
        level_.exit = centre(dungeon_.exit);
    }

    /// The best of a few spots drawn from the zone: in rooms when easy, and down deep dead ends when hard.
    std::optional<Vec2> take_spot(int zone) {
        std::vector<Spot>& spots = dungeon_.spots;
        const auto appeal = [&](const Spot& spot) {
            if (difficulty_ == Difficulty::easy) return spot.in_room ? 1 : 0;
            return (spot.dead_end ? 100'000 : 0) + spot.depth;
        };
        random_.shuffle(spots);
        auto best = spots.end();
        int draws = difficulty_ == Difficulty::hard ? 12 : 4;
        for (auto spot = spots.begin(); spot != spots.end() && draws > 0; ++spot) {
            if (spot->zone != zone) continue;
            if (best == spots.end() || appeal(*spot) > appeal(*best)) best = spot;
            --draws;
        }
        if (best == spots.end()) return std::nullopt;
        const Vec2 place = centre(best->tile);
        spots.erase(best);
        return place;
    }

    void hide_keys() {
        const int doors = count(dungeon_.doors);
        for (int door = 0; door < doors; ++door) {
            const auto color = static_cast<KeyColor>(door + 1);
            if (const auto spot = take_spot(door)) {
                level_.keys.push_back({*spot, color});
                level_.doors.push_back({dungeon_.doors[door], color});
            }
        }
        const int keys = std::min(8, 1 + dungeon_.open.width() / 12) + hardness_.extra_keys;
        for (int key = doors; key < keys; ++key) {
            const auto spot = take_spot(doors - key % (doors + 1));
            if (spot) level_.keys.push_back({*spot, KeyColor::plain});
        }
    }

    /// Props stand on tiles with both coordinates even, where no key lies and no way in is blocked.
    void furnish_room(const Room& room) {
        const Tile inner{room.low.x + 1 + 2 * random_.between(0, (room.high.x - room.low.x) / 2 - 1),
                         room.low.y + 1 + 2 * random_.between(0, (room.high.y - room.low.y) / 2 - 1)};
        const bool breaks = random_.percent(35);
        level_.props.push_back(
            {centre(inner), sprite(breaks ? "crate" : random_.pick(theme_.props)), breaks ? 2 : 0, {}});
        const Tile opposite{room.low.x + room.high.x - inner.x, room.low.y + room.high.y - inner.y};
        if (opposite != inner) level_.props.push_back({centre(opposite), sprite(theme_.props[0]), 0, {}});

        // Links have one even coordinate, so these two tiles of the room's wall are never dug.
        level_.decals.push_back({{inner.x, room.low.y - 1}, 1, sprite(random_.pick(theme_.decals)), 1});
        level_.decals.push_back({{room.high.x + 1, inner.y}, 0, sprite(random_.pick(theme_.decals)), 1});

        Lamp lamp{.at = (centre(room.low) + centre(room.high)) * 0.5, .radius = 4};
        if (random_.percent(40)) {
            lamp.radius = 2.5;
            lamp.tint = kTints[theme_.tint];
        }
        level_.lamps.push_back(lamp);
    }

    /// A tune that wanders over the minor pentatonic scale, above a slow bass.
    void compose() {
        constexpr std::array kScale{0, 3, 5, 7, 10, 12, 15};
        const Note root = random_.between(55, 62);
        Voice lead{theme_.lead, 0.3, {}};
        Voice bass{Timbre::triangle, 0.5, {}};
        int degree = 0;
        for (int i = 0; i < 32; ++i) {
            degree = std::clamp(degree + random_.between(-2, 2), 0, count(kScale) - 1);
            lead.notes.push_back(i % 4 == 0 || random_.percent(45) ? root + kScale[degree]
                                 : i % 2 == 1                      ? kSustain
                                                                   : kRest);
            bass.notes.push_back(i % 8 == 0 ? root - 12 + kScale[degree % 4] : kSustain);
        }
        level_.music = {random_.between(66, 104), theme_.ambience, {lead, bass}};
    }

    Random random_;
    Difficulty difficulty_;
    DifficultySettings hardness_;
    const Theme& theme_;
    Dungeon dungeon_;
    Level level_;
};

} // namespace

Level generate_level(std::uint64_t seed, int size, Difficulty difficulty) {
    return Furnisher(seed, size, difficulty).furnish();
}

} // namespace halflight
