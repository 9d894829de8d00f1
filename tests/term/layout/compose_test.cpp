#include "halflight/term/layout/compose.hpp"
#include "halflight/term/layout/shader.hpp"
#include "halflight/term/layout/shrink.hpp"
#include "halflight/term/link/terminal_type.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/terminal.hpp"

namespace halflight::testing {

namespace {

std::string plain_view(const Game& game, WindowSize size, bool unicode = true, const Overlay& overlay = {}) {
    return ansi_text(compose(*frame_of(game), overlay, size, {ColorDepth::mono, unicode}), ColorDepth::mono);
}

} // namespace

TEST_CASE("the wide picture has square pixels and fills most of the window", "[term]") {
    const WindowSize size = GENERATE(WindowSize{80, 24}, WindowSize{120, 30}, WindowSize{160, 45}, WindowSize{200, 55},
                                     WindowSize{240, 67});
    const double shape = GENERATE(2.0, 1.8, 2.17);
    const Layout layout = lay_out(size, {.cell_shape = shape}).value();
    const Area& area = layout.picture.area;
    CHECK(layout.picture.rows >= 72);
    CHECK(area.rows * shape / layout.picture.rows == Approx(area.columns / 128.0).epsilon(0.02));
    CHECK(area.columns * area.rows >= 0.7 * size.columns * size.rows);
    if (shape >= 2) CHECK(area.columns * area.rows >= 0.75 * size.columns * size.rows);
    CHECK(layout.hud.top == size.rows - 1);
}

TEST_CASE("the map goes beside the picture only where columns are spare", "[term]") {
    CHECK_FALSE(lay_out({80, 24})->side.has_value());
    CHECK(lay_out({120, 30})->side.value().columns == 16);
    CHECK(lay_out({80, 24}, {.view = ViewMode::full})->picture.area.columns == 46);
    CHECK(lay_out({28, 14}).has_value());
    CHECK_FALSE(lay_out({27, 14}).has_value());
    CHECK_FALSE(lay_out({28, 13}).has_value());
}

TEST_CASE("from 128x64 cells up the full view is the buffer exactly", "[term]") {
    const WindowSize size = GENERATE(WindowSize{128, 64}, WindowSize{200, 71}, WindowSize{300, 130});
    const auto frame = frame_of(game_with_settings({{"level", "lamplight"}}));
    frame->text.clear();
    frame->hud.reset();
    const Pixels pixels = flatten(*frame);
    const Cells cells = compose(*frame, {}, size, {.view = ViewMode::full});
    const Area area = lay_out(size, {.view = ViewMode::full})->picture.area;
    const int scale = area.columns / kScreenSize;
    int wrong = 0;
    for (int i = 0; i < area.columns * area.columns; ++i) {
        const int x = i % area.columns;
        const int y = i / area.columns;
        const Cell cell = cells.at(area.left + x, area.top + y / 2);
        wrong += (y % 2 == 0 ? cell.fg : cell.bg) ==
                         term_color(pixels[y / scale * kScreenSize + x / scale], ColorDepth::indexed)
                     ? 0
                     : 1;
    }
    CHECK(wrong == 0);
}

TEST_CASE("fog is a ramp that never gets lighter, and shows on every colour", "[term]") {
    const ColorDepth depth = GENERATE(ColorDepth::indexed, ColorDepth::truecolor);
    const auto color = static_cast<Color>(GENERATE(range(1, 16)));
    CAPTURE(color);
    const auto lightness = [&](int shade) {
        const Rgb rgb =
            rgb_of(Shader::kept_for({}, depth)({.color = color, .shade = static_cast<FogStep>(shade)}), depth);
        return 0.25 * rgb.r * rgb.r + 0.65 * rgb.g * rgb.g + 0.1 * rgb.b * rgb.b;
    };
    for (int shade = 1; shade <= kFullDither; ++shade) CHECK(lightness(shade) <= lightness(shade - 1));
    CHECK(lightness(4) < lightness(0));
    CHECK(lightness(kFullDither) < lightness(kFullDither / 2));
}

TEST_CASE("an even fog is an even colour, with no specks", "[term]") {
    const auto frame = frame_of(game_in_room("minimap = \"hidden\""));
    for (Frame::Column& column : frame->scene) column.fill({.color = color::slate, .shade = 5});
    const Cells cells = compose(*frame, {}, {}, {.picture = GENERATE(PictureKind::half, PictureKind::sextant)});
    CHECK(std::ranges::count(cells.values(), cells.at(0, 0)) == 80 * 23);
    CHECK(color_number(cells.at(0, 0).bg, ColorDepth::indexed) == 237);
}

TEST_CASE("the curtain closes from the edges of the wide picture", "[term]") {
    const auto frame = frame_of(game_in_room("minimap = \"hidden\""));
    const auto black_rows = [&](int curtain) {
        frame->curtain = curtain;
        const Cells cells = compose(*frame, {}, {}, {});
        int rows = 0;
        while (rows < 23 && cells.at(40, rows) == Cell{} && cells.at(40, 22 - rows) == Cell{}) ++rows;
        return rows;
    };
    CHECK(black_rows(0) == 0);
    CHECK(black_rows(8) == 1);
    CHECK(black_rows(32) == 6);
    CHECK(black_rows(64) == 23);
}

TEST_CASE("the finer pictures show a line that half blocks are too coarse for", "[term]") {
    const auto frame = frame_of(game_in_room("minimap = \"hidden\""));
    frame->scene = {};
    frame->scene[1].fill({.color = color::white});
    const Cells cells =
        compose(*frame, {}, {64, 24}, {.picture = GENERATE(PictureKind::quadrant, PictureKind::sextant)});
    CHECK(cells.at(0, 10) == Cell{U'▌', TermColor::black, term_color(color::white, ColorDepth::indexed)});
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
            const auto shows = [&](ScenePixel dot) {
                return dot.is_goal && Shader::kept_for(frame->palette, ColorDepth::indexed)(dot) != TermColor::black;
            };
            if (in_buffer) CHECK(std::ranges::any_of(shrink(*frame, 72, side, side / 2).values(), shows));
        }
    }
    CHECK(seen > 80);
}

TEST_CASE("the HUD is one line, with the keys, the clock and par", "[term]") {
    Game game = game_in_room("par = 75\nkeys = [{ x = 1.5, y = 3.5, color = \"red\" }, { x = 5.5, y = 1.5 }]");
    play(game, "wait 130");
    const auto last_line = [&](WindowSize size, const Overlay& overlay = {}) {
        const std::string view = plain_view(game, size, true, overlay);
        return view.substr(view.rfind('\n', view.size() - 2));
    };
    CHECK_THAT(last_line({80, 24}), has("1 keys left ▲") && has("ROOM") && has("0:02 / 1:15 par") && has("? help"));
    CHECK_THAT(last_line({28, 14}), has("1 keys left ▲") && has("0:02"));
    CHECK_THAT(last_line({80, 24}, {.clock_rests = true}), !has("0:02"));
}

TEST_CASE("a hint is never the third line over the picture", "[term]") {
    const auto frame = frame_of(game_in_room("hint = 'Mind the step.'"));
    const bool has_prompt = GENERATE(false, true);
    const bool has_lesson = GENERATE(false, true);
    if (has_prompt) frame->text.push_back({0, 80, color::white, "Z pull", TextRole::notice});
    Overlay overlay;
    if (has_lesson) overlay.status = {"Hold Up to walk"};
    const std::string view = ansi_text(compose(*frame, overlay, {}, {ColorDepth::mono}), ColorDepth::mono);
    CHECK((view.find("Mind the step.") == std::string::npos) == (has_prompt && has_lesson));
}

TEST_CASE("a hint shows when its level starts, and then makes way", "[term]") {
    Game game = game_in_room("hint = \"Mind the step.\"");
    CHECK_THAT(plain_view(game, {80, 24}), has("Mind the step."));
    play(game, "wait 600");
    CHECK_THAT(plain_view(game, {80, 24}), !has("Mind the step."));
    CHECK_THAT(plain_view(game, {80, 24}, true, {.help = true}), has("Mind the step."));
}

TEST_CASE("there is one map with the heading, small or large", "[term]") {
    Game game = game_with_settings({{"level", "corridor"}});
    CHECK_THAT(plain_view(game, {80, 24}), has("##@→  ##  ◆"));
    play(game, "hold right 31");
    for (const WindowSize size : {WindowSize{80, 24}, {120, 30}, {40, 20}}) {
        for (const bool large : {false, true}) {
            const std::string view = plain_view(game, size, true, {.large_map = large});
            CHECK(count_of(view, "@↓") == 1);
            CHECK((count_of(view, "@ you") == 1) == large);
        }
    }
    CHECK_THAT(plain_view(game, {28, 14}, true, {.help = true}), has("PAUSED") && has("strike, start") && has("quit"));
    CHECK_THAT(plain_view(game, {20, 5}), has("Window too small"));
}

TEST_CASE("at night the corner map has a half block to a tile, and so shows the walls of a wide room", "[term]") {
    std::string rows = std::string(30, '#');
    for (int y = 1; y < 10; ++y) {
        rows += y == 5 ? "\n#.........S.................E#" : "\n#" + std::string(28, '.') + "#";
    }
    const bool is_night = GENERATE(true, false);
    const Game game =
        game_in({level_from(map_text(rows + "\n" + std::string(30, '#'), is_night ? "night = true" : ""))});
    Canvas canvas({14, 6}, {});
    draw_map(canvas, {0, 0, 14, 6}, frame_of(game)->map.value());
    const TermColor wall = term_color(Rgb{95, 95, 135}, ColorDepth::indexed);
    const TermColor floor = term_color(Rgb{48, 48, 48}, ColorDepth::indexed);
    CHECK(canvas.cells.at(3, 0) == (is_night ? Cell::halves(wall, floor) : Cell::solid(floor)));
    CHECK(canvas.cells.at(3, 5) == (is_night ? Cell::halves(wall, TermColor::black) : Cell::solid(floor)));
    CHECK(canvas.cells.at(7, is_night ? 2 : 3).glyph == U'→');
    CHECK(canvas.cells.at(6, is_night ? 2 : 3).glyph == (is_night ? U' ' : U'@'));
}

TEST_CASE("on the finer map what bars the way takes up just its own half of a cell", "[term]") {
    const int y = GENERATE(0, 1);
    const MarkKind kind = GENERATE(MarkKind::gate, MarkKind::door, MarkKind::water);
    const MapView map{{4, 4, MapTile::floor}, {{{1.5, y + 0.5}, kind, color::blue}}, {0.5, 3.5}, 0, true};
    Canvas canvas({4, 2}, {});
    draw_map(canvas, {0, 0, 4, 2}, map);
    const TermColor floor = canvas.cells.at(0, 0).bg;
    const TermColor own = kind == MarkKind::water ? xterm_color(24) : canvas.color_of(color::blue);
    CHECK(canvas.cells.at(1, 0) == (y == 0 ? Cell::halves(own, floor) : Cell::halves(floor, own)));
}

TEST_CASE("the map shows the way to a dropped pack, round a shut gate if there is one", "[term]") {
    const bool has_way_round = GENERATE(true, false);
    const std::string rows =
        std::string("#######\n#S.G..#\n#.###.#\n") + (has_way_round ? "#.....#" : "#..#..#") + "\n#E#####\n#/#####";
    Game game = game_in(
        {level_from(map_text(rows, "", "G = { is = 'gate', wire = 'a' }\n'/' = { is = 'switch', wire = 'a' }"))});
    game.world.pack = Vec2{4.5, 1.5};
    const MapView map = frame_of(game)->map.value();
    CHECK(std::ranges::count(map.marks, MarkKind::way, &MapMark::kind) == (has_way_round ? 9 : 3));
    CHECK(count_of(plain_view(game, {80, 24}), "&") == 1);
    CHECK_THAT(plain_view(game, {80, 24}, true, {.large_map = true}), has("& pack  • the way back"));
}

TEST_CASE("the way to a pack beyond the map's edge is marked up to that edge, over floor not yet seen", "[term]") {
    const std::string wall(60, '#');
    Game game =
        game_in({level_from(map_text(wall + "\n#S" + std::string(56, '.') + "E#\n" + wall, "minimap = 'explored'"))});
    game.world.pack = Vec2{50.5, 1.5};
    const MapView map = frame_of(game)->map.value();
    REQUIRE(map.tiles.width() < 50);
    CHECK(map.tiles.at(map.tiles.width() - 1, 1) == MapTile::unseen);
    CHECK(std::ranges::count(map.marks, MarkKind::way, &MapMark::kind) == map.tiles.width() - 1);
    CHECK(count_of(plain_view(game, {80, 24}), "•") >= 2);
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
        const Overlay overlay{{std::string(200, 'x'), "迷"}, random.percent(50), random.percent(50)};
        CHECK(compose(*frame_of(game), overlay, size,
                      {static_cast<ColorDepth>(i % 4), i % 3 > 0, static_cast<PictureKind>(i / 4 % 4),
                       static_cast<ViewMode>(i / 16 % 2), 1 + i % 5 * 0.5})
                  .height() == size.rows);
    }
}

TEST_CASE("a TERM is taken for what it really can do", "[term]") {
    for (const char* understated : {"xterm", "screen", "putty", "mlterm", "konsole", "vte"}) {
        CHECK(look_up_terminal(understated, false).colors == ColorDepth::indexed);
    }
    CHECK(look_up_terminal("linux", false).colors == ColorDepth::sixteen);
    CHECK(look_up_terminal("vt100", false).colors == ColorDepth::mono);
    CHECK(look_up_terminal("xterm-256color", false).erasing == Erasing::freely);
    CHECK(look_up_terminal("xterm-256color", true).erasing == Erasing::never);
    CHECK(look_up_terminal("screen.unheard-of", false).erasing == Erasing::never);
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
