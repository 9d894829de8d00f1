#include "support/catch.hpp"
#include "support/nights.hpp"

namespace halflight::testing {

TEST_CASE("a hunter's eyes and a moth outlast shrinking at any distance, in the dark", "[render]") {
    const std::string kind = GENERATE("hunter", "moth");
    Game game = at_night("creatures = [{ x = 9.5, y = 3.5, kind = \"" + kind + "\" }]\n[fog]\ntorch = 0");
    for (int i = 0; i < 28; ++i) {
        game.world.creature_at[0].x = 3 + 0.73 * i;
        CAPTURE(kind, i);
        if (kind == "moth") {
            CHECK(dots_on(game, Ramp::pale, 6) > 0);
            continue;
        }
        // Far eyes are dim, so that near ones stand out among them.
        const bool is_near = game.world.creature_at[0].x - game.world.player.at.x <= 8.5;
        CHECK((shining_dots(game, color::red) > 0) == is_near);
        if (!is_near) CHECK(dots_on(game, Ramp::red, 1) > 0);
    }
}

TEST_CASE("a statue stands out just when the gaze holds it", "[render]") {
    Game game = at_night("creatures = [{ x = 9.5, y = 3.5, kind = \"statue\" }]");
    for (const double x : {5.0, 8.6, 8.8, 12.0}) {
        game.world.creature_at[0].x = x;
        CHECK(is_watched(game.world, 0) == (x < 8.7));
        CHECK((dots_on(game, Ramp::pale, 6) > 0) == (x < 8.7));
    }
}

TEST_CASE("a hunter in the dark is only eyes until it strikes", "[render]") {
    Game game = at_night("creatures = [{ x = 5.5, y = 3.5 }]\n[fog]\ntorch = 0");
    play(game, "wait 2");
    CHECK(shining_dots(game, color::red) > 0);
    CHECK(dots_on(game, Ramp::pale) == 0);
    game.world.creature_at[0].x = 2.7;
    CHECK(dots_on(game, Ramp::pale, 6) > 20);
}

TEST_CASE("a hunter that a small flame holds off shows its teeth only when it lunges", "[render]") {
    Game game = at_night("creatures = [{ x = 9.5, y = 3.5 }]\n[fog]\nburn = 100\nlunge = 0.4");
    play(game, "wait 2");
    add_fuel(game.world, -ticks_in(90));
    game.world.creature_at[0].x = 2.7;
    REQUIRE(is_threat(game.world, 0));
    REQUIRE_FALSE(is_lit(game.world, game.world.creature_at[0]));
    CHECK(dots_on(game, Ramp::pale, 6) == 0);
    game.world.lunge_tick = game.world.ticks;
    CHECK(dots_on(game, Ramp::pale, 6) > 20);
}

TEST_CASE("a hunter in the light keeps its black coat", "[render]") {
    const auto black_dots = [](const std::string& more) {
        const Game game = at_night(more + "lamps = [{ x = 4.5, y = 3.5, radius = 9 }]");
        return dots_on(game, Ramp::cold) - dots_on(game, Ramp::cold, 1);
    };
    CHECK(black_dots("creatures = [{ x = 3.5, y = 3.5 }]\n") > black_dots("") + 100);
}

TEST_CASE("a lamp that waits for the torch has only a small ember", "[render]") {
    const Game game = at_night("lamps = [{ x = 3.5, y = 3.5, lit = 'torch' }]");
    CHECK(shining_dots(game, color::blue) > 0);
    CHECK(shining_dots(game, color::blue) <= 8);
}

TEST_CASE("a lamp is in the picture wherever the player is told to light it", "[render]") {
    Game game = at_night("lamps = [{ x = 3.5, y = 3.5, lit = 'torch' }]\n[fog]\nburn = 20\nlamp_cost = 1");
    int told = 0;
    for (int step = 0; step < 25; ++step) {
        for (const double aside : {-0.6, -0.4, -0.2, 0.0, 0.3}) {
            game.world.player.at = {1.75 + 0.1 * step, 3.5 + aside};
            if (!shows_text(game, "Z lights the lamp")) continue;
            ++told;
            CAPTURE(step, aside);
            CHECK(dots_on(game, Ramp::pale) > 10);
        }
    }
    CHECK(told > 50);
}

TEST_CASE("a lamp has its flame only once it is lit", "[render]") {
    Game game = at_night("lamps = [{ x = 4.5, y = 3.5, lit = 'torch' }]\n[fog]\ntorch = 0");
    CHECK(shining_dots(game, color::yellow, 30, 50) == 0);
    game.world.kindled[0] = 0;
    CHECK(shining_dots(game, color::yellow, 30, 50) > 0);
}

TEST_CASE("a torch swells while it is fed", "[render]") {
    Game game = at_night("lamps = [{ x = 3.5, y = 3.5, radius = 2.5, kind = 'candles' }]\n[fog]\nburn = 20\noil = 9");
    add_fuel(game.world, -600);
    const int fed = shining_dots(game, color::yellow, 55, 80);
    game.world.drawn[0] = 9 * kTicksPerSecond;
    CHECK(fed > 1.5 * shining_dots(game, color::yellow, 55, 80));
}

TEST_CASE("a torch gutters before hunters will spring, however early that is", "[render]") {
    Game game = at_night("[fog]\nburn = 20\nlunge = 0.6");
    add_fuel(game.world, -400);
    CHECK(shining_dots(game, color::yellow) > 10);
    CHECK(dots_on(game, Ramp::gold) == 0);
    add_fuel(game.world, -30);
    CHECK(shining_dots(game, color::yellow) == 0);
    CHECK(dots_on(game, Ramp::gold) > 10);
}

TEST_CASE("the bowl under a flame is paler than any wall in the dark", "[render]") {
    const Game game = at_night("lamps = [{ x = 3.5, y = 3.5, radius = 0.5, kind = 'cresset' }]\n[fog]\ntorch = 0");
    CHECK(dots_on(game, Ramp::pale, 2) > 20);
}

TEST_CASE("a creature can have a texture of its own", "[render]") {
    const auto blue_dots = [](const std::string& texture) {
        const Game game = game_in_room("creatures = [{ x = 3.5, y = 3.5, kind = 'statue'" + texture + " }]");
        return std::ranges::count(flatten(*frame_of(game), Colors::real, false), color::blue);
    };
    CHECK(blue_dots("") == 0);
    CHECK(blue_dots(", texture = 'urn'") > 100);
}

} // namespace halflight::testing
