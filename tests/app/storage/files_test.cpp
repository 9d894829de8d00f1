#include "halflight/app/live/recorder.hpp"
#include "halflight/formats/save/save_file.hpp"
#include "halflight/game/menu.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/player.hpp"
#include "support/process.hpp"

namespace halflight::testing {

namespace {

namespace fs = std::filesystem;

std::string hall(const std::string& name, const std::string& row) {
    const std::string wall(row.size(), '#');
    std::string text = map_text(wall + '\n' + row + '\n' + wall, "par = 9");
    return text.replace(text.find("MAP"), 3, name);
}

/// Writes a campaign of two levels, and returns its file.
std::string write_project(const TempFolder& folder, const Path& project) {
    folder.write(project / "1.toml", hall("ONE", "#S.KE#"));
    folder.write(project / "2.toml", hall("TWO", "#S...K..E#"));
    return folder.write(project / "tour.toml", "format = 1\nname = \"TOUR\"\nlevels = [\"1.toml\", \"2.toml\"]\n");
}

/// The next start of the program.
Game launched(const Assignments& settings, const Profile& profile) {
    return game_with_settings(settings,
                              {.profile = read_save_file(write_save_file(profile)), .first_playthrough_id = 1000});
}

/// With the first level won, and a few steps taken in the second.
Profile halfway_through(const std::string& campaign) {
    Game game = game_with_settings({{"level", campaign}}, {.first_playthrough_id = 500});
    play(game, "hold up 51\nwait 32\nhold up 10");
    return profile_now(game);
}

bool has_stars(const Game& game, int index) {
    return game.profile.progress.contains(game.campaign->level_id(index));
}

void record(const Path& path, const Assignments& settings, const Profile& profile, const std::string& keys) {
    Game game = launched(settings, profile);
    Recorder recorder(path, Catalog(), settings, game);
    for (const Hold hold : read_tape(keys)) {
        play_hold(hold, [&](Input input) { recorder.after_tick(game, input, tick(game, input)); });
    }
    recorder.flush(game);
    recorder.close();
}

} // namespace

TEST_CASE("stars and the game under way follow a folder that moves, edited or not", "[saves]") {
    const TempFolder folder;
    const Profile before = halfway_through(write_project(folder, "old"));
    fs::rename(folder / "old", folder / "new");
    folder.write("new/1.toml", GENERATE(hall("ONE", "#S.KE#"), hall("FIRST", "#S.KE#"), hall("ONE", "#S.K..E#")));

    Game game = launched({{"level", folder / "new/tour.toml"}}, before);
    CHECK(has_stars(game, 0));
    CHECK_FALSE(has_stars(game, 1));
    play(game, "tap continue\nwait 32");
    CHECK(game.world.level().name == "TWO");
    CHECK(game.world.player.at.x == Approx(2));
    CHECK_THAT(write_save_file(merge(before, before, profile_now(game))), !has("/old/"));
}

TEST_CASE("stars stay with a file however it is edited, and go to no other level", "[saves]") {
    const TempFolder folder;
    const Profile profile = halfway_through(write_project(folder, "a"));
    const auto stars_in = [&](const std::string& file, const std::string& text) {
        return has_stars(launched({{"level", folder.write(file, text)}}, profile), 0);
    };
    CHECK(stars_in("copy/1.toml", hall("ONE", "#S.KE#")));
    CHECK_FALSE(stars_in("b/1.toml", hall("ONE", "#S..KE#")));
    CHECK_FALSE(stars_in("a/at-night.toml", hall("ONE", "#S.KE#")));
    CHECK(stars_in("a/1.toml", hall("NEW", "#SK.E#")));
    fs::remove_all(folder / "a");
    CHECK_FALSE(stars_in("c/1.toml", hall("OTHER", "#S..KE#")));
}

TEST_CASE("stars that format 1 kept by path alone follow a move or a copy", "[saves]") {
    const TempFolder folder;
    Profile profile = halfway_through(write_project(folder, "old"));
    profile.files.clear();
    CHECK_FALSE(has_stars(launched({{"level", folder.write("other/1.toml", hall("ONE", "#S..KE#"))}}, profile), 0));
    const Assignments settings{{"level", write_project(folder, "new")}};
    CHECK(has_stars(launched(settings, profile), 0));
    fs::remove_all(folder / "old");
    CHECK(has_stars(launched(settings, profile), 0));
}

TEST_CASE("a file continues from the title under any folder's name, and has its rows in the menu", "[saves]") {
    const TempFolder folder;
    const Profile profile = halfway_through(write_project(folder, GENERATE("plain", "caf\xe9", "100%41")));
    Game game = launched({}, profile);
    play(game, "tap continue\nwait 32\ntap menu");
    CHECK(menu_rows(game).at(1).kind == RowKind::restart);
    CHECK(has_stars(game, 0));
    play(game, "tap z\nwait 32");
    CHECK(game.world.level().name == "TWO");
    CHECK(game.world.player.at.x == Approx(2));

    const std::string keys =
        "profile " + write_save_file(profile) + "tap continue\nwait 32\ntap menu\ntap z\nwait 32\n";
    CHECK(run_game({"run", "-"}, "format 2\n" + keys + "expect level == TWO").status == 0);
    CHECK(run_game({"run", "-"}, "format 1\n" + keys + "expect level == THE CORRIDOR").status == 0);
}

TEST_CASE("a recording travels with its project, and holds only what it needs of the save", "[saves]") {
    const TempFolder folder;
    const std::string campaign = write_project(folder, "old");
    Profile profile = halfway_through(campaign);
    const Profile unrelated = halfway_through(write_project(folder, "private"));
    profile.progress.insert(*unrelated.progress.begin());
    profile.games.emplace_back(unrelated.games.at(0)).playthrough.id = 7;

    const auto [names_level, keys, needs_save] = GENERATE(table<bool, std::string, bool>({
        {true, "hold up 51\nwait 32", false},
        {true, "tap continue\nwait 32", true},
        {true, "tap menu\ntap left\ntap right\ntap down\ntap z\nwait 32", false},
        {false, "tap continue\nwait 32", true},
        {false, "tap menu\ntap left\ntap z\nwait 32", true},
    }));
    CAPTURE(keys);
    const Path recording = folder.write("old/tests/game.script", "");
    const Assignments named{{"level", campaign}};
    record(recording, names_level ? named : Assignments{}, profile, keys + "\nhold up 5");
    const std::string text = contents(recording);
    CHECK_THAT(text, has("# TWO") && !has("private") && !has(folder.path().string()));
    CHECK((text.find("profile") != std::string::npos) == needs_save);

    fs::rename(folder / "old", folder / "new");
    folder.write("new/2.toml", hall("RENAMED", "#S...K..E#"));
    const Outcome outcome = run_game({"run", folder / "new/tests/game.script"});
    CHECK(outcome.err.empty());
    CHECK(outcome.status == 0);
    CHECK(run_game({"run", folder.write("new/tests/more.script", text + "expect level == RENAMED")}).status == 0);
}

TEST_CASE("no output replaces a level, a campaign, a save or a script, whatever it is called", "[saves]") {
    const TempFolder folder;
    const std::string recording = contents(source_path("tests/fixtures/recording-1.script"));
    const std::string text = GENERATE_COPY(
        room_text(), std::string("\xef\xbb\xbf  Map = \"\"\"\r\n#S"), std::string("levels = [\"maze\"]"),
        contents(source_path("tests/fixtures/save-1.json")), contents(source_path("tests/fixtures/host-1.db")),
        std::string("# Mine.\r\n\tHold up 5\r\nexpcet x > 1"), recording + "expect won == false\n");
    CAPTURE(text.substr(0, 40));
    const std::vector<std::string> names{"kept.png", "kept.txt", "other.diff.png"};
    for (const std::string& name : names) folder.write(name, text);
    fs::create_symlink("kept.txt", folder / "link");
    REQUIRE(run_game({"run", "-"}, "shot other.png", folder.path()).status == 0);

    for (const char* flag : {"--trace", "--frames", "--gif", "--wav", "--junit"}) {
        CHECK_THAT(run_game({"run", flag, "link", "-"}, "tap z", folder.path()).err, has("would overwrite link"));
    }
    for (const char* step : {"shot kept.png", "shot kept.txt", "tap menu\nexpect frame == other.png"}) {
        CHECK_THAT(run_game({"run", "-"}, step, folder.path()).err, has("would overwrite"));
    }
    CHECK_THAT(run_game({"run", "--update", "-"}, "expect frame == kept.png", folder.path()).err,
               has("would overwrite"));
    CHECK_THROWS_WITH(record(folder / "link", {}, {}, "tap z"), has("--record would overwrite"));
    for (const std::string& name : names) CHECK((contents(folder / name) == text));
}

TEST_CASE("an output may replace an earlier one, and only --record a recording", "[saves]") {
    const TempFolder folder;
    for (int time = 0; time < 2; ++time) {
        CHECK(run_game({"run", "--trace", "a", "--frames", "b", "--gif", "c", "--wav", "d", "--junit", "e", "--colors",
                        "mono", "-"},
                       "tap z\nwait 32\nshot f.png\nshot g.txt", folder.path())
                  .status == 0);
        CHECK_NOTHROW(record(folder / "game.script", {}, {}, "tap z\nwait 32"));
    }
    CHECK_THAT(run_game({"run", "--junit", folder / "game.script", "-"}, "tap z").err, has("which is a recording"));
    folder.write("state/save.lock", "");
    CHECK_THROWS_WITH(record(folder / "state/save.json", {}, {}, "tap z"), has("which is a save"));
}

TEST_CASE("an earlier recording is replaced only once something has been played", "[saves]") {
    Person person;
    const std::string earlier = contents(source_path("tests/fixtures/recording-2.script"));
    const std::string path = person.home.write("game.script", earlier);
    for (const bool plays : {false, true}) {
        Terminal& terminal = person.start({"--record", path});
        REQUIRE(terminal.wait_for("PRESS Z TO START"));
        terminal.type("sz");
        REQUIRE(terminal.wait_for("keys left"));
        if (plays) REQUIRE(walk_until(terminal, "0:02"));
        person.quit();
        CHECK((contents(path) != earlier) == plays);
    }
    CHECK(run_game({"run", path}).status == 0);
}

} // namespace halflight::testing
