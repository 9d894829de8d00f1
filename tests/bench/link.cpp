// Live play over a simulated link: the real program in real time, or its live loop on a simulated clock.

#include "bench.hpp"
#include "halflight/app/live/autosaver.hpp"
#include "halflight/base/words.hpp"
#include "halflight/term/link/pacer.hpp"
#include "support/games.hpp"
#include "support/picture_error.hpp"
#include "support/relay.hpp"
#include "support/simulated_tty.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace halflight::testing {
namespace {

constexpr double kSlowRate = 32'000;
constexpr Seconds kSlowTrip = 0.1;
constexpr Seconds kRepeatDelay = 0.5; // GNOME's. Its keys then repeat 30 times a second.

struct Setting {
    std::string level = "courtyard";
    double rate = kSlowRate;
    bool compresses = false;
    bool in_tmux = false; ///< At the game's end. Its status line, which is on as it comes, takes a row of the window.
    WindowSize size;
    std::string picture = "half";
    Seconds round_trip = kSlowTrip;

    Assignments flags() const { return {{"level", level}, {"fog", "dither"}}; }
};

struct Turning {
    double frames_per_second = 0;
    double error = 0;
    Seconds to_settle = 0;
    double speed = 0;
};

/// When the picture last changed, once it has stopped. A tick of the clock is too few bytes to count. A night
/// never stops, so it gives up after two seconds.
Seconds wait_until_still(Terminal& terminal) {
    constexpr std::size_t kLargestTick = 120;
    constexpr Seconds kGap = 0.03;
    Seconds changed = clock_now();
    std::size_t burst_from = 0;
    for (const Seconds end = changed + 2; clock_now() < std::min(end, changed + 0.6);) {
        const std::size_t before = terminal.received.size();
        if (clock_now() > terminal.last_received + kGap) burst_from = before;
        terminal.pump(0.005);
        if (terminal.received.size() > std::max(before, burst_from + kLargestTick)) changed = terminal.last_received;
    }
    return changed;
}

using ByteRanges = std::vector<std::pair<std::size_t, std::size_t>>;

/// The mean over the frames in those ranges. Each is judged against the moment that it is most like.
double mean_error(const Setting& setting, std::string_view written, const ByteRanges& counted,
                  const std::vector<Game>& moments) {
    constexpr int kFurthest = 40; // Moments from one frame to the next, which is well under a whole turn.
    const auto picture = static_cast<PictureKind>(require_word("picture", setting.picture, kPictureKindNames));
    Witness witness({setting.size.columns, setting.size.rows - (setting.in_tmux ? 1 : 0)}, {.picture = picture},
                    !setting.in_tmux);
    double errors = 0;
    int frames = 0;
    int moment = 0;
    for (std::size_t at = 0, end = 0; (end = written.find(kStatusQuery, at)) != std::string_view::npos; at = end + 1) {
        witness.feed(written.substr(at, end + 1 - at));
        if (end - at < 20 ||
            std::ranges::none_of(counted, [&](auto range) { return range.first <= at && end < range.second; })) {
            continue;
        }
        double least = kForever;
        const int from = moment;
        // The search ends soon after a good likeness.
        for (int next = from; next < std::min(count(moments), least < 6 ? moment + 4 : from + kFurthest); ++next) {
            const double error = witness.error(moments[next]);
            if (error < least) std::tie(least, moment) = std::pair(error, next);
        }
        errors += least;
        ++frames;
    }
    return errors / std::max(1, frames);
}

/// `written` gives all that the game has written so far.
Turning measure_turns(const Setting& setting, Terminal& terminal, const Path& recording,
                      const std::function<std::string()>& written) {
    terminal.wait_until([&] { return frames_in(written()) > 0; });
    terminal.type("\r"); // Past an intro.
    terminal.pass(2);
    const Seconds first_key = clock_now();
    terminal.hold(kUpKey, 0.6);
    terminal.pass(1);

    // Let go at several headings, since some views cost more to make exact than others. The worst one counts.
    Turning result;
    Seconds turning = 0;
    Seconds last_key = 0;
    ByteRanges counted;
    for (const Seconds time : {1.7, 2.3, 2.9}) {
        // A turn takes one step and then waits for its key to repeat. Frames are counted once the repeats can show.
        terminal.hold(kRightKey, kRepeatDelay, kRepeatDelay);
        terminal.hold(kRightKey, setting.round_trip, 1.0 / 30);
        const std::size_t before = written().size();
        terminal.hold(kRightKey, time, 1.0 / 30);
        last_key = clock_now();
        const std::string bytes = written();
        counted.emplace_back(before, bytes.size());
        result.frames_per_second += frames_in(bytes.substr(before));
        turning += time;
        result.to_settle = std::max(result.to_settle, wait_until_still(terminal) - last_key);
    }
    result.frames_per_second /= turning;
    terminal.type("x");
    last_key = clock_now();
    terminal.pass(0.3);
    terminal.type("q");
    terminal.wait_for_exit();

    Game game = game_with_settings(setting.flags());
    std::vector<Game> moments;
    Ticks first_tick = 0;
    Ticks last_tick = 0;
    play(game, contents(recording), [&] {
        if (game.world.player == game.world.level().spawn) first_tick = game.tick;
        // Thrown at a near wall, the torch is soon in hand again.
        if (last_tick == 0 && game.world.torch.state != TorchState::held) last_tick = game.tick - 1;
        if (moments.empty() || game.world.player.angle != moments.back().world.player.angle) moments.push_back(game);
    });
    result.speed = static_cast<double>(last_tick - first_tick) / kTicksPerSecond / (last_key - first_key);
    result.error = mean_error(setting, written(), counted, moments);
    return result;
}

/// Through a real sshd, and a relay that narrows the connection. The delay is added after that. Inside tmux, frames are
/// counted as they enter it.
Turning turn_on_link(const Setting& setting) {
    const TempFolder folder;
    // A lesson over the picture would count as error.
    PreferenceStore([&] { return folder.path() / ".local/state/halflight"; }).change([](RememberedChoices& choices) {
        choices.everywhere["learnt"] = "walk turn corner sidestep mouse";
    });
    const Sshd sshd(folder, "");
    const Relay relay(sshd, setting.rate);
    std::string command = fmt::format("{} --level {} --fog dither --picture {} --record {}", game_program().string(),
                                      setting.level, setting.picture, folder / "game");
    if (setting.in_tmux) {
        command =
            fmt::format("tmux -u -S {} -f /dev/null new '{}' ';' set destroy-unattached on ';' pipe-pane 'cat >{}'",
                        folder / "socket", command, folder.write("written", ""));
    }
    Arguments ssh = relay.ssh(fmt::format("LANG=C.UTF-8 HOME={} {}", folder.path().string(), command));
    if (setting.compresses) ssh.insert(ssh.begin() + 1, "-C");
    Terminal terminal(ssh, {.size = setting.size,
                            .round_trip = setting.round_trip,
                            .emulates = setting.picture != "pixels",
                            .name = "XTerm(379)"});
    terminal.theme.emplace();
    return measure_turns(setting, terminal, folder / "game",
                         [&] { return setting.in_tmux ? contents(folder / "written") : terminal.received; });
}

void bench_turning(const Setting& setting, double least_frames, double most_error = kForever,
                   Seconds longest_settle = kForever) {
    if (!sshd_obstacle().empty() || (setting.in_tmux && !find_program("tmux"))) return;
    const std::string what =
        fmt::format("{}, {} KB/s{}, {} {}x{}{}", setting.level, setting.rate / 1000, setting.compresses ? " -C" : "",
                    setting.picture, setting.size.columns, setting.size.rows, setting.in_tmux ? ", tmux" : "");
    const Turning turning = turn_on_link(setting);
    report_frames(what, turning.frames_per_second, least_frames, turning.error, most_error);
    if (longest_settle != kForever) report_at_most(what + ": release to exact, s", turning.to_settle, longest_settle);
    report_at_least(what + ": game speed, %", std::round(100 * turning.speed), 100,
                    fmt::format("{:.2f}", 100 * turning.speed));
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
    if (game.screen() != Screen::playing) throw std::runtime_error("the wanderer left the level");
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
    print("  Turning through a real sshd, with a round trip of 100 ms and no key releases\n");
    bench_turning({"dusk", 32'000}, 30, 3);
    bench_turning({"dusk", 8000}, 15, 5);
    bench_turning({"dusk", 32'000, true}, 40, 0.5);
    bench_turning({"dusk", 8000, true}, 24, 3);
    bench_turning({"dusk", 32'000, false, true}, 24);
    bench_turning({"dusk", 8000, true, true}, 24);
    bench_turning({}, 30, kForever, 0.3);
    bench_turning({.in_tmux = true}, 24, kForever, 0.3);
    bench_turning({.size = {160, 45}}, 20, kForever, 0.6);
    bench_turning({.size = {240, 67}}, 20);
    bench_turning({.picture = "sextant"}, 20, kForever, 0.6);
    bench_turning({.picture = "pixels"}, 20, kForever, 0.3);
    bench_turning({.rate = 1e6, .round_trip = 0.3}, 50);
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
