#include "halflight/base/bytes.hpp"
#include "halflight/render/art/font.hpp"
#include "halflight/render/draw.hpp"
#include "halflight/render/map.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

#include <set>
#include <sys/types.h>

namespace halflight::testing {

namespace {

Color pixel(const Pixels& pixels, int x, int y) {
    return pixels[y * kScreenSize + x];
}

/// The middle of the screen, facing a plain white wall at a distance, along y.
Color wall_color_at(double distance, const Assignments& flags = {}) {
    Level level = level_from(map_text("###\n#E#\n#.#\n#.#\n#.#\n#.#\n#.#\n#S#\n###"));
    level.sprites[0].frames[0].fill(color::white);
    level.spawn = {{1.5, 8 - distance}, std::acos(0)};
    return pixel(pixels_of(game_in({level}, {.start_level = 0, .overrides = make_setup(flags).overrides})), 64, 64);
}

} // namespace

TEST_CASE("every frame of four walks is the spec's", "[render]") {
    // The SHA-256 of the expected.frames that the comparer's --keep leaves for each.
    const auto [name, expected] = GENERATE(table<std::string, std::string>({
        {"classic", "5b8cdb422239c80f095fb47f518dae1614de5cb25ea87995c25f58dd33728890"},
        {"classic-dither", "008b39d85c28a694a859b4d5fdb37f268d12bcd1827dd25ab779b44ed70cd97d"},
        {"props", "45a76636afd5e82b64a728f8548c31012580b1b6a941c618e064338e2359a696"},
        {"lamps", "a1a92dd365b51ad3d943f13df74113efc4fff2c56b93baf4e19f9ebddf07e317"},
    }));
    Walk walk = load_walk(name, {{"no-minimap", ""}});
    std::string frames;
    play(walk.game, walk.script,
         [&] { frames.append(reinterpret_cast<const char*>(pixels_of(walk.game).data()), sizeof(Pixels)); });
    CHECK(to_hex(sha256(frames)) == expected);
}

TEST_CASE("bands darken once from the start and twice from the max", "[render]") {
    CHECK(wall_color_at(2.99) == color::white);
    CHECK(wall_color_at(3) == color::silver);
    CHECK(wall_color_at(5.99) == color::silver);
    CHECK(wall_color_at(6) == color::slate);
    CHECK(wall_color_at(6, {{"fog", "off"}}) == color::white);
    CHECK(wall_color_at(3.99, {{"fog-start", "4"}}) == color::white);
}

TEST_CASE("dithered fog begins past the start, and the torch pushes it back", "[render]") {
    const Assignments unlit{{"fog", "dither"}, {"torch", "0"}};
    CHECK(wall_color_at(3, unlit) == color::white);
    CHECK(wall_color_at(3.01, unlit) == color::silver);
    CHECK(wall_color_at(4.5, unlit) == color::silver);
    CHECK(wall_color_at(4.51, unlit) == color::slate);
    CHECK(wall_color_at(5, {{"torch", "2"}}) == color::white);
    CHECK(wall_color_at(5.01, {{"torch", "2"}}) == color::silver);
}

TEST_CASE("a fog's colour is what far things turn to", "[render]") {
    CHECK(wall_color_at(6, {{"fog-color", "night"}}) == color::lavender);
    CHECK(wall_color_at(6, {{"fog-color", "mist"}}) == color::silver);
}

TEST_CASE("a door keeps its colour under any light", "[render]") {
    const Game game = game_in_room(R"(doors = [{ x = 3, y = 3, color = "blue" }])"
                                   "\n"
                                   R"(lamps = [{ x = 2, y = 3, color = "warm" }])");
    CHECK(pixel(pixels_of(game), 64, 30) == color::blue);
}

TEST_CASE("a wall's pattern shows through a translucent decal, and not through a solid one", "[render]") {
    const auto colors_under = [](const std::string& opacity) {
        Game game = game_in_room(
            "wall = \"stone\"\ndecals = [{ x = 8, y = 3, kind = \"graffiti\", opacity = " + opacity + " }]");
        game.world.player.at.x = 7;
        const Pixels pixels = pixels_of(game);
        return std::set{pixel(pixels, 50, 40), pixel(pixels, 50, 56)}.size();
    };
    CHECK(colors_under("0.5") == 2);
    CHECK(colors_under("1") == 1);
}

TEST_CASE("a prop struck at point-blank range can be made out, and does not flash the screen", "[render]") {
    Game game = game_in_room(R"(props = [{ x = 2.5, y = 3.5, kind = "crate", health = 3 }])");
    play(game, "hold up 30");
    const Pixels before = pixels_of(game);
    CHECK(pixel(before, 64, 8) == color::navy);
    play(game, "tap z");
    const auto white = std::ranges::count(pixels_of(game), color::white) - std::ranges::count(before, color::white);
    CHECK(white > 0);
    CHECK(white < count(before) / 6);
}

TEST_CASE("a billboard all but in the eye fills the view, though its size outgrows an int", "[render]") {
    // 128 / 1e-9 is past 2^31, and the others are past 2^32 by different amounts.
    const double ahead = GENERATE(1e-9, 1e-12, 1e-15);
    Game game = game_in_room("minimap = \"hidden\"\nprops = [{ x = 4.5, y = 3.5 }]");
    game.world.player = {{4.5 - ahead, 3.5}, 0};
    CHECK(std::ranges::count(pixels_of(game), color::peach) == count(Pixels{})); // The middle of a barrel.
    game.world.player.at.x = 4.5 + ahead;
    CHECK(std::ranges::count(pixels_of(game), color::peach) == 0);
}

TEST_CASE("the minimap has the spec's scale and dots", "[render]") {
    const Pixels pixels = pixels_of(game_with_settings({{"level", "gallery"}}));
    CHECK(pixel(pixels, 97 + 22, 97 + 10) == color::orange); // The prop at 7.5,3.5.
    CHECK(pixel(pixels, 97 + 25, 97 + 4) == color::yellow);  // The key at 8.5,1.5.
    CHECK(pixel(pixels, 97 + 4, 97 + 4) == color::white);
    CHECK(pixel(pixels, 97 + 4, 97 + 25) == color::navy); // The exit is not open.
}

TEST_CASE("a large map scrolls with the player, and stops at its edge", "[render]") {
    World world(generate_level(1, 101, Difficulty::easy));
    world.player.at = {50.5, 98.5};
    CHECK(map_view(world).player == Vec2{16.5, 29.5});
}

TEST_CASE("text is drawn six by eight, under the curtain, each letter its own", "[render]") {
    const auto frame = std::make_unique<Frame>();
    std::set<Pixels> glyphs;
    for (char letter = ' '; letter <= '~'; ++letter) {
        frame->text = {{122, 120, color::white, std::string(1, letter)}};
        glyphs.insert(flatten_with_text(*frame));
    }
    CHECK(glyphs.size() == 95);
    frame->text = {{2, 2, color::red, "IL"}};
    CHECK(pixel(flatten_with_text(*frame), 8, 2) == color::red);
    frame->curtain = 4;
    CHECK(pixel(flatten_with_text(*frame), 8, 3) == color::black);
    CHECK(pixel(flatten_with_text(*frame), 8, 4) == color::red);
}

} // namespace halflight::testing
