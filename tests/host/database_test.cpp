#include "halflight/formats/save/save_file.hpp"
#include "halflight/host/database.hpp"
#include "halflight/host/visitor.hpp"
#include "halflight/world/level/fingerprint.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include <ctime>

namespace halflight::testing {

namespace {

constexpr std::int64_t kDay = 86'400;

Player player_named(const std::string& name) {
    return {name + "-id", name, {}};
}

CampaignLevel hall(int version) {
    Level level = level_from(room_text());
    level.spawn.angle = version;
    return {"hall", std::make_shared<const Level>(level)};
}

Boards current_boards(auto&& database) {
    return database.boards(database.current_versions());
}

std::optional<std::string> current_recording(HostDatabase& database, const std::string& level, int rank) {
    return database.recording(level, database.current_versions()[level], rank);
}

} // namespace

TEST_CASE("a board keeps each player's best and the ten best players", "[host]") {
    const TempFolder state;
    HostDatabase database(state.path(), HostDatabase::Access::write);
    for (const Ticks ticks : {500, 400, 450}) {
        database.submit(player_named("a'; --"), {"maze", "v1", ticks, std::to_string(ticks)});
    }
    database.submit(player_named("b"), {"maze", "v1", 400, "tie"});
    CHECK(current_boards(database).at("maze") == std::vector<BoardEntry>{{"a'; --", 400}, {"b", 400}});
    CHECK(current_recording(database, "maze", 1) == "400");
    CHECK_FALSE(current_recording(database, "maze", 3).has_value());

    for (int i = 0; i < 12; ++i) database.submit(player_named(std::to_string(i)), {"maze", "v1", 300 - i, ""});
    CHECK(current_boards(database).at("maze").size() == kBoardLength);
    CHECK(current_boards(database).at("maze").back().ticks == 298);
    database.submit(player_named("c"), {"maze", "v2", 900, ""});
    CHECK(current_boards(database).at("maze") == std::vector<BoardEntry>{{"c", 900}});

    for (int day = 10; day < 50; ++day) {
        database.submit(player_named("d"), {fmt::format("daily-2027-{}", day), "v", 1, ""});
    }
    CHECK(current_boards(database).size() == 1 + kDailyBoardsKept);
    CHECK(current_boards(database).contains("daily-2027-49"));
}

TEST_CASE("each version of a level keeps its board, within a bound that spares the one on offer", "[host]") {
    const TempFolder state;
    HostDatabase database(state.path(), HostDatabase::Access::write);
    const auto win = [&](int version) {
        database.submit(player_named("a"),
                        {"hall", fingerprint(*hall(version).level), 100 + version, std::to_string(version)});
    };
    const auto best_when_offered = [&](int version) {
        database.offer({hall(version)});
        return current_recording(database, "hall", 1).value_or("none");
    };
    database.offer({hall(1)});
    win(1);
    win(0); // By one who connected before the edit.
    CHECK(current_boards(database).at("hall") == std::vector<BoardEntry>{{"a", 101}});
    CHECK(best_when_offered(2) == "none");
    CHECK(best_when_offered(0) == "0");
    CHECK(best_when_offered(1) == "1");

    for (int version = 2; version <= kVersionsKept; ++version) win(version);
    CHECK(best_when_offered(0) == "none");
    for (int version = 1; version <= kVersionsKept; ++version) {
        CHECK(best_when_offered(version) == std::to_string(version));
    }
}

TEST_CASE("games that finish at once lose nothing", "[host]") {
    const TempFolder state;
    std::array<std::optional<Child>, 8> games;
    for (int game = 0; game < count(games); ++game) {
        if (games[game].emplace(fork()).id() != 0) continue;
        for (const char* level : {"a", "b", "c"}) {
            HostDatabase(state.path(), HostDatabase::Access::write)
                .submit(player_named(std::to_string(game)), {level, "v", game, ""});
        }
        _exit(0);
    }
    for (auto& game : games) CHECK(game->wait() == 0);
    for (const char* level : {"a", "b", "c"}) {
        CHECK(current_boards(HostDatabase(state.path(), HostDatabase::Access::read)).at(level).size() == games.size());
    }
}

TEST_CASE("a full host keeps no more saves, and gives up only those of players long gone", "[host]") {
    const TempFolder state;
    const std::int64_t now = std::time(nullptr);
    const auto folder = [&](const char* id) { return player_folder(state.path(), id); };
    state.write("players/looked/save.lock", "");
    claim_save_place(folder("old"), 2, now);
    claim_save_place(folder("recent"), 2, now);
    note_seen(folder("recent"), now + 50 * kDay);
    CHECK_THROWS_WITH(claim_save_place(folder("new"), 2, now + 89 * kDay), has("no room"));
    CHECK_NOTHROW(claim_save_place(folder("old"), 2, now));
    claim_save_place(folder("new"), 2, now + 91 * kDay);
    CHECK_FALSE(std::filesystem::exists(folder("old")));
    trim_unplayed(state.path(), 0);
    CHECK_FALSE(std::filesystem::exists(folder("looked")));
    CHECK(has_save(folder("recent")));
    CHECK(has_save(folder("new")));
}

TEST_CASE("a full host never gives up a win, or what it cannot read", "[host]") {
    const TempFolder state;
    const std::int64_t now = std::time(nullptr);
    const std::string won = write_save_file({.progress = {{"maze", {300, 1}}}});
    const std::string won_on_the_way = write_save_file({.games = {{.playthrough = {.scores = {{{300, 1}}}}}}});
    const std::string begun = write_save_file({.games = {SavedGame{}}});
    const auto [name, text] = GENERATE_COPY(table<std::string, std::string>({{"save.json", won},
                                                                             {"save.json", won_on_the_way},
                                                                             {"save.json", won.substr(0, 20)},
                                                                             {"save.json", R"({"format":999})"},
                                                                             {"save.damaged-2.json", "?"},
                                                                             {"save.copy.json", won},
                                                                             {"1f.win", "{}"}}));
    CAPTURE(name, text);
    state.write("players/keeps/save.json", begun);
    const std::string kept = state.write("players/keeps/" + name, text);
    state.write("players/began/save.json", begun);
    state.write("players/began/preferences.json", "{}");
    note_seen(state / "players/began", now + kDay);
    claim_save_place(state / "players/new", 2, now + 100 * kDay);
    CHECK_FALSE(std::filesystem::exists(state / "players/began"));
    note_seen(state / "players/new", now + 300 * kDay);
    CHECK_THROWS_WITH(claim_save_place(state / "players/newer", 2, now + 300 * kDay), has("no room"));
    if (name != "save.json") std::filesystem::remove(state / "players/keeps/save.json");
    trim_unplayed(state.path(), 0);
    CHECK(contents(kept) == text);
}

TEST_CASE("a free place behind many won saves is found at a later try", "[host]") {
    const TempFolder state;
    const std::int64_t later = std::time(nullptr) + 100 * kDay;
    for (int i = 0; i < 40; ++i) {
        state.write(fmt::format("players/{}/save.json", i), write_save_file({.progress = {{"maze", {300, 1}}}}));
    }
    state.write("players/began/save.json", write_save_file({}));
    note_seen(state / "players/began", later - 99 * kDay);
    CHECK_THROWS_WITH(claim_save_place(state / "players/new", 41, later), has("no room"));
    claim_save_place(state / "players/new", 41, later);
    CHECK_FALSE(std::filesystem::exists(state / "players/began"));
}

TEST_CASE("a win is told its place, and the latest records are listed", "[host]") {
    const TempFolder state;
    HostDatabase database(state.path(), HostDatabase::Access::write);
    CHECK(database.submit(player_named("a"), {"maze", "v", 300, ""}) == Standing{1, 1, true});
    CHECK(database.submit(player_named("a"), {"mine", "v", 100, ""}) == Standing{1, 1, true});
    CHECK(database.submit(player_named("b"), {"maze", "v", 400, ""}) == Standing{2, 2, true});
    CHECK(database.submit(player_named("b"), {"maze", "v", 500, ""}) == Standing{2, 2, false});
    CHECK(database.recent_records({{"maze", "v"}, {"mine", "v"}}, 5) ==
          std::vector<Record>{{"mine", {"a", 100}}, {"maze", {"a", 300}}});
}

TEST_CASE("a name has one holder in any letter case, and some have none", "[host]") {
    const TempFolder state;
    HostDatabase database(state.path(), HostDatabase::Access::write);
    const auto sign_in = [&](const std::string& id, const std::optional<std::string>& name, int day) {
        return database.sign_in({id, "anon-" + id.substr(0, 4)}, name, 10, day * kDay);
    };
    CHECK(sign_in("aaaa1", "ace", 1) == "ace");
    CHECK(sign_in("aaaa1", "Ace", 1) == "Ace");
    CHECK(sign_in("bbbb1", "ACE", 1) == "anon-bbbb");
    CHECK(sign_in("bbbb2", {}, 1) == "anon-bbbb-2");
    for (const char* reserved : {"Admin", "root_1", "anon-cccc"}) CHECK(sign_in("bbbb1", reserved, 1) == "anon-bbbb");
    CHECK(sign_in("bbbb1", "ace", 3) == "ace"); // Its holder never played.
    state.write("players/bbbb1/save.json", "{}");
    CHECK(sign_in("aaaa1", "ace", 300) == "anon-aaaa");
}

TEST_CASE("the shared names of format 1 are made unique, and no score is lost", "[host]") {
    const TempFolder state;
    std::filesystem::copy(source_path("tests/fixtures/host-1.db"), state / "halflight.db");
    sqlite3* old = nullptr;
    sqlite3_open((state / "halflight.db").c_str(), &old);
    CHECK(sqlite3_exec(
              old,
              "INSERT INTO players VALUES ('a', 'ace', 1), ('b', 'ACE', 2), ('c', 'ace-2', 3), ('d', 'root', 4);"
              "INSERT INTO scores VALUES (11, 'maze', 'a', 'v', 'ace', 1, ''), (12, 'maze', 'b', 'v', 'ACE', 2, ''),"
              "(13, 'maze', 'c', 'v', 'ace-2', 3, ''), (14, 'maze', 'd', 'v', 'root', 4, ''),"
              "(15, 'maze', 'gone', 'v', 'ace', 5, '')",
              nullptr, nullptr, nullptr) == SQLITE_OK);
    sqlite3_close(old);
    CHECK(current_boards(HostDatabase(state.path(), HostDatabase::Access::write)).at("maze") ==
          std::vector<BoardEntry>{{"ace", 1}, {"ACE-3", 2}, {"ace-2", 3}, {"anon-d", 4}, {"ace-4", 5}});
}

TEST_CASE("a host's campaigns keep their own order, and no id is a path", "[host]") {
    const TempFolder folder;
    for (const char* file : {"a.toml", "b.toml", "cave/1.toml", "drafts/c.toml"}) folder.write(file, room_text());
    folder.write("trail.toml", "format = 1\nname = \"TRAIL\"\nlevels = [\"b.toml\", \"maze\", \"a.toml\"]\n");
    folder.write("cave/all.toml", "format = 1\nname = \"CAVE\"\nlevels = [\"1.toml\"]\n");
    Catalog catalog;
    CHECK(catalog.add_folder(folder.path()).empty());
    catalog.forbid_files();
    const auto ids = [&](const std::string& word) {
        std::string all;
        for (const CampaignLevel& level : catalog.choose({{word}}).campaign->levels) all += level.id + ' ';
        return all;
    };
    CHECK(ids("trail") == "b maze a ");
    CHECK(ids("house") == "a b ");
    CHECK(ids("cave") == "cave-1 ");
    CHECK(catalog.way_to("cave-1") == absolute_name(folder / "cave/1.toml"));
    CHECK_FALSE(catalog.is_name("drafts"));
}

TEST_CASE("a host's level keeps a name that the game has come to use", "[host]") {
    const TempFolder folder;
    const std::string own = Catalog().choose({{"nightfall"}}).campaign->level_id(0);
    const std::vector<std::string> names{own, "nightfall", "abyss", "tonight"};
    for (const std::string& name : names) folder.write(name + ".toml", room_text());
    Catalog catalog;
    CHECK(catalog.add_folder(folder.path()).empty());
    for (const std::string& name : names) {
        const auto [campaign, start] = catalog.choose({{name}});
        CHECK(campaign->id == "house");
        CHECK(campaign->level_id(start) == name);
    }
    CHECK(catalog.choose({{"nightfall-" + own}}).campaign->id == "nightfall");
    CHECK(catalog.way_to("nightfall-" + own) == own);
    const Profile saved{.games = {{.source = {{"abyss"}, 7}}}};
    CHECK(catalog.with_saved_campaigns({catalog.campaigns().front(), {}, {}}, saved)->others.at(0)->id == "abyss");
}

TEST_CASE("a database of any format opens whole, and so it does after a host has used it", "[host]") {
    const TempFolder state;
    const Path fixture =
        source_path(GENERATE("tests/fixtures/host-1.db", "tests/fixtures/host-2.db", "tests/fixtures/host-3.db"));
    std::filesystem::copy(fixture, state / "halflight.db");
    const auto check_first_place = [&] {
        CHECK_THAT(run_game({"scores", "--state", state.path()}).out, has("corridor            1  first"));
        CHECK(run_shell("halflight scores corridor 1 --state . | halflight run -", state.path()).status == 0);
    };
    check_first_place();
    CHECK((contents(state / "halflight.db") == contents(fixture)));

    HostDatabase database(state.path(), HostDatabase::Access::write);
    const CampaignLevel corridor = Catalog().campaigns().front()->levels.front();
    const std::string version = fingerprint(*corridor.level);
    const Player first{std::string(64, '0'), "anon-0000"};
    database.submit(first, {"corridor", version, 500, "slower"});
    database.submit(player_named("second"), {"corridor", version, 600, ""});
    database.offer({corridor});
    CHECK(database.boards({{"corridor", version}}).at("corridor") ==
          std::vector<BoardEntry>{{"first", 485}, {"second", 600}});
    CHECK_THAT(current_recording(database, "corridor", 1).value(), has("fingerprint " + version));
    check_first_place();
}

TEST_CASE("a run of the abyss in a database of format 3 keeps its score, and can be repeated", "[host]") {
    const TempFolder state;
    std::filesystem::copy(source_path("tests/fixtures/host-3.db"), state / "halflight.db");
    CHECK_THAT(run_game({"scores", "abyss", "--state", state.path()}).out, has("first         100 points"));
    const std::string script = run_game({"scores", "abyss", "1", "--state", state.path()}).out;
    CHECK(run_game({"run", "-"}, script + "expect lives == 0\nexpect level_number == 2\n").status == 0);
}

TEST_CASE("only a public key is an identity", "[host]") {
    const TempFolder folder;
    CHECK(identify(folder.write("a", "password\npublickey ssh-ed25519 abc\n"), "").id ==
          "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    CHECK(identify(folder.write("b", "publickey ssh-ed25519 YWJj\n"), "").key ==
          "SHA256:ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0");
    CHECK(identify(folder.write("c", "keyboard-interactive/pam\n"), "").is_guest());
    CHECK(identify("", "").is_guest());
}

} // namespace halflight::testing
