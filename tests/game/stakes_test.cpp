#include "halflight/app/script/script_player.hpp"
#include "halflight/formats/save/save_file.hpp"
#include "halflight/formats/script/recording.hpp"
#include "halflight/game/advice.hpp"
#include "halflight/game/descent.hpp"
#include "halflight/game/streak.hpp"
#include "halflight/render/map.hpp"
#include "halflight/solver/solver.hpp"
#include "halflight/solver/walk.hpp"
#include "halflight/world/level/fingerprint.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

namespace halflight::testing {
namespace {

/// A corridor to the east. The torch lasts 20 seconds.
Game with_stakes_in(const std::string& row,
                    const std::string& fog = "oil = 5\nlamp_cost = 4\nlunge = 0.35\nhood = true") {
    const std::string wall(row.size() + 2, '#');
    Game game = game_in(
        {level_from(map_text(wall + "\n#" + row + "#\n" + wall, "stakes = true\npar = 60\n[fog]\nburn = 20\n" + fog, R"(
L = { is = "lamp", lit = "torch", radius = 2 }
i = { is = "lamp", kind = "candles", radius = 2 }
H = { is = "creature" }
M = { is = "creature", kind = "moth" }
N = { is = "creature", kind = "snuffer" }
"~" = "pit"
"$" = "treasure")"))});
    game.world.player.angle = 0;
    return game;
}

void check_survives_saving(const Game& game) {
    const Profile profile = profile_now(game);
    REQUIRE(read_save_file(write_save_file(profile)) == profile);
    World restored(game.world.level());
    REQUIRE(restore(restored, profile.games.at(0).world));
    CHECK(static_cast<const WorldState&>(restored) == static_cast<const WorldState&>(game.world));
}

} // namespace

TEST_CASE("lighting a lamp costs flame, a dead torch lights none, and a spark can be struck after five seconds",
          "[game]") {
    Game game = with_stakes_in("S..L....L..E");
    play(game, "hold up 59\ntap z");
    CHECK(Lamps::is_on(game.world, 0));
    CHECK(fuel_left(game.world) == Approx(1 - 5.0 / 20));
    check_survives_saving(game);
    play(game, "hold up 100\nwait 900");
    CHECK(fuel_left(game.world) == 0);
    CHECK_FALSE(Lamps::is_on(game.world, 1));
    CHECK(frame_of(game)->hud.value().spark_wait == 4);
    play(game, "tap z\ntap x");
    CHECK(fuel_left(game.world) == 0);
    CHECK(game.world.torch.state == TorchState::held);
    check_survives_saving(game);
    while (game.world.ticks < (16 + 5) * kTicksPerSecond - 1) play(game, "wait 1");
    CHECK_FALSE(shows_text(game, "Z strikes a spark"));
    play(game, "wait 1");
    CHECK(shows_text(game, "Z strikes a spark"));
    play(game, "wait 300");
    CHECK_FALSE(shows_text(game, "Z strikes a spark"));
    CHECK(frame_of(game)->hud.value().spark_wait == 0);
    play(game, "tap z");
    CHECK_FALSE(Lamps::is_on(game.world, 1));
    play(game, "tap z");
    CHECK(Lamps::is_on(game.world, 1));
}

TEST_CASE("a lamp that opens nothing says that it keeps the player's place, if they can be caught", "[game]") {
    const bool has_hunter = GENERATE(true, false);
    Game game = with_stakes_in(has_hunter ? "S.L.....E#H" : "S.L.....E");
    play(game, "hold up 10");
    CHECK(shows_text(game, "Z lights the lamp"));
    CHECK(shows_text(game, "to wake here if caught") == has_hunter);
}

TEST_CASE("a lamp that costs flame is lit by a strike from where it is seen, and never in passing", "[game]") {
    Game game = with_stakes_in("S..L.....E");
    play(game, "hold up 17\ntap z");
    CHECK_FALSE(shows_text(game, "Z lights the lamp"));
    play(game, "hold up 4");
    CHECK(shows_text(game, "Z lights the lamp"));
    SECTION("it takes the hood off, and keeps the player's place") {
        play(game, "tap hood\ntap z");
        CHECK(Lamps::is_on(game.world, 0));
        CHECK_FALSE(game.world.torch.is_hooded);
        CHECK(game.world.checkpoint == game.world.player);
        CHECK_FALSE(shows_text(game, "Z lights the lamp"));
    }
    SECTION("one that has been walked through is dark, and out of reach") {
        play(game, "hold up 59\ntap z");
        CHECK_FALSE(Lamps::is_on(game.world, 0));
        CHECK(fuel_left(game.world) == Approx(1 - 82.0 / 60 / 20));
    }
    SECTION("a throw lights it") {
        play(game, "tap x\nwait 30");
        CHECK(Lamps::is_on(game.world, 0));
    }
}

TEST_CASE("a strike does not reach a lamp across a pit", "[game]") {
    Game game = with_stakes_in("ES~L");
    play(game, "tap z");
    CHECK_FALSE(Lamps::is_on(game.world, 0));
}

TEST_CASE("a strike reaches a lamp that stands in a pit at its edge, and no throw is offered", "[game]") {
    Game game = with_stakes_in("ES.L~~");
    Level level = game.world.level();
    level.lamps[0].at.x += 1;
    game = game_in({level});
    const auto [x, is_in_reach] = GENERATE(table<double, bool>({{2.5, false}, {3.7, true}}));
    game.world.player = {{x, 1.5}, 0};
    CHECK_FALSE(shows_text(game, "X throws"));
    play(game, "tap z");
    CHECK(Lamps::is_on(game.world, 0) == is_in_reach);
}

TEST_CASE("in the light of any flame a torch keeps a quarter, and a dead one catches", "[game]") {
    const std::string row = GENERATE("SL.....E", "Si.....E"); // One that the player lit, or one that runs dry.
    Game game = with_stakes_in(row);
    play(game, "tap z\nhold up 20\nwait 2000");
    CHECK(fuel_left(game.world) == Approx(0.25));
    play(game, "hold up 80\nwait 300");
    REQUIRE(fuel_left(game.world) == 0);
    play(game, "hold down 70");
    CHECK(fuel_left(game.world) == Approx(0.25));
    check_survives_saving(game);
}

TEST_CASE("a shut exit says what it needs, as a door does", "[game]") {
    Game game = with_stakes_in("KS..E");
    CHECK_FALSE(shows_text(game, "opens with the last key"));
    play(game, "hold up 30");
    CHECK(shows_text(game, "opens with the last key"));
}

TEST_CASE("a lamp gives only so much oil, and then burns low", "[game]") {
    Game game = with_stakes_in("S..i....E");
    play(game, "wait 600\nhold up 60\nwait 120");
    CHECK(fuel_left(game.world) == Approx(1 - (13.0 - 5) / 20));
    CHECK(oil_left(game.world, 0) == 0);
    CHECK(steady_radius(game.world, 0) == Approx(0.9));
}

TEST_CASE("a torch gains from a candle that is faced or lights the player, and faster from close by", "[game]") {
    const auto [ahead, gain] =
        GENERATE(table<double, double>({{3.1, -1}, {2.9, 2}, {1, 5}, {-1, 5}, {-1.9, 2}, {-2.1, -1}}));
    Game game = with_stakes_in("S...i....E", "oil = 100");
    play(game, "wait 600");
    game.world.player.at.x = 5.5 - ahead;
    play(game, "wait 60");
    CHECK(fuel_left(game.world) == Approx((10 + gain) / 20));
}

TEST_CASE("hunters that circle leave the player's path, and then keep out of view", "[game]") {
    const std::string wall(20, '#');
    const std::string open = "#" + std::string(18, '.') + "#\n";
    const std::string map = wall + "\n" + open + open + open + "#S.....HH.........E#\n" + open + open + open + wall;
    Game game = game_in({level_from(map_text(map, "[fog]\nburn = 100\nlunge = 0.3", R"(H = "creature")"))});
    World& world = game.world;
    world.player.angle = 0;
    const std::string steps = GENERATE("hold up 200", "wait 420");
    play(game, steps);
    play(game, "wait 600", [&] {
        for (const Vec2 at : world.creature_at) REQUIRE_FALSE(is_in_view(world, at));
    });
    for (const Vec2 at : world.creature_at) CHECK(distance(at, world.player.at) < 3);
}

TEST_CASE("a hooded torch lasts four times as long, lights nothing and draws no moth", "[game]") {
    Game game = with_stakes_in("S.L...M...E");
    play(game, "tap hood\nhold up 40\nwait 1159");
    CHECK(fuel_left(game.world) == Approx(0.75).margin(0.002));
    CHECK(game.world.caught == 0);
    CHECK_FALSE(Lamps::is_on(game.world, 0));
    check_survives_saving(game);
    play(game, "tap hood\nwait 400");
    CHECK(game.world.caught == 1);
}

TEST_CASE("the map is not drawn under the hood", "[game]") {
    Level level = with_stakes_in("S............E").world.level();
    level.minimap = MinimapMode::explored;
    Game game = game_in({level});
    game.world.player.angle = 0;
    play(game, "tap hood\nhold up 160");
    CHECK_FALSE(game.world.has_seen({10, 1}));
    play(game, "tap hood");
    CHECK(game.world.has_seen({10, 1}));
}

TEST_CASE("a hunter springs only at a low flame, after a crouch that can be answered", "[game]") {
    Game game = with_stakes_in("S.....H...E");
    while (!play(game, "wait 1").has(Event::lunge)) REQUIRE(game.world.ticks < 2000);
    CHECK(fuel_left(game.world) == Approx(0.35).margin(0.002));
    const Vec2 crouched_at = game.world.creature_at[0];
    play(game, "wait 65");
    CHECK(game.world.creature_at[0] == crouched_at);
    play(game, "wait 45");
    CHECK(game.world.caught == 1);
}

TEST_CASE("a catch says whether the hunter sprang or came in the dark, until the player wakes", "[game]") {
    const auto [first, why] = GENERATE(table<std::string, std::string>(
        {{"wait 1", "sprang at your low flame"}, {"tap hood", "caught you in the dark"}}));
    Game game = with_stakes_in("S.....H...E");
    play(game, first);
    while (!play(game, "wait 1").has(Event::caught)) REQUIRE(game.world.ticks < 2000);
    CHECK(shows_text(game, why));
    play(game, "wait 140");
    CHECK(shows_text(game, why));
    CHECK(shows_text(game, "without your pack"));
}

TEST_CASE("a swing of a bare flame ends a hunter's spring, at a cost", "[game]") {
    const auto [answer, is_parried] = GENERATE(table<std::string, bool>({{"wait 20\ntap z", true},
                                                                         {"wait 74\ntap z", true},
                                                                         {"hold left 40\ntap z", true},
                                                                         {"tap hood\nwait 20\ntap z", false}}));
    Game game = with_stakes_in("S.....H...E");
    while (!play(game, "wait 1").has(Event::lunge)) REQUIRE(game.world.ticks < 2000);
    const Ticks end = game.world.ticks + 111;
    CHECK(shows_text(game, "Z beats it back"));
    play(game, answer);
    check_survives_saving(game);
    while (game.world.ticks < end && game.world.caught == 0) play(game, "wait 1");
    CHECK((game.world.caught == 0) == is_parried);
    if (is_parried) CHECK(fuel_left(game.world) == Approx(0.35 - (4 + 111.0 / 60) / 20).margin(0.002));
}

TEST_CASE("a swing drives off a hunter that is only waiting, if the flame is bare and the hunter in view", "[game]") {
    const auto [first, is_beaten] =
        GENERATE(table<std::string, bool>({{"wait 1", true}, {"hold left 60", false}, {"tap hood", false}}));
    Game game = with_stakes_in("S.......H.....E");
    const auto away = [&] { return distance(game.world.creature_at[0], game.world.player.at); };
    while (away() > 3.4) play(game, "wait 1");
    REQUIRE(fuel_left(game.world) > 0.5);
    play(game, first);
    Game idle = game;
    play(game, "tap z\nwait 20\ntap z\nwait 40");
    while (idle.world.ticks < game.world.ticks) play(idle, "wait 1");
    check_survives_saving(game);
    CHECK((away() > 5.5) == is_beaten);
    // The second swing meets nothing.
    CHECK(fuel_left(idle.world) - fuel_left(game.world) == Approx(is_beaten ? 4.0 / 20 : 0).margin(0.002));
}

TEST_CASE("a swing has one price, whatever it lights and however many it drives off", "[game]") {
    const std::string row = GENERATE("S..H.....E", "S.HH.....E", "SL.H.....E", "SLHH.....E");
    Game game = with_stakes_in(row);
    play(game, "wait 1");
    Game idle = game;
    play(idle, "wait 1");
    const Events events = play(game, "tap z");
    REQUIRE(game.world.ticks == idle.world.ticks);
    CHECK(events.has(Event::lamp_lit) == (row[1] == 'L'));
    for (int i = 0; i < count(game.world.creature_at); ++i) CHECK(is_recoiling(game.world, i));
    CHECK(fuel_left(idle.world) - fuel_left(game.world) == Approx(4.0 / 20));
}

TEST_CASE("the flame shows as failing before any lunge, and one from behind asks for Z", "[game]") {
    Game game = with_stakes_in("S.....H...E", "lunge = 0.6");
    play(game, "hold left 63");
    CHECK_FALSE(frame_of(game)->hud.value().is_flame_failing);
    bool was_failing = false;
    while (!play(game, "wait 1").has(Event::lunge)) {
        REQUIRE(game.world.ticks < 2000);
        was_failing = frame_of(game)->hud.value().is_flame_failing;
    }
    CHECK(was_failing);
    CHECK(shows_text(game, "Z beats it back"));
}

TEST_CASE("a lunge asks for Z only while that could help", "[game]") {
    Game game = with_stakes_in("S.....H...E");
    play(game, "hold left 63");
    while (!play(game, "wait 1").has(Event::lunge)) REQUIRE(game.world.ticks < 2000);
    REQUIRE(shows_text(game, "Z beats it back"));
    SECTION("a dead torch beats nothing back") {
        add_fuel(game.world, -burn_ticks(game.world));
    }
    SECTION("nor does a hooded one") {
        play(game, "tap hood");
    }
    SECTION("one that has been left behind is out of reach") {
        game.world.creature_at[0].x = game.world.player.at.x + 3.6;
    }
    SECTION("a lamp's light is safe") {
        Level lit = game.world.level();
        lit.lamps.push_back({.at = game.world.player.at, .radius = 1});
        const WorldState state = static_cast<const WorldState&>(game.world);
        game.world = World(lit);
        static_cast<WorldState&>(game.world) = state;
        Lamps::start(game.world);
    }
    REQUIRE(is_lunging(game.world, 0));
    CHECK_FALSE(shows_text(game, "Z beats it back"));
}

TEST_CASE("a hunter that the light was holding is a threat all through its lunge", "[game]") {
    Game game = with_stakes_in("E.........S..H");
    while (!play(game, "wait 1").has(Event::lunge)) {
        REQUIRE(game.world.ticks < 2000);
        game.world.creature_stuck[0] = true;
    }
    play(game, "hold down 40");
    REQUIRE(distance(game.world.creature_at[0], game.world.player.at) > 3.5);
    CHECK(is_threat(game.world, 0));
}

TEST_CASE("once the flame is failing, a swing drives off the hunters on every side", "[game]") {
    Game game = with_stakes_in("H.....S.....H.E");
    while (!is_torch_failing(game.world)) play(game, "wait 1");
    REQUIRE(game.world.lunge_tick == kNever);
    play(game, "tap z");
    CHECK(is_recoiling(game.world, 0));
    CHECK(is_recoiling(game.world, 1));
}

TEST_CASE("a hunter that lunges past the very corner of a wall can be beaten back", "[game]") {
    const std::string hunter = GENERATE("x = 2.5, y = 2.5", "x = 2.5, y = 4.5");
    const std::string map = "#######\n#E...K#\n#..#..#\n#..S..#\n#..#..#\n#.....#\n#######";
    Game game = game_in({level_from(map_text(map, "creatures = [{ " + hunter + " }]\n[fog]\nburn = 4\nlunge = 0.9"))});
    const Vec2 home = game.world.creature_at[0];
    while (!play(game, "wait 1").has(Event::lunge)) {
        REQUIRE(game.world.ticks < 200);
        game.world.creature_at[0] = game.world.creature_to[0] = home;
    }
    play(game, "tap z");
    CHECK(is_recoiling(game.world, 0));
}

TEST_CASE("one who stands among hunters and only strikes is caught when the torch dies", "[game]") {
    Game game = with_stakes_in("H.......S.......H.E");
    const std::string beat = GENERATE("tap z", "tap z\nwait 20", "tap z\nwait 60");
    while (game.world.caught == 0) {
        REQUIRE(game.world.ticks < 30 * kTicksPerSecond);
        play(game, beat);
    }
    CHECK(fuel_left(game.world) == 0);
}

TEST_CASE("a strike at a lunge from behind also lights a lamp in reach", "[game]") {
    Game game = with_stakes_in("H.....SL......E");
    while (!play(game, "wait 1").has(Event::lunge)) REQUIRE(game.world.ticks < 2000);
    CHECK(play(game, "tap z\nwait 120").has(Event::lamp_lit));
    CHECK(game.world.caught == 0);
}

TEST_CASE("a lunge is forgotten once the creatures are turned off", "[game]") {
    Game game = with_stakes_in("S.....H...E");
    while (!play(game, "wait 1").has(Event::lunge)) REQUIRE(game.world.ticks < 2000);
    World calm(with_overrides(game.world.level(), {.danger = Danger::off}));
    REQUIRE(restore(calm, game.world));
    CHECK(calm.lunge_tick == kNever);

    World damaged = game.world;
    damaged.lunge_by = 1;
    CHECK_FALSE(restore(game.world, damaged));
}

TEST_CASE("a hunter gives up its spring when the flame grows good again", "[game]") {
    Game game = with_stakes_in("S.....H...E");
    while (!play(game, "wait 1").has(Event::lunge)) REQUIRE(game.world.ticks < 2000);
    add_fuel(game.world, 4 * kTicksPerSecond);
    play(game, "wait 100");
    CHECK(game.world.caught == 0);
}

TEST_CASE("a catch drops the pack, which must be fetched, and nothing lies in wait meanwhile", "[game]") {
    Game game = with_stakes_in("E.S......M");
    play(game, "hold up 100\nwait 3000");
    CHECK(game.world.caught == 1);
    REQUIRE(game.world.pack.has_value());
    check_survives_saving(game);
    play(game, "hold down 45");
    CHECK_FALSE(game.world.won);
    play(game, "hold up 150\nhold down 160");
    CHECK(game.world.won);
    CHECK(game.playthrough.scores.at(0).stars == 2);
}

TEST_CASE("after a catch the player wakes facing the way to the pack, which shows on the floor", "[game]") {
    Game game = with_stakes_in("M......S.E");
    play(game, "hold down 80\nwait 3000");
    REQUIRE(game.world.pack.has_value());
    CHECK(heading(game.world.player.angle).x == Approx(-1));
    const auto frame = frame_of(game);
    const auto is_speck = [](ScenePixel pixel) { return !pixel.is_swatch() && pixel.color == color::pink; };
    const auto has_specks = [&](int left, int right, int top) {
        return std::any_of(&frame->scene[left], &frame->scene[right], [&](const Frame::Column& column) {
            return std::any_of(column.begin() + top, column.end(), is_speck);
        });
    };
    CHECK(has_specks(0, kScreenSize - 1, 95)); // The nearest is one tile off.
    // The nearest three are below the pack itself, and lie to each side in turn.
    CHECK(has_specks(0, kHorizon - 2, 74));
    CHECK(has_specks(kHorizon + 2, kScreenSize - 1, 74));
    CHECK_FALSE(has_specks(kHorizon - 2, kHorizon + 2, 74));
}

TEST_CASE("a dead torch stays in hand, and a thrown one comes back alight", "[game]") {
    Game game = with_stakes_in("E.S......");
    const Ticks burn = burn_ticks(game.world);
    play(game, "wait " + std::to_string(burn) + "\ntap x");
    CHECK(game.world.torch.state == TorchState::held);
    play(game, "wait 300\ntap z\ntap x");
    CHECK(game.world.torch.state == TorchState::flying);
    play(game, "wait " + std::to_string(kThrownTorchTicks));
    CHECK(game.world.torch.state == TorchState::held);
    CHECK(fuel_left(game.world) == Approx(0.25).margin(0.01));
}

TEST_CASE("a catch fills the lamps again, so that the next try is no darker", "[game]") {
    Game game = with_stakes_in("S..i........M.E");
    play(game, "wait 400\nhold up 60\nwait 100");
    REQUIRE(oil_left(game.world, 0) == 0);
    play(game, "hold up 140\nwait 300");
    CHECK(game.world.caught == 1);
    CHECK(oil_left(game.world, 0) == 5 * kTicksPerSecond);
}

TEST_CASE("the way to get a thrown torch back is offered on any difficulty", "[game]") {
    Game game = with_stakes_in("Si........E");
    play(game, "tap x\nwait 100");
    CHECK(shows_text(game, "X by this flame brings the torch back"));
}

TEST_CASE("the map tells a lamp that the player lit from candles, full or spent", "[game]") {
    Game game = with_stakes_in("SL..i...E");
    const auto legend = [&] { return legend_of(map_view(game.world).marks, true, 80, 1).front(); };
    game.world.seen.assign(game.world.seen.size(), true);
    CHECK_THAT(legend(), has("i unlit lamp") && has("* feeds the torch") && !has("I lit lamp"));
    play(game, "tap z");
    CHECK_THAT(legend(), has("I lit lamp") && has("* feeds the torch") && !has(";"));
    game.world.drawn[1] = 5 * kTicksPerSecond;
    CHECK_THAT(legend(), has("I lit lamp") && has("; burnt down") && !has("*"));
}

TEST_CASE("the map's legend calls a pit water where it is drawn full", "[game]") {
    const auto [night, entry] = GENERATE(table<std::string, std::string>({{"true", ": water"}, {"false", ": pit"}}));
    const Game game =
        game_in({level_from(map_text("######\n#SK~E#\n#....#\n######", "night = " + night, "'~' = 'pit'"))});
    CHECK_THAT(legend_of(all_marks(game.world), true, 80, 1).front(), has(entry));
}

TEST_CASE("a new torch burns, even from a lamp with no oil to give", "[game]") {
    Game game = with_stakes_in("SL........E");
    play(game, "hold up 8\nwait 2000");
    play(game, "tap z\ntap x\nwait 600");
    REQUIRE(fuel_left(game.world) == 0);
    play(game, "hold relight 1");
    CHECK(game.world.torch.state == TorchState::held);
    CHECK(fuel_left(game.world) == 0.25);
}

TEST_CASE("the stars are for par, for never being caught, and for all the treasure", "[game]") {
    const bool takes_it = GENERATE(false, true);
    Game game = with_stakes_in("$.S..E");
    play(game, takes_it ? "hold down 40\nhold up 100" : "hold up 60");
    CHECK(game.playthrough.scores.at(0).stars == (takes_it ? 3 : 2));
}

TEST_CASE("the snuffer wakes at the last key, follows the trail and puts out the lamps", "[game]") {
    Game game = with_stakes_in("SN......L.i....K..E", "");
    play(game, "hold up 280\nwait 300");
    CHECK_FALSE(is_abroad(game.world, 0));
    play(game, "hold up 20");
    CHECK(is_abroad(game.world, 0));
    CHECK(shows_text(game, "snuffer"));
    // Its glow comes with its caption, though it is still far behind.
    REQUIRE(distance(game.world.creature_at[0], game.world.player.at) > 10);
    const auto has_glow_in = [&](int column) {
        const auto frame = frame_of(game);
        const auto is_glow = [](ScenePixel pixel) { return !pixel.is_on_ramp() && pixel.color == color::pink; };
        return std::ranges::any_of(frame->scene.at(column), is_glow) ||
               std::ranges::any_of(frame->scene.at(kScreenSize - 1 - column), is_glow);
    };
    CHECK(has_glow_in(0));
    CHECK(!has_glow_in(2)); // It has yet to move.
    while (is_snuffing(game.world, 0)) play(game, "wait 1");
    CHECK(has_glow_in(2));
    while (game.world.caught == 0) {
        REQUIRE(game.world.ticks < 3000);
        play(game, "wait 50");
        check_survives_saving(game);
    }
    CHECK_FALSE(Lamps::is_on(game.world, 0));
    CHECK_FALSE(Lamps::is_on(game.world, 1));
}

TEST_CASE("a creature gets one caption, and other warnings are for easy, no colour and the option", "[game]") {
    Game game = with_stakes_in("S......M..E");
    play(game, "wait 100");
    CHECK(shows_text(game, "A moth. It comes"));
    play(game, "tap menu\ntap down\ntap z\nwait 32");
    game.world.player.angle = 0;
    play(game, "wait 230");
    CHECK(advice_for(game).empty());
    CHECK(advice_for(game, false).at(0).kind == Advice::Kind::danger);
    game.preferences.warnings = 1;
    CHECK(shows_text(game, "A moth is close"));
}

TEST_CASE("a creature's caption does not wait for other news, and is not cut short by it", "[game]") {
    Game game = with_stakes_in("S......M..E");
    announce(game, "earlier news");
    play(game, "wait 100");
    announce(game, "later news");
    CHECK(shows_text(game, "A moth. It comes"));
}

TEST_CASE("a creature's caption offers only what the level has", "[game]") {
    Game moth = with_stakes_in("S......M..E", "");
    play(moth, "wait 100");
    CHECK(moth.notice.text == "A moth. It comes for whoever holds a flame. X throws.");
    Game hunter = with_stakes_in("S......H..E", "");
    play(hunter, "wait 100");
    CHECK(hunter.notice.text == "A hunter. It shuns the light.");
}

TEST_CASE("a run of the abyss has wares between floors, ends with its lives, and can be repeated from its script",
          "[game]") {
    Game game = game_with_settings({{"level", "abyss"}, {"seed", "3"}}, {.is_hosted = true});
    for (const Treasure& gem : std::vector(game.world.level().treasures)) {
        play(game, script_text(find_walk(game.world, gem.at, 3000).tape));
    }
    play(game, script_text(solve(game.world).tape) + "wait 32");
    const Descent& run = game.playthrough.descent.value();
    REQUIRE(run.purse >= 1);
    const int score = score_of(game.playthrough);
    CHECK_FALSE(can_buy(game, Ware::life));
    play(game, "tap up\ntap z\ntap down");
    CHECK(score_of(game.playthrough) == score - 40);
    check_survives_saving(game);
    play(game, "tap z\nwait 32");
    CHECK(std::ranges::count(game.world.seen, false) == 0);
    while (game.playthrough.descent.value().lives > 0) throw_a_life_away(game);
    CHECK(game.screen() == Screen::victory);
    CHECK(game.playthrough.descent.value().losses.size() == 3);
    CHECK(!game.world.pack);
    CHECK(game.to_share == "Halflight abyss, seed 3: depth 2, score " + std::to_string(score - 40));
    CHECK(profile_now(game).games.empty());
    const Outcome again =
        run_game({"run", "-"}, descent_script(game) + "expect lives == 0\nexpect level_number == 2\n");
    CHECK(again.err.empty());
}

TEST_CASE("a low flame is blamed for a hunter's catch, but not for a moth's", "[game]") {
    Game game = with_stakes_in("S.......M.H.E");
    game.playthrough.descent.emplace();
    game.world.torch.fed = -burn_ticks(game.world);
    for (game.world.caught_by = 0; game.world.caught_by < 2; ++game.world.caught_by) count_lives(game, {Event::caught});
    CHECK(game.playthrough.descent.value().losses ==
          std::vector<std::string>{"Depth 1: a moth, hood off", "Depth 1: a hunter, flame low"});
}

TEST_CASE("only the first attempt at tonight is ranked and shared", "[game]") {
    Game game = game_with_settings({{"level", "tonight"}, {"date", "2027-01-05"}});
    Game first = game;
    win_level(first);
    CHECK_THAT(first.to_share, has("Halflight tonight 2027-01-05"));
    play(game, "hold up 5\ntap menu\ntap down\ntap z\nwait 32");
    CHECK_FALSE(is_as_made(game));
    win_level(game);
    CHECK(game.to_share.empty());
}

TEST_CASE("an abyss that was begun in edition 1 stays in it", "[game]") {
    Game old = game_with_settings({{"level", "abyss"}, {"edition", "1"}});
    play(old, "hold up 5");
    Game game = game_with_settings({}, {.profile = profile_now(old)});
    play(game, "tap continue\nwait 32");
    win_level(game);
    play(game, "tap z\nwait 32");
    CHECK(game.level_fingerprint == fingerprint(*abyss_campaign(1).level(1, 1)));
    CHECK_FALSE(game.playthrough.descent.has_value());
}

} // namespace halflight::testing
