#include "halflight/base/text.hpp"
#include "halflight/game/descent.hpp"
#include "halflight/host/bans.hpp"
#include "halflight/host/database.hpp"
#include "halflight/host/leaderboards.hpp"
#include "halflight/host/visit.hpp"
#include "support/games.hpp"
#include "support/markdown.hpp"
#include "support/player.hpp"
#include "support/sshd.hpp"

#include <csignal>
#include <fmt/ranges.h>
#include <sqlite3.h>
#include <unistd.h>

namespace halflight::testing {

namespace {

/// `halflight host` as sshd would start it, for one with this key or, given none, a guest.
Terminal visit(const TempFolder& folder, const std::string& key, const std::string& command,
               const Arguments& flags = {}, WindowSize size = {}, const std::string& address = "127.0.0.1") {
    std::filesystem::create_directories(folder / "state");
    folder.write("levels/hall.toml", hallway_text());
    Arguments all{"host", "--state", folder / "state", "--levels", folder / "levels"};
    all.insert(all.end(), flags.begin(), flags.end());
    const std::string auth = key.empty() ? "" : folder.write(key + ".auth", "publickey ssh-ed25519 " + key + "\n");
    return {
        game_with(all),
        {size, {{"SSH_ORIGINAL_COMMAND", command}, {"SSH_USER_AUTH", auth}, {"SSH_CONNECTION", address + " 1 b 22"}}}};
}

void leave(Terminal& terminal) {
    terminal.type("q");
    CHECK(terminal.wait_for_exit() == 0);
}

/// With no terminal.
Outcome ask(const TempFolder& folder, const std::string& command, const std::string& key = "") {
    std::filesystem::create_directories(folder / "state");
    return run({game_with({"host", "--state", folder / "state", "--levels", folder / "levels"}),
                {{"SSH_ORIGINAL_COMMAND", command}, {"SSH_USER_AUTH", key.empty() ? "" : folder / (key + ".auth")}},
                {}});
}

Outcome operate(const TempFolder& folder, const std::string& words) {
    return run_shell("halflight " + words + " --state state", folder.path());
}

void win_hall(const TempFolder& folder, const std::string& key, const std::string& name) {
    Terminal terminal = visit(folder, key, "--level hall --name " + name);
    REQUIRE(walk_until(terminal, "ALL LEVELS COMPLETE!"));
    leave(terminal);
}

/// The host's database, in whatever transaction `sql` begins, until this is reset.
auto hold_database(const TempFolder& folder, const char* sql) {
    sqlite3* opened = nullptr;
    sqlite3_open((folder / "state/halflight.db").c_str(), &opened);
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> holder(opened, sqlite3_close);
    sqlite3_busy_timeout(opened, 10'000);
    REQUIRE(sqlite3_exec(opened, sql, nullptr, nullptr, nullptr) == SQLITE_OK);
    return holder;
}

/// Once they are saved, and `who` lists them by the name, which is also their key.
bool wait_until_on(Terminal& terminal, const TempFolder& folder, const std::string& name) {
    return walk_until(terminal, "find the exit!") && terminal.wait_until([&] {
        return has_save(player_folder(folder / "state", identify(folder / (name + ".auth"), "").id)) &&
               ask(folder, "who").out.find(name) != std::string::npos;
    });
}

/// The name, time and checksum of everything under a folder, but for a backup's own mark.
std::string inventory(const Path& folder) {
    std::set<std::string> lines;
    for (const Path& path : std::filesystem::recursive_directory_iterator(folder)) {
        if (path.string().find(".halflight-backup") != std::string::npos) continue;
        lines.insert(fmt::format("{} {} {}", path.lexically_relative(folder).string(),
                                 std::filesystem::last_write_time(path).time_since_epoch().count(),
                                 std::filesystem::is_directory(path) ? 0 : std::hash<std::string>()(contents(path))));
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

/// A state with a score, a ban and a player's files, and its backup in `copy`.
void back_up_a_state(const TempFolder& folder) {
    for (const char* name : {"save.json", "save.newer-1.json", "preferences.json", "1f.win"}) {
        folder.write(Path("state/players/a") / name, name);
    }
    set_banned(folder / "state", "key", true);
    HostDatabase(folder / "state", HostDatabase::Access::write).submit({"a", "ace"}, {"retired", "v", 300, ""});
    REQUIRE(run_shell("TZ=UTC0 touch -t 197001010000 state/players/a/save.json", folder.path()).status == 0);
    REQUIRE(operate(folder, "backup copy").status == 0);
}

} // namespace

TEST_CASE("a client's command is a fixed list of flags, and anything else gets exit 2 and the usage", "[host]") {
    const TempFolder folder;
    folder.write("secret.toml", room_text());
    const std::string command =
        GENERATE(as<std::string>{}, "sh", "internal-sftp", "run -", "--record x", "--level secret.toml",
                 "--level ./secret.toml", "--level /etc/passwd", "--level maze; touch x", "--level $(touch x)",
                 "--level", "--watch", "--state .", "--date 2027-01-01", "--painter ncurses", "--fog thick", "--fps 0",
                 "--name \x1b[2J", "--name thirteenchars", "--level maze\n--fog", std::string(600, ' '));
    CAPTURE(command);
    const Outcome outcome =
        run({game_with({"host", "--state", folder.path()}), {{"SSH_ORIGINAL_COMMAND", command}}, folder.path()});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, has("usage: ssh -t") && !has("\x1b") && !has("root:"));
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("with no configuration and nowhere to save, a guest's level starts at once", "[host]") {
    Terminal terminal(game_with({"host", "--state", "/nowhere"}),
                      {.environment = {{"SSH_ORIGINAL_COMMAND", "--level=maze --fog dither --colors 16"}}});
    CHECK(terminal.wait_for("THE MAZE"));
    CHECK(terminal.wait_for("not saving"));
    terminal.type("\x1a"); // There is no shell to be suspended into.
    leave(terminal);
}

TEST_CASE("only a run by a known player under the level's own settings is ranked", "[host]") {
    const TempFolder folder;
    const auto [key, flags, ranked] = GENERATE(
        table<std::string, std::string, bool>({{"k", "--steady", true}, {"k", "--fog off", false}, {"", "", false}}));
    Terminal terminal = visit(folder, key, "--level hall --name first " + flags);
    if (!ranked) CHECK(terminal.wait_for("This run is unranked"));
    REQUIRE(walk_until(terminal, "ALL LEVELS COMPLETE!"));
    CHECK(terminal.wait_for(ranked ? "Rank 1 of 1" : "This run is unranked"));
    if (ranked) CHECK_THAT(terminal.received, !has("unranked"));
    terminal.type("mx");
    CHECK(terminal.wait_for(ranked ? "1 first" : "no times yet"));
    leave(terminal);
}

TEST_CASE("a day's board closes an hour after its midnight", "[host]") {
    using namespace std::chrono;
    const Game game =
        game_with_settings({{"level", GENERATE("daily", "tonight")}, {"date", "2027-01-31"}}, {.is_hosted = true});
    const sys_days midnight = 2027y / February / 1;
    CHECK(why_unranked(game, midnight - 24h).empty());
    CHECK(why_unranked(game, midnight + 1h - 1s).empty());
    CHECK(why_unranked(game, midnight + 1h) == "that day's board has closed");
    CHECK(why_unranked(game_with_settings({{"level", "maze"}}, {.is_hosted = true}), midnight + 1h).empty());
}

TEST_CASE("the board of the abyss ranks runs by score, and their records verify", "[host]") {
    const TempFolder folder;
    const auto descend = [&](const std::string& name, int floors) {
        Game game = game_with_settings({{"level", "abyss"}, {"seed", "3"}}, {.is_hosted = true});
        for (int floor = 0; floor < floors; ++floor) {
            win_level(game);
            play(game, "tap z\nwait 32");
        }
        while (game.playthrough.descent.value().lives > 0) throw_a_life_away(game);
        for (const std::string& made : {folder / "state", folder / name}) std::filesystem::create_directories(made);
        const std::optional player = Player{name, name, folder / name, ""};
        Catalog catalog;
        DatabaseWorker worker(folder / "state");
        Lobby lobby(folder / "state", catalog, 0);
        Events ended;
        ended.add(Event::run_ended);
        Leaderboards(worker, catalog, player, lobby).after_tick(game, {}, ended);
        worker.finish();
        return score_of(game.playthrough);
    };
    const int shallow = descend("ann", 1);
    const int deep = descend("bob", 2);
    REQUIRE(deep > shallow);
    const std::string board = operate(folder, "scores abyss").out;
    CHECK_THAT(board, has("1  bob") && has("2  ann") && has(std::to_string(deep)));
    const Outcome verified = run_game({"run", "-"}, operate(folder, "scores abyss 1").out + "expect level_number == 3");
    CHECK(verified.err.empty());
    CHECK(verified.status == 0);
}

TEST_CASE("the abyss has a board of scores before anyone is on it", "[host]") {
    const TempFolder folder;
    CHECK(operate(folder, "scores nosuch").status == 2);
    CHECK(ask(folder, "scores abyss").out == "No scores yet for \"abyss\".\n");
    Terminal terminal = visit(folder, "a", "--level abyss");
    REQUIRE(terminal.wait_for("left"));
    terminal.type("m");
    REQUIRE(terminal.wait_for("ranks"));
    terminal.type("x");
    CHECK(terminal.wait_for("best scores"));
}

TEST_CASE("the record of a level with an intro verifies", "[host]") {
    const TempFolder folder;
    folder.write("levels/tale.toml", "intro = 'Once'\n" + hallway_text());
    Terminal terminal = visit(folder, "a", "--level tale");
    REQUIRE(walk_until(terminal, "Rank 1 of 1"));
    leave(terminal);
    const Outcome verified = run_game({"run", "-"}, operate(folder, "scores tale 1").out);
    CHECK(verified.err.empty());
    CHECK(verified.status == 0);
}

TEST_CASE("a level's file may have any name, which stays text and gets entries that verify", "[host]") {
    const TempFolder folder;
    const std::string name = GENERATE(" hall", "two\nlines", "\x1b[2j\"\\x41\xe9");
    std::string text = hallway_text();
    folder.write("levels/" + name + ".toml", text.replace(text.find("MAP"), 3, "ODD"));
    Terminal terminal = visit(folder, "a", "--level odd");
    REQUIRE(walk_until(terminal, "Rank 1 of 1"));
    leave(terminal);
    const std::string script = run_game({"scores", name, "1", "--state", folder / "state"}).out;
    CHECK(run_game({"run", "-"}, script).status == 0);
    CHECK_THAT(script + ask(folder, "help").out, !has("\x1b") && !has("\nlines"));
}

TEST_CASE("a Tiled map is offered unless a level was made of it, and each name is listed once", "[host]") {
    const TempFolder folder;
    folder.write("levels/cave.tmx", contents(source_path("tests/cases/night.tmx")));
    folder.write("levels/hall.tmx", "<map");
    folder.write("levels/hall.toml", hallway_text());
    folder.write("levels/trail.toml", "format = 1\nname = 'TRAIL'\nlevels = ['hall.toml', 'maze']");
    Catalog catalog;
    CHECK(catalog.add_folder(folder / "levels").empty());
    for (const char* name : {"cave", "hall", "maze"}) CHECK(std::ranges::count(catalog.names(), name) == 1);
}

TEST_CASE("a level that is proven unwinnable is not offered, nor is a campaign that has it", "[host]") {
    const TempFolder folder;
    folder.write("levels/diagpit.toml", contents(source_path("tests/cases/diagpit.toml")));
    folder.write("levels/hall.toml", hallway_text());
    folder.write("levels/tour.toml", "format = 1\nname = 'TOUR'\nlevels = ['hall.toml', 'diagpit.toml']");
    CHECK_THAT(ask(folder, "help").out, has("hall") && !has("diagpit") && !has("tour"));
}

TEST_CASE("the record of a level that needs its campaign's textures verifies, and can be watched", "[host]") {
    const TempFolder folder;
    std::string texture;
    for (int row = 0; row < kTextureSize; ++row) texture += "01234567\n";
    folder.write("levels/trail.toml",
                 "format = 1\nname = 'TRAIL'\nlevels = ['hall.toml', 'deep.toml']\n[textures]\nt = '''\n" + texture +
                     "'''");
    folder.write("levels/deep.toml", "wall = 't'\nintro = 'Once'\n" + map_text("######\n#SK.E#\n######"));
    Terminal terminal = visit(folder, "a", "--level trail-deep --name ace");
    REQUIRE(walk_until(terminal, "Rank 1 of 1"));
    const Outcome verified = run_game({"run", "-"}, operate(folder, "scores trail-deep 1").out);
    CHECK(verified.err.empty());
    CHECK(verified.status == 0);

    REQUIRE(terminal.wait_for("ALL LEVELS COMPLETE!"));
    terminal.type("m\x1b[Bx");
    REQUIRE(terminal.wait_for("watch or race"));
    terminal.type("\r\r");
    CHECK(terminal.wait_for("Watching ace's record"));
    CHECK(terminal.wait_for("find the exit!"));
}

TEST_CASE("the operator's limits hold", "[host]") {
    const TempFolder folder;
    SECTION("players at once, and idle time") {
        Terminal first = visit(folder, "a", "", {"--max-players", "1", "--idle-limit", "2"});
        REQUIRE(first.wait_for("PRESS Z"));
        Terminal second = visit(folder, "b", "", {"--max-players", "1"});
        CHECK(second.wait_for("this host is full"));
        CHECK(first.wait_for_exit() == 0);
        CHECK_THAT(first.screen.text(), has("Idle for 2 seconds"));
        CHECK(visit(folder, "b", "", {"--max-players", "1"}).wait_for("PRESS Z"));
    }
    SECTION("window and frame rate") {
        Terminal terminal =
            visit(folder, "a", "--level lamplight --fps 60", {"--max-size", "80x24", "--max-fps", "5"}, {200, 90});
        check_turning(terminal, "lamplight");
        terminal.received.clear();
        const Seconds start = clock_now();
        terminal.hold(kRightKey, 1.5, 0.03);
        CHECK(frames_in(terminal.received) <= 5 * (clock_now() - start) + 2);
    }
    SECTION("a flood of input is read no faster than the limit") {
        Terminal terminal = visit(folder, "a", "--level maze");
        REQUIRE(terminal.wait_for("THE MAZE"));
        terminal.type(std::string(24'000, '.') + "q");
        const Seconds start = clock_now();
        CHECK(terminal.wait_for_exit() == 0);
        CHECK(clock_now() - start > 1);
    }
}

TEST_CASE("one address or key cannot take every seat", "[host]") {
    const TempFolder folder;
    const auto [first, same, other] = GENERATE(table<std::string, std::string, std::string>(
        {{"192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"}, {"2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1"}}));
    const Arguments flags{"--max-per-address", "1"};
    Terminal seated = visit(folder, "a", "--level hall --name ace", flags, {}, first);
    REQUIRE(seated.wait_until([&] { return ask(folder, "who").out.find("ace") != std::string::npos; }));
    CHECK(visit(folder, "", "", flags, {}, same).wait_for("too many are connected"));
    CHECK(visit(folder, "a", "watch ace", flags, {}, other).wait_for("your key has too many"));
    CHECK(visit(folder, "b", "", flags, {}, other).wait_for("PRESS Z"));
}

TEST_CASE("a key's second connection takes its game over, even on a full host", "[host]") {
    const TempFolder folder;
    Terminal first = visit(folder, "a", "--level hall", {"--max-players", "1"});
    REQUIRE(walk_until(first, "find the exit!"));
    CHECK(ask(folder, "", "a").status == 2); // With no terminal, it takes nothing.
    CHECK_FALSE(first.child->status().has_value());
    Terminal second = visit(folder, "a", "", {"--max-players", "1"});
    REQUIRE(second.wait_for("C TO CONTINUE"));
    CHECK(first.wait_for_exit() == 0);
    CHECK_THAT(first.screen.text(), has("has taken over"));
    second.type("c");
    CHECK(second.wait_for("find the exit!"));
}

TEST_CASE("a key takes a save place only by playing, and a guest is told how to have one", "[host]") {
    const TempFolder folder;
    const Arguments flags{"--max-saves", "1"};
    for (const std::string key : {"looks", ""}) {
        Terminal looker = visit(folder, key, "", flags);
        REQUIRE(looker.wait_for("PRESS Z"));
        leave(looker);
        CHECK((looker.screen.text().find("ssh-keygen") != std::string::npos) == key.empty());
    }
    Terminal player = visit(folder, "plays", "--level hall", flags);
    REQUIRE(walk_until(player, "find the exit!"));
    leave(player);
    CHECK(visit(folder, "plays", "", flags).wait_for("C TO CONTINUE"));
    Terminal late = visit(folder, "late", "--level hall", flags);
    CHECK(walk_until(late, "no room for more saves"));
}

TEST_CASE("a locked or damaged database costs neither a save nor a win", "[host]") {
    const TempFolder folder;
    const bool is_locked = GENERATE(true, false);
    folder.write("state/halflight.db", is_locked ? "" : std::string(4096, 'x'));
    sqlite3* holder = nullptr;
    sqlite3_open((folder / "state/halflight.db").c_str(), &holder);
    CHECK((sqlite3_exec(holder, "BEGIN EXCLUSIVE", nullptr, nullptr, nullptr) == SQLITE_OK) == is_locked);
    win_hall(folder, "a", "ace");
    CHECK(run_shell("grep -q hall state/players/*/save.json", folder.path()).status == 0);
    sqlite3_close(holder);
    if (!is_locked) {
        CHECK(visit(folder, "b", "").wait_for("ranks are down"));
        CHECK_THAT(ask(folder, "scores").err, has("cannot be read just now") && !has("/"));
        CHECK_THAT(operate(folder, "host --check").out, has("restore halflight.db"));
        std::filesystem::remove(folder / "state/halflight.db");
    }
    Terminal back = visit(folder, "a", "--name ace");
    CHECK(back.wait_until([&] { return ask(folder, "scores hall").out.find("1  ace") != std::string::npos; }));
}

TEST_CASE("a win made while the database is locked outlasts a kill", "[host]") {
    const TempFolder folder;
    std::filesystem::create_directories(folder / "state");
    HostDatabase(folder / "state", HostDatabase::Access::write).check_integrity();
    sqlite3* holder = nullptr;
    REQUIRE(sqlite3_open((folder / "state/halflight.db").c_str(), &holder) == SQLITE_OK);
    REQUIRE(sqlite3_exec(holder, "BEGIN EXCLUSIVE", nullptr, nullptr, nullptr) == SQLITE_OK);
    Terminal killed = visit(folder, "a", "--level hall");
    REQUIRE(walk_until(killed, "ALL LEVELS COMPLETE!"));
    killed.child->signal(SIGKILL);
    killed.child->wait();
    sqlite3_close(holder);
    Terminal next = visit(folder, "a", "--name ace");
    CHECK(next.wait_until([&] { return operate(folder, "scores hall").out.find("ace") != std::string::npos; }));
    leave(next);
    CHECK(run_shell("find state -name '*.win'", folder.path()).out.empty());
}

TEST_CASE("scores and help need no terminal", "[host]") {
    const TempFolder folder;
    CHECK(ask(folder, "scores").out == "No scores yet.\n");
    CHECK(operate(folder, "scores").out == "No scores yet.\n");
    CHECK(ask(folder, "scores --json").out == "[]\n");
    win_hall(folder, "a", "ace");
    CHECK_THAT(ask(folder, "scores HALL --json").out, has(R"([{"level":"hall","rank":1,"name":"ace","ticks":)"));
    CHECK(ask(folder, "scores hall 1").status == 2);
    CHECK(ask(folder, "scores nowhere").status == 2);
    const Outcome help = ask(folder, "--help");
    CHECK(help.status == 0);
    CHECK_THAT(help.out, has("scores [LEVEL]") && has("hall") && !has(folder.path().string()));
}

TEST_CASE("the operator can rename, ban and erase a player, and delete a score", "[host]") {
    const TempFolder folder;
    win_hall(folder, "a", "ace");
    win_hall(folder, "b", "bee");
    const Visitor ace = identify(folder / "a.auth", "");
    CHECK_THAT(operate(folder, "players").out, has("ace          " + ace.key));
    CHECK_THAT(operate(folder, "players rename ace BEE").err, has("taken"));
    CHECK(operate(folder, "players rename ACE admin").status == 0);
    CHECK_THAT(operate(folder, "scores").out, has("admin") && !has("ace"));

    Terminal stubborn = visit(folder, "a", "--name ace");
    REQUIRE(stubborn.wait_for("the operator has chosen your name; you are admin"));
    leave(stubborn);
    CHECK_THAT(operate(folder, "scores").out, has("admin") && !has("ace"));
    CHECK_THAT(operate(folder, "players").out, has("renamed"));
    CHECK(operate(folder, "players release admin").status == 0);
    CHECK(operate(folder, "players release admin").status == 2);

    Terminal playing = visit(folder, "a", "--name Bee");
    REQUIRE(playing.wait_for("the name Bee is taken; you are admin"));
    CHECK(operate(folder, "players ban " + ace.key).status == 0);
    CHECK(playing.wait_for("operator has ended"));
    CHECK(visit(folder, "a", "").wait_for("banned"));
    CHECK(operate(folder, "players unban admin").status == 0);
    CHECK(ask(folder, "scores", "a").status == 0);

    CHECK(operate(folder, "players rename admin gone").status == 0);
    CHECK(operate(folder, "players erase gone").status == 0);
    CHECK(std::filesystem::is_empty(folder / "state/renamed"));
    CHECK_FALSE(std::filesystem::exists(player_folder(folder / "state", ace.id)));
    CHECK_THAT(contents(folder / "state/halflight.db"), !has(ace.id));
    CHECK_THAT(operate(folder, "scores hall 1 --delete").out, has("by bee"));
    CHECK(operate(folder, "scores").out == "No scores yet.\n");
    CHECK(operate(folder, "players erase nobody").status == 2);
}

TEST_CASE("a ban or an erasure ends every connection of the key and no other, whatever the database does", "[host]") {
    // With no name, the key is given.
    const auto [action, name, database] =
        GENERATE(table<std::string, std::string, std::string>({{"ban", "ace", "sound"},
                                                               {"erase", "ace", "sound"},
                                                               {"ban", "", "damaged"},
                                                               {"ban", "ACE", "damaged"},
                                                               {"ban", "", "locked"}}));
    CAPTURE(action, name, database);
    const TempFolder folder;
    Terminal bee = visit(folder, "bee", "--level hall --name bee");
    REQUIRE(bee.wait_until([&] { return ask(folder, "who").out.find("bee") != std::string::npos; }));
    Terminal ace = visit(folder, "ace", "--level hall --name ace");
    REQUIRE(wait_until_on(ace, folder, "ace"));
    Terminal watcher = visit(folder, "ace", "watch bee");
    REQUIRE(watcher.wait_for("Watching bee"));
    Terminal second_watcher = visit(folder, "ace", "watch bee");
    REQUIRE(second_watcher.wait_for("Watching bee"));
    Terminal other_watcher = visit(folder, "bee", "watch bee");
    REQUIRE(other_watcher.wait_for("Watching bee"));

    const auto holder = hold_database(folder, database == "locked" ? "BEGIN EXCLUSIVE" : "");
    if (database == "damaged") folder.write("state/halflight.db", std::string(4096, 'x'));
    const std::string player = name.empty() ? identify(folder / "ace.auth", "").key : name;
    Terminal command(game_with({"players", action, player, "--state", folder / "state"}), {});
    const std::array ended{&ace, &watcher, &second_watcher};
    command.wait_until([&] {
        for (Terminal* each : ended) each->pump(0);
        return command.child->status().has_value();
    });
    CHECK(command.wait_for_exit() == 0);
    for (Terminal* each : ended) {
        CHECK(each->wait_for_exit() == 0);
        CHECK_THAT(each->received, has("operator has ended")); // Echoed keys may wrap it on the screen.
    }
    CHECK(ask(folder, "who", "ace").status == (action == "ban" ? 1 : 0));
    leave(other_watcher);
    leave(bee);
}

TEST_CASE("a connection that was already past the door when its key was banned gets no seat", "[host]") {
    const TempFolder state;
    Request host;
    host.add(*std::ranges::find(all_flags(), "state", &Flag::name), state.path().string());
    const Visit late{host, {}, {.id = "id", .key = "key"}};
    Seats seats(state.path());
    const SeatFor purpose = GENERATE(SeatFor::playing, SeatFor::watching);
    CHECK_FALSE(find_seat(late, seats, purpose));
    set_banned(state.path(), GENERATE("id", "key"), true);
    CHECK_THAT(find_seat(late, seats, purpose).value_or(""), has("banned"));
}

TEST_CASE("a connection cannot cut in on an erasure that waits for the database", "[host]") {
    const TempFolder folder;
    win_hall(folder, "a", "ace");
    auto holder = hold_database(folder, "BEGIN IMMEDIATE");
    Terminal erasing(game_with({"players", "erase", "ace", "--state", folder / "state"}), {});
    REQUIRE(erasing.wait_until([&] { return std::filesystem::is_empty(folder / "state/players"); }));
    CHECK(visit(folder, "a", "").wait_for("the operator is working"));
    holder.reset();
    CHECK(erasing.wait_for_exit() == 0);
    CHECK(operate(folder, "scores").out == "No scores yet.\n");
}

TEST_CASE("a backup has the state's files with their times, and nothing that the state has lost", "[host]") {
    const TempFolder folder;
    back_up_a_state(folder);
    CHECK(inventory(folder / "copy/players") == inventory(folder / "state/players"));
    CHECK(is_banned(folder / "copy", "key"));

    set_banned(folder / "state", "key", false);
    std::filesystem::remove(folder / "state/players/a/1f.win");
    Terminal bee = visit(folder, "bee", "--level hall --name bee");
    REQUIRE(wait_until_on(bee, folder, "bee"));
    const auto writer = hold_database(folder, "BEGIN IMMEDIATE; DELETE FROM scores");
    REQUIRE(operate(folder, "backup copy").status == 0);
    CHECK(inventory(folder / "copy/players/a") == inventory(folder / "state/players/a"));
    CHECK(has_save(player_folder(folder / "copy", identify(folder / "bee.auth", "").id)));
    CHECK_THAT(inventory(folder / "copy"), !has("banned/") && !has("live") && !has("seats") && !has("journal"));
    CHECK_THAT(run_game({"scores", "--state", folder / "copy"}).out, has("ace"));
}

TEST_CASE("a backup that fails or is refused changes no file", "[host]") {
    const auto [line, reason] = GENERATE(table<std::string, std::string>({
        {"echo rubbish, and no database >state/halflight.db; halflight backup copy --state state", "not a database"},
        {"dd if=/dev/zero of=state/halflight.db bs=4096 seek=2 count=1 conv=notrunc; halflight backup copy --state "
         "state",
         "fails its check"},
        {"ulimit -f 8; halflight backup copy --state state", "cannot copy"},
        {"mv state/players .; ln -s ../players state; halflight backup copy --state state", "is a link"},
        {"mkdir empty; halflight backup copy --state empty", "neither saves nor scores"},
        {"halflight backup copy --state missing", "cannot open"},
        {"halflight backup copy/players --state state", "neither empty nor"},
        {"mkdir copy/live; trap 'rmdir copy/live' EXIT; halflight backup copy --state state", "neither empty nor"},
        {"halflight backup copy --state copy/players", "overlap"},
        {"halflight backup copy --state copy", "overlap"},
        {"ln -s copy link; halflight backup link/new/er --state copy", "overlap"},
    }));
    CAPTURE(line);
    const TempFolder folder;
    back_up_a_state(folder);
    const std::string before = inventory(folder / "copy");
    folder.write("state/players/a/save.json", "newer");
    const Outcome outcome = run_shell(line, folder.path());
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, has(reason));
    CHECK(inventory(folder / "copy") == before);
    CHECK_FALSE(std::filesystem::exists(folder / "copy/.halflight-backup/draft"));
}

TEST_CASE("a backup that is killed leaves every file whole, and the next one finishes the work", "[host]") {
    const TempFolder folder;
    const auto save_of = [](int player) { return fmt::format("players/{}/save.json", player); };
    constexpr int kPlayers = 100;
    for (int i = 0; i < kPlayers; ++i) folder.write("state/" + save_of(i), "old");
    back_up_a_state(folder);
    for (int i = 0; i < kPlayers; ++i) folder.write("state/" + save_of(i), "new");
    const Path first = std::filesystem::directory_iterator(folder / "state/players")->path().filename();
    const std::string sign = GENERATE("copy/.halflight-backup/draft/players", "copy/players");
    folder.write("state/players" / first / "sign", "");
    {
        // It dies while it copies, or while it replaces the old files.
        Child backup(fork());
        if (backup.id() == 0) become({game_with({"backup", "copy", "--state", "state"}), {}, folder.path()});
        while (!backup.status() && !std::filesystem::exists(folder.path() / sign / first / "sign")) {
        }
    }
    for (int i = 0; i < kPlayers; ++i) {
        const std::string save = contents(folder / ("copy/" + save_of(i)));
        CHECK((save == "old" || save == "new"));
    }
    CHECK_THAT(run_game({"scores", "--state", folder / "copy"}).out, has("ace"));
    REQUIRE(operate(folder, "backup copy").status == 0);
    CHECK(inventory(folder / "copy/players") == inventory(folder / "state/players"));
}

TEST_CASE("the check of a host names a level that is left out", "[host]") {
    const TempFolder folder;
    folder.write("levels/hall.toml", hallway_text());
    folder.write("levels/broken.toml", "format = ");
    const Outcome outcome = operate(folder, "host --check --levels levels");
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, has("state cannot be written") && has("left out: levels/broken.toml") && !has("hall.toml"));
}

TEST_CASE("through a real sshd, set up as the guide says, anyone with a key can play and do nothing else", "[ssh]") {
    if (!can_use({"sshd", "ssh", "ssh-keygen"})) return;
    const TempFolder folder;
    folder.write("levels/hall.toml", hallway_text());
    // The guide's steps for the operator need root, and tests/hosting-guide.sh follows those.
    const Sshd sshd(folder, shipped_sshd_config(folder, "--levels " + folder / "levels"));
    const auto connect = [&](const std::string& key, const Arguments& remote) {
        return Terminal(sshd.ssh(key, {"-t"}, remote), {});
    };

    SECTION("the guide's commands") {
        const std::string block = code_blocks("docs/hosting.md", "sh").at(1);
        for (const std::string_view line : split(trim(block), '\n')) {
            const std::size_t flags = line.find(" -- ");
            Terminal terminal =
                connect("first", flags == std::string::npos ? Arguments{}
                                                            : Arguments{"--", std::string(line.substr(flags + 4))});
            CHECK(terminal.wait_for(flags == std::string::npos ? "PRESS Z" : "Tab map"));
            leave(terminal);
        }
    }
    SECTION("a drop, a continue, a victory and a verified entry, with two players kept apart") {
        {
            Terminal dropped = connect("first", {"--", "--level", "hall", "--name", "first"});
            REQUIRE(walk_until(dropped, "find the exit!"));
            dropped.child->signal(SIGKILL);
            REQUIRE(dropped.wait_until([&] {
                return run_shell("grep -q '\"collected\":.0,1' state/players/*/save.json", folder.path()).status == 0;
            }));
        }
        Terminal other = connect("second", {});
        REQUIRE(other.wait_for("PRESS Z TO START"));
        CHECK_THAT(other.screen.text(), !has("CONTINUE"));

        Terminal back = connect("first", {});
        REQUIRE(back.wait_for("C TO CONTINUE"));
        back.type("c");
        REQUIRE(back.wait_for("find the exit!"));
        REQUIRE(walk_until(back, "ALL LEVELS COMPLETE!"));
        leave(back);

        other.type("m\x1b[C\x1b[C\x1b[C");
        REQUIRE(other.wait_for("HOUSE"));
        CHECK_THAT(other.screen.text(), has("Not won yet"));
        other.type("x");
        CHECK(other.wait_for("1 first"));
        leave(other);
        CHECK(run_shell("halflight scores hall 1 --state state > best; halflight run best", folder.path()).status == 0);
    }
    SECTION("a shell, sftp and forwarding") {
        const auto attempt = [&](const Arguments& options, const Arguments& remote) {
            return run({sshd.ssh("first", options, remote), {}, {}});
        };
        CHECK(attempt({}, {"touch", folder / "x"}).status == 2);
        CHECK_FALSE(std::filesystem::exists(folder / "x"));
        CHECK_THAT(attempt({}, {}).err, has("ssh -t"));
        CHECK(attempt({"-s"}, {"sftp"}).status == 2);
        CHECK_THAT(attempt({"-W", fmt::format("127.0.0.1:{}", sshd.port())}, {}).err,
                   has("administratively prohibited"));
        for (const std::string& from : {std::string("127.0.0.1:0"), folder / "remote.socket"}) {
            CHECK_THAT(
                attempt({"-N", "-o", "ExitOnForwardFailure=yes", "-R", from + ":" + folder / "local.socket"}, {}).err,
                has("forwarding failed"));
        }
    }
}

} // namespace halflight::testing
