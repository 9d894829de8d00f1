#include "halflight/world/light/lighting.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

#include <set>

namespace halflight::testing {

namespace {

Lighting lighting_at(Game& game, Ticks tick) {
    game.world.ticks = tick;
    return Lighting(game.world);
}

} // namespace

TEST_CASE("lamps fade to their radius, add up, and stop at 1", "[world]") {
    const Game game =
        game_in_room("lamps = [{ x = 3, y = 3, radius = 2 }, { x = 4, y = 3, radius = 2 }]\n[fog]\nmode = \"dither\"");
    const Lighting lighting(game.world);
    CHECK(lighting.lamplight_at({1, 3}).brightness == 0);
    CHECK(lighting.lamplight_at({1.5, 3}).brightness == 0.25);
    CHECK(lighting.lamplight_at({2.25, 3}).brightness == 0.75);
    CHECK(lighting.lamplight_at({3.5, 3}).brightness == 1);
}

TEST_CASE("a lamp goes round its path at its speed", "[world]") {
    const Lamp lamp{.at = {1, 1}, .path = {{4, 1}, {4, 5}}, .speed = 2};
    CHECK(lamp_position(lamp, 30) == Vec2{2, 1});
    CHECK(lamp_position(lamp, 150) == Vec2{4, 3});
    CHECK(lamp_position(lamp, 360) == Vec2{1, 1});
}

TEST_CASE("the fog reaches twice as far at noon and half as far at midnight", "[world]") {
    Game game = game_in_room("[fog]\nday_length = 10");
    CHECK(lighting_at(game, 0).max == Approx(12));
    CHECK(lighting_at(game, 150).max == Approx(6));
    CHECK(lighting_at(game, 300).start == Approx(1.5));
    CHECK(lighting_at(game, 600).max == Approx(12));
}

TEST_CASE("flicker stays within its amount, and follows the level's seed", "[world]") {
    Game game = game_in_room("[fog]\nflicker = 0.5");
    Game reseeded = game_in_room("seed = 2\n[fog]\nflicker = 0.5");
    std::set<double> strengths;
    for (Ticks tick = 0; tick < 600; ++tick) strengths.insert(lighting_at(game, tick).torch);
    CHECK(strengths.size() == 100);
    CHECK(*strengths.begin() >= 4 * 0.7);
    CHECK(*strengths.rbegin() <= 4);
    CHECK(lighting_at(game, 9).torch != lighting_at(reseeded, 9).torch);
}

TEST_CASE("a flag that would do nothing in the level's fog switches to dither, unless --fog is given", "[world]") {
    const auto mode = [](FogMode own, const Assignments& flags) {
        Level level;
        level.fog.mode = own;
        return with_overrides(level, make_setup(flags).overrides).fog.mode;
    };
    CHECK(mode(FogMode::bands, {{"torch", "6"}}) == FogMode::dither);
    CHECK(mode(FogMode::bands, {{"flicker", "0.1"}}) == FogMode::dither);
    CHECK(mode(FogMode::bands, {{"torch", "0"}, {"no-lamps", ""}, {"flicker", "0"}}) == FogMode::bands);
    CHECK(mode(FogMode::bands, {{"fog-color", "mist"}, {"day-length", "9"}, {"fog-max", "9"}}) == FogMode::bands);
    CHECK(mode(FogMode::off, {{"fog-color", "mist"}}) == FogMode::dither);
    CHECK(mode(FogMode::off, {{"day-length", "9"}}) == FogMode::dither);
    CHECK(mode(FogMode::off, {{"fog-color", "black"}, {"day-length", "0"}}) == FogMode::off);
    CHECK(mode(FogMode::dither, {{"torch", "6"}, {"fog", "bands"}}) == FogMode::bands);
}

TEST_CASE("one fog distance, given alone, moves the other in every level", "[world]") {
    Game game = game_with_settings({{"level", "marsh"}, {"fog-max", "3"}});
    CHECK(game.world.level().fog.start == 0.8);
    win_level(game);
    CHECK(game.world.level().fog.start == 1.5); // The orchard's own is 4.
    CHECK(game.world.level().fog.max == 3);
}

TEST_CASE("a player can turn off all flicker, and all animation with it", "[world]") {
    const auto pictures = [](const std::string& level, const Assignment& flag) {
        Game game = game_with_settings({{"level", level}, flag});
        std::set<Pixels> seen;
        play(game, "wait 40", [&] { seen.insert(pixels_of(game)); });
        return seen.size();
    };
    CHECK(pictures("mine", {"seed", "1"}) > 1);
    CHECK(pictures("mine", {"flicker", "0"}) == 1);
    CHECK_FALSE(game_with_settings({{"level", "storeroom"}, {"steady", ""}}).world.stage->is_animated);
    CHECK(game_with_settings({{"level", "storeroom"}}).world.stage->is_animated);
}

} // namespace halflight::testing
