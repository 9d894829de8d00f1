// Bytes and CPU of the tuned painter beside ncurses, for the same cells: every second tick of each recorded walk, and
// of the solver's first 20 seconds in two night levels.

#include "halflight/solver/solver.hpp"

#include "bench.hpp"
#include "halflight/render/draw.hpp"
#include "halflight/term/layout/compose.hpp"
#include "halflight/term/paint/painter.hpp"
#include "support/games.hpp"
#include "support/ssh_stream.hpp"

#include <fmt/format.h>

namespace halflight::testing {
namespace {

struct Cost {
    double frames = 0;
    double bytes = 0;
    double compressed = 0;
    Seconds time = 0;

    void keep_quicker(const Cost& other) { *this = other.time < time ? other : *this; }
    void operator+=(const Cost& more) {
        *this = {frames + more.frames, bytes + more.bytes, compressed + more.compressed, time + more.time};
    }
};

std::vector<Game> moments_of(const std::string& name) {
    std::vector<Game> moments;
    if (!std::filesystem::exists(source_path("tests/walks") / (name + ".script"))) {
        Game game = game_with_settings({{"level", name}});
        game.view = LevelView{};
        for (const Hold hold : solve(game.world).tape) {
            play_hold(hold, [&](Input input) {
                step(game.world, input);
                if (game.world.ticks % 2 == 0 && moments.size() < 600) moments.push_back(game);
            });
        }
        return moments;
    }
    Walk walk = load_walk(name);
    play(walk.game, walk.script, [&] {
        if (walk.game.tick % 2 == 0) moments.push_back(walk.game);
    });
    return moments;
}

Cost cost_of(const std::vector<Game>& moments, WindowSize size, Painter& painter) {
    const auto frame = std::make_unique<Frame>();
    const int rows = lay_out(size).value().picture.rows; // As in live play.
    std::vector<std::string> written;
    const Seconds time = least_cpu_time(
        [&] {
            painter.forget();
            for (const Game& game : moments) {
                draw(game, *frame, rows);
                written.push_back(painter.paint(compose(*frame, {}, size, {})));
            }
        },
        1);
    Cost cost{.frames = static_cast<double>(moments.size()), .time = time};
    SshStream ssh(true);
    for (const std::string& bytes : written) {
        cost.bytes += static_cast<double>(bytes.size());
        cost.compressed += static_cast<double>(ssh.payload_of(bytes));
    }
    return cost;
}

void compare(const std::string& what, const Cost& tuned, const Cost& curses, std::string_view note) {
    report_at_most(
        what + ": bytes over ncurses", tuned.bytes / curses.bytes, 0.25,
        fmt::format("{:.0f} / {:.0f} a frame{}", tuned.bytes / tuned.frames, curses.bytes / curses.frames, note));
    report(what + ": the same with -C", tuned.compressed / curses.compressed,
           fmt::format("{:.0f} / {:.0f} a frame", tuned.compressed / tuned.frames, curses.compressed / curses.frames));
    report_at_most(
        what + ": CPU over ncurses", tuned.time / curses.time, 0.5,
        fmt::format("{:.0f} / {:.0f} us a frame", 1e6 * tuned.time / tuned.frames, 1e6 * curses.time / curses.frames));
}

} // namespace

void bench_wire() {
    using Walks = std::array<std::string, 2>;
    for (const WindowSize size : {WindowSize{80, 24}, WindowSize{128, 64}}) {
        for (const auto& [fog, walks] : {std::pair{"without dither", Walks{"classic", "props"}},
                                         {"with dither", Walks{"classic-dither", "lamps"}},
                                         {"at night", Walks{"dusk", "bones"}}}) {
            const auto label = [&](std::string_view what) {
                return fmt::format("{}x{} {}", size.columns, size.rows, what);
            };
            Cost all_tuned;
            Cost all_curses;
            for (const std::string& name : walks) {
                const std::vector<Game> moments = moments_of(name);
                const Cost plain = cost_of(moments, size, *make_tuned_painter(ColorDepth::indexed, Erasing::never));
                Cost tuned{.time = kForever};
                Cost curses{.time = kForever};
                // In turn, so that a busy spell on the machine falls on both. The least disturbed try counts.
                for (int i = 0; i < 7; ++i) {
                    tuned.keep_quicker(
                        cost_of(moments, size, *make_tuned_painter(ColorDepth::indexed, Erasing::freely, true)));
                    curses.keep_quicker(
                        cost_of(moments, size, *make_curses_painter("xterm-256color", ColorDepth::indexed)));
                }
                compare(label(name), tuned, curses, fmt::format("; {:.0f} without erases", plain.bytes / plain.frames));
                all_tuned += tuned;
                all_curses += curses;
            }
            compare(label(fmt::format("both {}", fog)), all_tuned, all_curses, "");
        }
    }
}

} // namespace halflight::testing
