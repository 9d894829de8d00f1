#include "halflight/term/layout/compose.hpp"
#include "halflight/term/layout/shrink.hpp"
#include "halflight/term/link/terminal_type.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace halflight::testing {

namespace {

std::string plain_view(const Game& game, WindowSize size, bool unicode = true, const Overlay& overlay = {}) {
    return ansi_text(compose(*frame_of(game), overlay, size, {ColorDepth::mono, unicode}), ColorDepth::mono);
}

} // namespace

TEST_CASE("the picture is square, fits the window and leaves spare columns to the panel", "[term]") {
    const auto side = [](int columns, int rows) { return lay_out({columns, rows}).value().picture.columns; };
    CHECK(side(80, 24) == 48);
    CHECK(side(41, 50) == 40);
    CHECK(side(127, 64) == 126);
    CHECK(side(255, 200) == 128);
    CHECK(side(256, 128) == 256);
    CHECK(lay_out({80, 24})->picture.rows == 24);
    CHECK(lay_out({70, 24})->panel.has_value());
    CHECK_FALSE(lay_out({69, 24})->panel.has_value());
    CHECK(lay_out({28, 14}).has_value());
    CHECK_FALSE(lay_out({27, 14}).has_value());
    CHECK_FALSE(lay_out({28, 13}).has_value());
}

TEST_CASE("from 128x64 cells up the picture is the buffer exactly", "[term]") {
    const WindowSize size = GENERATE(WindowSize{128, 64}, WindowSize{200, 71}, WindowSize{300, 130});
    const auto frame = frame_of(game_with_settings({{"level", "lamplight"}}));
    frame->text.clear();
    const Pixels pixels = flatten(*frame);
    const Cells cells = compose(*frame, {}, size, {});
    const Area area = lay_out(size)->picture;
    const int scale = area.columns / kScreenSize;
    int wrong = 0;
    for (int i = 0; i < area.columns * area.columns; ++i) {
        const int x = i % area.columns;
        const int y = i / area.columns;
        const Cell cell = cells.at(area.left + x, area.top + y / 2);
        wrong += (y % 2 == 0 ? cell.fg : cell.bg) == pixels[y / scale * kScreenSize + x / scale] ? 0 : 1;
    }
    CHECK(wrong == 0);
}

TEST_CASE("an even fog shrinks to an even pattern of the same depth", "[term]") {
    const int side = GENERATE(28, 48, 60, 100);
    const auto frame = std::make_unique<Frame>();
    for (Frame::Column& column : frame->scene) column.fill({.color = color::navy, .shade = 5});
    const Grid<Dot, Pixel> dots = shrink(*frame, side, side, Dither::afresh);
    for (int block = 0; block < side / 4; ++block) {
        int dark = 0;
        for (int i = 0; i < 16; ++i) {
            dark += dots.at(4 * block + i % 4, 4 * block + i / 4).color == color::black ? 1 : 0;
        }
        CHECK(dark == 5);
    }
}

TEST_CASE("a key shows when shrunk wherever the buffer shows any of it", "[term]") {
    Level level =
        level_from(map_text(std::string(45, '#') + "\n#SE" + std::string(40, '.') + "K#\n" + std::string(45, '#')));
    level.fog.mode = GENERATE(FogMode::bands, FogMode::dither);
    Game game = game_in({level}, {.start_level = 0, .overrides = {.no_minimap = true}});
    int seen = 0;
    for (int step = 0; step < 130; ++step) {
        game.world.player = {{3.5 + 0.3 * step, 1.3}, 0.004 * step};
        const auto frame = frame_of(game);
        const Pixels pixels = flatten(*frame);
        bool in_buffer = false;
        for (int i = 0; i < count(pixels); ++i) {
            in_buffer =
                in_buffer || (frame->scene[i % kScreenSize][i / kScreenSize].is_goal && pixels[i] != color::black);
        }
        seen += in_buffer ? 1 : 0;
        for (const int side : {12, 28, 48}) {
            CHECK(std::ranges::any_of(shrink(*frame, side, side, Dither::none).values(), &Dot::is_goal) == in_buffer);
        }
    }
    CHECK(seen > 80);
}

TEST_CASE("the panel has the HUD, a map with the heading, and the controls", "[term]") {
    Game game = game_with_settings({{"level", "corridor"}});
    CHECK_THAT(plain_view(game, {80, 24}),
               has("2 keys left") && has("THE CORRIDOR") && has("##@→  ##  ◆   ##") && has("? help"));
    play(game, "hold right 31");
    CHECK_THAT(plain_view(game, {80, 24}), has("##@↓"));
    CHECK_THAT(plain_view(game, {40, 20}), has("2 keys left") && has("##@↓") && !has("? help"));
    CHECK_THAT(plain_view(game, {28, 14}, true, {.help = true}), has("PAUSED") && has("strike, start") && has("quit"));
    CHECK_THAT(plain_view(game, {20, 5}), has("Window too small"));
}

TEST_CASE("without Unicode every character is ASCII, and any window at all can be drawn", "[term]") {
    Level level = level_from(room_text("hint = \"é 迷宮\""));
    level.name = "Café 迷宮 and a name that is far longer than any panel";
    Game game = game_in({level});
    const std::string view = plain_view(game, {80, 24}, false);
    CHECK(std::ranges::all_of(view, [](char byte) { return byte == '\n' || (byte >= ' ' && byte <= '~'); }));
    CHECK_THAT(view, has("Cafe ??"));
    Random random(1);
    for (int i = 0; i < 300; ++i) {
        if (i % 50 == 0) play(game, "tap menu");
        const WindowSize size{random.between(1, 170), random.between(1, 70)};
        const Overlay overlay{{std::string(200, 'x'), "迷"}, random.percent(50)};
        CHECK(
            compose(*frame_of(game), overlay, size, {static_cast<ColorDepth>(i % 4), i % 3 > 0}, i % 7 % 4).height() ==
            size.rows);
    }
}

TEST_CASE("a TERM is taken for what it really can do", "[term]") {
    CHECK(look_up_terminal("xterm", false).colors == ColorDepth::indexed);
    CHECK(look_up_terminal("screen", false).colors == ColorDepth::indexed);
    CHECK(look_up_terminal("linux", false).colors == ColorDepth::sixteen);
    CHECK(look_up_terminal("vt100", false).colors == ColorDepth::mono);
    CHECK(look_up_terminal("xterm-256color", false).can_erase);
    CHECK_FALSE(look_up_terminal("xterm-256color", true).can_erase);
    CHECK_FALSE(look_up_terminal("screen.unheard-of", false).can_erase);
    CHECK(look_up_terminal("vt100", false).is_ansi);
    CHECK_FALSE(look_up_terminal("vt52", false).is_ansi);
    for (const char* strange : {"unheard-of", "", "../x/xterm"}) {
        CHECK(look_up_terminal(strange, false).name == "xterm-256color");
    }
    CHECK_THROWS_WITH(look_up_terminal("dumb", false), has("cannot move its cursor"));
}

TEST_CASE("only a locale that insists rules out UTF-8", "[term]") {
    CHECK(may_be_utf8("", "", ""));
    CHECK(may_be_utf8("", "UTF-8", "C"));
    CHECK(may_be_utf8("xx_XX.utf8", "", "de_DE.ISO-8859-1"));
    CHECK_FALSE(may_be_utf8("", "", "de_DE.ISO-8859-1"));
    CHECK_FALSE(may_be_utf8("C", "", "en_GB.UTF-8"));
}

} // namespace halflight::testing
