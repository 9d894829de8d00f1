// The real program, in real time, over a simulated link.

#include "bench.hpp"
#include "halflight/render/draw.hpp"
#include "halflight/term/link/display.hpp"
#include "support/games.hpp"
#include "support/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace halflight::testing {
namespace {

constexpr double kSlowRate = 32'000;
constexpr Seconds kSlowTrip = 0.1;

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
        const std::size_t before = terminal.received.size();
        terminal.hold(kRightKey, time, 0.03);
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

/// From a key to the first sign of it, in a level that is animating.
Seconds slowest_answer(const std::string& level) {
    const TempFolder folder;
    Terminal terminal(game_with({"--level", level}),
                      {.environment = {{"XDG_STATE_HOME", folder.path()}}, .rate = kSlowRate, .round_trip = kSlowTrip});
    terminal.wait_for("left");
    Seconds slowest = 0;
    for (int i = 0; i < 8; ++i) {
        terminal.pass(0.6 + 0.013 * i);
        const Seconds asked = clock_now();
        terminal.type("?");
        terminal.wait_for("PAUSED");
        slowest = std::max(slowest, clock_now() - asked);
        terminal.type("?");
    }
    return slowest;
}

} // namespace

void bench_link() {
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
    const Seconds still = slowest_answer("lamplight");
    const Seconds animated = slowest_answer(source_path("tests/bench/everything.toml"));
    report_at_most("slowest answer to a key, animated less still, s", animated - still, 0.017,
                   fmt::format("{:.3f} / {:.3f}; the target is one tick", animated, still));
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

        // An hour cannot be waited for, so the same steps run here without a clock.
        Game played = game_with_settings({{"level", "lamplight"}});
        const auto frame = std::make_unique<Frame>();
        const auto painter = make_tuned_painter(ColorDepth::indexed, true);
        const auto play_minutes = [&](int minutes) {
            for (int i = 0; i < minutes * 10; ++i) {
                play(played, "hold up+right 100\nhold up 100\ntap x\nhold down+left 159\n", [&] {
                    if (played.tick % 3 != 0) return;
                    draw(played, *frame);
                    painter->paint(compose(*frame, {}, size, {}));
                });
            }
            return proc_kilobytes(getpid(), "status", "RssAnon");
        };
        const double warm = play_minutes(10); // Until the painter's lists have met their largest frames.
        report_at_most(what + "memory growth over an hour of ticks, MB", (play_minutes(60) - warm) / 1000, 0.1);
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
