// Live play over a simulated link: the real program in real time, or its live loop on a simulated clock.

#include "bench.hpp"
#include "halflight/app/live/autosaver.hpp"
#include "support/games.hpp"
#include "support/relay.hpp"
#include "support/simulated_tty.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace halflight::testing {
namespace {

constexpr double kSlowRate = 32'000;
constexpr Seconds kSlowTrip = 0.1;
constexpr Seconds kRepeatDelay = 0.5; // GNOME's. Its keys then repeat 30 times a second.

struct Turning {
    double frames_per_second = 0;
    Seconds to_settle = 0;
    double speed = 0;
};

Turning turn_on_link(TerminalOptions link, const std::string& painter) {
    const TempFolder folder;
    link.environment = {{"XDG_STATE_HOME", folder.path()}};
    Terminal terminal(
        game_with({"--level", "courtyard", "--fog", "dither", "--painter", painter, "--record", folder / "game"}),
        link);
    terminal.wait_for("keys left");
    const Seconds first_key = clock_now();
    terminal.hold(kUpKey, 0.6);
    terminal.wait_for_quiet();

    // Let go at several headings, since some views cost more to sharpen than others. The worst one counts.
    Turning result;
    Seconds turning = 0;
    Seconds last_key = 0;
    for (const Seconds time : {2.3, 2.7, 3.1}) {
        // A turn takes one step and then waits for its key to repeat. Frames are counted from there.
        terminal.hold(kRightKey, kRepeatDelay, kRepeatDelay);
        const std::size_t before = terminal.received.size();
        terminal.hold(kRightKey, time, 1.0 / 30);
        last_key = clock_now();
        result.frames_per_second += frames_in(std::string_view(terminal.received).substr(before));
        turning += time;
        terminal.wait_for_quiet(0.5);
        result.to_settle = std::max(result.to_settle, terminal.last_received - last_key);
    }
    result.frames_per_second /= turning;
    terminal.type("x");
    last_key = clock_now();
    terminal.pass(0.2);
    const std::string recording = contents(folder / "game");

    Game game = game_with_settings({{"level", "courtyard"}});
    Ticks first_tick = 0;
    play(game, recording, [&] { first_tick = game.world.player == game.world.level().spawn ? game.tick : first_tick; });
    result.speed = static_cast<double>(game.tick - 1 - first_tick) / kTicksPerSecond / (last_key - first_key);
    return result;
}

/// From a turning key to the frame that shows the turn, as the player sees them.
struct Answer {
    Seconds begins = 0;
    Seconds ends = 0;
};

/// The slowest of many, on a simulated clock, so without the time that drawing takes.
Answer slowest_answer(const std::string& level) {
    Catalog catalog;
    Game game = Launch(catalog, {{"level", level}}).start({});
    SimulatedTty tty;
    tty.rate = kSlowRate;
    tty.round_trip = kSlowTrip;
    Seconds pressed_at = 0;
    std::optional<double> angle_before;
    constexpr int kTaps = 50;
    for (int tap = 1; tap <= kTaps; ++tap) {
        const Seconds arrives = 1.0137 * tap; // Out of step with the ticks and the animation.
        tty.at(arrives, [&] {
            pressed_at = tty.now - kSlowTrip / 2;
            angle_before = game.world.player.angle;
        });
        tty.type(arrives, kRightKey);
    }
    Answer slowest;
    tty.on_write = [&](std::string_view frame) {
        if (!angle_before || game.world.player.angle == angle_before) return;
        angle_before.reset();
        const Seconds ends = tty.free_at + kSlowTrip / 2 - pressed_at;
        slowest = {std::max(slowest.begins, ends - static_cast<double>(frame.size()) / kSlowRate),
                   std::max(slowest.ends, ends)};
    };
    tty.play(game, kTaps + 2);
    return slowest;
}

/// In MB, while the live loop reads keys, paints 20 frames a second and saves, for an hour of a simulated clock.
double memory_growth(WindowSize size) {
    constexpr Seconds kWarmUp = 600; // Until the painter's lists have met their largest frames.
    const TempFolder folder;
    Autosaver saver([&] { return folder.path(); });
    // The exit is walled in, so that the hour is spent playing.
    Game game = game_in({level_from(map_text("#########\n#S....#E#\n#..#.K###\n#.......#\n#########"))});
    SimulatedTty tty;
    tty.window = size;
    std::function<void()> wander = [&] {
        tty.hold(kUpKey, tty.now, tty.now + 1.5);
        tty.hold(kRightKey, tty.now + 1.5, tty.now + 3);
        tty.type(tty.now + 3, "x");
        tty.hold("s", tty.now + 3.1, tty.now + 4.5);
        tty.hold("a", tty.now + 4.5, tty.now + 5.5);
        tty.at(tty.now + 5.6, wander);
    };
    wander();
    double warm = 0;
    double last = 0;
    tty.at(kWarmUp, [&] { warm = proc_kilobytes(getpid(), "status", "RssAnon"); });
    tty.at(kWarmUp + 3600, [&] { last = proc_kilobytes(getpid(), "status", "RssAnon"); });
    tty.play(game, kWarmUp + 3601, {.display = {.most_frames_per_second = 20}}, {&saver});
    if (game.screen != Screen::playing) throw std::runtime_error("the wanderer left the level");
    return (last - warm) / 1000;
}

void bench_remote_multiplexer(const std::string& program, WindowSize size) {
    if (!sshd_obstacle().empty() || !find_program(program)) return;
    RemoteGame game(program);
    report_at_most(fmt::format("{}x{} in remote {}, 32 KB/s: to still, s", size.columns, size.rows, program),
                   measure_turn(game.attach(kSlowRate, size), 6).runs_on_for, 1);
}

} // namespace

void bench_link() {
    report("a held key repeats after, s", kRepeatDelay, "frames are counted once it does");
    for (const auto& [size, least_fps, longest_settle] :
         {std::tuple{WindowSize{80, 24}, 20, 0.35}, {WindowSize{128, 64}, 10, 0.7}}) {
        const TerminalOptions link{.size = size, .rate = kSlowRate, .round_trip = kSlowTrip};
        const Turning tuned = turn_on_link(link, "auto");
        const Turning curses = turn_on_link(link, "ncurses");
        const std::string what = fmt::format("{}x{} at 32 KB/s, 100 ms: ", size.columns, size.rows);
        report_at_least(what + "frames a second", tuned.frames_per_second, least_fps,
                        fmt::format("ncurses {:.1f}", curses.frames_per_second));
        report_at_most(what + "release to sharp, s", tuned.to_settle, longest_settle,
                       fmt::format("ncurses {:.3f}", curses.to_settle));
        report_at_least(what + "game speed, %", std::round(100 * tuned.speed), 100,
                        fmt::format("{:.2f}", 100 * tuned.speed));
    }
    report_at_least("80x24 at 1 MB/s, 300 ms: frames a second",
                    turn_on_link({.rate = 1e6, .round_trip = 0.3}, "auto").frames_per_second, 50);
    const Answer still = slowest_answer("lamplight");
    const Answer animated = slowest_answer(source_path("tests/bench/everything.toml"));
    report_at_most("key to the start of a turn, animated less still, s", animated.begins - still.begins, 0.017,
                   fmt::format("{:.3f} / {:.3f}; the target is one tick", animated.begins, still.begins));
    report("key to the whole of that frame, animated, s", animated.ends, fmt::format("still {:.3f}", still.ends));
    bench_remote_multiplexer("tmux", {80, 24});
    bench_remote_multiplexer("tmux", {160, 50});
    bench_remote_multiplexer("screen", {160, 50});
}

void bench_rest() {
    const TempFolder folder;
    for (const WindowSize size : {WindowSize{80, 24}, WindowSize{128, 64}}) {
        const std::string what = fmt::format("{}x{} ", size.columns, size.rows);
        Terminal terminal(game_with({"--level", "courtyard", "--fog", "dither"}),
                          {size, {{"XDG_STATE_HOME", folder.path()}}});
        terminal.wait_for("keys left");
        terminal.hold(kRightKey, 2);
        terminal.pass(2.5);
        const pid_t game = terminal.child->id();
        const std::size_t bytes = terminal.received.size();
        const long wake_ups = proc_wake_ups(game);
        terminal.pass(3);
        report_at_most(what + "still for 3 s: bytes", static_cast<double>(terminal.received.size() - bytes), 0);
        report_at_most(what + "still for 3 s: wake-ups", static_cast<double>(proc_wake_ups(game) - wake_ups), 0);
        report_at_most(what + "peak resident memory, MB", proc_kilobytes(game, "status", "VmHWM") / 1000, 10);
        report_at_most(what + "memory growth over an hour of live play, MB", memory_growth(size), 0.1);
    }
    Terminal terminal(game_with({"--level", source_path("tests/bench/everything.toml")}),
                      {.environment = {{"XDG_STATE_HOME", folder.path()}}});
    terminal.wait_for("left");
    terminal.pass(0.5);
    const std::size_t before = terminal.received.size();
    constexpr Seconds kWatched = 5;
    terminal.pass(kWatched);
    report_at_most("80x24 still with everything animated, KB/s",
                   static_cast<double>(terminal.received.size() - before) / kWatched / 1000, 8);
}

} // namespace halflight::testing
