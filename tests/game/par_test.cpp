#include "halflight/app/live/par_finder.hpp"
#include "halflight/formats/save/save_file.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

namespace halflight::testing {
namespace {

/// Its par, from the solver, is 4 seconds.
Level parless_hallway() {
    return level_from(map_text("######\n#S.KE#\n######"));
}

/// As a session would, but without waking the finder.
void walk_to_exit(Game& game, ParFinder& finder, Ticks dawdling) {
    for (const Hold hold : {Hold{{}, dawdling}, Hold{{Button::up}, 51}, Hold{{}, 32}}) {
        play_hold(hold, [&](Input input) { finder.after_tick(game, input, tick(game, input)); });
    }
}

void wake_until_idle(Game& game, ParFinder& finder) {
    for (finder.on_wake(game, 0); finder.wake_at() != kForever; finder.on_wake(game, 0)) sleep_for(0.001);
}

} // namespace

TEST_CASE("a win that comes before its par is kept at once, and gets its stars afterwards", "[game]") {
    Game game = game_in({parless_hallway(), parless_hallway()});
    game.profile.progress["test-1"] = {1000, 1};
    ParFinder finder;
    walk_to_exit(game, finder, 200);
    CHECK(game.playthrough.index == 1);
    CHECK(game.profile.progress.at("test-1") == Score{251, 1});
    CHECK(game.playthrough.scores.at(0).stars == 0);
    CHECK_FALSE(game.par);

    wake_until_idle(game, finder);
    CHECK(game.profile.progress.at("test-1") == Score{251, 2});
    CHECK(game.playthrough.scores.at(0).stars == 2);
    CHECK(shows_text(game, "**- 0:04.1 par 0:04.0"));
    CHECK(game.par == 4 * kTicksPerSecond);
}

TEST_CASE("a win whose game ended before its par was known gets its stars at the next visit", "[game]") {
    Game game = game_in({parless_hallway()});
    ParFinder finder;
    walk_to_exit(game, finder, 0);
    Game next =
        game_in({parless_hallway()}, {.start_level = 0, .profile = read_save_file(write_save_file(profile_now(game)))});
    CHECK(next.profile.progress.at("test-1") == Score{51, 0});
    ParFinder another;
    wake_until_idle(next, another);
    CHECK(next.profile.progress.at("test-1") == Score{51, 3});
}

TEST_CASE("the solver gives up when it is told to", "[game]") {
    Level level = parless_hallway();
    level.night = GENERATE(false, true);
    std::atomic<bool> stops = false;
    CHECK(solvers_par(level, {.stops = &stops}) > 0);
    stops = true;
    CHECK(solvers_par(level, {.stops = &stops}) == 0);
}

} // namespace halflight::testing
