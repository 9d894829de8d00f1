#include "halflight/app/host/database.hpp"
#include "halflight/app/host/visitor.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace halflight::testing {

namespace {

constexpr std::int64_t kDay = 86'400;

Player player_named(const std::string& name) {
    return {name + "-id", name, {}};
}

} // namespace

TEST_CASE("a board keeps each player's best, the ten best players, and only the level as it is now", "[host]") {
    const TempFolder state;
    HostDatabase database(state.path(), HostDatabase::Access::write);
    for (const Ticks ticks : {500, 400, 450}) {
        database.submit(player_named("a'; --"), {"maze", "v1", ticks, std::to_string(ticks)});
    }
    database.submit(player_named("b"), {"maze", "v1", 400, "tie"});
    CHECK(database.boards().at("maze") == std::vector<BoardEntry>{{"a'; --", 400}, {"b", 400}});
    CHECK(database.recording("maze", 1) == "400");
    CHECK_FALSE(database.recording("maze", 3).has_value());

    for (int i = 0; i < 12; ++i) database.submit(player_named(std::to_string(i)), {"maze", "v1", 300 - i, ""});
    CHECK(database.boards().at("maze").size() == kBoardLength);
    CHECK(database.boards().at("maze").back().ticks == 298);
    database.submit(player_named("c"), {"maze", "v2", 900, ""});
    CHECK(database.boards().at("maze") == std::vector<BoardEntry>{{"c", 900}});

    for (int day = 10; day < 50; ++day) {
        database.submit(player_named("d"), {fmt::format("daily-2027-{}", day), "v", 1, ""});
    }
    CHECK(database.boards().size() == 1 + kDailyBoardsKept);
    CHECK(database.boards().contains("daily-2027-49"));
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
        CHECK(HostDatabase(state.path(), HostDatabase::Access::read).boards().at(level).size() == games.size());
    }
}

TEST_CASE("a full host turns newcomers into guests, and gives up only the saves of those long gone", "[host]") {
    const TempFolder state;
    HostDatabase database(state.path(), HostDatabase::Access::write);
    const Player old = database.sign_in("0ld", "named", 2, 0).value();
    state.write(old.folder / "save.json", "{}");
    CHECK(database.sign_in("abcdef", {}, 2, 50 * kDay)->name == "anon-abcd");
    CHECK_FALSE(database.sign_in("new", {}, 2, 90 * kDay).has_value());
    CHECK(std::filesystem::exists(old.folder));
    CHECK(database.sign_in("new", {}, 2, 91 * kDay).has_value());
    CHECK_FALSE(std::filesystem::exists(old.folder));
    CHECK(database.sign_in("abcdef", "renamed", 2, 92 * kDay)->name == "renamed");
    CHECK(database.sign_in("abcdef", {}, 2, 93 * kDay)->name == "renamed");
}

TEST_CASE("a database of format 1 opens whole", "[host]") {
    const TempFolder state;
    std::filesystem::copy(source_path("tests/fixtures/host-1.db"), state / "halflight.db");
    CHECK_THAT(run_game({"scores", "--state", state.path()}).out, has("corridor            1  first"));
    CHECK(run_shell("halflight scores corridor 1 --state . | halflight run -", state.path()).status == 0);
}

TEST_CASE("only a public key is an identity", "[host]") {
    const TempFolder folder;
    CHECK(player_id(folder.write("a", "password\npublickey ssh-ed25519 abc\n")) ==
          "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    CHECK_FALSE(player_id(folder.write("b", "keyboard-interactive/pam\n")).has_value());
    CHECK_FALSE(player_id("").has_value());
}

} // namespace halflight::testing
