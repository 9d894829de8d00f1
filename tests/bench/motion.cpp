// Frames and their error along the solver's way through nightfall: the live loop on a simulated clock and link.

#include "bench.hpp"
#include "halflight/solver/solver.hpp"
#include "halflight/term/layout/compose.hpp"
#include "support/games.hpp"
#include "support/picture_error.hpp"
#include "support/simulated_tty.hpp"
#include "support/terminal.hpp"

#include <fmt/format.h>

namespace halflight::testing {
namespace {

constexpr Seconds kBeforeMoving = 3; // The palette has been loaded by then.
constexpr Seconds kWarmUp = 0.5;
constexpr Seconds kCounted = 1.5;
constexpr auto kClipTicks = static_cast<int>((kWarmUp + kCounted) * kTicksPerSecond);

/// A short stretch of play, with no catch and hardly a pause in it.
struct Clip {
    std::string place;
    Game game;
    std::vector<Input> inputs;
};

/// Every 15 seconds of each level: what the solver does next, and a turn on the spot.
std::vector<Clip> clips_of_nightfall() {
    std::vector<Clip> clips;
    const CampaignRef nightfall = Catalog().choose({{"nightfall"}}).campaign;
    for (const CampaignLevel& entry : nightfall->levels) {
        Game game = game_in({*entry.level});
        game.view = LevelView{};
        std::vector<Input> way;
        for (const Hold hold : solve(game.world).tape) play_hold(hold, [&](Input input) { way.push_back(input); });
        const auto add = [&](std::string_view what, std::vector<Input> inputs) {
            World world = game.world;
            for (const Input input : inputs) step(world, input);
            const auto held = std::ranges::count_if(inputs, [](Input input) { return input.held.any(); });
            if (world.caught > game.world.caught || world.won || held < kClipTicks - 3) return;
            clips.push_back({fmt::format("{} {} at {} s", what, entry.id, game.world.ticks / kTicksPerSecond), game,
                             std::move(inputs)});
        };
        for (int at = 0; at + kClipTicks < count(way); step(game.world, way[at++])) {
            if (at % (15 * kTicksPerSecond) != 2 * kTicksPerSecond) continue;
            add("walking", {way.begin() + at, way.begin() + at + kClipTicks});
            add("turning", std::vector<Input>(kClipTicks, {{Button::right}}));
        }
    }
    return clips;
}

struct Link {
    double rate = 32'000;
    bool compresses = false;
    bool loads_palette = true;
    std::string term = "xterm"; ///< Or the multiplexer that it is painted for.
    WindowSize size;
    PictureKind picture = PictureKind::half;
    bool has_repeat = true; ///< Unless there is a multiplexer.

    std::string name() const {
        return fmt::format("{} KB/s{}, {}{}{}{}", rate / 1000, compresses ? " -C" : "",
                           picture == PictureKind::pixels ? "pixels"
                           : loads_palette                ? "palette"
                                                          : "fixed",
                           term == "xterm" ? "" : ", " + term, has_repeat ? "" : ", no REP",
                           size == WindowSize{} ? "" : fmt::format(", {}x{}", size.columns, size.rows));
    }
};

struct Showing {
    double frames = 0; ///< A second, as are the kilobytes.
    double error = 0;
    double kilobytes = 0;
    Seconds to_exact = kForever; ///< From the release of the key, as the player sees both.
    Seconds longest_gap = 0;     ///< Between the arrivals of two frames.
    double standing_error = 0;   ///< Over time and not over frames, so that a change which is never sent counts.
};

Showing show(const Clip& clip, const Link& link) {
    SimulatedTty tty;
    tty.window = link.size;
    tty.rate = link.rate;
    tty.round_trip = 0.1;
    tty.ssh.emplace(link.compresses);
    tty.theme.emplace();
    if (link.term == "xterm") tty.pose_as("XTerm(379)", link.has_repeat);
    if (link.term != "xterm") tty.outer = OuterLink::State::seen;
    const Capabilities capabilities{.picture = link.picture};
    Witness witness(link.size, capabilities, link.loads_palette);
    Game game = clip.game;
    Showing showing;
    double errors = 0;
    Seconds last_arrival = kForever;
    tty.on_write = [&](std::string_view bytes) {
        witness.feed(bytes);
        if (tty.now < kBeforeMoving + kWarmUp || frames_in(bytes) == 0) return;
        if (const Seconds released = kBeforeMoving + kWarmUp + kCounted; tty.now >= released) {
            const bool is_first = showing.to_exact == kForever && witness.error(game) == 0;
            if (is_first) showing.to_exact = tty.free_at + tty.round_trip - released;
            return;
        }
        ++showing.frames;
        showing.longest_gap = std::max(showing.longest_gap, tty.free_at - std::exchange(last_arrival, tty.free_at));
        showing.kilobytes += static_cast<double>(bytes.size()) / 1000 / kCounted;
        errors += witness.error(game);
    };
    constexpr int kLooks = 16;
    for (int look = 0; !clip.inputs[0].held.any() && look < kLooks; ++look) {
        tty.at(kBeforeMoving + kWarmUp + kCounted * look / kLooks,
               [&] { showing.standing_error += witness.error(game) / kLooks; });
    }
    std::size_t played = 0;
    const auto script = [&](const Game& /*game*/) -> std::optional<Input> {
        if (tty.now >= kBeforeMoving) return played < clip.inputs.size() ? clip.inputs[played++] : Input{};
        game.world = clip.game.world; // Time stands still until then.
        return Input{};
    };
    const TerminalType type = look_up_terminal(link.term + "-256color", link.term == "screen", link.term == "tmux");
    tty.play(game, kBeforeMoving + kWarmUp + kCounted + 1,
             {.display = {.type = type, .capabilities = capabilities, .loads_palette = link.loads_palette},
              .script = script});
    showing.error = errors / std::max(1.0, showing.frames);
    showing.frames /= kCounted;
    return showing;
}

double median(std::vector<double> figures) {
    std::ranges::sort(figures);
    return figures.at(figures.size() / 2);
}

struct Targets {
    double frames = 0;
    double error = kForever;
    double worst_frames = 0;
    Seconds to_exact = 0;
};

/// Returns the median frame rate.
double bench_clips(const std::vector<Clip>& clips, const Link& link, Targets targets) {
    std::vector<double> frames;
    std::vector<double> errors;
    std::vector<Seconds> to_exact;
    std::vector<Seconds> gaps;
    for (const Clip& clip : clips) {
        const Showing showing = show(clip, link);
        frames.push_back(showing.frames);
        errors.push_back(showing.error);
        to_exact.push_back(showing.to_exact);
        gaps.push_back(showing.longest_gap);
    }
    const auto worst = std::ranges::min_element(frames) - frames.begin();
    report_frames(link.name() + ": median", median(frames), targets.frames, median(errors), targets.error);
    report(link.name() + ": longest gap, median, ms", 1000 * median(gaps),
           fmt::format("worst {:.0f}", 1000 * std::ranges::max(gaps)));
    if (targets.worst_frames > 0) {
        report_frames(fmt::format("{}: {}", link.name(), clips[worst].place), frames[worst], targets.worst_frames,
                      errors[worst]);
    }
    if (targets.to_exact > 0) {
        report_at_most(link.name() + ": release to exact, median, s", median(to_exact), targets.to_exact,
                       fmt::format("worst {:.2f}", std::ranges::max(to_exact)));
    }
    return median(frames);
}

/// Frames a second, if ncurses paints each exactly as soon as the link is free.
double exact_curses_frames(const Clip& clip, const Link& link) {
    const auto painter = make_curses_painter("xterm-256color", ColorDepth::indexed);
    SlotMap slots(fit_colors(frame_of(clip.game)->palette.colors(), fixed_slots()));
    SshStream ssh(link.compresses);
    Game game = clip.game;
    int frames = 0;
    Seconds free_at = 0;
    for (int at = 0; at < count(clip.inputs); step(game.world, clip.inputs[at++])) {
        if (free_at >= (at + 1.0) / kTicksPerSecond) continue;
        Cells cells =
            compose(*frame_of(game), {}, link.size, {link.loads_palette ? ColorDepth::truecolor : ColorDepth::indexed});
        if (link.loads_palette) slots.apply(cells);
        free_at = std::max(free_at, 1.0 * at / kTicksPerSecond) + ssh.size_of(painter->paint(cells)) / link.rate;
        frames += at >= kWarmUp * kTicksPerSecond ? 1 : 0;
    }
    return frames / kCounted;
}

/// An attack or a rising gate is motion, and is sent as such, so the places with one are given apart.
void bench_standing(std::vector<Clip> clips, bool is_stirred) {
    std::vector<double> kilobytes;
    std::vector<double> errors;
    for (Clip& clip : clips) {
        clip.inputs.assign(kClipTicks, {});
        Game game = clip.game;
        const auto stirs = [&](Input input) {
            step(game.world, input);
            return is_busy(game);
        };
        if (!clip.place.starts_with("turning") || std::ranges::any_of(clip.inputs, stirs) != is_stirred) continue;
        const Showing showing = show(clip, {});
        kilobytes.push_back(showing.kilobytes);
        errors.push_back(showing.standing_error);
    }
    const std::string what =
        fmt::format("standing {}, the worst of {}: ", is_stirred ? "under attack" : "in peace", errors.size());
    report_at_most(what + "KB/s", std::ranges::max(kilobytes), 8, fmt::format("median {:.1f}", median(kilobytes)));
    report(what + "error", std::ranges::max(errors), fmt::format("median {:.1f}", median(errors)));
}

} // namespace

void bench_motion() {
    const std::vector<Clip> clips = clips_of_nightfall();
    print(fmt::format("  {} stretches of {} s, with a round trip of 100 ms\n", clips.size(), kCounted));
    for (const bool loads_palette : {true, false}) {
        bench_clips(clips, {32'000, false, loads_palette}, {30, 3, 24, 0.3});
        bench_clips(clips, {8000, false, loads_palette}, {15, 5});
        bench_clips(clips, {32'000, true, loads_palette}, {40, 0.5});
        const Link narrow{8000, true, loads_palette};
        const double frames = bench_clips(clips, narrow, {24, 3});
        std::vector<double> curses(clips.size());
        std::ranges::transform(clips, curses.begin(),
                               [&](const Clip& clip) { return exact_curses_frames(clip, narrow); });
        report_at_least(narrow.name() + ": frames over exact ncurses", frames / median(curses), 2,
                        fmt::format("{:.1f} / {:.1f}", frames, median(curses)));
    }
    bench_clips(clips, {.has_repeat = false}, {30, 3, 24});
    for (const char* term : {"tmux", "screen"}) {
        bench_clips(clips, {.loads_palette = false, .term = term}, {24, kForever, 24});
    }
    bench_clips(clips, {.compresses = true, .size = {160, 45}}, {24});
    bench_clips(clips, {.compresses = true, .picture = PictureKind::pixels}, {24});
    for (const bool is_stirred : {false, true}) bench_standing(clips, is_stirred);
}

} // namespace halflight::testing
