#include "halflight/world/collision.hpp"
#include "halflight/world/level/fingerprint.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace halflight::testing {
namespace {

const std::string kGate = "gates = [{ x = 4, y = 1, wire = \"a\" }]\n";

bool is_open(const Game& game) {
    return !is_solid(game.world, {4, 1});
}

std::string refusal(const std::string& more) {
    const LevelFile file = read_level_file(room_text(more));
    return file.diagnostics.count_from(Severity::refusal) > 0 ? file.diagnostics.all().front().message : "";
}

} // namespace

TEST_CASE("a strike pulls a switch, which opens its gate for good or for a time", "[world]") {
    const bool is_timed = GENERATE(false, true);
    Game game =
        game_in_room(kGate + "switches = [{ x = 8, y = 3, wire = \"A\", seconds = " + (is_timed ? "2" : "0") + " }]");
    CHECK_FALSE(play(game, "tap z\nhold up 110").has(Event::switch_pulled));
    CHECK(play(game, "tap z\nwait 19").has(Event::switch_pulled));
    CHECK(is_open(game));
    play(game, "wait 100");
    CHECK(is_open(game));
    play(game, "wait 1");
    CHECK(is_open(game) == !is_timed);
}

TEST_CASE("a plate holds its gate open under the player or the thrown torch", "[world]") {
    Game game = game_in_room(kGate + "night = true\nplates = [{ x = 4, y = 3, wire = \"a\" }]");
    play(game, "hold up 60\nwait 20");
    CHECK(is_open(game));
    play(game, "hold down 60");
    CHECK_FALSE(is_open(game));
    play(game, "tap x\nwait 700");
    CHECK(game.world.torch.at == Vec2{4.5, 3.5});
    CHECK(is_open(game));
    play(game, "wait 30");
    CHECK(game.world.torch.state == TorchState::held);
    CHECK_FALSE(is_open(game));
}

TEST_CASE("a gate never shuts on the player", "[world]") {
    Game game = game_in_room(
        "gates = [{ x = 4, y = 3, wire = \"a\" }]\nplates = [{ x = 2, y = 3, wire = \"a\", seconds = 1 }]");
    play(game, "hold up 60\nwait 300");
    CHECK(game.world.player.at.x == Approx(4.5));
    CHECK_FALSE(is_solid(game.world, {4, 3}));
    play(game, "hold up 60");
    CHECK(is_solid(game.world, {4, 3}));
}

TEST_CASE("a torch thrown over a pit lights a lamp, and a gate waits for all that it needs", "[world]") {
    Game game = game_in_room(R"(night = true
gates = [{ x = 4, y = 1, wire = "a", needs = 2 }]
pits = [{ x = 4, y = 3 }, { x = 7, y = 3 }]
lamps = [{ x = 3.5, y = 3.5, lit = "torch", wire = "a" }, { x = 6.5, y = 3.5, lit = "torch", wire = "a" }])");
    CHECK(play(game, "hold up 200").has(Event::lamp_lit));
    CHECK(game.world.player.at.x < 4);
    CHECK_FALSE(is_open(game));
    CHECK(play(game, "tap x\nwait 100").has(Event::torch_returned));
    CHECK(is_open(game));
}

TEST_CASE("a lamp burns out unless it is fed, and a wired one follows its wire", "[world]") {
    Game game = game_in_room(R"(lamps = [{ x = 1.5, y = 3.5, radius = 2, lit = "torch", seconds = 10, wire = "a" },
{ x = 5.5, y = 1.5, radius = 3, lit = "wire", wire = "a" }])");
    CHECK(steady_radius(game.world, 1) == 0);
    play(game, "hold up 20\nwait 298");
    CHECK(steady_radius(game.world, 0) == 2);
    CHECK(steady_radius(game.world, 1) == 3);
    play(game, "wait 180");
    CHECK(steady_radius(game.world, 0) == Approx(1).margin(0.02));
    play(game, "wait 140");
    CHECK(steady_radius(game.world, 0) + steady_radius(game.world, 1) == 0);
}

TEST_CASE("a lamp feeds a torch that has burnt down", "[world]") {
    Game game = game_in_room("lamps = [{ x = 4.5, y = 3.5, kind = \"lantern\" }]\n[fog]\nburn = 10");
    play(game, "wait 450");
    CHECK(flame_left(game.world) == 0.5);
    CHECK(play(game, "hold up 60").has(Event::torch_fed));
    CHECK(flame_left(game.world) == 1);
}

TEST_CASE("a secret wall opens to a strike or a push, and treasure is optional", "[world]") {
    Game game = game_in({level_from(map_text("#######\n#S.#..#\n#E#####\n#######",
                                             "secrets = [{ x = 3, y = 1 }]\ntreasures = [{ x = 5.5, y = 1.5 }]"))});
    play(game, "hold up 10");
    CHECK(game.world.exit_open);
    CHECK(secrets_found(game.world) == 0);
    play(game, GENERATE(as<std::string>{}, "tap z", "hold up 20"));
    CHECK(secrets_found(game.world) == 1);
    play(game, "hold up 120");
    CHECK(treasures_taken(game.world) == 1);
}

TEST_CASE("a sign is read from near by", "[world]") {
    Game game = game_in_room("signs = [{ x = 8, y = 3, text = \"Keep out\" }]");
    CHECK(sign_in_view(game.world).empty());
    play(game, "hold up 50");
    CHECK(sign_in_view(game.world) == "Keep out");
    play(game, "hold left 10");
    CHECK(sign_in_view(game.world) == "Keep out");
    play(game, "hold left 10");
    CHECK(sign_in_view(game.world).empty());
}

TEST_CASE("things that cannot work are refused with the cause", "[world]") {
    CHECK_THAT(refusal("gates = [{ x = 4, y = 1, wire = \"vualt\" }]\nplates = [{ x = 2, y = 2, wire = \"vault\" }]"),
               has("did you mean \"vault\"?"));
    CHECK_THAT(
        refusal("gates = [{ x = 4, y = 1, wire = \"a\", needs = 2 }]\nplates = [{ x = 2, y = 2, wire = \"a\" }]"),
        has("has only 1"));
    CHECK(refusal("switches = [{ x = 4, y = 1, wire = \"a\" }]") == "the switch at 4,1 must be on a wall");
    CHECK(refusal("secrets = [{ x = 0, y = 1 }]") == "the secret wall at 0,1 cannot be in the map's border");
    CHECK(refusal("creatures = [{ x = 0.5, y = 1 }]") == "the creature at 0.5,1 is inside a wall");
    CHECK_THAT(refusal("lamps = [{ x = 2, y = 2, seconds = 3 }]"), has("needs lit = \"torch\""));
    CHECK_THAT(refusal("pits = [{ x = 1, y = 3 }]"), has("spawn at 1.5,3.5 is inside"));
}

TEST_CASE("light counts in a fingerprint only where it can change the game", "[world]") {
    const auto differs = [](const std::string& base, const std::string& one, const std::string& other) {
        return fingerprint(level_from(room_text(base + one))) != fingerprint(level_from(room_text(base + other)));
    };
    const std::string lamp = "lamps = [{ x = 2, y = 2, radius = 2 }]";
    const std::string hunter = "creatures = [{ x = 5.5, y = 2.5 }]\n";
    CHECK_FALSE(differs("", lamp, ""));
    CHECK(differs(hunter, lamp, ""));
    CHECK(differs(hunter, "[fog]\ntorch = 1", ""));
    CHECK_FALSE(differs(hunter, lamp, "lamps = [{ x = 2, y = 2, radius = 2, flicker = 1, color = \"red\" }]"));
    CHECK_FALSE(differs("", "signs = [{ x = 8, y = 3, text = \"a\" }]", ""));
}

} // namespace halflight::testing
