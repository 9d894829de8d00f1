#include "halflight/term/link/display.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/terminal.hpp"

namespace halflight::testing {

namespace {

/// A Display that talks to a simulated link, on a simulated clock, while the player turns on the spot.
struct Bench {
    struct Result {
        double frames_per_second = 0;
        double bytes_per_second = 0;
        Seconds worst_lag = 0; ///< From a frame being painted to its being seen.
    };

    Bench(WindowSize size, double link_rate, Seconds link_trip, int fps = 60, const std::string& level = "courtyard")
        : rate(link_rate), trip(link_trip),
          display({.type = {.erasing = Erasing::freely}, .most_frames_per_second = fps}),
          game(game_with_settings({{"level", level}, {"fog", "dither"}})) {
        display.resize(size);
        send(display.enter(0));
    }

    void send(std::string_view bytes) {
        for (std::size_t i = 1; i <= bytes.size(); ++i) {
            free_at = std::max(free_at, now - free_bytes / rate) + 1 / rate;
            const bool is_status = bytes.substr(0, i).ends_with(kStatusQuery);
            if (is_status && replies_to_lose > 0) {
                --replies_to_lose;
            } else if (is_status || bytes.substr(0, i).ends_with(kFenceQuery)) {
                const Seconds due = std::max(free_at, now) + trip;
                replies.emplace_back(burst == 0 ? due : std::ceil(due / burst) * burst,
                                     is_status ? "\x1b[0n" : "\x1b[?1c");
            }
        }
    }

    Result run(Seconds time, FrameReason reason = FrameReason::moving) {
        Result result;
        for (const Seconds end = now + time; now < end; now += 0.001) {
            std::string answer;
            for (; answers && !replies.empty() && replies.front().first <= now; replies.pop_front()) {
                display.receive(replies.front().second, now, answer);
            }
            send(display.check_link(now));
            if (static_cast<double>(game.tick) < now * kTicksPerSecond) {
                tick(game, {reason == FrameReason::moving ? Buttons{Button::right} : Buttons{}});
                stale = true;
            }
            if (!stale || display.ready_at(reason, now) > now) continue;
            const std::string bytes = display.paint(*frame_of(game), {}, reason, now);
            stale = false;
            if (bytes.empty()) continue;
            send(bytes);
            result = {result.frames_per_second + 1 / time,
                      result.bytes_per_second + static_cast<double>(bytes.size()) / time,
                      std::max(result.worst_lag, free_at + trip / 2 - now)};
        }
        return result;
    }

    double rate;
    Seconds trip;
    Display display;
    Game game;
    bool answers = true;
    Seconds burst = 0;     ///< Replies are held up, and come together this often.
    double free_bytes = 0; ///< After a rest, so many get through at once.
    int replies_to_lose = 0;
    Seconds now = 0;
    Seconds free_at = 0;
    bool stale = true;
    std::deque<std::pair<Seconds, std::string_view>> replies;
};

} // namespace

TEST_CASE("a narrow link is kept busy, and no queue builds up in it", "[term]") {
    Bench bench({80, 24}, 32'000, 0.1);
    bench.run(1);
    const auto result = bench.run(3);
    CHECK(result.bytes_per_second > 0.85 * bench.rate);
    CHECK(result.worst_lag < 0.16);
    CHECK(result.frames_per_second > 28);
    CHECK(bench.display.figures(bench.now).round_trip.value() == Approx(0.1).margin(0.01));
}

TEST_CASE("a long but wide link gets every frame that is allowed", "[term]") {
    const int fps = GENERATE(60, 25);
    Bench bench({80, 24}, 2e6, 0.8, fps);
    bench.run(2);
    CHECK(bench.run(2).frames_per_second == Approx(fps).margin(2));
}

TEST_CASE("a link too narrow for the picture gets a rough one in motion and an exact one at rest", "[term]") {
    Bench bench({128, 64}, 32'000, 0.1);
    bench.run(1.5);
    CHECK(bench.run(2).frames_per_second > 20);
    CHECK(bench.display.quality().owed() == FrameReason::settled);
    bench.run(0.5, FrameReason::settled);
    CHECK_FALSE(bench.display.quality().owed().has_value());

    bench.rate = 5e6;
    bench.run(3);
    CHECK_FALSE(bench.display.quality().is_rough());
}

TEST_CASE("pacing follows a link that narrows or lengthens", "[term]") {
    Bench bench({80, 24}, 2e6, 0.02);
    bench.run(1);
    SECTION("narrower") {
        bench.rate = 20'000;
        bench.run(1.5);
        CHECK(bench.run(2).worst_lag < 0.2);
    }
    SECTION("narrower, with replies in bursts") {
        bench.rate = 20'000;
        bench.burst = 0.3;
        bench.run(3);
        CHECK(bench.display.quality().is_rough());
    }
    SECTION("longer") {
        bench.trip = 0.3;
        bench.run(7);
        CHECK(bench.run(2).frames_per_second > 50);
    }
}

TEST_CASE("one hiccup in a wide link costs no detail", "[term]") {
    Bench bench({80, 24}, 2e6, 0.02, 20, "stacks");
    bench.game.view = LevelView{};
    bench.run(2);
    bench.free_at = bench.now + 0.5;
    for (int frame = 0; frame < 30; ++frame) {
        bench.run(0.05);
        REQUIRE_FALSE(bench.display.quality().is_rough());
    }
}

TEST_CASE("standing by a flame does not make a shaped link seem wider than it is", "[term]") {
    Bench bench({80, 24}, 32'000, 0.1, 60, "dusk");
    bench.free_bytes = 1000;
    bench.game.view = LevelView{};
    bench.run(1);
    bench.run(0.5, FrameReason::settled);
    REQUIRE(bench.run(5, FrameReason::ambient).bytes_per_second > 500);
    CHECK(bench.run(1).worst_lag < 0.16);
}

TEST_CASE("a still view's small frames can show that a link is narrower, but never that it is wider", "[term]") {
    const auto [took, rate] = GENERATE(table<Seconds, double>({{0.001, 32'000}, {0.02, 32'000}, {0.05, 8000}}));
    Pacer pacer(60, true);
    for (int frame = 0; frame < 200; ++frame) {
        const Seconds now = 0.3 * frame;
        if (pacer.stamp(std::string(400, 'x'), now).starts_with(kStatusQuery)) pacer.on_status(now + 0.1);
        pacer.on_status(now + 0.1 + took);
    }
    CHECK(pacer.rate() == Approx(rate).epsilon(0.01));
}

TEST_CASE("a terminal that never answers plays at a safe fixed rate", "[term]") {
    Bench bench({80, 24}, 1e6, 0);
    bench.answers = false;
    const auto result = bench.run(10);
    CHECK(result.frames_per_second == Approx(18).margin(3));
    CHECK(result.bytes_per_second < 24'500);
}

TEST_CASE("frames stop while replies do, and lost replies are got over", "[term]") {
    Bench bench({80, 24}, 1e6, 0.05);
    bench.run(1);
    SECTION("stalled") {
        bench.answers = false;
        bench.run(0.3);
        CHECK(bench.run(3).frames_per_second == 0);
        bench.answers = true;
    }
    SECTION("lost") {
        bench.replies_to_lose = 12;
    }
    bench.run(8);
    CHECK(bench.run(1).frames_per_second > 50);
}

TEST_CASE("a letter never stands in for the scenery beside it", "[term]") {
    CellLooks looks(ColorDepth::indexed, std::nullopt);
    const int wall = looks.number_of(Cell::solid(xterm_color(240)));
    const int letter = looks.number_of(Cell::text(U'x', xterm_color(241), xterm_color(240)));
    std::vector<CellState> row(5, {.exact = wall, .importance = Importance::scenery});
    row.push_back({.exact = letter});
    RowChooser chooser;
    chooser.begin(looks, {.tolerance = 100, .approximates = true, .can_erase = true});
    RowChoice choice;
    chooser.choose(row, choice);
    REQUIRE(choice.runs.size() == 2);
    CHECK(choice.runs[0].cell == wall);
    CHECK(choice.runs[1].first == 5);
}

TEST_CASE("animation keeps to a trickle, in pieces that hold up nothing", "[term]") {
    Bench bench(GENERATE(WindowSize{80, 24}, WindowSize{128, 64}), 32'000, 0.1, 60, "marsh");
    bench.run(0.3, FrameReason::settled);
    bench.run(1, FrameReason::ambient);
    const auto result = bench.run(3, FrameReason::ambient);
    CHECK(result.bytes_per_second > 0);
    CHECK(result.bytes_per_second <= 8200);
    CHECK(result.worst_lag < 0.05 + 0.025);
}

TEST_CASE("the ncurses painter shows more pairs of colours, over time, than the terminal has", "[term]") {
    const auto painter = make_curses_painter("linux", ColorDepth::sixteen); // It has 63 pairs to give.
    Emulator screen({16, 4});
    for (int frame = 0; frame < 32; ++frame) {
        Cells cells(16, 4);
        for (int x = 0; x < 16; ++x) {
            cells.at(x, 0) = Cell::text(U'x', static_cast<TermColor>(x), static_cast<TermColor>(frame % 16));
            cells.at(x, 1) = Cell::text(U'y', TermColor{11}, static_cast<TermColor>(x));
        }
        screen.feed(painter->paint(cells));
        for (int i = 0; i < 32; ++i) {
            const Cell cell = cells.at(i % 16, i / 16);
            REQUIRE(screen.at(i % 16, i / 16).fg == color_number(cell.fg, ColorDepth::sixteen) % 8);
            REQUIRE(screen.at(i % 16, i / 16).bg == color_number(cell.bg, ColorDepth::sixteen) % 8);
        }
    }
}

TEST_CASE("frames are synchronized only where the terminal says that it can", "[term]") {
    Bench bench({80, 24}, 1e6, 0);
    std::string answer;
    const auto frame = frame_of(bench.game);
    CHECK(count_of(bench.display.paint(*frame, {}, FrameReason::settled, 1), "2026") == 0);
    bench.display.receive("\x1b[?2026;2$y", 1, answer);
    bench.display.redraw();
    CHECK_THAT(bench.display.paint(*frame, {}, FrameReason::settled, 2),
               has("\x1b[?2026h\x1b[0m") && has("\x1b[?2026l\x1b[5n"));
}

} // namespace halflight::testing
