// The cost of scripted runs, of drawing and of the level tools.

#include "bench.hpp"
#include "halflight/base/random.hpp"
#include "halflight/render/draw.hpp"
#include "support/conversation.hpp"
#include "support/games.hpp"
#include "support/terminal.hpp"

#include <fmt/format.h>

namespace halflight::testing {
namespace {

constexpr Ticks kTicksInARound = 60;

std::string wandering_script(int rounds) {
    std::string script = "set level lamplight\n";
    for (int i = 0; i < rounds; ++i) script += "hold up+right 17\nhold up 23\nhold down+left 19\ntap left\n";
    return script;
}

Seconds command_time(const Arguments& arguments) {
    Seconds least = kForever;
    for (int i = 0; i < 3; ++i) {
        const Outcome outcome = run_game(arguments);
        if (outcome.status != 0) throw std::runtime_error(outcome.out + outcome.err);
        least = std::min(least, outcome.cpu_time);
    }
    return least;
}

double peak_kilobytes(const Arguments& arguments) {
    Terminal terminal(game_with(arguments), {});
    double peak = 0;
    // A process that has ended but is not yet reaped has no such line, and keeps the last reading.
    while (contents(fmt::format("/proc/{}/status", terminal.child->id())).find("VmHWM") != std::string::npos) {
        try {
            peak = proc_kilobytes(terminal.child->id(), "status", "VmHWM");
        } catch (const std::invalid_argument&) {
            break;
        }
        terminal.pump(0.002);
    }
    return peak;
}

/// A bot that waits for each answer before it sends its next line.
void bench_stepping() {
    const auto steps_a_second = [](Conversation& talk, int steps, bool with_frames) {
        constexpr std::array kMoves{"tap up+right", "tap up", "tap up", "tap down+left", "tap right"};
        const Seconds start = clock_now();
        for (int i = 0; i < steps; ++i) {
            if (talk.ask(kMoves[i / 20 % kMoves.size()]).starts_with("{\"error")) {
                throw std::runtime_error("a step failed");
            }
            if (with_frames) talk.ask("frame");
        }
        return steps / (clock_now() - start);
    };
    Conversation echo({{"cat"}});
    const double bare = steps_a_second(echo, 50'000, false);
    Conversation game({game_with({"run", "-", "--step", "--level", "lamplight"})});
    game.ask("state");
    const auto report_rate = [&](std::string_view what, double rate, double target) {
        report_at_least(what, rate, target,
                        fmt::format("{:.2f} of the {:.0f} lines that cat echoes", rate / bare, bare));
    };
    report_rate("--step with frames, steps a second", steps_a_second(game, 10'000, true), 5000);
    const double before = proc_kilobytes(game.child->id(), "status", "VmRSS");
    report_rate("--step, steps a second", steps_a_second(game, 1'000'000, false), 20'000);
    const double after = proc_kilobytes(game.child->id(), "status", "VmRSS");
    report_at_most("--step: memory after a million steps over before", after / before, 1.01,
                   fmt::format("{:.0f} / {:.0f} kB", after, before));
}

/// The mean over a full turn on the spot, in microseconds.
double frame_time(Game game) {
    std::vector<Game> moments;
    play(game, "tap x\nhold right 126", [&] { moments.push_back(game); });
    const auto frame = std::make_unique<Frame>();
    volatile Color seen = 0;
    return 1e6 / count(moments) *
           least_cpu_time(
               [&] {
                   for (const Game& moment : moments) {
                       draw(moment, *frame);
                       seen = flatten(*frame)[moment.tick];
                   }
               },
               15);
}

/// One hall with scattered pillars, so that rays run far and hundreds of props are in view.
Level crowded_level() {
    Level level = level_from(room_text("[fog]\nmode = \"dither\""));
    const SpriteId barrel = level.use(*find_builtin_sprite("barrel"));
    const SpriteId poster = level.use(*find_builtin_sprite("poster"));
    level.walls = {kMaxMapSide, kMaxMapSide, wall_of(0)};
    level.walls.each_place([&](Tile tile) {
        if (tile.x % (kMaxMapSide - 1) != 0 && tile.y % (kMaxMapSide - 1) != 0) level.walls[tile] = kFloor;
    });
    Random random(1);
    const auto somewhere = [&] { return Tile{2 * random.between(1, 126), 2 * random.between(1, 126)}; };
    for (int i = 0; i < 1000; ++i) {
        level.decals.push_back({somewhere(), i % 2, poster});
        level.walls[level.decals.back().tile] = wall_of(0);
        level.props.push_back({centre(somewhere() + Tile{1, 0}), barrel});
        level.lamps.push_back({.at = centre(somewhere() + Tile{0, 1})});
    }
    level.spawn.at = {127.5, 127.5};
    level.allows_throwing = false;
    return level;
}

/// One winding way, dug depth first: far longer to walk than a generated level.
Level deep_maze() {
    constexpr int kSide = 255;
    Level level = level_from(room_text());
    level.walls = {kSide, kSide, wall_of(0)};
    Random random(1);
    std::vector<Tile> way{{1, 1}};
    level.walls[way[0]] = kFloor;
    while (!way.empty()) {
        std::vector<Tile> choices;
        std::ranges::copy_if(kNeighbours, std::back_inserter(choices), [&](Tile to) {
            return level.walls.contains(way.back() + to + to) && level.walls[way.back() + to + to] != kFloor;
        });
        if (choices.empty()) {
            way.pop_back();
            continue;
        }
        const Tile to = random.pick(choices);
        level.walls[way.back() + to] = level.walls[way.back() + to + to] = kFloor;
        way.push_back(way.back() + to + to);
    }
    for (int i = 0; i < 10; ++i) {
        level.keys.push_back({centre({1 + 2 * random.between(0, 126), 1 + 2 * random.between(0, 126)})});
    }
    level.spawn.at = {1.5, 1.5};
    level.exit = {253.5, 253.5};
    return level;
}

/// Every lamp reaches the whole map.
Level floodlit(Level level, int lamps) {
    level.night = true;
    Random random(2);
    level.lamps.resize(lamps);
    for (Lamp& lamp : level.lamps) {
        lamp = {.at = centre({2 * random.between(1, 126) + 1, 2 * random.between(1, 126) + 1}), .radius = 512};
    }
    return level;
}

void bench_nights() {
    const double dithered = frame_time(game_with_settings({{"level", "courtyard"}, {"fog", "dither"}}));
    for (const std::string name : {"dusk", "crossing", "mourners", "bones", "beacon"}) {
        const double night = frame_time(game_with_settings({{"level", name}}));
        report_at_most(fmt::format("a frame of {} over courtyard with dither", name), night / dithered, 2,
                       fmt::format("{:.0f} / {:.0f} us", night, dithered));
    }
    for (const int lamps : {1000, kMaxThings}) {
        for (const auto& [where, level] : {std::pair{"a hall", crowded_level()}, {"a maze", deep_maze()}}) {
            report_at_most(fmt::format("a night frame with {} lamps of radius 512 in {}, ms", lamps, where),
                           frame_time(game_in({floodlit(level, lamps)})) / 1000, 16);
        }
    }
}

} // namespace

void bench_scripts() {
    const TempFolder folder;
    const auto times_real_time = [&](int rounds, Arguments flags) {
        flags.insert(flags.begin(), {"run", folder.write("script", wandering_script(rounds))});
        return static_cast<double>(rounds * kTicksInARound) / kTicksPerSecond / command_time(flags);
    };
    report_at_least("a run without frames, times real time", times_real_time(20'000, {}), 5000);
    report_at_least("a run with --trace, times real time", times_real_time(2000, {"--trace", "/dev/null"}), 5000);
    report_at_least("a run with --frames, times real time", times_real_time(200, {"--frames", "/dev/null"}), 100);

    const Arguments small{"run", folder.write("small", wandering_script(40'000))};
    const Arguments large{"run", folder.write("large", wandering_script(400'000))};
    // Start-up is the same for both, and would flatter the ratio. They take turns, so that neither has a quieter spell.
    const Seconds start_up = command_time({"run", folder.write("least", wandering_script(1))});
    Seconds small_time = kForever;
    Seconds large_time = kForever;
    for (int turn = 0; turn < 3; ++turn) {
        small_time = std::min(small_time, command_time(small) - start_up);
        large_time = std::min(large_time, command_time(large) - start_up);
    }
    report_at_most(
        "ten times the script: times the time", large_time / small_time, 11,
        fmt::format("{:.3f} / {:.3f} s, each without {:.3f} s of start-up", large_time, small_time, start_up));
    const double text = static_cast<double>(std::filesystem::file_size(large[1])) / 1000;
    report_at_most("ten times the script: more memory over its text",
                   std::max(0.0, peak_kilobytes(large) - peak_kilobytes(small)) / text, 1);
    bench_stepping();
}

void bench_levels() {
    const auto still_handed = [](const std::string& name) {
        Level level = game_with_settings({{"level", name}}).world.level();
        level.allows_throwing = false;
        return game_in({level});
    };
    const double classic = frame_time(still_handed("courtyard"));
    const double crowded = frame_time(game_in({crowded_level()}));
    report_at_most("a crowded 256x256 frame over a classic one", crowded / classic, 5,
                   fmt::format("{:.0f} / {:.0f} us", crowded, classic));
    const double lamplight = frame_time(still_handed("lamplight"));
    const double everything = frame_time(game_with_settings({{"level", source_path("tests/bench/everything.toml")}}));
    report_at_most("a frame with everything on over lamplight", everything / lamplight, 2,
                   fmt::format("{:.0f} / {:.0f} us", everything, lamplight));

    bench_nights();

    const TempFolder folder;
    report_at_most("check on a 255x255 maze with 10 keys, s",
                   command_time({"check", folder.write("maze.toml", write_level_file(deep_maze()))}), 2);
    report_at_most("generate --size 255, s", command_time({"generate", "--size", "255"}), 1);
}

} // namespace halflight::testing
