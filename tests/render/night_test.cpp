#include "halflight/render/draw.hpp"
#include "halflight/render/map.hpp"
#include "halflight/render/scene/view.hpp"
#include "halflight/term/layout/compose.hpp"
#include "halflight/term/layout/shrink.hpp"
#include "halflight/term/paint/painter.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/light/darkness.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/nights.hpp"

namespace halflight::testing {
namespace {

bool says(const Game& game, std::string_view words) {
    return std::ranges::any_of(screen_text(game),
                               [&](const TextRun& run) { return run.text.find(words) != std::string::npos; });
}

std::string hud_line(const Game& game) {
    const Cells cells = compose(*frame_of(game), {}, {}, {.unicode = false});
    std::string line;
    for (int x = 0; x < cells.width(); ++x) line += static_cast<char>(cells.at(x, 23).glyph);
    return line;
}

} // namespace

TEST_CASE("a chaser out of view is announced, and marked on its side", "[render]") {
    Game game = at_night("creatures = [{ x = 1.5, y = 5.5 }]\n[fog]\ntorch = 0");
    CHECK(shining_dots(game, color::red) == 0);
    play(game, "wait 2");
    CHECK(says(game, "A hunter has seen you, to the right"));
    CHECK(shining_dots(game, color::red, 64, 80) > 0);
    CHECK(shining_dots(game, color::red, 0, 64) == 0);
    CHECK(dots_on(game, Ramp::red) > 30); // Its halo.
}

TEST_CASE("a hunter whose own face shows at the rim of the view gets no glow too", "[render]") {
    Game game = at_night("creatures = [{ x = 3.5, y = 4.6 }]\n[fog]\ntorch = 0");
    const int at_rest = shining_dots(game, color::red);
    play(game, "wait 2");
    REQUIRE(is_threat(game.world, 0));
    CHECK(at_rest > 0);
    CHECK(shining_dots(game, color::red) <= at_rest + 2); // It has shifted its feet.
}

TEST_CASE("a hunter is not warned of while a lamp guards the player, however low the torch", "[render]") {
    const auto [radius, is_guarded] = GENERATE(table<double, bool>({{1.1, true}, {0.9, false}}));
    const std::string wait = GENERATE("wait 100", "wait 130"); // The torch is failing, or dead.
    Game game = at_night("lamps = [{ x = 9.5, y = 3.5, radius = " + std::to_string(radius) +
                         " }]\ncreatures = [{ x = 3.5, y = 3.5, speed = 0.5 }]\n[fog]\nburn = 2");
    game.world.player = {{8.5, 3.5}, 0};
    play(game, wait);
    REQUIRE(game.world.creature_roused[0] != kNever);
    CHECK(is_threat(game.world, 0) == !is_guarded);
    CHECK((dots_on(game, Ramp::red) < 30) == is_guarded);
}

TEST_CASE("a hunter's glow is dull until it crouches, and goes out when it is beaten back", "[render]") {
    Game game = at_night("creatures = [{ x = 1.5, y = 3.5 }]\n[fog]\nburn = 20\nlunge = 0.3");
    game.world.player = {{5.5, 3.5}, 0};
    while (!is_torch_failing(game.world)) play(game, "wait 1");
    REQUIRE_FALSE(is_in_view(game.world, game.world.creature_at[0]));
    CHECK(dots_on(game, Ramp::red) > 30);
    CHECK(shining_dots(game, color::red) == 0);
    while (!play(game, "wait 1").has(Event::lunge)) REQUIRE(game.world.ticks < 2000);
    CHECK(shining_dots(game, color::red) > 30);
    play(game, "tap z");
    CHECK(dots_on(game, Ramp::red) + shining_dots(game, color::red) == 0);
}

TEST_CASE("the torch's bar falls by half a cell at a time", "[render]") {
    Game game = at_night("[fog]\nburn = 12");
    for (const std::string bar : {"######", "#####=", "#####-", "####=-"}) {
        CHECK(hud_line(game).find("torch " + bar) != std::string::npos);
        play(game, "wait 61");
    }
}

TEST_CASE("the torch's bar shows what the candle that feeds it has still to give", "[render]") {
    Game game = at_night("lamps = [{ x = 8.5, y = 3.5, radius = 2, kind = 'candles' }]\n[fog]\nburn = 12\noil = 3.5");
    play(game, "wait 540");
    CHECK_THAT(hud_line(game), has("torch #=----"));
    game.world.player.at.x = 8;
    CHECK_THAT(hud_line(game), has("torch #=++--"));
    play(game, "wait 20");
    CHECK_THAT(hud_line(game), has("torch ##=+--"));
    play(game, "wait 20");
    CHECK_THAT(hud_line(game), has("torch ###---"));
}

TEST_CASE("only a creature that can do harm gets a glow at the edge and a warning", "[render]") {
    Game game = at_night("creatures = [{ x = 1.5, y = 3.5 }]");
    game.world.player.at.x = 4.5;
    play(game, "wait 100");
    const auto has_glow = [&] {
        const auto frame = frame_of(game);
        const auto has_red = [](const Frame::Column& edge) {
            return std::ranges::any_of(edge,
                                       [](ScenePixel pixel) { return pixel.is_swatch() && pixel.glow == kScarlet; });
        };
        return has_red(frame->scene.front()) || has_red(frame->scene.back());
    };
    CHECK(!has_glow());
    CHECK(!says(game, "is close"));
    play(game, "tap x\nwait 30");
    CHECK(has_glow());
    CHECK(says(game, "A hunter is close, behind! Find light"));
    game.world.won = true;
    CHECK(!has_glow());
}

TEST_CASE("a statue in the way says how to move it, and one behind is announced", "[render]") {
    Game game = at_night("creatures = [{ x = 5.4, y = 3.5, kind = 'statue' }, { x = 1.5, y = 3.5, kind = 'statue' }]");
    game.world.player = {{4.5, 3.5}, 0};
    play(game, "wait 2");
    CHECK(says(game, "back off and look away"));
    while (!says(game, "is close") && game.world.ticks < 300) play(game, "wait 1");
    CHECK(says(game, "A statue is close, behind"));
}

TEST_CASE("a statue is warned of until it is watched, and not from over a pit", "[render]") {
    const bool is_cut_off = GENERATE(false, true);
    Game game =
        game_in({level_from(map_text(is_cut_off ? "########\n#T~.S.E#\n########" : "########\n#T..S.E#\n########",
                                     "night = true", "T = { is = 'creature', kind = 'statue' }\n'~' = 'pit'"))});
    game.world.player.angle = 0;
    play(game, "wait 90");
    CHECK(says(game, "A statue is close, behind! R faces it") == !is_cut_off);
    game.world.player.angle = std::acos(-1);
    CHECK(!says(game, "is close"));
}

TEST_CASE("a statue that has to go round a pit is not called close", "[render]") {
    Game game = game_in({level_from(map_text("######\n#T~SE#\n#.~.##\n#.~.##\n#.~.##\n#...##\n######", "night = true",
                                             "T = { is = 'creature', kind = 'statue' }\n'~' = 'pit'"))});
    game.world.player.angle = 0;
    play(game, "wait 90");
    CHECK(!says(game, "is close"));
    while (!says(game, "is close") && game.world.caught == 0 && game.world.ticks < 600) play(game, "wait 1");
    CHECK(says(game, "is close"));
    CHECK(distance(game.world.creature_at[0], game.world.player.at) > 3);
}

TEST_CASE("a lamp that was only just missed is pointed out", "[render]") {
    Game game = at_night("lamps = [{ x = 4.5, y = 4.7, lit = 'torch' }]");
    game.world.player = {{4.5, 3.5}, 0};
    CHECK(says(game, "an unlit lamp is just to the right"));
    game.world.player.at.y = 2.5;
    CHECK(!says(game, "unlit lamp"));
}

TEST_CASE("the torch's return is warned of beside a moth", "[render]") {
    Game game = at_night("creatures = [{ x = 20.5, y = 3.5, kind = 'moth' }]");
    game.world.player.angle = 0;
    play(game, "tap x\nwait 600");
    CHECK(!says(game, "is back in"));
    game.world.player.at = game.world.torch.at - Vec2{3, 0};
    CHECK(says(game, "The torch is back in 2 s"));
}

TEST_CASE("being caught shows the face and the rule, and the move back happens in the dark", "[render]") {
    Game game = at_night("creatures = [{ x = 1.5, y = 4.5 }]\n[fog]\ntorch = 0");
    while (game.world.caught == 0 && game.world.ticks < 300) play(game, "wait 1");
    play(game, "wait 20");
    CHECK(says(game, "Keep to the light"));
    const Pixels face = flatten(*frame_of(game), Colors::real);
    CHECK(std::ranges::count_if(
              face, [](SwatchId id) { return kSwatches[id].rgb.r > 150 && kSwatches[id].rgb.g < 80; }) > 50);
    play(game, "wait 54");
    for (int tick = 0; tick < 2; ++tick, play(game, "wait 1")) {
        CHECK(std::ranges::count(flatten(*frame_of(game), Colors::spec, false), color::black) == count(Pixels{}));
    }
}

TEST_CASE("the torch shows in hand and in the HUD as it burns, swings and is thrown", "[render]") {
    Game game = at_night("treasures = [{ x = 20.5, y = 1.5 }]\n[fog]\nburn = 10");
    const int full = shining_dots(game, color::orange);
    CHECK_THAT(hud_line(game), has("torch ######  $0/1"));
    play(game, "wait 450");
    CHECK(shining_dots(game, color::orange) < full);
    CHECK_THAT(hud_line(game), has("torch #=----"));
    CHECK(says(game, "is dying"));
    CHECK(shining_dots(game, color::orange, 0, 50) == 0);
    play(game, "tap z");
    CHECK(shining_dots(game, color::orange, 0, 50) > 0);
    play(game, "tap x\nwait 170");
    CHECK_THAT(hud_line(game), has("torch in 10s"));
    CHECK(shining_dots(game, color::orange, 50, 80) == 0);
}

TEST_CASE("levers, signs and secrets speak up, by day too, and the map keeps a secret", "[render]") {
    Game game = game_in_room("switches = [{ x = 0, y = 3, wire = \"a\", seconds = 5 }]\n"
                             "gates = [{ x = 6, y = 1, wire = \"a\" }]\n"
                             "signs = [{ x = 8, y = 3, text = \"Mind the gap\" }]\nsecrets = [{ x = 3, y = 3 }]");
    game.world.player = {{1.9, 3.5}, std::acos(-1)};
    CHECK(says(game, "Z pull"));
    CHECK(shining_dots(game, color::green) == 0);
    play(game, "tap z");
    CHECK(says(game, "holds for 5"));
    CHECK(std::ranges::count(flatten(*frame_of(game), Colors::spec, false), color::green) > 0);
    game.world.player.angle = 0;
    CHECK(says(game, "cracks"));
    CHECK(map_view(game.world).tiles.at(3, 3) == MapTile::wall);
    play(game, "wait 2\ntap z");
    CHECK(map_view(game.world).tiles.at(3, 3) == MapTile::floor);
    game.world.player.at.x = 6;
    CHECK(says(game, "Mind the gap"));
}

TEST_CASE("a lamp over a pit asks for a throw, and lamps tell how far they have opened their gate", "[render]") {
    Game game = at_night("lamps = [{ x = 4.4, y = 3.5, lit = \"torch\", wire = \"a\" },\n"
                         "         { x = 1.5, y = 1.5, lit = \"torch\", wire = \"a\" }]\n"
                         "pits = [{ x = 3, y = 3 }]\ngates = [{ x = 9, y = 1, wire = \"a\", needs = 2 }]");
    game.world.player = {{1.5, 3.5}, 0};
    CHECK(says(game, "X throws the torch"));
    game.world.player.at.y = 1.5;
    play(game, "wait 2");
    CHECK(says(game, "1 of 2 for the gate"));
    game.world.player.at = {4.5, 2.9};
    play(game, "wait 2");
    CHECK(says(game, "Gate open ahead"));
}

TEST_CASE("a gate that will shut is counted down, until the player is through", "[render]") {
    const auto [trigger, steps, line] = GENERATE(table<std::string, std::string, std::string>(
        {{"switches = [{ x = 0, y = 3, wire = 'a', seconds = 9 }]", "hold left 63\ntap z\nhold right 63",
          "Gate open ahead: the lever holds for 8 s"},
         {"plates = [{ x = 3, y = 3, wire = 'a', seconds = 2 }]", "tap x\nwait 70",
          "Gate open ahead: the plate holds for 13 s"},
         {"lamps = [{ x = 2, y = 3.5, lit = 'torch', wire = 'a', seconds = 9 }]", "hold up 100",
          "Gate open ahead: the lamps burn for 8 s"}}));
    Game game = game_in({level_from(map_text("############\n#.......#.E#\n#.......#..#\n#S.........#\n#.......#..#\n"
                                             "############",
                                             "night = true\ngates = [{ x = 8, y = 3, wire = 'a' }]\n" + trigger))});
    game.world.player.angle = 0;
    play(game, steps);
    CHECK(says(game, line));
    game.world.player.at.x = 9.5;
    CHECK(!says(game, "Gate open"));
}

TEST_CASE("lamps that die behind a gate that was passed are not reported", "[render]") {
    Game game = game_in({level_from(map_text("#######\n#S.aG.#\n#.a##.#\n#####.#\n#E....#\n#######", "night = true",
                                             "a = { is = 'lamp', lit = 'torch', wire = 'a', seconds = 9 }\n"
                                             "G = { is = 'gate', wire = 'a', needs = 2 }"))});
    game.world.kindled[0] = 0;
    CHECK(says(game, "1 of 2 for the gate: the lamps burn for 9 s"));
    game.world.player.at = {5.5, 3.5};
    CHECK(!says(game, "for the gate"));
}

TEST_CASE("the player is told when a plate comes up, and how to get a torch", "[render]") {
    Game game = at_night("plates = [{ x = 3, y = 3, wire = 'a' }]\ngates = [{ x = 7, y = 2, wire = 'a' }]\n"
                         "lamps = [{ x = 1.5, y = 2.5, kind = 'candles' }]");
    play(game, "tap x\nwait 30");
    CHECK(!says(game, "new torch"));
    play(game, "tap relight\nwait 2");
    CHECK(says(game, "the gate is shut"));
    play(game, "hold right 31\ntap x\nwait 30");
    CHECK(says(game, "X lights a new torch"));
}

TEST_CASE("a key is pointed out when it is passed, and named when it is taken", "[render]") {
    Game game = at_night("keys = [{ x = 3.5, y = 4.3 }]");
    CHECK(!says(game, "a key lies"));
    game.world.player.at = {3.5, 3.5};
    CHECK(says(game, "a key lies just to the right"));
    play(game, "hold strafe_right 10");
    CHECK(!says(game, "a key lies"));
    CHECK(says(game, "A key! 1 to go"));
}

TEST_CASE("a throw is offered just when it would land on a plate", "[render]") {
    Game game = at_night("plates = [{ x = 9, y = 3, wire = \"a\" }]");
    for (const double angle : {-0.1, -0.05, 0.0, 0.05, 0.1}) {
        game.world.player = {{1.5, 3.5}, angle};
        Game thrown = game;
        play(thrown, "tap x\nwait 70");
        CHECK(says(game, "onto the plate") == Plates::is_on(thrown.world, 0));
        CHECK(Plates::is_on(thrown.world, 0) == (std::abs(angle) < 0.08));
    }
}

TEST_CASE("at night the map leaves out scenery, but not what can be broken", "[render]") {
    Game game =
        at_night("props = [{ x = 2.5, y = 2.5, kind = 'pillar' }, { x = 2.5, y = 4.5, kind = 'crate', health = 2 }]");
    play(game, "wait 1");
    const MapView map = map_view(game.world);
    CHECK(std::ranges::count(map.marks, MarkKind::prop, &MapMark::kind) == 0);
    CHECK(std::ranges::count(map.marks, MarkKind::breakable, &MapMark::kind) == 1);
    CHECK(std::ranges::count(all_marks(game.world), MarkKind::prop, &MapMark::kind) == 1);
}

TEST_CASE("a gate is on the map until it is open", "[render]") {
    Game game = at_night("plates = [{ x = 1, y = 3, wire = 'a' }]\ngates = [{ x = 3, y = 3, wire = 'a' }]");
    const auto gates = [&] { return std::ranges::count(all_marks(game.world), MarkKind::gate, &MapMark::kind); };
    CHECK(gates() == 1);
    play(game, "wait 120");
    CHECK(gates() == 0);
}

TEST_CASE("a wide gate has no more jewels than a narrow one", "[render]") {
    const auto jewels = [](const std::string& more) {
        return shining_dots(
            at_night("switches = [{ x = 0, y = 3, wire = 'a' }]\ngates = [{ x = 4, y = 3, wire = 'a' }" + more +
                     "]\n[fog]\ntorch = 0"),
            color::orange);
    };
    REQUIRE(jewels("") > 0);
    CHECK(jewels(", { x = 4, y = 2, wire = 'a' }, { x = 4, y = 4, wire = 'a' }") == jewels(""));
    CHECK(jewels(", { x = 4, y = 4, wire = 'a' }") == jewels(""));
}

TEST_CASE("a gate's jewels match its lamps and count them, and the map has what shines from afar", "[render]") {
    Game game =
        at_night("lamps = [{ x = 12.5, y = 3.5, lit = 'torch', wire = 'a' }, { x = 12.5, y = 1.5, lit = 'torch' },\n"
                 "         { x = 1.5, y = 5.5, lit = 'torch', wire = 'a' }]\n"
                 "gates = [{ x = 4, y = 4, wire = 'a', needs = 2 }]");
    const auto marked = [&](double y) {
        const MapView map = map_view(game.world);
        const auto mark = std::ranges::find(map.marks, Vec2{12.5, y}, &MapMark::at);
        return mark == map.marks.end() ? color::black : mark->color;
    };
    game.world.seen.assign(game.world.stage->fixtures.values().size(), false);
    CHECK(marked(3.5) == color::pink);
    CHECK(marked(1.5) == color::black);
    game.world.player = {{2.5, 4.5}, 0};
    const int both = shining_dots(game, color::pink);
    CHECK(shining_dots(game, color::green) == 0);
    game.world.kindled[2] = 0;
    CHECK(shining_dots(game, color::green) == Approx(both / 2).margin(both / 5));
}

TEST_CASE("a level may use as many textures as a wall's byte can name, and no more", "[render]") {
    const auto level_using = [](int own) {
        std::string decals = "decals = [\n";
        std::string textures = "]\n[textures]\n";
        const auto hang = [&](const std::string& name) { decals += "{ x = 8, y = 3, kind = \"" + name + "\" },\n"; };
        for (const Sprite& sprite : builtin_sprites()) hang(sprite.name);
        for (int i = 0; i < own; ++i) {
            hang("own" + std::to_string(i));
            textures += "own" + std::to_string(i) + " = \"";
            for (int row = 0; row < kTextureSize; ++row) textures += "77777777\\n";
            textures += "\"\n";
        }
        return level_from(room_text(decals + textures));
    };
    const int room = 255 - count(builtin_sprites());
    CHECK(count(level_using(room).sprites) == 255);
    CHECK_THROWS(level_using(room + 1));
}

TEST_CASE("a ghost shows ahead, and not through a wall", "[render]") {
    const Game game = GENERATE(0, 1) == 0 ? at_night("") : game_in({level_from(map_text(kPillaredHall))});
    const auto picture = [&](std::optional<Pose> ghost) {
        const auto frame = std::make_unique<Frame>();
        draw_view(game.world, game.world.player, *frame, ghost);
        return flatten(*frame);
    };
    CHECK((picture(Pose{{4.5, 3.5}}) != picture({})));
    CHECK((picture(Pose{{9.5, 1.5}}) == picture({})));
}

TEST_CASE("an exact night costs a bounded number of bytes, standing among creatures and turning", "[render]") {
    Game game =
        at_night("creatures = [{ x = 4.5, y = 3.5 }, { x = 4.5, y = 4.5 }, { x = 10.5, y = 3.5, kind = \"moth\" }]\n"
                 "lamps = [{ x = 6.5, y = 2.5, radius = 2.5, flicker = 0.5, kind = \"cresset\" }]\n"
                 "[fog]\nflicker = 0.5");
    const auto painter = make_tuned_painter(ColorDepth::indexed, Erasing::freely);
    const auto bytes_a_second = [&](const std::string& three_ticks) {
        painter->paint(compose(*frame_of(game), {}, {}, {}));
        std::size_t bytes = 0;
        for (int frame = 0; frame < 40; ++frame) {
            play(game, three_ticks);
            bytes += painter->paint(compose(*frame_of(game), {}, {}, {})).size();
        }
        return bytes / 2;
    };
    CHECK(bytes_a_second("wait 3") < 8'000);
    game.world.player.at = {3.5, 2.5};
    CHECK(bytes_a_second("hold right 3") < 48'000);
}

} // namespace halflight::testing
