#include "halflight/base/png.hpp"
#include "halflight/formats/media/picture.hpp"
#include "halflight/render/art/font.hpp"
#include "halflight/render/draw.hpp"
#include "halflight/render/scene/view.hpp"
#include "halflight/term/layout/compose.hpp"
#include "halflight/term/layout/layout.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/light/darkness.hpp"
#include "support/catch.hpp"
#include "support/nights.hpp"
#include "support/process.hpp"

#include <numbers>
#include <set>

namespace halflight::testing {
namespace {

bool is_cold(ScenePixel pixel) {
    return pixel.is_on_ramp() && pixel.glow < swatch_id(Ramp::cold, kRampSteps);
}

int cells_that_differ(const Game& one, const Game& other) {
    const Cells a = compose(*frame_of(one), {}, {}, {});
    const Cells b = compose(*frame_of(other), {}, {}, {});
    int unlike = 0;
    a.each_place([&](CellPlace at) { unlike += a[at] == b[at] ? 0 : 1; });
    return unlike;
}

Game in_level(const std::string& level, Assignments settings = {}) {
    settings.push_back({"level", level});
    Game game = game_with_settings(settings);
    play(game, "choose resume\nwait 1");
    return game;
}

void check_floor_against_rule(Game game) {
    game.world.collected.assign(game.world.collected.size(), true); // A key would hide some of the floor.
    const auto frame = frame_of(game);
    const Vec2 eye = game.world.player.at;
    const Vec2 ahead = heading(game.world.player.angle);
    std::array<int, 2> seen{};
    int wrong = 0;
    for (int x = 0; x < 90; ++x) { // The torch in hand hides some of the rest.
        const Vec2 ray = ahead + Vec2{-ahead.y, ahead.x} * (kFov * (2.0 * x / kScreenSize - 1));
        for (int y = kNightHorizon; y < kScreenSize; ++y) {
            const double away = kEyeHeight * kPixelsATile / (y + 0.5 - kNightHorizon);
            if (away > 0.99 * cast_ray(game.world, eye, ray).distance) continue;
            const bool lit = is_lit(game.world, eye + ray * away);
            ++seen.at(lit ? 1 : 0);
            wrong += lit == is_cold(frame->scene[x][y]) ? 1 : 0;
        }
    }
    CHECK(wrong == 0);
    CHECK(std::min(seen[0], seen[1]) > 10);
}

} // namespace

TEST_CASE("the floor is warm just where the rule has light, shadows and flicker included", "[render]") {
    Game game = at_night("lamps = [{ x = 6.5, y = 2.5, radius = 4, flicker = 1 }, "
                         "{ x = 9.5, y = 4.5, radius = 5, color = \"blue\" }]\n[fog]\nburn = 10\nflicker = 1");
    play(game, GENERATE("wait 1", "hold up 60\nhold right 9", "hold up 50\nhold left 9", "wait 380", "wait 700"));
    check_floor_against_rule(game);
}

TEST_CASE("a pool that guards the player shows underfoot, even where it ends short of the view", "[render]") {
    Game game = at_night("lamps = [{ x = 2.5, y = 3.5, radius = 3 }]\n[fog]\ntorch = 0");
    const auto is_dark_underfoot = [&](double x) {
        game.world.player = {{x, 3.5}, 0};
        const auto dots = dots_of(game);
        return is_cold(dots.at(dots.width() / 2, dots.height() - 1));
    };
    CHECK_FALSE(is_dark_underfoot(5.45));
    CHECK(is_dark_underfoot(5.55));
}

TEST_CASE("a wall at arm's length has a spot of light that falls off all round, and no glare", "[render]") {
    Game game = at_night("");
    game.world.player = {{4.5, 5.5}, std::numbers::pi / 2};
    const auto dots = dots_of(game);
    const auto mean_step = [&](int left, int top) {
        int sum = 0;
        for (int i = 0; i < 16 * 8; ++i) sum += dots.at(left + i % 16, top + i / 16).glow - swatch_id(Ramp::stone, 0);
        return sum / (16.0 * 8);
    };
    CHECK(dots_on(game, Ramp::stone, kRampSteps - 1) == 0);
    CHECK(mean_step(32, 10) > mean_step(0, 10) + 1.5);
    CHECK(mean_step(32, 10) > mean_step(32, 38) + 1);
}

TEST_CASE("a hedge has leaves from close by, and an author's green wall keeps its own look", "[render]") {
    const auto dark_gaps = [](const std::string& wall) {
        std::string green = "\n[textures.paint]\nframes = ['''\n";
        for (int row = 0; row < 8; ++row) green += "33333333\n";
        green += "''']";
        Game game = game_in({level_from(map_text(kPillaredHall, "night = true\nwall = '" + wall + "'" + green))});
        game.world.player = {{4.5, 5.4}, std::numbers::pi / 2};
        const auto dots = dots_of(game);
        int gaps = 0;
        for (int y = 5; y < 30; ++y) {
            for (int x = 20; x < 55; ++x) gaps += dots.at(x, y).glow + 3 <= dots.at(x - 2, y).glow ? 1 : 0;
        }
        return gaps;
    };
    CHECK(dark_gaps("yew") > 30);
    CHECK(dark_gaps("paint") == 0);
}

TEST_CASE("grass grows along the joints of a green floor, and leaves most of it warm", "[render]") {
    const Game game = at_night("floor = 3");
    CHECK(dots_on(game, Ramp::leaf) > 20);
    CHECK(dots_on(game, Ramp::stone) > 3 * dots_on(game, Ramp::leaf));
}

TEST_CASE("a lamp lights the ceiling from close by, and leaves no disc there from afar", "[render]") {
    Game game = at_night("lamps = [{ x = 12.5, y = 3.5, radius = 4 }]\n[fog]\ntorch = 0");
    const auto warm_pixels_overhead = [&](double from) {
        game.world.player.at.x = from;
        const auto frame = frame_of(game);
        const auto& column = frame->scene[kHorizon - 8]; // Beside the flame.
        return std::count_if(column.begin(), column.begin() + kNightHorizon - 5,
                             [](ScenePixel pixel) { return pixel.is_on_ramp() && !is_cold(pixel); });
    };
    CHECK(warm_pixels_overhead(9.5) > 10);
    CHECK(warm_pixels_overhead(3.5) == 0);
}

TEST_CASE("a far gate has two bars to a tile, which no step forward loses", "[render]") {
    Game game = at_night("gates = [{ x = 12, y = 3, wire = 'a' }]\nswitches = [{ x = 0, y = 1, wire = 'a' }]");
    for (int step = 0; step < 20; ++step) {
        game.world.player.at.x = 5.5 + 0.1 * step;
        const auto dots = dots_of(game);
        const auto is_iron = [&](int x) { return dots.at(x, 21).glow >= swatch_id(Ramp::pale, 0); };
        int bars = 0;
        for (int x = 30; x < 50; ++x) bars += is_iron(x) && !is_iron(x - 1) ? 1 : 0;
        CHECK(bars == 2);
    }
}

TEST_CASE("no lamp is left out of the picture, however many are nearer", "[render]") {
    Level level = at_night("[fog]\ntorch = 0").world.level();
    // Each row of lamps is walled in, and only the furthest lamp shines on the hall.
    level.walls = {60, 40, wall_of(0)};
    level.walls.each_place([&](Tile tile) {
        const bool is_inside = tile.x > 0 && tile.x < 59 && tile.y > 0 && tile.y < 39;
        if (is_inside && tile.y != 6 && tile != Tile{9, 3}) level.walls[tile] = kFloor;
        if (is_inside && tile.y > 6 && count(level.lamps) < 1000 && tile.x < 40) {
            level.lamps.push_back({.at = centre(tile), .radius = 30});
        }
    });
    level.lamps.push_back({.at = {55.5, 3.5}, .radius = 53});
    Game game = game_in({level});
    play(game, GENERATE("wait 1", "hold right 8"));
    check_floor_against_rule(game);
}

TEST_CASE("a window gets the same cells from its own rows as a text shot does from all", "[render]") {
    const WindowSize size = GENERATE(WindowSize{80, 24}, WindowSize{160, 45}, WindowSize{40, 30});
    Game game = in_level(GENERATE("dusk", "wick", "crossing"));
    play(game, "hold up 40");
    const auto frame = std::make_unique<Frame>();
    draw(game, *frame, lay_out(size).value().picture.rows);
    CHECK((compose(*frame, {}, size, {}) == compose(*frame_of(game), {}, size, {})));
}

TEST_CASE("none of the scene shows between the stars at a level's end", "[render]") {
    const Level hall = level_from(map_text("#####\n#SKE#\n#####", "night = true"));
    Game game = game_in({hall, hall}, {.start_level = 0});
    play(game, "hold up 40\nwait 60");
    REQUIRE(game.screen() == Screen::outro);
    const Cells cells = compose(*frame_of(game), {}, {}, {});
    int heading = 0;
    while (heading < 23 && cells.at(39, heading).glyph != U'A') ++heading; // Of the name, MAP.
    REQUIRE(heading < 23);
    for (int above = 2; above <= 6; ++above) CHECK(cells.at(34, heading - above) == cells.at(34, heading - 1));
    CHECK_FALSE(cells.at(39, heading - 4) == cells.at(34, heading - 1));
}

TEST_CASE("a level's end looks back the way that the player came", "[render]") {
    const Level hall = level_from(map_text("########\n#.S..KE#\n########", R"(night = true
lamps = [{ x = 1.5, y = 1.5, radius = 2, color = "green" }])"));
    const auto shows_green_light = [](const Frame& frame) {
        return std::ranges::any_of(frame.scene[kHorizon],
                                   [](ScenePixel pixel) { return pixel.color == static_cast<Color>(Ramp::green); });
    };
    Game game = game_in({hall, hall}, {.start_level = 0});
    CHECK_FALSE(shows_green_light(*frame_of(game)));
    play(game, "hold up 80\nwait 60");
    REQUIRE(game.screen() == Screen::outro);
    CHECK(shows_green_light(*frame_of(game)->page.value().scene));
}

TEST_CASE("in the dark, walls differ from each other, and from the sky at every depth of colour", "[render]") {
    std::set<Pixels> pictures;
    for (const std::string wall : {"garden_wall", "yew", "crypt", "ironworks"}) {
        std::string text = contents(source_path("tests/cases/dark-walls.toml"));
        const Game game = game_in({level_from(text.replace(text.find("garden_wall"), 11, wall))});
        pictures.insert(flatten(*frame_of(game), Colors::real));
        for (const ColorDepth depth :
             {ColorDepth::indexed, ColorDepth::truecolor, ColorDepth::sixteen, ColorDepth::mono}) {
            const Cells cells = compose(*frame_of(game), {}, {}, {.colors = depth});
            for (const int x : {2, 20, 30, 55}) { // The far wall is two rows high.
                CAPTURE(wall, depth, x);
                CHECK_FALSE(cells.at(x, 9) == cells.at(x, 2));
            }
        }
    }
    CHECK(pictures.size() == 4);
}

TEST_CASE("a picture of the night has the palette's real colours, and a frame only the spec's", "[render]") {
    const Game game = in_level("wick");
    const auto picture = decode_png(encode_png(flatten_with_text(*frame_of(game)), 1));
    const ScenePixel floor = frame_of(game)->scene[kHorizon][95];
    REQUIRE(floor.is_on_ramp());
    CHECK(picture.at(kHorizon, 95) == kSwatches[floor.glow].rgb);
    CHECK(std::ranges::max(pixels_of(game)) < kColorCount);
}

TEST_CASE("a thing out of view changes nothing of a view by day", "[render]") {
    const std::string thing =
        GENERATE("signs = [{ x = 0, y = 3, text = 'Behind' }]", "pits = [{ x = 1, y = 1 }]",
                 "treasures = [{ x = 1.5, y = 1.5 }]", "switches = [{ x = 0, y = 3, wire = 'a' }]");
    const std::string rest = "\nkeys = [{ x = 4.5, y = 3.5 }]\n[fog]\nmode = 'dither'";
    const auto scene = [](const Game& game) { return flatten(*frame_of(game), Colors::spec, false); };
    CHECK((scene(game_in_room(thing + rest)) == scene(game_in_room(rest))));
}

TEST_CASE("each of the fog's flags changes the first view of a night", "[render]") {
    const Assignment flag = GENERATE(Assignment{"fog", "off"}, Assignment{"fog", "bands"}, Assignment{"fog-start", "0"},
                                     Assignment{"fog-max", "2"}, Assignment{"fog-color", "mist"},
                                     Assignment{"fog-color", "night"}, Assignment{"torch", "8"},
                                     Assignment{"torch", "0"}, Assignment{"no-lamps"}, Assignment{"day-length", "60"});
    const std::string level = GENERATE("dusk", "wick");
    CAPTURE(flag.name, flag.value, level);
    CHECK(cells_that_differ(in_level(level, {flag}), in_level(level)) > 50);
}

TEST_CASE("a plate shows whether it is down, and a pit is blue water, in the light or out of it", "[render]") {
    Game game = at_night("plates = [{ x = 3, y = 3, wire = \"a\" }]\n[fog]\ntorch = 0");
    CHECK(dots_on(game, Ramp::gold, 6) > 20);
    CHECK(dots_on(game, Ramp::green, 6) == 0);
    play(game, "tap x\nwait 30");
    CHECK(dots_on(game, Ramp::green, 6) > 20);

    const std::string pits = "pits = [{ x = 2, y = 3 }, { x = 3, y = 3 }]\n";
    CHECK(dots_on(at_night(""), Ramp::blue) == 0);
    CHECK(dots_on(at_night(pits), Ramp::blue) > 200);
    CHECK(dots_on(at_night(pits + "[fog]\ntorch = 0"), Ramp::blue) > 200);
}

} // namespace halflight::testing
