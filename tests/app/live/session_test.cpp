#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/simulated_tty.hpp"
#include "support/terminal.hpp"

namespace halflight::testing {

TEST_CASE("a still game sends nothing and never wakes, yet its clock runs", "[session]") {
    Game game = game_with_settings({{"level", "maze"}});
    SimulatedTty tty;
    std::pair<std::size_t, int> settled;
    tty.at(5, [&] { settled = {tty.sent, tty.waits}; });
    tty.play(game, 600);
    CHECK(settled == std::pair(tty.sent, tty.waits));
    CHECK(game.tick == Approx(600 * kTicksPerSecond).margin(1));
}

TEST_CASE("a held key turns as far at any frame rate, on any link", "[session]") {
    const auto angle_after = [](int fps, double rate) {
        Game game = game_with_settings({{"level", "courtyard"}});
        SimulatedTty tty;
        tty.rate = rate;
        tty.hold(kRightKey, 1.005, 2.5);
        tty.play(game, 4, {.display = {.most_frames_per_second = fps}});
        return game.world.player.angle;
    };
    const double angle = angle_after(60, kForever);
    CHECK(angle > 3);
    CHECK(angle_after(2, kForever) == angle);
    CHECK(angle_after(60, 8000) == angle);
}

TEST_CASE("the help stops the clock, and the key that closes it does nothing else", "[session]") {
    Game game = game_with_settings({{"level", "courtyard"}});
    const Pose start = game.world.player;
    SimulatedTty tty;
    tty.type(1, "?");
    tty.type(50, GENERATE("w", "f", "?"));
    tty.play(game, 51);
    CHECK(game.tick == Approx(2 * kTicksPerSecond).margin(2));
    CHECK(game.world.player == start);
}

TEST_CASE("the idle limit counts from the last key", "[session]") {
    Game game = game_with_settings({{"level", "maze"}});
    SimulatedTty tty;
    tty.type(20, "x");
    CHECK(tty.play(game, 100, {.idle_limit = 30}).reason == Ending::Reason::idle);
    CHECK(tty.now == Approx(50).margin(0.01));
}

TEST_CASE("a script plays at game speed, and its end stays in view for a second", "[session]") {
    Game game = game_with_settings({{"level", "courtyard"}});
    SimulatedTty tty;
    const auto script = [](const Game& now) {
        return now.tick < 120 ? std::optional(Input{{Button::up}}) : std::nullopt;
    };
    CHECK(tty.play(game, 100, {.script = script}).reason == Ending::Reason::quit);
    CHECK(tty.now == Approx(3).margin(0.05));
}

} // namespace halflight::testing
