#include "halflight/app/storage/script_profile.hpp"
#include "halflight/base/random.hpp"
#include "halflight/formats/save/save_file.hpp"
#include "halflight/formats/script/recording.hpp"
#include "halflight/game/menu.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

#include <sstream>

namespace halflight::testing {

namespace {

/// Won by holding up for 51 ticks.
Level hallway(const std::string& more = "par = 1") {
    return level_from(map_text("######\n#S.KE#\n######", more));
}

/// As the next start of the program would find it.
Game restarted(const Game& game, const std::vector<Level>& levels) {
    return game_in(levels,
                   {.profile = read_save_file(write_save_file(profile_now(game))), .first_playthrough_id = 1000});
}

} // namespace

TEST_CASE("the curtain shuts in 16 ticks, swaps the level and opens in 16, deaf all the while", "[game]") {
    Game game = game_in({hallway(), hallway()}, {});
    play(game, "hold up+down+left+right 3");
    CHECK_FALSE(game.curtain.is_moving());
    play(game, "tap z\nhold up 15");
    CHECK(game.curtain.share_of(kHorizon) == 60);
    CHECK(game.screen() == Screen::title);
    play(game, "tap menu");
    CHECK(game.curtain.share_of(kHorizon) == 64);
    CHECK(game.screen() == Screen::playing);
    play(game, "hold up 16");
    CHECK(game.curtain.share_of(kHorizon) == 0);
    CHECK(game.world.player.at.x == 1.5);
    play(game, "tap up");
    CHECK(game.world.player.at.x == 1.55);
}

TEST_CASE("the last exit leads to victory, and only a fresh Z from there to the title", "[game]") {
    Game game = game_in({hallway()});
    play(game, "hold up 51\nhold z 30");
    CHECK(game.screen() == Screen::victory);
    CHECK(game.curtain.share_of(kHorizon) == 0);
    CHECK(shows_text(game, "3/3 stars"));
    CHECK(profile_now(game).games.empty());
    play(game, "hold z 5");
    CHECK(game.screen() == Screen::title);
    CHECK_FALSE(game.curtain.is_moving());
}

TEST_CASE("three stars are within par, and two within twice that", "[game]") {
    const auto [wait, stars] = GENERATE(table<int, int>({{9, 3}, {10, 2}, {69, 2}, {70, 1}}));
    Game game = game_in({hallway(), hallway()});
    play(game, "wait " + std::to_string(wait) + "\nhold up 51\nwait 32");
    CHECK(game.profile.progress.at("test-1") == Score{51 + wait, stars});
    CHECK(shows_text(game, format_stars(stars) + " " + format_time(51 + wait)));
    play(game, "tap up");
    CHECK(game.world.player.at.x == 1.55); // The notice delays nothing.
}

TEST_CASE("without a par of its own a level gets the solver's", "[game]") {
    Game game = game_in({hallway("")});
    play(game, "wait 200\nhold up 51");
    CHECK(shows_text(game, "**- 0:04.1 par 0:04.0"));
}

TEST_CASE("the menu pauses, restarts, and keeps a level locked until the one before is won", "[game]") {
    Game game = game_in({hallway(), hallway()});
    play(game, "hold up 10\ntap menu\nwait 100");
    CHECK(game.screen() == Screen::menu);
    CHECK(game.world.ticks == 10);
    play(game, "tap up\ntap z");
    CHECK(shows_text(game, "Win the one before"));
    CHECK_FALSE(game.curtain.is_moving());

    play(game, "tap down\ntap down\ntap enter\nwait 32");
    CHECK(game.screen() == Screen::playing);
    CHECK(game.world.player.at.x == 1.5);

    play(game, "hold up 51\nwait 32\ntap menu\ntap right");
    CHECK(shows_text(game, "Best 0:00.8"));
    CHECK_FALSE(menu_rows(game).back().locked);
}

TEST_CASE("C continues at the very spot, and the game plays on as if never left", "[game]") {
    Game game = game_with_settings({{"level", "marsh"}});
    win_level(game);
    play(game, "hold up 95\ntap x\nwait 3");
    REQUIRE(game.world.keys_left == 3);
    Game next = game_with_settings(
        {}, {.profile = read_save_file(write_save_file(profile_now(game))), .first_playthrough_id = 1000});
    CHECK(shows_text(next, "THE ORCHARD"));
    play(next, "tap continue\nwait 32");
    CHECK(next.playthrough.scores == game.playthrough.scores);
    for (Game* each : {&game, &next}) play(*each, "hold up+right 200");
    CHECK(static_cast<const WorldState&>(next.world) == static_cast<const WorldState&>(game.world));
    CHECK(next.world.keys_left == game.world.keys_left);
    CHECK(profile_now(next).games.size() == 1);
}

TEST_CASE("a game saved behind the curtain continues in the next level", "[game]") {
    const std::vector levels{hallway(), hallway()};
    Game game = game_in(levels);
    play(game, "hold up 55");
    Game next = restarted(game, levels);
    play(next, "tap continue\nwait 32");
    CHECK(next.playthrough.index == 1);
    CHECK(next.playthrough.scores.size() == 1);
}

TEST_CASE("a save whose level has changed keeps its progress and restarts that level", "[game]") {
    Game game = game_in({hallway(), hallway()});
    play(game, "hold up 51\nwait 32\nhold up 40");
    Game next = restarted(game, {hallway(), hallway("throwing = false")});
    play(next, "tap continue\nwait 32");
    CHECK(next.playthrough.index == 1);
    CHECK(next.world.player.at.x == 1.5);
    CHECK(next.world.keys_left == 1);
    CHECK(next.profile.progress.contains("test-1"));
    CHECK(shows_text(next, "has changed"));
}

TEST_CASE("a new hint or par leaves a saved game where it was", "[game]") {
    Game game = game_in({hallway()});
    play(game, "hold up 20");
    Game next = restarted(game, {hallway("par = 2\nhint = \"Go on.\"")});
    play(next, "tap continue\nwait 32");
    CHECK(next.world.player == game.world.player);
}

TEST_CASE("a game in which nobody moved is never stored", "[game]") {
    Game game = game_with_settings({{"level", "descent"}});
    win_level(game);
    const Profile profile = profile_now(game);
    REQUIRE(profile.games.size() == 1);
    for (const Assignments& settings : {Assignments{{"level", "descent"}}, Assignments{}}) {
        Game idle = game_with_settings(settings, {.profile = profile, .first_playthrough_id = 100});
        play(idle, "wait 50\ntap menu\ntap down\ntap z\nwait 50\ntap menu\ntap right\ntap z\nwait 50");
        REQUIRE(idle.has_level);
        CHECK((profile_now(idle) == profile));
        play(idle, "tap left\ntap left"); // The first may only get past an intro.
        CHECK(profile_now(idle).games.size() == 2);
    }
}

TEST_CASE("--level offers the game under way in what it names, until the first move", "[game]") {
    const auto [began, named, offered] =
        GENERATE(table<std::string, std::string, bool>({{"marsh", "marsh", true},
                                                        {"marsh", "orchard", true},
                                                        {"marsh", "descent", true},
                                                        {"marsh", "mine", false},
                                                        {"marsh", "maze", false},
                                                        {"endless", "endless", true}}));
    CAPTURE(began, named);
    Game game = game_with_settings({{"level", began}, {"seed", "1"}});
    win_level(game);
    play(game, "hold up 5");
    Game next = game_with_settings({{"level", named}, {"seed", "2"}},
                                   {.profile = profile_now(game), .first_playthrough_id = 100});
    play(next, "wait 600");
    CHECK(shows_text(next, "C continues") == offered);

    Game moved = next;
    play(moved, "tap left\ntap continue");
    CHECK_FALSE(shows_text(moved, "C continues"));
    CHECK_FALSE(moved.curtain.is_moving());

    play(next, "tap continue\nwait 32");
    CHECK((next.playthrough.scores == game.playthrough.scores) == offered);
    CHECK(profile_now(next).games.size() == 1);
}

TEST_CASE("the daily level offers only that day's game", "[game]") {
    Game game = game_with_settings({{"level", "daily"}, {"date", "2027-01-01"}});
    play(game, "tap left");
    const GameOptions options{.profile = profile_now(game), .first_playthrough_id = 100};
    CHECK(shows_text(game_with_settings({{"level", "daily"}, {"date", "2027-01-01"}}, options), "C continues"));
    CHECK_FALSE(shows_text(game_with_settings({{"level", "daily"}, {"date", "2027-01-02"}}, options), "C continues"));
}

TEST_CASE("endless keeps its locks for every seed, and a best time for its own", "[game]") {
    Game game = game_with_settings({{"level", "endless"}, {"seed", "1"}});
    win_level(game);
    for (const std::string seed : {"1", "2"}) {
        Game next = game_with_settings({{"level", "endless"}, {"seed", seed}}, {.profile = profile_now(game)});
        play(next, "tap menu\ntap right\ntap left");
        CHECK(shows_text(next, "Best ") == (seed == "1"));
        CHECK_FALSE(menu_rows(next).at(chosen_row(next) + 1).locked);
    }
}

TEST_CASE("neither trials nor a Z from habit destroy the campaign in hand", "[game]") {
    Game game = game_with_settings({});
    play(game, "tap z\nwait 32\nhold up 10");
    for (std::uint64_t trial = 1; trial <= 5; ++trial) {
        game = game_with_settings({{"level", "maze"}},
                                  {.profile = profile_now(game), .first_playthrough_id = 100 * trial});
        play(game, "tap left");
    }
    game = game_with_settings({}, {.profile = profile_now(game), .first_playthrough_id = 1000});
    CHECK(game_to_continue(game)->level_name == "THE MAZE"); // The game last played.

    play(game, "tap z\nwait 32\ntap menu\ntap up\ntap z\nwait 32");
    CHECK(game.world.player.at.x == Approx(2));
}

TEST_CASE("merging keeps the best of two games, and each one's spot", "[game]") {
    const auto saved = [](std::uint64_t id, Ticks ticks) {
        return SavedGame{.playthrough = {.id = id}, .world = {.ticks = ticks}};
    };
    const Profile before{{{"a", {100, 2}}}, {saved(1, 5)}};
    const Profile theirs{{{"a", {90, 2}}, {"b", {50, 3}}}, {saved(2, 7)}};
    const Profile ours{{{"a", {95, 3}}}, {saved(3, 9)}};
    CHECK(merge(theirs, before, ours) == Profile{{{"a", {90, 3}}, {"b", {50, 3}}}, {saved(3, 9), saved(2, 7)}});
    CHECK(merge(before, before, ours).games == ours.games);
    CHECK(merge({{}, {saved(1, 6)}}, before, ours).games.size() == 2); // Journey 1 is still being played.
}

TEST_CASE("reloading keeps the player in place, unless that is now a wall", "[game]") {
    Game game = game_in({hallway()});
    play(game, "hold up 20");
    reload(game, game_in({hallway("par = 9")}).library);
    CHECK(game.world.level().par == 540);
    CHECK(game.world.player.at.x == Approx(2.5));
    reload(game, game_in({level_from(map_text("######\n#S#KE#\n######"))}).library);
    CHECK(game.world.player.at.x == 1.5);
}

TEST_CASE("any play, menus and continuing included, replays from its recording", "[game]") {
    const int seed = GENERATE(range(0, 40));
    CAPTURE(seed);
    Random random(seed);
    Game earlier = game_with_settings({{"level", "storeroom"}}, {.first_playthrough_id = 500});
    earlier.profile.progress = {{"corridor", {1, 3}}, {"/elsewhere/level.toml", {1, 3}}};
    play(earlier, "hold up 30\ntap x\ntap menu\ntap left\ntap z\nwait 32\ntap left");
    Assignments settings{{"seed", std::to_string(seed)}, {"flicker", "0.5"}};
    if (seed % 2 == 0) settings.push_back({"level", "descent"});

    Game live = game_with_settings(settings, {.profile = profile_now(earlier), .first_playthrough_id = 9000});
    Recording recording(settings, live, std::identity());
    for (int press = 0; press < 150; ++press) {
        // Single buttons go deep into the menu, where several at once would soon close it.
        const Hold hold = press % 4 == 3
                              ? random_tape(random, 1, Button::confirm).front()
                              : Hold{{static_cast<Button>(random.between(0, static_cast<int>(Button::confirm)))}, 12};
        play_hold(hold, [&](Input input) { recording.add(live, input, tick(live, input)); });
    }
    recording.finish(live);

    std::stringbuf text(recording.take_text());
    CHECK_THAT(text.str(), !has("elsewhere"));
    ScriptReader reader(text, "recording");
    Game replay = game_with_settings(reader.header().settings, {.profile = reader.header().profile});
    while (const auto step = reader.next()) {
        if (const auto* hold = std::get_if<Hold>(&*step)) play_hold(*hold, [&](Input input) { tick(replay, input); });
        if (const auto* choice = std::get_if<Choose>(&*step)) tick(replay, input_for(*choice, replay));
        if (const auto* change = std::get_if<ProfileChange>(&*step)) replace_profile(replay, change->profile, {});
        if (const auto* mark = std::get_if<LevelMark>(&*step)) verify(*mark, replay);
        if (const auto* test = std::get_if<ExpectField>(&*step)) CHECK(test->accepts(test->subject.read(replay)));
    }
    CHECK(replay.tick == live.tick);
    CHECK(replay.has_level == live.has_level);
    CHECK(static_cast<const WorldState&>(replay.world) == static_cast<const WorldState&>(live.world));
    if (live.screen() == Screen::playing) CHECK((pixels_of(replay) == pixels_of(live)));
}

} // namespace halflight::testing
