#include "halflight/formats/save/save_file.hpp"
#include "halflight/formats/script/recording.hpp"
#include "halflight/game/menu.hpp"
#include "halflight/game/streak.hpp"
#include "halflight/solver/solver.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

#include <fmt/format.h>

namespace halflight::testing {
namespace {

/// Won by walking straight on. Each length plays differently, but all have the same name unless one is given.
std::string passage_text(int length, const std::string& name = "MAP") {
    const std::string wall(length + 4, '#');
    std::string text = map_text(fmt::format("{0}\n#S{1}E#\n{0}", wall, std::string(length, '.')));
    return text.replace(text.find("MAP"), 3, name);
}

/// Another start of the program, with the save that `last` left.
Game next_start(const Game& last, const Assignments& settings = {}) {
    return game_with_settings(settings, {.profile = read_save_file(write_save_file(profile_now(last))),
                                         .first_playthrough_id = last.next_playthrough_id,
                                         .is_hosted = true});
}

} // namespace

TEST_CASE("a saved game finds its level when files come, go or are renumbered", "[game]") {
    const TempFolder folder;
    folder.write("2.toml", passage_text(2, "FIRST"));
    folder.write("4.toml", passage_text(4));
    Game game = game_with_settings({{"level", folder.path()}});
    win_level(game);
    play(game, "hold up 20");
    if (GENERATE(false, true)) { // As format 2 had it.
        game.profile = profile_now(game);
        game.has_level = false;
        game.profile.games[0].level_id.clear();
    }
    SECTION("a file is added before it") {
        folder.write("3.toml", passage_text(3));
    }
    SECTION("a file before it goes") {
        std::filesystem::remove(folder / "2.toml");
    }
    SECTION("another level takes its file's name") {
        folder.write("5.toml", passage_text(4));
        folder.write("4.toml", passage_text(3, "NEW"));
    }
    Game next = next_start(game);
    play(next, "tap continue\nwait 32");
    CHECK(static_cast<const WorldState&>(next.world) == game.world);
    CHECK(next.level_fingerprint == game.level_fingerprint);
    win_level(next);
    CHECK(next.screen() == Screen::victory);
    CHECK(shows_text(next, "FIRST"));
}

TEST_CASE("a saved game whose level has gone is kept, and does not go on in another", "[game]") {
    const TempFolder folder;
    folder.write("a.toml", passage_text(2));
    folder.write("b.toml", passage_text(4, "OTHER"));
    Game game = game_with_settings({{"level", folder.path()}});
    play(game, "hold up 20\nchoose title");
    if (GENERATE(false, true)) game.profile.games.at(0).level_id.clear(); // As format 2 had it.
    std::filesystem::remove(folder / "a.toml");
    const Game without = next_start(game);
    CHECK(game_to_continue(without) == nullptr);
    folder.write("a.toml", passage_text(2));
    CHECK(game_to_continue(next_start(without))->world == game.world);
}

TEST_CASE("a recording keeps to its levels when its folder gains others", "[game]") {
    const TempFolder folder;
    folder.write("levels/b.toml", passage_text(2));
    folder.write("levels/d.toml", "intro = 'Once'\n" + passage_text(4));
    const Assignments settings{{"level", folder / "levels"}};
    Game game = game_with_settings(settings);
    Recording recording(settings, game, std::identity());
    for (const Hold hold : read_tape("hold up 90\nwait 40\ntap z\nhold up 150")) {
        play_hold(hold, [&](Input input) { recording.add(game, input, tick(game, input)); });
    }
    REQUIRE(game.screen() == Screen::victory);
    recording.finish(game);
    const std::string script = recording.take_text();
    for (const char* added : {"a", "c", "e"}) {
        folder.write(fmt::format("levels/{}.toml", added), (*added == 'a' ? "intro = 'New'\n" : "") + passage_text(3));
        const Outcome outcome = run_game({"run", "-"}, script);
        CAPTURE(added, outcome.err);
        CHECK(outcome.status == 0);
    }
}

TEST_CASE("one level or series does not push out another, and each game keeps its tape", "[game]") {
    Game game = game_with_settings({{"level", "abyss"}}, {.is_hosted = true});
    win_level(game);
    play(game, "choose resume\nwait 32\nhold left 5");
    const SavedGame deep = profile_now(game).games.at(0);
    REQUIRE(deep.level_name == "ABYSS 2");
    for (int visit = 0; visit < 5; ++visit) {
        for (const std::string level : {"daily", "abyss", "corridor", "maze"}) {
            game = next_start(game, {{"level", level}, {"date", fmt::format("2027-01-0{}", visit + 1)}});
            play(game, "hold left 5");
        }
    }
    const Profile profile = next_start(game).profile;
    CHECK(profile.games.size() == 1 + 5 + 3 * 3); // Each day is a level of its own.
    CHECK((profile.games.back() == deep));
    for (const SavedGame& saved : profile.games) CHECK(saved.playthrough.tape);
}

TEST_CASE("past the bounds on saved games, the series with the most gives way, and the oldest tapes", "[game]") {
    Profile profile;
    profile.put({.source = {{"abyss"}}, .playthrough = {.id = 1, .tape = Tape(1)}});
    for (std::uint64_t day = 2; day < 2 + kMostSavedGames; ++day) {
        profile.put({.source = {{"daily"}}, .playthrough = {.id = day}, .level_id = std::to_string(day)});
    }
    REQUIRE(count(profile.games) == kMostSavedGames);
    CHECK(profile.games[kMostSavedGames - 2].playthrough.id == 3);
    profile.put({.playthrough = {.tape = Tape(kMostSavedHolds - 1)}});
    CHECK(profile.games.back().playthrough.tape);
    profile.put({.playthrough = {.tape = Tape(kMostSavedHolds)}});
    CHECK_FALSE(profile.games.back().playthrough.tape);
    CHECK(profile.games.back().playthrough.id == 1);
}

TEST_CASE("the line to share owns up to help that was dropped before the last step", "[game]") {
    const auto [help, is_saved_between, note] =
        GENERATE(table<Assignment, bool, std::string>({{{"no-creatures"}, false, " (partly no creatures)"},
                                                       {{"no-creatures"}, true, " (partly no creatures)"},
                                                       {{"difficulty", "easy"}, true, " (partly easy)"},
                                                       {{"fog", "off"}, true, " (unranked)"},
                                                       {{"steady"}, true, ""}}));
    Game game = game_with_settings({{"level", "tonight"}, {"date", "2027-01-01"}, help});
    Tape way = solve(game.world).tape;
    --way.back().ticks;
    play(game, script_text(way));
    if (is_saved_between) {
        game = next_start(game, {{"difficulty", "normal"}});
        play(game, "tap continue\nwait 32");
    }
    play(game, "choose creatures normal\nhold up 5\nwait 32");
    REQUIRE(game.screen() == Screen::outro);
    CHECK(game.to_share.substr(game.to_share.find("streak")) == "streak 1" + note);
    CHECK(shows_text(game, "Unranked") == !note.empty());
}

} // namespace halflight::testing
