// Live play over a simulated link: the real program in real time, or its live loop on a simulated clock.

#include "bench.hpp"
#include "halflight/app/live/autosaver.hpp"
#include "halflight/term/link/pacer.hpp"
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

/// Where tmux runs, if anywhere. Its status line, which is on as it comes, takes a row of the window.
enum class Tmux { none, at_player, at_game };

struct Setting {
    WindowSize size;
    std::string picture = "half";
    Tmux tmux = Tmux::none;
    std::string painter = "auto";
    double rate = kSlowRate;
    Seconds round_trip = kSlowTrip;
};

struct Turning {
    double frames_per_second = 0;
    double sharp_share = 0; ///< Of the frames, those with blocks in them. A coarse one has only spaces.
    Seconds to_settle = 0;
    double speed = 0;
};

/// When the picture last changed, once it has stopped. A tick of the clock is too few bytes to count.
Seconds wait_until_still(Terminal& terminal) {
    constexpr std::size_t kLargestTick = 120;
    constexpr Seconds kGap = 0.03;
    Seconds changed = clock_now();
    std::size_t burst_from = 0;
    while (clock_now() < changed + 0.6) {
        const std::size_t before = terminal.received.size();
        if (clock_now() > terminal.last_received + kGap) burst_from = before;
        terminal.pump(0.005);
        if (terminal.received.size() > std::max(before, burst_from + kLargestTick)) changed = terminal.last_received;
    }
    return changed;
}

int frames_with_blocks(std::string_view bytes) {
    int frames = 0;
    for (std::size_t end = 0; (end = bytes.find(kStatusQuery)) != std::string_view::npos;) {
        frames += bytes.substr(0, end).find("\xe2\x96") != std::string_view::npos ? 1 : 0;
        bytes.remove_prefix(end + kStatusQuery.size());
    }
    return frames;
}

/// `written` gives all that the game has written so far.
Turning measure_turns(Terminal& terminal, const Path& recording, const std::function<std::string()>& written) {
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
        const std::size_t before = written().size();
        terminal.hold(kRightKey, time, 1.0 / 30);
        last_key = clock_now();
        const std::string bytes = written().substr(before);
        result.frames_per_second += frames_in(bytes);
        result.sharp_share += frames_with_blocks(bytes);
        turning += time;
        result.to_settle = std::max(result.to_settle, wait_until_still(terminal) - last_key);
    }
    result.sharp_share /= result.frames_per_second;
    result.frames_per_second /= turning;
    terminal.type("x");
    last_key = clock_now();
    terminal.pass(0.2);

    Game game = game_with_settings({{"level", "courtyard"}});
    Ticks first_tick = 0;
    play(game, contents(recording),
         [&] { first_tick = game.world.player == game.world.level().spawn ? game.tick : first_tick; });
    result.speed = static_cast<double>(game.tick - 1 - first_tick) / kTicksPerSecond / (last_key - first_key);
    return result;
}

/// tmux answers the game's queries itself, so the game has to watch a real connection. The relay narrows that, and the
/// delay is added after it. Frames are counted as they enter tmux.
Turning turn_in_remote_tmux(const Setting& setting, const Arguments& game, const TempFolder& folder) {
    const Sshd sshd(folder, "");
    const Relay relay(sshd, setting.rate);
    const std::string command =
        fmt::format("LANG=C.UTF-8 HOME={} tmux -u -S {} -f /dev/null new '{}' ';' set destroy-unattached on ';' "
                    "pipe-pane 'cat >{}'",
                    folder.path().string(), folder / "socket", fmt::join(game, " "), folder / "written");
    Terminal terminal(relay.ssh(command), {.size = setting.size, .round_trip = setting.round_trip});
    return measure_turns(terminal, folder / "game", [&] { return contents(folder / "written"); });
}

Turning turn_on_link(const Setting& setting) {
    const TempFolder folder;
    const Arguments game = game_with({"--level", "courtyard", "--fog", "dither", "--mute", "--picture", setting.picture,
                                      "--painter", setting.painter, "--record", folder / "game"});
    if (setting.tmux == Tmux::at_game) return turn_in_remote_tmux(setting, game, folder);
    // With tmux at the player's end, the game sees only its TERM and its pane, and the link carries the game's own
    // bytes.
    const bool has_tmux = setting.tmux == Tmux::at_player;
    Terminal terminal(game, {.size = {setting.size.columns, setting.size.rows - (has_tmux ? 1 : 0)},
                             .environment = {{"XDG_STATE_HOME", folder.path()},
                                             {"TERM", has_tmux ? "tmux-256color" : "xterm-256color"}},
                             .rate = setting.rate,
                             .round_trip = setting.round_trip});
    return measure_turns(terminal, folder / "game", [&] { return terminal.received; });
}

void bench_turning(Setting setting, double least_frames, Seconds longest_settle, bool keeps_detail = false) {
    if (setting.tmux == Tmux::at_game && (!sshd_obstacle().empty() || !find_program("tmux"))) return;
    constexpr std::array kPlaces{"", " local tmux", " remote tmux"};
    const std::string what = fmt::format("{} {}x{}{}: ", setting.picture, setting.size.columns, setting.size.rows,
                                         kPlaces.at(static_cast<int>(setting.tmux)));
    const Turning tuned = turn_on_link(setting);
    std::optional<Turning> curses;
    setting.painter = "ncurses";
    if (setting.picture == "half" && setting.tmux == Tmux::none) curses = turn_on_link(setting);
    report_at_least(what + "frames a second", tuned.frames_per_second, least_frames,
                    curses ? fmt::format("ncurses {:.1f}", curses->frames_per_second) : "");
    // A sharp frame of a flat wall has no blocks either.
    if (keeps_detail) report_at_least(what + "frames with blocks, %", 100 * tuned.sharp_share, 95);
    report_at_most(what + "release to sharp, s", tuned.to_settle, longest_settle,
                   curses ? fmt::format("ncurses {:.3f}", curses->to_settle) : "");
    report_at_least(what + "game speed, %", std::round(100 * tuned.speed), 100,
                    fmt::format("{:.2f}", 100 * tuned.speed));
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
    tty.play(game, kTaps + 2, {.display = {.type = look_up_terminal("xterm-256color", false)}});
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
    print("  Turning in courtyard --fog dither at 32 KB/s and 100 ms: 256 colours, the wide view, no key releases\n");
    report("a held key repeats after, s", kRepeatDelay, "frames are counted once it does");
    for (const Tmux tmux : {Tmux::none, Tmux::at_player, Tmux::at_game}) {
        bench_turning({{80, 24}, "half", tmux}, 24, 0.3, true);
    }
    bench_turning({{128, 64}}, 20, 0.6);
    bench_turning({{160, 45}}, 20, 0.6);
    bench_turning({{80, 24}, "sextant"}, 20, 0.6);
    bench_turning({{80, 24}, "pixels"}, 20, 0.3);
    bench_turning({{240, 67}, "pixels"}, 20, 0.3);
    report_at_least("half 80x24 at 1 MB/s, 300 ms: frames a second",
                    turn_on_link({.rate = 1e6, .round_trip = 0.3}).frames_per_second, 50);
    const Answer still = slowest_answer("lamplight");
    const Answer animated = slowest_answer(source_path("tests/bench/everything.toml"));
    report_at_most("key to the start of a turn, animated less still, s", animated.begins - still.begins, 0.017,
                   fmt::format("{:.3f} / {:.3f}; the target is one tick", animated.begins, still.begins));
    report("key to the whole of that frame, animated, s", animated.ends, fmt::format("still {:.3f}", still.ends));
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
        const Seconds last_key = clock_now();
        terminal.pass(2.5);
        const pid_t game = terminal.child->id();
        constexpr Seconds kTicking = 10;
        std::size_t bytes = terminal.received.size();
        terminal.pass(kTicking);
        const std::string ticks = terminal.received.substr(bytes);
        report_at_most(what + "still for 10 s, with the clock: frames", frames_in(ticks), kTicking,
                       fmt::format("{} bytes in all", ticks.size()));
        terminal.pass(last_key + 20.5 - clock_now());
        bytes = terminal.received.size();
        const long wake_ups = proc_wake_ups(game);
        terminal.pass(3);
        report_at_most(what + "3 s more, after 20 s: bytes", static_cast<double>(terminal.received.size() - bytes), 0);
        report_at_most(what + "3 s more, after 20 s: wake-ups", static_cast<double>(proc_wake_ups(game) - wake_ups), 0);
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
