#include "halflight/base/text.hpp"
#include "halflight/formats/script/recording.hpp"
#include "halflight/game/menu.hpp"
#include "halflight/game/par.hpp"
#include "halflight/term/layout/compose.hpp"
#include "halflight/term/layout/page.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

namespace halflight::testing {
namespace {

std::vector<std::string> front_lines(const Game& game, WindowSize size = {}, Capabilities capabilities = {}) {
    const Cells cells = compose(*frame_of(game), {}, size, capabilities);
    std::vector<std::string> lines(size.rows);
    cells.each_place([&](CellPlace at) { append_utf8(lines[at.y], cells[at].glyph); });
    return lines;
}

std::string front_text(const Game& game, WindowSize size = {}, Capabilities capabilities = {}) {
    std::string text;
    for (const std::string& line : front_lines(game, size, capabilities)) text += line + '\n';
    return text;
}

Game after_classic() {
    Game game = game_with_settings({{"level", "classic"}});
    while (game.has_level) win_level(game);
    return game;
}

} // namespace

TEST_CASE("the title moves in a few cells, three times a second at most, and not at all when steady", "[game]") {
    Game game = game_with_settings({});
    game.overrides.steady = GENERATE(false, true);
    const auto cells_at = [&](Ticks tick) {
        game.tick = tick;
        return compose(*frame_of(game), {}, {}, {});
    };
    Cells before = cells_at(0);
    int changes = 0;
    for (Ticks tick = 10; tick <= 6 * kTicksPerSecond; tick += 10) {
        const Cells now = cells_at(tick);
        int changed = 0;
        now.each_place([&](CellPlace at) { changed += now[at] == before[at] ? 0 : 1; });
        CHECK(changed < 150);
        changes += changed > 0 ? 1 : 0;
        before = now;
    }
    CHECK(changes <= 18);
    CHECK((changes == 0) == game.overrides.steady);
}

TEST_CASE("Enter on the title takes the best next thing, and Z always starts classic", "[game]") {
    Game game = game_with_settings({}, {.profile = after_classic().profile});
    Game by_z = game;
    play(by_z, "tap down\ntap z\nwait 32");
    CHECK(by_z.world.level().name == "THE CORRIDOR");

    play(game, "tap enter\nwait 32\ntap enter\nhold up 5");
    CHECK(game.campaign->id == "nightfall");
    const Pose left_at = game.world.player;
    play(game, "tap menu\ntap down\ntap down\ntap down\ntap enter");
    REQUIRE(game.screen() == Screen::title);
    CHECK_THAT(front_text(game), has("> Continue") && has("Play EXTRAS") && has("C TO CONTINUE"));
    play(game, "tap enter\nwait 32");
    CHECK(game.world.player == left_at);
    CHECK(play(game, "tap enter").has(Event::swung));
}

TEST_CASE("victory shows each level's time and stars, and leads on", "[game]") {
    Game game = after_classic();
    CHECK_THAT(front_text(game), has("THE COURTYARD") &&
                                     has(format_time(game.playthrough.scores.at(1).ticks) + " ★★★") &&
                                     has(std::to_string(9 + Catalog().campaigns().back()->size()) + " more levels") &&
                                     has("> On to EXTRAS"));
    play(game, "tap enter\nwait 32");
    CHECK(game.campaign->id == "extras");
}

TEST_CASE("Down goes on to the next campaign", "[game]") {
    Game game = game_with_settings({});
    play(game, "tap menu\ntap down\ntap down\ntap down\ntap z\nwait 32");
    CHECK(game.campaign->id == "extras");
    play(game, "tap menu\ntap down\ntap down");
    CHECK(menu_rows(game).at(chosen_row(game)).label == "Options");
}

TEST_CASE("the mouse moves the highlight and takes a row through the tick", "[game]") {
    Game game = game_with_settings({});
    tick(game, {.wheel = 99});
    CHECK(menu_rows(game).at(chosen_row(game)).label == "Options");
    CHECK(tick(game, {.held = {Button::confirm}, .fresh = true, .pointed = 0}).has(Event::decided));
    play(game, "wait 32");
    CHECK(game.campaign->id == "nightfall");
}

TEST_CASE("the options change the preferences, close to where they were opened, and are not recorded", "[game]") {
    Game game = game_with_settings({});
    Recording recording({}, game, std::identity());
    for (const Hold hold : read_tape("tap up\ntap enter\ntap right\ntap up\ntap up\ntap enter\ntap menu\ntap enter")) {
        play_hold(hold, [&](Input input) { recording.add(game, input, tick(game, input)); });
    }
    CHECK(game.preferences == Preferences{.picture = 1, .sound = 1});
    CHECK_THAT(recording.take_text(),
               has("format 3\nwait 1\nchoose menu\nwait 4\nchoose title\nchoose start nightfall 1\n"));
}

TEST_CASE("the options leave out sound over SSH, and watchers except on a host", "[game]") {
    const auto [is_over_ssh, is_hosted] = GENERATE(table<bool, bool>({{false, false}, {true, false}, {true, true}}));
    Game game = game_with_settings({}, {.is_hosted = is_hosted, .is_over_ssh = is_over_ssh});
    play(game, "tap up\ntap enter");
    const std::string text = front_text(game, {80, 24});
    CHECK((text.find("Sound") != std::string::npos) == !is_over_ssh);
    CHECK((text.find("Watchers") != std::string::npos) == is_hosted);
    play(game, "tap up\ntap up\ntap enter");
    CHECK(game.preferences == (is_hosted     ? Preferences{.watchers = 1}
                               : is_over_ssh ? Preferences{.ghost = 1}
                                             : Preferences{.sound = 1}));
}

TEST_CASE("a choice that the game does not offer is an error with its line", "[game]") {
    const auto [script, message] =
        GENERATE(table<std::string, std::string>({{"choose start decent", R"(:1: unknown campaign "decent")"},
                                                  {"choose start classic 4", R"(:1: "classic" has no level 4)"},
                                                  {"choose saved", ":1: there is no saved game 1"},
                                                  {"choose resume", ":1: no level is under way"},
                                                  {"tap z\nchoose menu", ":2: nothing can be chosen"}}));
    const Outcome outcome = run_game({"run", "-"}, script);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, has(message));
}

TEST_CASE("every page has its texts and its chosen row in any window, where the pointer finds that row", "[game]") {
    const WindowSize size = GENERATE(WindowSize{28, 14}, WindowSize{40, 16}, WindowSize{80, 24}, WindowSize{200, 55},
                                     WindowSize{240, 14}, WindowSize{30, 70});
    const Capabilities shown = GENERATE(Capabilities{}, Capabilities{ColorDepth::mono, false});
    static const Game victory = after_classic();
    const auto [keys, chosen, text] = GENERATE(table<std::string, std::string, std::string>({
        {"wait 1", "On to EXTRAS", "ALL LEVELS COMPLETE!"},
        {"tap z", "Play NIGHTFALL", "DUNGEON CRAWL"},
        {"tap z\ntap up\ntap enter\ntap up", "Warnings", "OPTIONS"},
        {"tap menu\ntap right\ntap right\ntap right\ntap up", "THE FOUNDRY", "Win the one before"},
    }));
    CAPTURE(size.columns, size.rows, keys);
    Game game = victory;
    play(game, keys);
    CHECK_THAT(front_text(game, size, shown), has(text) && has("Q quit"));
    const std::vector<std::string> lines = front_lines(game, size, shown);
    const auto line = std::ranges::find_if(
        lines, [label = "> " + chosen](const std::string& each) { return each.find(label) != std::string::npos; });
    REQUIRE(line != lines.end());
    const CellPlace cell{columns(line->substr(0, line->find("> " + chosen))), static_cast<int>(line - lines.begin())};
    const Page page = frame_of(game)->page.value();
    CHECK(row_at(page, size, cell) == page.chosen);
    CHECK_FALSE(row_at(page, size, {cell.x, 0}));
}

TEST_CASE("the menu clips no name that fits the window", "[game]") {
    Level level = level_from(room_text());
    level.name = "THE LONG WAY ROUND THE OLD MILL POND";
    Game game = game_in({level}, {});
    play(game, "tap menu");
    for (const int width : {40, 60, 80}) CHECK_THAT(front_text(game, {width, 24}), has("> " + level.name));
}

TEST_CASE("a level with no par of its own shows the solver's once that is known", "[game]") {
    Game game = game_in({level_from(map_text("######\n#S.KE#\n######"))});
    settle_par(game);
    CHECK(frame_of(game)->hud.value().par == 4 * kTicksPerSecond);
}

} // namespace halflight::testing
