#include "halflight/base/random.hpp"
#include "halflight/world/collision.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace halflight::testing {

namespace {

/// The room, with the player put at a place.
Game standing_at(Vec2 place, std::string_view more = {}) {
    Game game = game_in_room(more);
    game.world.player.at = place;
    return game;
}

} // namespace

TEST_CASE("a tick turns by 0.05, and then walks 0.05 along the new heading", "[world]") {
    Game game = game_in_room();
    play(game, "tap up+right");
    CHECK(game.world.player == Pose{{1.5 + std::cos(0.05) * 0.05, 3.5 + std::sin(0.05) * 0.05}, 0.05});
    play(game, "hold left 201");
    CHECK(game.world.player.angle == Approx(-10)); // Never wrapped.
}

TEST_CASE("a step that would enter a wall is refused, and one just short of it is taken", "[world]") {
    Game near = standing_at({7.949, 3.5});
    Game nearer = standing_at({7.951, 3.5});
    play(near, "tap up");
    play(nearer, "tap up");
    CHECK(near.world.player.at.x == Approx(7.999));
    CHECK(nearer.world.player.at.x == 7.951);

    Game backwards = standing_at({1.049, 3.5});
    play(backwards, "tap down");
    CHECK(backwards.world.player.at.x == 1.049);
}

TEST_CASE("a prop blocks within 0.3 on both axes, and the player slides along it", "[world]") {
    const std::string prop = "props = [{ x = 3.5, y = 3.5 }]";
    Game grazing = standing_at({1.5, 3.801}, prop);
    Game hitting = standing_at({1.5, 3.799}, prop);
    play(grazing, "hold up 60");
    play(hitting, "hold up 60");
    CHECK(grazing.world.player.at.x == Approx(4.5));
    CHECK(hitting.world.player.at.x == Approx(3.2));

    hitting.world.player.angle = -0.5;
    play(hitting, "hold up 10");
    CHECK(hitting.world.player.at.x == Approx(3.2));
    CHECK(hitting.world.player.at.y == Approx(3.799 - 0.5 * std::sin(0.5)));
}

TEST_CASE("a key is taken nearer than 0.5, and the last one opens the exit", "[world]") {
    const std::string keys = "keys = [{ x = 3.5, y = 3.5 }, { x = 5.5, y = 3.5 }]";
    Game game = standing_at({3, 3.5}, keys);
    play(game, "wait 1");
    CHECK(game.world.keys_left == 2);
    game.world.player.at.x = 3.001;
    CHECK(play(game, "wait 1").has(Event::key_taken));
    CHECK(game.world.keys_left == 1);
    CHECK_FALSE(game.world.exit_open);
    CHECK(play(game, "hold up 41").has(Event::exit_opened));
    CHECK(game.world.exit_open);
}

TEST_CASE("the exit works nearer than 0.5, once it is open", "[world]") {
    Game shut = standing_at({7.5, 5.5}, "keys = [{ x = 3.5, y = 1.5 }]");
    CHECK_FALSE(play(shut, "wait 5").has(Event::level_won));

    Game game = standing_at({7, 5.5});
    CHECK_FALSE(game.world.exit_open);
    CHECK_FALSE(play(game, "wait 1").has(Event::level_won));
    CHECK(game.world.exit_open);
    game.world.player.at.x = 7.001;
    CHECK(play(game, "wait 1").has(Event::level_won));
}

TEST_CASE("a strike reaches 1.5 ahead and 0.5 aside", "[world]") {
    const auto [x, y, hits] = GENERATE(table<double, double, bool>(
        {{3.01, 3.5, true}, {3, 3.5, false}, {3.5, 3.99, true}, {3.5, 4, false}, {5, 3.5, false}}));
    Game game = standing_at({x, y}, "props = [{ x = 4.5, y = 3.5, health = 2 }]");
    CHECK(play(game, "tap z").has(hits ? Event::prop_hit : Event::swung));
}

TEST_CASE("a strike hits only the nearest prop, once a press, and never through a wall", "[world]") {
    Game game = game_in_room("props = [{ x = 2.9, y = 3.5, health = 2 }, { x = 2.2, y = 3.5, health = 2 }]");
    play(game, "hold z 30");
    CHECK(game.world.damage == std::vector{0, 1});
    play(game, "tap z\ntap z");
    CHECK(game.world.damage == std::vector{1, 2});

    Game walled =
        game_in({level_from(map_text("######\n#S#.E#\n######", "props = [{ x = 3.1, y = 1.5, health = 1 }]"))});
    CHECK(play(walled, "hold up 9\ntap z").has(Event::swung));
}

TEST_CASE("a dropped key counts from the start, but can be taken only once its prop is broken", "[world]") {
    Game game = game_in_room(R"(props = [{ x = 2.5, y = 3.5, health = 1, drops = "blue" }])");
    play(game, "hold up 30");
    CHECK(game.world.keys_left == 1);
    CHECK(play(game, "tap z").has(Event::prop_broken));
    CHECK(game.world.keys_left == 0);
    CHECK(game.world.ring.has(KeyColor::blue));
}

TEST_CASE("a door stops rays and feet until the key of its colour opens it", "[world]") {
    const std::string color = GENERATE("red", "blue");
    Game game = game_in({level_from(map_text("#########\n#S.k.D.E#\n#########", "",
                                             R"(D = { is = "door", color = "red" })"
                                             "\n"
                                             R"(k = { is = "key", color = ")" +
                                                 color + "\" }"))});
    CHECK(cast_ray(game.world, {1.5, 1.5}, {1, 0}).distance == 3.5);
    const Events events = play(game, "hold up 100");
    const bool opens = color == "red";
    CHECK(events.has(Event::door_opened) == opens);
    CHECK(events.has(Event::door_refused) != opens);
    CHECK(shows_text(game, "needs red triangle") != opens);
    CHECK(game.world.player.at.x == Approx(opens ? 6.5 : 5).margin(0.051));
    CHECK(cast_ray(game.world, {1.5, 1.5}, {1, 0}).distance == (opens ? 6.5 : 3.5));
}

TEST_CASE("a thrown torch lands short of the wall, and is taken again nearer than 0.6", "[world]") {
    Game game = game_in_room();
    CHECK(play(game, "tap x\nwait 60") == Events{Event::torch_thrown, Event::torch_landed, Event::exit_opened});
    CHECK(game.world.torch.at.x == Approx(7.7));
    CHECK_FALSE(play(game, "tap x").has(Event::torch_thrown));
    game.world.player.at.x = 7.09;
    CHECK_FALSE(play(game, "wait 1").has(Event::torch_taken));
    game.world.player.at.x = 7.11;
    CHECK(play(game, "wait 1").has(Event::torch_taken));

    Game forbidden = game_in_room("throwing = false");
    CHECK_FALSE(play(forbidden, "tap x").has(Event::torch_thrown));
}

TEST_CASE("an explored map shows what has been in sight, and nothing behind walls", "[world]") {
    Game game = game_in({level_from(
        map_text("############\n#S.........#\n##########.#\n#E.........#\n############", R"(minimap = "explored")"))});
    CHECK(game.world.has_seen({6, 1}));
    CHECK_FALSE(game.world.has_seen({7, 1}));
    play(game, "hold up 20");
    CHECK(game.world.has_seen({7, 1}));
    CHECK_FALSE(game.world.has_seen({2, 3}));
}

TEST_CASE("a state that could not have come from the level is not restored", "[world]") {
    World world = game_in_room("props = [{ x = 3.5, y = 3.5 }]").world;
    const WorldState good = static_cast<const WorldState&>(world);
    std::vector<WorldState> bad(6, good);
    bad[0].player.at = {0.5, 0.5};
    bad[1].player.at = {1e300, 3};
    bad[2].player.at = {3.5, 3.5};
    bad[3].damage.clear();
    bad[4].blow = {7, 0};
    bad[5].torch = {TorchState::flying, {2, 2}, {0, 0}};
    for (const WorldState& state : bad) CHECK_FALSE(restore(world, state));
    CHECK(restore(world, good));
}

TEST_CASE("whatever is pressed, the player and the torch never enter a wall, a door or a prop", "[world]") {
    const int seed = GENERATE(range(0, 40));
    Random random(seed);
    Level level = generate_level(seed, random.between(9, 15), Difficulty::hard);
    for (int i = 0; i < 25; ++i) {
        const Prop prop{{random.between(100, 800) / 100.0, random.between(100, 800) / 100.0}, 0, random.between(0, 2)};
        if (!prop.covers(level.spawn.at)) level.props.push_back(prop);
    }
    World world(level);
    int trespasses = 0;
    for (const Hold hold : random_tape(random, 150, Button::throw_torch)) {
        play_hold(hold, [&](Input input) {
            step(world, input);
            const Vec2 at = world.player.at;
            trespasses += is_solid(world, tile_at(at)) ? 1 : 0;
            trespasses += world.torch.state != TorchState::held && is_solid(world, tile_at(world.torch.at)) ? 1 : 0;
            for (int i = 0; i < count(level.props); ++i) {
                trespasses += level.props[i].covers(at) && !is_broken(world, i) ? 1 : 0;
            }
        });
    }
    CHECK(trespasses == 0);
    CHECK(world.player.at != level.spawn.at);
}

} // namespace halflight::testing
