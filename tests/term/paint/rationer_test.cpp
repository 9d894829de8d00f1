#include "halflight/base/words.hpp"
#include "halflight/term/paint/presenter.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/picture_error.hpp"
#include "support/simulated_tty.hpp"

namespace halflight::testing {

namespace {

Game at_night() {
    Game game = game_with_settings({{"level", "stacks"}});
    game.view = LevelView{};
    return game;
}

/// A presenter, a terminal, and a player who turns on the spot.
struct PaintedTurn {
    PaintedTurn(WindowSize window, Capabilities capabilities)
        : size(window), presenter(make_tuned_painter(capabilities.colors, Erasing::freely), capabilities),
          witness(window, capabilities, false) {
        witness.feed("\x1b[?7l");
        show({});
    }

    Presented show(Budget budget) {
        for (int i = 0; budget.is_moving && i < 2; ++i) step(game.world, {{Button::right}});
        Presented presented = presenter.present(*frame_of(game), {}, size, budget);
        witness.feed(presented.bytes);
        return presented;
    }

    WindowSize size;
    Game game = at_night();
    Presenter presenter;
    Witness witness;
};

struct Played {
    double frames = 0; ///< A second.
    Seconds worst_lag = 0;
    Ending ending;
};

Played turn_over_ssh(double rate, bool compresses, bool in_tmux) {
    SimulatedTty tty;
    tty.rate = rate;
    tty.round_trip = 0.1;
    tty.ssh.emplace(compresses);
    if (in_tmux) tty.outer = OuterLink::State::seen;
    Played played;
    tty.on_write = [&](std::string_view bytes) {
        if (tty.now < 3) return;
        played.frames += bytes.ends_with(kStatusQuery) ? 1.0 / 3 : 0;
        played.worst_lag = std::max(played.worst_lag, tty.free_at - tty.now);
    };
    Game game = at_night();
    const auto turn = [](const Game& /*game*/) { return std::optional(Input{{Button::right}}); };
    played.ending = tty.play(game, 6, {.display = {.type = {.erasing = Erasing::freely}}, .script = turn});
    return played;
}

} // namespace

TEST_CASE("frames in motion keep to their budget, and more bytes leave less error", "[term]") {
    double last_error = kForever;
    for (const double budget : {400, 800, 1600}) {
        PaintedTurn turn({80, 24}, {});
        for (int frame = 0; frame < 5; ++frame) turn.show({budget, true});
        double bytes = 0;
        double error = 0;
        for (int frame = 0; frame < 20; ++frame) {
            const Presented presented = turn.show({budget, true});
            CHECK(presented.error == Approx(turn.witness.error(turn.game)).margin(0.3));
            bytes += static_cast<double>(presented.bytes.size()) / 20;
            error += presented.error / 20;
        }
        CHECK(bytes == Approx(budget).epsilon(0.15));
        CHECK(error < 0.8 * std::exchange(last_error, error));
    }
}

TEST_CASE("text is exact in motion, and the picture becomes exact at rest", "[term]") {
    const Capabilities capabilities{
        .colors = GENERATE(ColorDepth::truecolor, ColorDepth::indexed, ColorDepth::sixteen, ColorDepth::mono),
        .picture = GENERATE(PictureKind::half, PictureKind::quadrant, PictureKind::sextant)};
    PaintedTurn turn(GENERATE(WindowSize{80, 24}, WindowSize{47, 17}), capabilities);
    for (int frame = 0; frame < 8; ++frame) turn.show({200, true});
    const Canvas exact = turn.witness.exact(turn.game);
    CHECK_FALSE(turn.witness.screen.first_difference(exact.cells, capabilities.colors).empty());
    CHECK_THAT(turn.witness.screen.text(), has("0:00"));
    for (int frames = 1; !turn.show({1000}).is_final; ++frames) REQUIRE(frames < 60);
    CHECK(turn.witness.screen.first_difference(exact.cells, capabilities.colors).empty());
    CHECK(turn.show({1000}).bytes.empty());
}

TEST_CASE("a row that has only moved sideways is slid there, unless it has text of doubtful width", "[term]") {
    Rationer rationer(make_tuned_painter(ColorDepth::indexed, Erasing::freely), ColorDepth::indexed, {});
    const bool has_text = GENERATE(false, true);
    const auto with_stripes_at = [&](int left) {
        Canvas canvas({80, 1}, {});
        for (int x = 0; x < 40; ++x) {
            canvas.put(left + x, 0, Cell::halves(TermColor::black, static_cast<TermColor>(x / 4)));
        }
        if (has_text) canvas.put(left + 40, 0, Cell::text(U'→', TermColor{1}, TermColor::black));
        return rationer.paint(canvas, {300, true}).bytes;
    };
    with_stripes_at(20);
    CHECK((with_stripes_at(13).find("\x1b[7P") == std::string::npos) == has_text);
    CHECK((with_stripes_at(25).find("\x1b[12@") == std::string::npos) == has_text);
}

TEST_CASE("compression buys frames and builds no queue, inside tmux too", "[term]") {
    const bool in_tmux = GENERATE(false, true);
    const Played plain = turn_over_ssh(8000, false, in_tmux);
    const Played compressed = turn_over_ssh(8000, true, in_tmux);
    CHECK(compressed.frames > 1.3 * plain.frames);
    CHECK(compressed.worst_lag < 0.25);
}

TEST_CASE("REP is sent only to a known terminal that has proved it", "[term]") {
    const auto [name, has_repeat, is_sent] = GENERATE(table<std::string, bool, bool>(
        {{"XTerm(379)", true, true}, {"XTerm(379)", false, false}, {"tmux 3.5", true, false}, {"odd", true, false}}));
    SimulatedTty tty;
    tty.pose_as(name, has_repeat);
    std::string wire;
    tty.on_write = [&](std::string_view bytes) { wire += bytes; };
    Game game = at_night();
    tty.play(game, 1, {.display = {.type = {.erasing = Erasing::freely}}});
    CHECK((wire.find("▀\x1b[3b") != std::string::npos) == is_sent);
}

TEST_CASE("a game knows whether the link held it back", "[term]") {
    CHECK(turn_over_ssh(16'000, false, false).ending.was_held_back);
    CHECK_FALSE(turn_over_ssh(1e6, false, false).ending.was_held_back);
}

} // namespace halflight::testing
