// Bytes and CPU of the tuned painter beside ncurses, for the same cells: every second tick of each recorded walk.

#include "bench.hpp"
#include "halflight/render/draw.hpp"
#include "halflight/term/layout/compose.hpp"
#include "halflight/term/paint/painter.hpp"
#include "support/games.hpp"

#include <fmt/format.h>

namespace halflight::testing {
namespace {

struct Cost {
    double frames = 0;
    double bytes = 0;
    Seconds time = 0;

    void keep_quicker(const Cost& other) { *this = other.time < time ? other : *this; }
    void operator+=(const Cost& more) { *this = {frames + more.frames, bytes + more.bytes, time + more.time}; }
};

std::vector<Game> moments_of(const std::string& name) {
    Walk walk = load_walk(name);
    std::vector<Game> moments;
    play(walk.game, walk.script, [&] {
        if (walk.game.tick % 2 == 0) moments.push_back(walk.game);
    });
    return moments;
}

Cost cost_of(const std::vector<Game>& moments, WindowSize size, Painter& painter) {
    const auto frame = std::make_unique<Frame>();
    std::size_t bytes = 0;
    const Seconds time = least_cpu_time(
        [&] {
            bytes = 0;
            painter.forget();
            for (const Game& game : moments) {
                draw(game, *frame);
                bytes += painter.paint(compose(*frame, {}, size, {})).size();
            }
        },
        1);
    return {static_cast<double>(moments.size()), static_cast<double>(bytes), time};
}

void compare(const std::string& what, const Cost& tuned, const Cost& curses, std::string_view note) {
    report_at_most(
        what + ": bytes over ncurses", tuned.bytes / curses.bytes, 0.25,
        fmt::format("{:.0f} / {:.0f} a frame{}", tuned.bytes / tuned.frames, curses.bytes / curses.frames, note));
    report_at_most(
        what + ": CPU over ncurses", tuned.time / curses.time, 0.5,
        fmt::format("{:.0f} / {:.0f} us a frame", 1e6 * tuned.time / tuned.frames, 1e6 * curses.time / curses.frames));
}

} // namespace

void bench_wire() {
    using Walks = std::array<std::string, 2>;
    for (const WindowSize size : {WindowSize{80, 24}, WindowSize{128, 64}}) {
        for (const auto& [fog, walks] : {std::pair{"without dither", Walks{"classic", "props"}},
                                         {"with dither", Walks{"classic-dither", "lamps"}}}) {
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
                        cost_of(moments, size, *make_tuned_painter(ColorDepth::indexed, Erasing::freely)));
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
