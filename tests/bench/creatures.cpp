// The cost of creatures in a tick and on the wire, and of solving the levels that have them.

#include "bench.hpp"
#include "halflight/solver/solver.hpp"
#include "support/games.hpp"
#include "support/simulated_tty.hpp"
#include "support/terminal.hpp"

#include <fmt/format.h>

namespace halflight::testing {
namespace {

constexpr Tile kIsland{128, 128};

/// A hall of pillars and lamps. Half of the creatures crowd round the player, and search in vain for a way over a ring
/// of pits, which is the dearest thing that they do. The rest walk long rounds.
Level haunted_hall() {
    Level level = level_from(room_text("night = true"));
    level.walls = {kMaxMapSide, kMaxMapSide, wall_of(0)};
    Random random(1);
    const auto ring_of = [](Tile tile) { return std::max(std::abs(tile.x - kIsland.x), std::abs(tile.y - kIsland.y)); };
    level.walls.each_place([&](Tile tile) {
        const bool is_pillar = tile.x % 2 == 0 && tile.y % 2 == 0 && ring_of(tile) > 7 && random.between(0, 2) == 0;
        if (!level.is_border(tile) && !is_pillar) level.walls[tile] = kFloor;
        if (ring_of(tile) == 3) level.pits.push_back({tile});
    });
    const auto near = [&](Tile tile, int reach) {
        return Tile{(tile.x + random.between(-reach, reach)) | 1, (tile.y + random.between(-reach, reach)) | 1};
    };
    while (level.creatures.size() < 100) {
        const Tile tile = near(kIsland, 6);
        if (ring_of(tile) > 3) {
            level.creatures.push_back({centre(tile), static_cast<CreatureKind>(2 * random.between(0, 1))});
        }
    }
    while (level.creatures.size() < 200) {
        const Tile tile = near(kIsland, 110);
        if (ring_of(tile) < 30) continue;
        level.creatures.push_back(
            {centre(tile), static_cast<CreatureKind>(random.between(0, 2)), {centre(near(tile, 14))}});
        level.lamps.push_back({.at = centre(near(tile, 8)), .radius = 2.5});
    }
    level.spawn.at = centre(kIsland);
    return level;
}

/// In milliseconds, with the player walking in circles.
double tick_time(const Level& level, World& last) {
    constexpr int kTicks = 1800;
    const World start(level);
    return 1e3 / kTicks * least_cpu_time([&] {
               last = start;
               for (int i = 0; i < kTicks; ++i) step(last, {{Button::up, Button::right}});
           });
}

struct Traffic {
    double frames = 0;
    double kilobytes = 0;
};

/// For each second, from the live loop on a simulated clock and link.
Traffic traffic_in(Game game, const TerminalType& type, bool turns, Seconds from) {
    constexpr Seconds kCounted = 2;
    SimulatedTty tty;
    tty.rate = 32'000;
    tty.round_trip = 0.1;
    tty.theme.emplace();
    if (turns) tty.hold(kRightKey, 0.5, from + kCounted + 1);
    Traffic traffic;
    tty.on_write = [&](std::string_view bytes) {
        if (tty.now < from) return;
        traffic.frames += frames_in(bytes) / kCounted;
        traffic.kilobytes += static_cast<double>(bytes.size()) / 1000 / kCounted;
    };
    const int caught = game.world.caught;
    tty.play(game, from + kCounted, {.display = {.type = type, .loads_palette = true}});
    // One who is caught is neither turning nor looking at creatures.
    return game.world.caught == caught ? traffic : Traffic{};
}

/// A figure at each of many places.
struct Survey {
    std::vector<std::pair<double, std::string>> figures;

    void add(double figure, const std::string& place) {
        if (figure > 0) figures.emplace(std::ranges::lower_bound(figures, std::pair(figure, place)), figure, place);
    }
    std::string detail(const std::string& place) const {
        return fmt::format("{}; median {:.1f} of {}", place, figures.at(figures.size() / 2).first, figures.size());
    }
};

/// Stops every four seconds on the solver's way through each level, to turn on the spot and to stand still.
void bench_nightfall_on_the_wire(std::string_view where, const TerminalType& type) {
    constexpr Seconds kFirstTurn = 1.5; // The link has been measured by then, and a held key repeats.
    std::array<Survey, 2> turns;
    Survey still;
    const CampaignRef nightfall = Catalog().choose({{"nightfall"}}).campaign;
    for (const CampaignLevel& entry : nightfall->levels) {
        Game game = game_in({*entry.level});
        game.screen = Screen::playing;
        for (const Hold hold : solve(game.world).tape) {
            play_hold(hold, [&](Input input) {
                step(game.world, input);
                if (game.world.won || game.world.ticks % (4 * kTicksPerSecond) != 0) return;
                const std::string place = fmt::format("{} at {} s", entry.id, game.world.ticks / kTicksPerSecond);
                for (const int turn : {0, 1}) {
                    turns[turn].add(traffic_in(game, type, true, kFirstTurn + 2 * turn).frames, place);
                }
                still.add(traffic_in(game, type, false, kFirstTurn).kilobytes, place);
            });
        }
    }
    for (const int turn : {0, 1}) {
        const auto& [frames, place] = turns[turn].figures.front();
        report_at_least(fmt::format("worst place, {}, turn {}: frames a second", where, turn + 1), frames, 20,
                        turns[turn].detail(place));
    }
    const auto& [kilobytes, place] = still.figures.back();
    report_at_most(fmt::format("worst place, {}, still: KB/s", where), kilobytes, 8, still.detail(place));
}

} // namespace

void bench_creatures() {
    Level level = haunted_hall();
    World last(level);
    const double haunted = tick_time(level, last);
    // They all rest for a while after a catch, which would flatter the figure.
    if (last.caught > 0) throw std::runtime_error("the player was caught");
    const auto chasing = count(level.creatures) - std::ranges::count(last.creature_roused, kNever);
    level.creatures.clear();
    const double empty = tick_time(level, last);
    report_at_most("a tick with 200 creatures on a 256x256 map, ms", haunted, 0.2, fmt::format("{} chasing", chasing));
    report("the same over a tick without them", haunted / empty,
           fmt::format("{:.1f} / {:.2f} us", 1e3 * haunted, 1e3 * empty));

    const Outcome solved = run_game({"solve", "--level", "nightfall"});
    if (solved.status != 0) throw std::runtime_error(solved.err);
    report_at_most("solve on nightfall, s", solved.cpu_time, 20);
    bench_nightfall_on_the_wire("xterm", look_up_terminal("xterm-256color", false));
    bench_nightfall_on_the_wire("tmux", look_up_terminal("tmux-256color", false, true));
    bench_nightfall_on_the_wire("screen", look_up_terminal("screen-256color", true));
}

} // namespace halflight::testing
