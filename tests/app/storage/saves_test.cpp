#include "halflight/app/live/autosaver.hpp"
#include "halflight/app/storage/save_store.hpp"
#include "halflight/formats/save/save_file.hpp"
#include "halflight/game/descent.hpp"
#include "halflight/world/level/fingerprint.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

#include <csignal>
#include <nlohmann/json.hpp>
#include <unistd.h>

namespace halflight::testing {

namespace {

/// Every score in it tells which save it belongs to.
Profile numbered_profile(Ticks number) {
    Profile profile;
    for (int level = 0; level < 100; ++level) {
        profile.progress["level-" + std::to_string(level)] = {1'000'000 - number, 3};
    }
    return profile;
}

} // namespace

TEST_CASE("killed at 200 random moments while it saves, the old save or the new one is there, whole", "[saves]") {
    const TempFolder folder;
    SaveStore(folder.path()).save(numbered_profile(0));
    Random random(1);
    Ticks last = 0;
    for (int kill = 0; kill < 200; ++kill) {
        std::array<int, 2> finished{};
        REQUIRE(pipe(finished.data()) == 0);
        Child saver(fork());
        if (saver.id() == 0) {
            SaveStore store(folder.path());
            for (Ticks number = last + 1; write(finished[1], "+", 1) == 1; ++number) {
                store.save(numbered_profile(number));
            }
            _exit(1);
        }
        close(finished[1]);
        std::array<char, 4096> marks{};
        // One save shows how long they take, so that the kill can fall anywhere in the next.
        REQUIRE(read(finished[0], marks.data(), 1) == 1);
        const Seconds began = clock_now();
        REQUIRE(read(finished[0], marks.data(), 1) == 1);
        sleep_for((clock_now() - began) * random.between(0, 120) / 100);
        saver.signal(SIGKILL);
        REQUIRE(saver.wait() == 128 + SIGKILL);
        const Ticks completed = last + 1 + read(finished[0], marks.data(), marks.size());
        close(finished[0]);

        const Profile found = read_save_file(contents(folder / "save.json"));
        last = 1'000'000 - found.progress.at("level-0").ticks;
        REQUIRE((last == completed || last == completed + 1));
        REQUIRE((found == numbered_profile(last)));
    }
    CHECK(last >= 200);
}

TEST_CASE("games that save at once lose none of each other's progress", "[saves]") {
    const TempFolder folder;
    std::array<std::optional<Child>, 3> games;
    for (int game = 0; game < count(games); ++game) {
        if (games[game].emplace(fork()).id() != 0) continue;
        SaveStore store(folder.path());
        Profile profile = store.load();
        for (int level = 0; level < 15; ++level) {
            profile.progress[std::to_string(100 * game + level)] = {1, 1};
            profile.put({.playthrough = {.id = static_cast<std::uint64_t>(game)}, .world = {.ticks = level}});
            store.save(profile);
        }
        _exit(0);
    }
    for (auto& game : games) CHECK(game->wait() == 0);
    const Profile stored = SaveStore(folder.path()).load();
    CHECK(stored.progress.size() == 45);
    CHECK(stored.games.size() == 3);
    for (const SavedGame& game : stored.games) CHECK(game.world.ticks == 14);
}

TEST_CASE("a damaged or newer save is kept aside, never over another, whenever it turns up", "[saves]") {
    const TempFolder folder;
    folder.write("save.json", "{\"format\":1,");
    SaveStore store(folder.path());
    CHECK(store.load() == Profile{});
    CHECK_THAT(store.set_aside_notice(), has("was damaged") && has("save.damaged-1.json"));
    for (const char* text : {"", "{\"format\":4}"}) {
        folder.write("save.json", text);
        store.save(numbered_profile(text[0]));
    }
    CHECK_THAT(store.set_aside_notice(), has("from a newer halflight"));
    CHECK(contents(folder / "save.damaged-1.json") == "{\"format\":1,");
    CHECK(contents(folder / "save.damaged-2.json").empty());
    CHECK(contents(folder / "save.newer-1.json") == "{\"format\":4}");
    CHECK(SaveStore(folder.path()).load().progress.size() == 100);
}

TEST_CASE("damage costs only the part of a save that has it, and the whole is kept as a copy", "[saves]") {
    Game game = game_with_settings({{"level", "classic"}}, {.is_live = true});
    win_level(game);
    play(game, "hold left 7");
    const Profile whole = profile_now(game);
    const auto [place, lost] = GENERATE(table<std::string, std::function<void(Profile&)>>({
        {"/runs/0/tape", [](Profile& profile) { profile.runs.clear(); }},
        {"/runs", [](Profile& profile) { profile.runs.clear(); }},
        {"/progress/corridor/stars", [](Profile& profile) { profile.progress.clear(); }},
        {"/games/0/tape", [](Profile& profile) { profile.games[0].playthrough.tape.reset(); }},
        {"/games/0/world/torch", [](Profile& profile) { profile.games[0].world = {}; }},
        {"/games/0/seed", [](Profile& profile) { profile.games.clear(); }},
    }));
    CAPTURE(place);
    nlohmann::json json = nlohmann::json::parse(write_save_file(whole));
    json.at(nlohmann::json::json_pointer(place)) = "tap jump";
    Profile left = whole;
    lost(left);

    const TempFolder folder;
    folder.write("save.json", json.dump());
    for (const bool is_first_start : {true, false}) {
        const Autosaver saver([&] { return folder.path(); });
        CHECK((saver.loaded() == left));
        CHECK(saver.status() == (is_first_start ? "part of the save was damaged; it is kept as save.copy-1.json" : ""));
    }
    CHECK(contents(folder / "save.copy-1.json") == json.dump());
    CHECK_FALSE(std::filesystem::exists(folder / "save.copy-2.json"));
}

TEST_CASE("a save that an earlier release set aside is taken back once, and an old one is copied first", "[saves]") {
    const TempFolder folder;
    const std::string old = contents(source_path("tests/fixtures/save-2-bones.json"));
    Profile aside{.progress = {{"maze", {500, 3}}}};
    aside.put({.source = {{"classic"}}, .playthrough = {.id = 7}});
    const std::string name = GENERATE("save.newer-1.json", "save.damaged-2.json");
    folder.write(name, write_save_file(aside));
    folder.write("save.newer-2.json", "{\"format\":4}");
    folder.write("save.json", old);

    SaveStore store(folder.path());
    Profile profile = store.load();
    CHECK(profile.progress == aside.progress);
    REQUIRE(profile.games.size() == 2);
    CHECK(profile.games[0].level_name == "THE BONE HOUSE");
    profile.forget(7);
    store.save(profile);
    CHECK((SaveStore(folder.path()).load() == profile));
    CHECK(contents(folder / "save.copy-1.json") == old);
    CHECK(contents(folder / "save.copy-2.json") == write_save_file(aside));
    CHECK(contents(folder / "save.newer-2.json") == "{\"format\":4}");
}

// A release takes a word that it does not know for damage. With a higher format it sets the save aside instead, whole.
TEST_CASE("the words that a save may hold change only with its format", "[saves]") {
    CHECK(kSaveFormat == 3);
    CHECK(list_words(button_names()) ==
          "up, down, left, right, z, x, menu, continue, enter, strafe_left, strafe_right, relight, spin or hood");
    CHECK(list_words(kDangerNames) == "normal, hard, easy or off");
    CHECK(list_words(kTorchStateNames) == "held, flying or landed");
}

TEST_CASE("on a host, a run cannot be ranked from a save that it has gone past", "[saves]") {
    const TempFolder folder;
    const bool is_hosted = GENERATE(true, false);
    // Continues the saved game, if there is one, and walks on. Returns whether the run could be ranked.
    const auto visit = [&] {
        Autosaver saver([&] { return folder.path(); }, is_hosted ? std::function<void()>([] {}) : nullptr);
        Game game = game_with_settings({{"level", "maze"}}, {.profile = saver.loaded(), .is_hosted = true});
        play(game, "tap continue\nwait 32\nhold left 5");
        saver.flush(game);
        return game.playthrough.tape.has_value();
    };
    CHECK(visit());
    const std::string draft = folder / "save.new";
    std::filesystem::create_directory(draft); // No save can be written past this.

    SECTION("whether or not saving works again") {
        CHECK(visit());
        CHECK(visit() == !is_hosted);
        std::filesystem::remove(draft);
        CHECK(visit() == !is_hosted);
        CHECK(visit() == !is_hosted);
        CHECK(SaveStore(folder.path()).load().games.at(0).world.ticks == 38 + 2 * 5);
    }
    SECTION("but a save that catches up keeps it ranked") {
        Autosaver saver([&] { return folder.path(); }, [] {});
        Game game = game_with_settings({}, {.profile = saver.loaded(), .is_hosted = true});
        play(game, "tap continue\nwait 32\nhold left 5");
        saver.flush(game);
        CHECK_THAT(saver.status(), has("not saving"));
        std::filesystem::remove(draft);
        saver.flush(game);
        CHECK(visit());
    }
}

TEST_CASE("new state folders are the user's alone, and others keep their modes", "[saves]") {
    using std::filesystem::perms;
    const TempFolder home;
    std::filesystem::create_directory(home / ".local");
    std::filesystem::permissions(home / ".local", perms::all);
    SaveStore(home / ".local/state/halflight").save(numbered_profile(0));
    CHECK(std::filesystem::status(home / ".local").permissions() == perms::all);
    CHECK(std::filesystem::status(home / ".local/state").permissions() == perms::owner_all);
    CHECK(std::filesystem::status(home / ".local/state/halflight").permissions() == perms::owner_all);
}

TEST_CASE("run touches no save", "[saves]") {
    const TempFolder home;
    const std::string script = run_game({"solve"}).out;
    CHECK(run({{game_program(), "run", "-"}, {{"HOME", home.path()}, {"XDG_STATE_HOME", home.path()}}, {}}, script)
              .status == 0);
    CHECK(std::filesystem::is_empty(home.path()));
}

// The files in tests/fixtures were written by the release that brought each format, and must never be rewritten.

TEST_CASE("a save of format 1 opens whole", "[saves]") {
    const Profile profile = read_save_file(contents(source_path("tests/fixtures/save-1.json")));
    CHECK(profile.progress.at("storeroom").stars == 3);
    Game game = game_with_settings({}, {.profile = profile});
    play(game, "tap continue\nwait 32");
    CHECK(game.world.level().name == "THE GATEHOUSE");
    CHECK(static_cast<const WorldState&>(game.world) == profile.games.at(0).world);
    CHECK(colors_on(game.world.ring) == "red");
    CHECK(game.world.torch.state == TorchState::landed);
}

TEST_CASE("a save of format 1 is upgraded where it lies, and loses only its untouched games", "[saves]") {
    const TempFolder folder;
    std::filesystem::copy(source_path("tests/fixtures/save-1-trials.json"), folder / "save.json");
    SaveStore store(folder.path());
    const Profile old = store.load();
    REQUIRE(old.games.size() == 3); // An untouched trial, a trial in the maze, and a game begun from the title.
    store.save(profile_now(game_with_settings({}, {.profile = old})));

    const Profile upgraded = SaveStore(folder.path()).load();
    REQUIRE(upgraded.games.size() == 2);
    for (int i = 0; i < 2; ++i) {
        CHECK(upgraded.games[i].world == old.games[i + 1].world);
        CHECK_FALSE(is_fingerprint_1(upgraded.games[i].level_fingerprint));
    }
}

TEST_CASE("a recording of format 1 chooses in the title and the menu what it chose then", "[saves]") {
    const Outcome outcome = run_game({"run", source_path("tests/fixtures/recording-1-menu.script")});
    const std::string round_a_page =
        "tap menu\ntap down\ntap down\ntap down\ntap z\nwait 32\nexpect campaign == CLASSIC\n";
    CHECK(run_game({"run", "-"}, "format 1\n" + round_a_page).status == 0);
    CHECK(outcome.err.empty());
    CHECK(outcome.status == 0);
}

TEST_CASE("a save and a recording of format 2 open whole", "[saves]") {
    const std::string text = contents(source_path("tests/fixtures/save-2.json"));
    const Profile profile = read_save_file(text);
    CHECK(profile.files.at("/tmp/caf\xe9 100%/hall.toml").name == "HALL");
    CHECK(profile.runs == std::vector<BestRun>{{"2-25902c6347cdaad0", Danger::hard, {{{}, 12}, {{Button::up}, 120}}}});
    Game game = game_with_settings({}, {.profile = profile});
    play(game, "tap continue\nwait 32");
    CHECK(game.world.level().name == "THE MAZE");
    CHECK(static_cast<const WorldState&>(game.world) == profile.games.at(0).world);
    CHECK(run_game({"run", source_path("tests/fixtures/recording-2.script")}).status == 0);
}

TEST_CASE("a save and a recording of format 3 open whole", "[saves]") {
    const Profile profile = read_save_file(contents(source_path("tests/fixtures/save-3.json")));
    Game game = game_with_settings({}, {.profile = profile});
    play(game, "tap continue\nwait 32");
    CHECK(game.world.level().name == "ABYSS 2");
    CHECK(static_cast<const WorldState&>(game.world) == profile.games.at(0).world);
    CHECK(game.world.torch.is_hooded);
    CHECK(game.world.pack.has_value());
    const Descent& run = game.playthrough.descent.value();
    CHECK(run.lives == 1);
    CHECK(run.losses == std::vector<std::string>(2, "Depth 2: a moth, hood off"));
    CHECK(run.floors.value().at(0).wares == std::vector{static_cast<int>(Ware::map)});
    CHECK(run_game({"run", source_path("tests/fixtures/recording-3.script")}).status == 0);
}

TEST_CASE("a best run keeps every button that plays", "[saves]") {
    Profile profile;
    profile.runs = {{"2-25902c6347cdaad0", Danger::normal, {{{Button::throw_torch, Button::relight}, 1}}}};
    CHECK(read_save_file(write_save_file(profile)).runs == profile.runs);
}

TEST_CASE("a level and a recording of format 1 open whole, and a changed level is noticed", "[saves]") {
    CHECK(run_game({"run", source_path("tests/fixtures/recording-1.script")}).status == 0);
    const TempFolder folder;
    std::filesystem::copy(source_path("tests/fixtures"), folder.path());
    const std::string level = contents(folder / "level-1.toml");
    folder.write("level-1.toml", "# A comment is no change.\n" + level);
    CHECK(run_game({"run", folder / "recording-1.script"}).status == 0);
    folder.write("level-1.toml", "ceiling = 9\n" + level);
    const Outcome changed = run_game({"run", folder / "recording-1.script"});
    CHECK(changed.status == 2);
    CHECK_THAT(changed.err, has("has changed since this was recorded"));
}

} // namespace halflight::testing
