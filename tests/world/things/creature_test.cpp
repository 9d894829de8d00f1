#include "halflight/formats/save/save_file.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/light/darkness.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace halflight::testing {
namespace {

constexpr std::string_view kHall =
    "###############\n#E...........K#\n#.............#\n#S............#\n#.............#\n###############";
const std::string kNoTorch = "\n[fog]\ntorch = 0";

Game night_game(std::string_view map, const std::string& more) {
    return game_in({level_from(map_text(map, more))});
}

double gap(const Game& game) {
    return distance(game.world.creature_at[0], game.world.player.at);
}

} // namespace

TEST_CASE("a hunter gives warning, comes slower than the player walks, and catches in the dark", "[world]") {
    Game game = night_game(kHall, "creatures = [{ x = 7.5, y = 3.5 }]" + kNoTorch);
    CHECK(play(game, "wait 60").has(Event::creature_roused));
    CHECK(gap(game) == 6);
    play(game, "wait 100");
    CHECK(gap(game) == Approx(6 - 100 * 0.031).margin(0.1));
    CHECK(play(game, "wait 90").has(Event::caught));
    CHECK(game.world.caught == 1);
}

TEST_CASE("a hunter waits at the edge of the torch's light, and closes in as it burns down", "[world]") {
    Game game = night_game(kHall, "creatures = [{ x = 7.5, y = 3.5 }]\n[fog]\nburn = 30");
    play(game, "wait 900", [&] { REQUIRE_FALSE(is_lit(game.world, game.world.creature_at[0])); });
    CHECK(gap(game) == Approx(2.7).margin(0.35));
    play(game, "wait 450");
    CHECK(gap(game) < 1.9);
    CHECK(game.world.caught == 0);
    play(game, "wait 450");
    CHECK(game.world.caught == 1);
}

TEST_CASE("a hunter backs away from a torch, and cornered does no harm", "[world]") {
    Game game = night_game("##########\n#ES......#\n#K########\n##########", "creatures = [{ x = 5.5, y = 1.5 }]");
    play(game, "hold up 200\nwait 200");
    CHECK(game.world.creature_at[0].x > 8);
    CHECK(game.world.caught == 0);
}

TEST_CASE("a hunter goes round a lamp's light, but cannot pass one that fills the way", "[world]") {
    const std::string more = "creatures = [{ x = 9.5, y = 3.5 }]\nlamps = [{ x = 5.5, y = 3.5, radius = ";
    Game round = night_game(kHall, more + "1.3 }]" + kNoTorch);
    play(round, "wait 500", [&] { REQUIRE_FALSE(is_lit(round.world, round.world.creature_at[0])); });
    CHECK(round.world.caught == 1);
    Game barred = night_game(kHall, more + "3 }]" + kNoTorch);
    play(barred, "wait 2000");
    CHECK(barred.world.caught == 0);
}

TEST_CASE("walls block light, and a hunter's sight", "[world]") {
    Game game = night_game("#########\n#S.#...E#\n#..#...K#\n#########",
                           "creatures = [{ x = 6.5, y = 1.5 }]\nlamps = [{ x = 2.5, y = 1.5, radius = 4 }]");
    CHECK(is_lit(game.world, {1.5, 2.5}));
    CHECK_FALSE(is_lit(game.world, {4.5, 1.5}));
    CHECK_FALSE(play(game, "wait 200").has(Event::creature_roused));
}

TEST_CASE("a hunter follows round walls, but not through a shut door, and goes home once it forgets", "[world]") {
    const bool has_door = GENERATE(false, true);
    Game game = night_game("#########\n#S......#\n#######.#\n#E.....K#\n#########",
                           std::string("creatures = [{ x = 4.5, y = 1.5 }]\n") +
                               (has_door ? R"(doors = [{ x = 7, y = 2, color = "red" }])" : "") + kNoTorch);
    play(game, "wait 1");
    game.world.player.at = {5.5, 3.5};
    play(game, has_door ? "wait 1200" : "wait 400");
    CHECK(game.world.caught == (has_door ? 0 : 1));
    CHECK(game.world.creature_at[0] == Vec2{4.5, 1.5});
}

TEST_CASE("a moth catches whoever holds the torch, and a thrown one is bait", "[world]") {
    Game game = night_game(kHall, R"(creatures = [{ x = 8.5, y = 2.5, kind = "moth" }])");
    SECTION("held") {
        play(game, "wait 400");
        CHECK(game.world.caught == 1);
    }
    SECTION("thrown") {
        play(game, "tap x\nwait 300\nhold up 260");
        CHECK(distance(game.world.creature_at[0], game.world.torch.at) < 0.1);
        CHECK(gap(game) < 0.45);
        CHECK(game.world.torch.state == TorchState::landed);
        CHECK(game.world.caught == 0);
        CHECK(play(game, "hold down 160").has(Event::torch_returned));
    }
}

TEST_CASE("a statue moves only while it is unseen, and the dark hides it too", "[world]") {
    const std::string statue = R"(creatures = [{ x = 6.5, y = 3.5, kind = "statue" }])";
    Game game = night_game(kHall, statue);
    play(game, "wait 600");
    CHECK(gap(game) == 5);
    play(game, "hold left 50");
    CHECK(gap(game) == 5); // It stirs first.
    play(game, "wait 200");
    CHECK(game.world.caught == 1);

    Game dark = night_game(kHall, statue + kNoTorch);
    play(dark, "wait 200");
    CHECK(dark.world.caught == 1);
}

TEST_CASE("being caught costs time, and returns the player with their keys to the last lamp that they lit", "[world]") {
    Game game = night_game(kHall, R"(creatures = [{ x = 13.5, y = 3.5 }]
keys = [{ x = 6.5, y = 3.5, color = "red" }]
lamps = [{ x = 3.5, y = 3.5, radius = 1, lit = "torch" }])" +
                                      kNoTorch);
    while (game.world.caught == 0) play(game, "hold up 1");
    const Ticks caught_at = game.world.ticks;
    play(game, "hold up 149");
    CHECK(distance(game.world.player.at, {3.5, 3.5}) < 0.9);
    CHECK(game.world.ring.has(KeyColor::red));
    CHECK(game.world.creature_at[0] == Vec2{13.5, 3.5});
    CHECK(game.world.ticks == caught_at + 149);
    CHECK_FALSE(is_stunned((play(game, "wait 1"), game.world)));
}

TEST_CASE("a creature with a path walks it until it is roused", "[world]") {
    Game game = night_game("#########\n#SEK#...#\n#####.#.#\n#####...#\n#########",
                           "creatures = [{ x = 5.5, y = 1.5, path = [{ x = 7.5, y = 3.5 }] }]");
    int turns = 0;
    play(game, "wait 1000", [&] {
        turns += game.world.creature_at[0] == (turns % 2 == 0 ? Vec2{7.5, 3.5} : Vec2{5.5, 1.5}) ? 1 : 0;
    });
    CHECK(turns == 4);
}

TEST_CASE("at night the player keeps clear of walls", "[world]") {
    Game game = game_in_room("night = true");
    play(game, "hold up 200");
    CHECK(8 - game.world.player.at.x == Approx(kWallMargin + 0.025).margin(0.025));
}

TEST_CASE("any night goes on from a save just as it would have, and no creature enters a wall", "[world]") {
    const int seed = GENERATE(range(0, 25));
    CAPTURE(seed);
    Random random(seed);
    const Level level =
        level_from(map_text("###########\n#S...#...E#\n#.##...#..#\n#..#.#.#..#\n#........K#\n###########", R"(
creatures = [{ x = 8.5, y = 1.5 }, { x = 4.5, y = 4.5, kind = "moth" }, { x = 8.5, y = 4.5, kind = "statue", path = [{ x = 4.5, y = 1.5 }] }]
lamps = [{ x = 2.5, y = 1.5, radius = 1.5, lit = "torch", seconds = 5, wire = "a" }]
switches = [{ x = 0, y = 2, wire = "a", seconds = 3 }]
plates = [{ x = 1, y = 3, wire = "a" }]
gates = [{ x = 5, y = 2, wire = "a" }]
secrets = [{ x = 2, y = 2 }]
pits = [{ x = 6, y = 4 }]
treasures = [{ x = 3.5, y = 1.5 }]
[fog]
burn = 8)"));
    Game game = game_in({level});
    for (const Hold hold : random_tape(random, 60, Button::throw_torch)) {
        Profile saved;
        saved.games.push_back({.world = static_cast<const WorldState&>(game.world)});
        World continued(level);
        REQUIRE(restore(continued, read_save_file(write_save_file(saved)).games[0].world));
        play_hold(hold, [&](Input input) {
            step(game.world, input);
            step(continued, input);
        });
        REQUIRE(static_cast<const WorldState&>(continued) == game.world);
        for (const Vec2 at : game.world.creature_at) REQUIRE_FALSE(is_solid(game.world, tile_at(at)));
    }
}

} // namespace halflight::testing
