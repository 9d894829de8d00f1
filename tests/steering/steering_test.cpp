#include "halflight/solver/walk.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/hands.hpp"

#include <numbers>

namespace halflight::testing {
namespace {

Level open_field() {
    std::string map = std::string(81, '#') + "\n#E" + std::string(78, '.') + "#\n";
    for (int y = 2; y < 80; ++y) {
        map += y == 40 ? "#" + std::string(39, '.') + "S" + std::string(39, '.') + "#\n"
                       : "#" + std::string(79, '.') + "#\n";
    }
    return level_from(map_text(map + std::string(81, '#')));
}

/// On each kind of keyboard in turn.
Hands any_hands(const Level& level, bool assists = true) {
    const auto [delay, releases] =
        GENERATE(table<Seconds, bool>({{0.25, false}, {0.5, false}, {0.66, false}, {0.5, true}}));
    UNSCOPED_INFO("repeat delay " << delay << (releases ? " with releases" : " without releases"));
    return {level, delay, releases, assists};
}

double degrees(const Hands& hands) {
    return hands.world.player.angle * 180 / std::numbers::pi;
}

double walked(Hands& hands, Seconds until) {
    const Vec2 from = hands.world.player.at;
    hands.run_until(until);
    return distance(from, hands.world.player.at);
}

} // namespace

TEST_CASE("a tap lands on a lamp that is still to be lit", "[steering]") {
    Level level = open_field();
    level.spawn.angle = 0;
    level.lamps.push_back({.at = level.spawn.at + heading(0.3) * 6, .lit = Lit::by_torch});
    Hands hands = any_hands(level);
    hands.tap(key::right, 0);
    hands.run_until(1);
    CHECK(hands.world.player.angle == Approx(0.3).margin(kTurnSpeed / 2 + 0.001));
}

TEST_CASE("a tap lands on a plate, and on a lever", "[steering]") {
    Hands plate(level_from(room_text("plates = [{ x = 7, y = 5, wire = 'a' }]")), 0.5, false);
    Hands lever(level_from(room_text("switches = [{ x = 8, y = 5, wire = 'a' }]")), 0.5, false);
    for (Hands* hands : {&plate, &lever}) {
        hands->tap(key::right, 0);
        hands->run_until(1);
        CHECK(hands->world.player.angle == Approx(0.3).margin(kTurnSpeed / 2 + 0.001));
    }
}

TEST_CASE("R turns round, once however long it is held", "[steering]") {
    Hands hands = any_hands(open_field());
    hands.hold('r', 0, 2);
    hands.run_until(4);
    CHECK(degrees(hands) == Approx(180).margin(1.5));
}

TEST_CASE("R ends along the map's lines only if it began near them", "[steering]") {
    const auto [from, to] = GENERATE(table<double, double>({{20, 180}, {45, 225}}));
    Hands hands(open_field(), 0.5, false);
    hands.world.player.angle = from * std::numbers::pi / 180;
    hands.tap('r', 0);
    hands.run_until(2);
    CHECK(degrees(hands) == Approx(to).margin(1.5));
}

TEST_CASE("a walk goes round a statue, and stops short of one that fills the way", "[steering]") {
    const bool is_narrow = GENERATE(false, true);
    const std::string side = is_narrow ? "###########\n" : "#.........#\n";
    Hands hands(level_from(map_text("###########\n" + side + "#S...T....#\n" + side + "#########E#\n###########",
                                    "night = true", "T = { is = 'creature', kind = 'statue' }")),
                0.5, false);
    hands.world.player.angle = 0;
    hands.hold(key::up, 0, 2.6);
    hands.run_until(2.6);
    CHECK(hands.world.caught == 0);
    CHECK((hands.world.player.at.x > 7) == !is_narrow);
    CHECK(hands.world.player.at.x > 4.5);
}

TEST_CASE("a walk leaves the torch on a plate, and takes it up from anywhere else", "[steering]") {
    const bool has_plate = GENERATE(false, true);
    Hands hands(
        level_from(room_text(has_plate ? "night = true\nplates = [{ x = 4, y = 3, wire = 'a' }]" : "night = true")),
        0.5, false);
    hands.tap('x', 0);
    hands.hold(key::up, 1, 4);
    hands.run_until(4);
    CHECK(hands.world.player.at.x > 6);
    CHECK(hands.world.torch.state == (has_plate ? TorchState::landed : TorchState::held));
}

TEST_CASE("X lights a new torch beside a flame, and nowhere else", "[steering]") {
    const auto [lamp, relights] = GENERATE(table<std::string, bool>({{"x = 2.5, y = 2.5, kind = 'candles'", true},
                                                                     {"x = 3.5, y = 2.5, kind = 'candles'", false},
                                                                     {"x = 2.5, y = 2.5", false},
                                                                     {"x = 2.5, y = 2.5, lit = 'torch'", false}}));
    Hands hands(level_from(room_text("night = true\nlamps = [{ " + lamp + " }]")), 0.5, false);
    hands.tap('x', 0);
    hands.run_until(2);
    // In a script or a recording, X alone does what it always has.
    step(hands.world, {{Button::throw_torch}, true});
    CHECK(hands.world.torch.state == TorchState::landed);
    hands.tap('x', 2);
    hands.run_until(3);
    CHECK(hands.world.torch.state == (relights ? TorchState::held : TorchState::landed));
}

TEST_CASE("R faces a statue before it arrives, from wherever it comes", "[steering]") {
    const double bearing = GENERATE(-3.0, -2.4, -1.6, -1.0, 1.0, 1.6, 2.4, 3.0);
    Level level = open_field();
    level.night = true;
    level.spawn.angle = 0;
    level.creatures.push_back({.at = level.spawn.at + heading(bearing) * 1.6, .kind = CreatureKind::statue});
    Hands hands(level, 0.5, false);
    Seconds now = 0;
    while (hands.world.creature_at[0] == level.creatures[0].at && now < 5) hands.run_until(now += 0.02);
    hands.tap('r', now);
    hands.run_until(now + 3);
    CHECK(hands.world.caught == 0);
    CHECK(hands.world.player.angle == Approx(bearing).margin(0.3));
}

TEST_CASE("R centres a statue at the edge of the view, and flees from one in the middle", "[steering]") {
    const auto [bearing, ends] = GENERATE(table<double, double>({{0.5, 0.5}, {0.1, std::numbers::pi}}));
    Level level = open_field();
    level.spawn.angle = 0;
    level.creatures.push_back({.at = level.spawn.at + heading(bearing) * 3, .kind = CreatureKind::statue});
    Hands hands(level, 0.5, false);
    hands.tap('r', 0.2);
    hands.run_until(0.8);
    CHECK(hands.world.player.angle == Approx(ends).margin(0.03));
}

namespace {

Level field_with_hunter(double bearing) {
    Level level = open_field();
    level.spawn.angle = 0;
    level.fog.torch = 4;
    level.fog.burn = 10;
    level.fog.lunge = 0.4;
    level.creatures.push_back({.at = level.spawn.at + heading(bearing) * 4});
    return level;
}

Seconds run_until_lunge(Hands& hands) {
    while (hands.world.lunge_tick == kNever) {
        REQUIRE(hands.now() < 10);
        hands.tick();
    }
    return hands.now();
}

} // namespace

TEST_CASE("Z beats back a hunter on any side up to the end of its spring, and turns nobody", "[steering]") {
    Hands hands = any_hands(field_with_hunter(GENERATE(0.0, 1.6, 2.5, -2.0)));
    const Seconds crouched = run_until_lunge(hands);
    Hands idle = hands;
    while (idle.world.caught == 0) {
        REQUIRE(idle.now() < crouched + 2);
        idle.tick();
    }
    const bool spins = GENERATE(false, true);
    const Seconds struck = GENERATE(0, 1) == 0 ? crouched + 0.2 : idle.now() - 0.05;
    if (spins) hands.tap('r', struck - 0.15);
    hands.tap('z', struck);
    hands.run_until(struck + 0.8);
    CHECK(is_recoiling(hands.world, 0));
    CHECK(hands.world.caught == 0);
    CHECK(std::abs(degrees(hands)) == Approx(spins ? 180 : 0).margin(3));
}

TEST_CASE("R is three times as quick at night", "[steering]") {
    const bool is_night = GENERATE(false, true);
    Hands hands(level_from(room_text(is_night ? "night = true" : "")), 0.5, false);
    const double before = degrees(hands);
    hands.tap('r', 0);
    hands.run_until(0.4);
    CHECK(degrees(hands) - before == Approx(is_night ? 180 : 66).margin(4));
}

TEST_CASE("a turn that being caught cuts short is not finished afterwards", "[steering]") {
    Hands hands(level_from(room_text("night = true\ncreatures = [{ x = 4.5, y = 3.5 }]\n[fog]\ntorch = 0")), 0.5,
                false);
    Seconds now = 0;
    while (distance(hands.world.creature_at[0], hands.world.player.at) > 0.6 && now < 9) hands.run_until(now += 0.02);
    hands.tap('>', now + GENERATE(0.0, 1.6)); // Or while all is dark.
    // One that is asked for as the new place comes into view is kept.
    const bool turns_again = GENERATE(false, true);
    if (turns_again) hands.tap('<', now + 2);
    hands.run_until(now + 3.4);
    REQUIRE(hands.world.caught == 1);
    CHECK(degrees(hands) == Approx(turns_again ? -90 : 0).margin(1.5));
}

TEST_CASE("a walk backwards is eased through a doorway too", "[steering]") {
    Hands hands(level_from(map_text("#########\n#...#..E#\n#......S#\n#...#...#\n#########", "night = true")), 0.5,
                false);
    hands.world.player = {{7.5, 2.5 + GENERATE(-0.6, 0.6)}, 0};
    hands.world.exit_open = false;
    hands.hold(key::down, 0, 3);
    hands.run_until(3);
    CHECK(hands.world.player.at.x < 3);
}

TEST_CASE("a walk under way goes on through a turn or a strike, until Down stops it", "[steering]") {
    Hands hands = any_hands(open_field());
    hands.hold(key::up, 0, 3.5);
    hands.tap(GENERATE(as<int>{}, key::right, int{'z'}, int{'>'}, int{'.'}), 1);
    hands.tap(key::down, 3.5);
    hands.run_until(1);
    CHECK(walked(hands, 3.5) > 7);
    CHECK(walked(hands, 6) < 0.2);
}

TEST_CASE("a walk goes on through a turn that comes before its key repeats", "[steering]") {
    Hands hands = any_hands(open_field());
    hands.hold(key::up, 0, 3);
    hands.tap(GENERATE(as<int>{}, key::right, int{'>'}), 0.2);
    CHECK(walked(hands, 3) > 8);
}

TEST_CASE("a strike just after a tapped step does not set off a walk", "[steering]") {
    Hands hands(open_field(), 0.5, false);
    hands.tap(key::up, 0);
    hands.tap(GENERATE(int{'z'}, int{'e'}), 0.3);
    CHECK(walked(hands, 4) < 1.5);
}

TEST_CASE("Z steps up to a lamp that is a little too far off, and lights it", "[steering]") {
    const auto [ahead, aside, is_lit] = GENERATE(table<double, double, bool>(
        {{1.9, 0, true}, {2.02, 0, true}, {2.6, -1.2, true}, {3.9, 0.3, true}, {4.2, 0, false}, {-2.5, 0, false}}));
    Level level = open_field();
    level.spawn.angle = 0;
    level.fog.burn = 50;
    level.fog.lamp_cost = 3;
    level.lamps.push_back({.at = level.spawn.at + Vec2{ahead, aside}, .lit = Lit::by_torch});
    Hands hands = any_hands(level);
    if (GENERATE(false, true)) hands.world.torch.fed = -2 * burn_ticks(hands.world); // It then needs a spark first.
    hands.tap('z', 0);
    const double moved = walked(hands, 3);
    CHECK(Lamps::is_on(hands.world, 0) == is_lit);
    CHECK(moved == Approx(is_lit ? std::max(0.0, std::hypot(ahead, aside) - kLightingReach) : 0).margin(0.15));
    CHECK_FALSE(hands.steering.is_active());

    Hands thinks_again(level, 0.5, true);
    thinks_again.tap('z', 0);
    thinks_again.tap(key::down, 0.1);
    thinks_again.run_until(3);
    CHECK(Lamps::is_on(thinks_again.world, 0) == (is_lit && ahead < 2.1));
}

TEST_CASE("Z at a far lamp with a hunter in view is paid for once", "[steering]") {
    Level level = field_with_hunter(0.2);
    level.fog.burn = 60;
    level.fog.lamp_cost = 6;
    level.lamps.push_back({.at = level.spawn.at + Vec2{3.5, 0}, .radius = 1, .lit = Lit::by_torch});
    level.creatures[0].at = level.spawn.at + Vec2{3, 0.6};
    Hands hands = any_hands(level);
    hands.run_until(0.1);
    REQUIRE(can_beat_back(hands.world, 0));
    hands.tap('z', 0.1);
    hands.run_until(2);
    CHECK(Lamps::is_on(hands.world, 0));
    CHECK(fuel_left(hands.world) == Approx(1 - (2 + 6) / 60.0).margin(0.002));
}

TEST_CASE("Z steps up to a cracked wall that is a little too far off, and breaks it", "[steering]") {
    const auto [away, breaks] = GENERATE(table<double, bool>({{1.4, true}, {1.6, true}, {2.9, true}, {3.1, false}}));
    Level level = open_field();
    const Tile wall = tile_at(level.spawn.at) + Tile{4, 0};
    Secrets::add(level, {wall});
    level.spawn = {{wall.x - away, wall.y + 0.5}, 0};
    Hands hands = any_hands(level);
    hands.tap('z', 0);
    CHECK(walked(hands, 3) == Approx(breaks ? std::max(0.0, away - kStrikeReach) : 0).margin(0.11));
    CHECK(secrets_found(hands.world) == (breaks ? 1 : 0));
    CHECK_FALSE(hands.steering.is_active());
}

TEST_CASE("a walk that ends just short of a key or a treasure goes on to it", "[steering]") {
    const auto [ahead, aside, is_taken] = GENERATE(table<double, double, bool>(
        {{2.6, 0, true}, {2.4, 0.6, true}, {3.2, 0, false}, {1.4, 0.8, true}, {0.9, -0.6, true}, {1.4, 1, false}}));
    Level level = open_field();
    level.spawn.angle = 0;
    const Vec2 place = level.spawn.at + Vec2{ahead, aside};
    if (GENERATE(true, false)) {
        level.keys.push_back({place});
    } else {
        level.treasures.push_back({place});
    }
    Hands hands(level, 0.5, true);
    hands.hold(key::up, 0, 0.5);
    CHECK(walked(hands, 3) < 2.2);
    CHECK(hands.world.keys_left + count(level.treasures) - treasures_taken(hands.world) == (is_taken ? 0 : 1));
    CHECK_FALSE(hands.steering.is_active());
}

TEST_CASE("from a slant, a corner key ends on the next line to that side", "[steering]") {
    const auto [from, key, to] = GENERATE(table<double, int, double>(
        {{44, '<', 0}, {46, '<', 0}, {44, '>', 90}, {46, '>', 90}, {20, '<', -90}, {20, '>', 90}}));
    Level level = open_field();
    level.spawn.angle = from * std::numbers::pi / 180;
    Hands hands = any_hands(level);
    hands.tap(key, 0);
    hands.run_until(2);
    CHECK(degrees(hands) == Approx(to).margin(1.5));
}

TEST_CASE("a turn after a row of tapped steps does not set off a walk", "[steering]") {
    Hands hands(open_field(), 0.5, false);
    for (const Seconds at : {0.0, 0.3}) hands.tap(key::up, at);
    hands.tap(key::right, 0.6);
    CHECK(walked(hands, 4) < 2);
}

TEST_CASE("one who has walked by taps is taken to tap, until they hold a key again", "[steering]") {
    const bool holds_between = GENERATE(false, true);
    Hands hands(open_field(), 0.5, false);
    for (const Seconds at : {0.0, 1.0}) hands.tap(key::up, at);
    if (holds_between) hands.hold(key::up, 2, 2.7);
    hands.tap(key::up, 4);
    hands.tap(key::right, 4.3);
    hands.run_until(4);
    CHECK((walked(hands, 6) > 4) == holds_between);
}

TEST_CASE("a walk goes on through a crate of many blows and a door that has to open", "[steering]") {
    Hands hands =
        any_hands(level_from(map_text("############\n#Sr.C..R..E#\n############", "",
                                      "r = { is = 'key', color = 'red' }\nR = { is = 'door', color = 'red' }\n"
                                      "C = { is = 'prop', kind = 'crate', health = 6 }")));
    hands.hold(key::up, 0, 6);
    for (int i = 0; i < 6; ++i) hands.tap('z', 1 + i * 0.3);
    hands.run_until(6);
    CHECK(hands.world.won);
}

TEST_CASE("a held corner key does not spin the player, and two taps turn back", "[steering]") {
    Hands hands = any_hands(open_field());
    hands.hold('>', 0, 3);
    hands.run_until(5);
    CHECK(degrees(hands) == Approx(90).margin(1.5));
    hands.tap('<', 5);
    hands.tap('<', 5 + GENERATE(0.1, 0.2, 0.5));
    hands.run_until(7);
    CHECK(degrees(hands) == Approx(-90).margin(1.5));
}

TEST_CASE("a sidestep goes either way, and a diagonal walk is no faster than a straight one", "[steering]") {
    Hands hands = any_hands(open_field());
    const Vec2 start = hands.world.player.at;
    hands.hold('.', 0, 0.16);
    hands.run_until(1);
    CHECK(hands.world.player.at.y - start.y == Approx(0.5).margin(0.06));
    hands.hold(',', 1, 1.16);
    hands.run_until(2);
    CHECK(distance(hands.world.player.at, start) < 0.06);
    hands.hold(key::up, 2, 6);
    hands.hold('.', 3, 6);
    hands.run_until(4);
    CHECK(walked(hands, 5) == Approx(3).margin(0.01));
}

TEST_CASE("a plain hold never stalls, and stops when it is let go", "[steering]") {
    Hands hands = any_hands(open_field());
    hands.hold(key::up, 0, 2);
    CHECK_THAT(hands.run_until(0.75), !has("...."));
    CHECK_THAT(hands.run_until(2), !has("."));
    hands.hold(key::right, 2.2, 3);
    CHECK(walked(hands, 5) < 0.3);
}

TEST_CASE("without releases a tap walks about a tile, and the other key stops it", "[steering]") {
    Hands hands(open_field(), 0.5, false);
    hands.tap(key::up, 0);
    CHECK(walked(hands, 2) == Approx(1).margin(0.11));
    hands.tap(key::up, 2);
    hands.tap(key::down, 2.15);
    hands.run_until(2.17);
    CHECK(walked(hands, 4) == 0);
}

TEST_CASE("one key turns a corner, and hundreds of them do not drift", "[steering]") {
    Hands hands = any_hands(open_field(), GENERATE(true, false));
    Random random(1);
    int quarters = 0;
    for (int i = 0; i < 200; ++i) {
        const bool right = random.percent(70);
        quarters += right ? 1 : -1;
        hands.tap(right ? '>' : '<', i);
        hands.run_until(i + 1);
        REQUIRE(degrees(hands) == Approx(90 * quarters).margin(1.5));
    }
    CHECK(hands.world.player.at == hands.world.level().spawn.at);
}

TEST_CASE("taps turn the same however fast they come", "[steering]") {
    Hands hands = any_hands(open_field());
    const Seconds gap = GENERATE(0.06, 0.1, 0.125, 0.2, 0.5, 1.0);
    CAPTURE(gap);
    for (int i = 0; i < 10; ++i) hands.tap(key::right, i * gap);
    hands.run_until(12);
    CHECK(degrees(hands) == Approx(225).margin(1.5));
}

TEST_CASE("a held turn is smooth once it repeats, and stops promptly", "[steering]") {
    Hands hands = any_hands(open_field());
    hands.hold(key::left, 0, 2);
    hands.run_until(0.72);
    CHECK_THAT(hands.run_until(2, Button::left), !has("."));
    hands.run_until(2.15);
    const double angle = degrees(hands);
    hands.run_until(4);
    CHECK(degrees(hands) == angle);
}

TEST_CASE("a tap lands on a key in view or a doorway, and the next ones on the axis again", "[steering]") {
    const auto [map, bearing] = GENERATE(table<std::string, double>({
        {"########\n#S.....#\n#......#\n#....K.#\n#E.....#\n########", 26.6},
        {"#########\n#S....#E#\n#.....#.#\n#.....#.#\n#.......#\n#.....###\n#########", 34},
    }));
    Level level = level_from(map_text(map));
    level.keys.resize(1, {level.exit});
    Hands hands = any_hands(level);
    bool landed = false;
    for (int i = 0; i < 4; ++i) {
        hands.hold(key::right, i, i + 0.1);
        hands.run_until(i + 1);
        landed = landed || std::abs(degrees(hands) - bearing) < 1.6;
    }
    CHECK(landed);
    CHECK(degrees(hands) == Approx(90).margin(1.5));
}

TEST_CASE("a walk that would clip a door frame or a barrel is eased past it", "[steering]") {
    Level level =
        level_from(map_text(GENERATE(as<std::string>{}, "#########\n#...#..E#\n#S......#\n#...#...#\n#########",
                                     "#########\n#......E#\n#S..2...#\n#.......#\n#########",
                                     "#########\n#########\n#S..2..E#\n#########\n#########")));
    level.keys = {{{7.5, 2.5}}, {level.spawn.at + Vec2{-0.45, 0}}};
    const double y = GENERATE(1.8, 1.99, 2.3, 2.5, 3.01, 3.2);
    CAPTURE(y);
    if (level.is_wall(tile_at({1.5, y}))) return;
    level.spawn.at.y = y;
    Hands hands = any_hands(level);
    hands.hold(key::up, 0, 3);
    hands.run_until(3);
    CHECK(hands.world.player.at.x > 6);
}

TEST_CASE("a walk into a wall stops short, and a fresh press goes the rest of the way", "[steering]") {
    Level level = level_from(room_text());
    level.spawn = {{GENERATE(4.5, 6.5, 6.93), 2.5}, GENERATE(0.0, 0.4)};
    Hands hands = any_hands(level);
    hands.hold(key::up, 0, 3);
    hands.run_until(4);
    CHECK(8 - hands.world.player.at.x == Approx(0.6).margin(0.2));
    hands.hold(key::up, 4, 5);
    hands.run_until(6);
    CHECK(8 - hands.world.player.at.x < 0.1);
}

TEST_CASE("a key in the gap before a wall is walked up to, and one just off the way is not missed", "[steering]") {
    Hands hands =
        any_hands(level_from(room_text("keys = [{ x = 7.95, y = 4.2 }, { x = 4.5, y = 4.2 }, { x = 1.5, y = 1.5 }]")));
    hands.hold(key::up, 0, 4);
    hands.run_until(4);
    CHECK(hands.world.keys_left == 1);
}

TEST_CASE("a quarter turn at a walk takes the side passage, pressed early or late", "[steering]") {
    Hands hands = any_hands(level_from(
        map_text("############\n#S........E#\n#######.####\n#######.####\n#######.####\n#######K####\n############")));
    const double pressed_at = GENERATE(5.9, 6.8, 7.5, 8.4);
    hands.world.player.at.y = GENERATE(1.1, 1.5, 1.9);
    CAPTURE(pressed_at, hands.world.player.at.y);
    hands.hold(key::up, 0, 7);
    while (hands.world.player.at.x < pressed_at) hands.run_until(hands.now() + 0.01);
    hands.tap('>', hands.now());
    hands.run_until(hands.now() + 2.2);
    CHECK(hands.world.keys_left == 0);
}

TEST_CASE("a walk that meets a wall at a glance follows it", "[steering]") {
    Level level = level_from(map_text("##############\n#S..........E#\n##############"));
    level.spawn.angle = GENERATE(0.2, -0.4, 0.78);
    Hands hands = any_hands(level);
    hands.hold(key::up, 0, 3);
    hands.run_until(3);
    CHECK(degrees(hands) == Approx(0).margin(1.5));
    CHECK(hands.world.player.at.x > 8);
    CHECK(hands.world.player.at.y == Approx(1.5).margin(0.36));
}

TEST_CASE("without help, a walk goes right up to what it meets", "[steering]") {
    Hands hands = any_hands(level_from(room_text("props = [{ x = 4.5, y = 3.7 }]")), false);
    hands.hold(key::up, 0, 3);
    hands.run_until(4);
    CHECK(hands.world.player.at.x == Approx(4.18).margin(0.04));
    CHECK(hands.world.player.at.y == 3.5);
}

TEST_CASE("the mouse walks, and turns faster the further out the pointer is", "[steering]") {
    const auto turned = [](double pointer) {
        Hands hands(open_field(), 0.5, false);
        hands.controls.on_pointer(pointer, 0);
        CHECK(walked(hands, 0.5) > 1.3);
        hands.controls.on_pointer({}, 0.5);
        CHECK(walked(hands, 2) == 0);
        return degrees(hands);
    };
    CHECK(turned(0.05) == 0);
    CHECK(turned(0.4) == Approx(41).margin(4));
    CHECK(turned(-1) == Approx(-86).margin(1));
}

TEST_CASE("Down ends the walk of a mouse whose release was lost", "[steering]") {
    Hands hands = any_hands(open_field());
    hands.controls.on_pointer(0.5, 0);
    hands.tap(key::down, 1);
    CHECK(walked(hands, 1) > 2);
    CHECK(walked(hands, 4) < 0.2);
    CHECK_FALSE(hands.controls.is_active(4));
}

TEST_CASE("until a release has been seen, a key that does not repeat is let go within a second", "[steering]") {
    Hands hands(open_field(), 0.5, false);
    hands.arrive(0, {GENERATE(as<int>{}, key::up, key::down, key::left, int{','}), KeyAction::pressed});
    if (GENERATE(false, true)) hands.arrive(0.5, {'z', KeyAction::typed});
    hands.run_until(1);
    const Pose pose = hands.world.player;
    CHECK(pose != hands.world.level().spawn);
    hands.run_until(20);
    CHECK(hands.world.player == pose);
}

TEST_CASE("once a promised release has failed to come, presses are taps", "[steering]") {
    Hands hands(open_field(), 0.5, false);
    for (const Seconds at : {0, 2}) hands.arrive(at, {key::right, KeyAction::pressed});
    hands.run_until(2);
    const double before = degrees(hands);
    hands.run_until(4);
    CHECK(degrees(hands) - before == Approx(22.5).margin(8));
}

TEST_CASE("the first key of a game is held through a tap of another", "[steering]") {
    Hands hands(open_field(), 0.5, false);
    hands.arrive(0, {key::up, KeyAction::pressed});
    hands.arrive(0.2, {key::right, KeyAction::pressed});
    hands.arrive(0.25, {key::right, KeyAction::released});
    hands.arrive(3, {key::up, KeyAction::released});
    CHECK(walked(hands, 3) > 8);
    CHECK(walked(hands, 5) < 0.1);
}

TEST_CASE("the first release of a game ends the walk that it belongs to", "[steering]") {
    Hands hands(open_field(), 0.5, false);
    hands.arrive(0, {key::up, KeyAction::pressed});
    hands.arrive(0.2, {'z', KeyAction::pressed});
    hands.arrive(0.4, {key::up, KeyAction::released});
    hands.run_until(0.42);
    CHECK(walked(hands, 3) == 0);
}

TEST_CASE("no keys or mouse leave the player moving 15 seconds after the last", "[steering]") {
    const int seed = GENERATE(range(0, 60));
    CAPTURE(seed);
    Random random(seed);
    Hands hands(open_field(), 0.5, false, seed % 5 != 0);
    constexpr std::array<int, 10> kKeys{key::up, key::up, key::down, key::left, key::right, 'w', ',', '>', 'z', 'd'};
    Seconds time = 0;
    for (int i = random.between(1, 30); i > 0; --i) {
        const KeyEvent event{random.pick(kKeys), static_cast<KeyAction>(random.between(0, seed % 4))};
        time += random.between(0, 400) / 1000.0;
        for (int again = random.percent(30) ? 12 : 1; again > 0; --again) hands.arrive(time += 0.03, event);
    }
    hands.run_until(time);
    if (seed % 7 == 0) hands.controls.on_pointer(0.9, time);
    hands.run_until(time + 15);
    const Pose pose = hands.world.player;
    CHECK_FALSE(hands.controls.is_active(hands.now()));
    CHECK_FALSE(hands.steering.is_active());
    hands.run_until(time + 17);
    CHECK(hands.world.player == pose);
}

} // namespace halflight::testing
