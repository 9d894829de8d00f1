#include "support/player.hpp"

#include <csignal>

namespace halflight::testing {

TEST_CASE("however it ends, the terminal is left as it was found, even 800 ms away", "[endings]") {
    const auto [keys, signal, status] = GENERATE(table<std::string, int, int>({{"\x1b[113u", 0, 0},
                                                                               {"\x03", 0, 0},
                                                                               {"", SIGTERM, 128 + SIGTERM},
                                                                               {"", SIGINT, 128 + SIGINT},
                                                                               {"", SIGSEGV, 128 + SIGSEGV},
                                                                               {"", SIGABRT, 128 + SIGABRT}}));
    CAPTURE(keys, signal);
    Person person;
    Terminal& terminal =
        person.start({"--level", "courtyard"}, {.rate = 32'000, .round_trip = 0.8, .kitty_keys = true});
    terminal.screen.feed("the shell's prompt");
    REQUIRE(terminal.wait_until([&] { return count_of(terminal.received, "\x1b[>15u") > 0; }));
    terminal.type("\x1b[C");
    terminal.pass(0.6);
    terminal.type(keys);
    if (signal != 0) terminal.child->signal(signal);
    terminal.pass(0.1);
    terminal.type("\x1b[113;1:3u\x1b[1;1:3C");
    CHECK(terminal.wait_for_exit() == status);
    CHECK(terminal.damage().empty());
    CHECK(terminal.screen.text().starts_with("the shell's prompt\n"));
}

TEST_CASE("the user's colours are back after any ending, and no answer about them is left", "[endings]") {
    Person person;
    Terminal& terminal = person.start({"--level", "wick"}, {.rate = 32'000, .round_trip = 0.1});
    terminal.theme.emplace();
    const bool is_loaded = GENERATE(false, true);
    REQUIRE(terminal.wait_until([&] { return count_of(terminal.received, is_loaded ? ";rgb:" : ";?") > 10; }));
    terminal.child->signal(GENERATE(SIGTERM, SIGSEGV, SIGINT));
    terminal.wait_for_exit();
    CHECK(terminal.damage().empty());
}

TEST_CASE("Ctrl-Z gives the user's colours back, and fg loads the game's again", "[endings]") {
    Person person;
    Terminal& terminal = person.start_command({"bash", "--norc", "--noediting", "-i"});
    terminal.theme.emplace();
    for (const char* command : {"halflight --level wick\n", "fg\n"}) {
        terminal.received.clear();
        terminal.type(command);
        REQUIRE(terminal.wait_until([&] { return count_of(terminal.received, ";rgb:") > 10; }));
        terminal.type("\x1a");
        REQUIRE(terminal.wait_until([&] { return count_of(terminal.received, "Stopped") > 0; }));
        CHECK(terminal.damage().empty());
    }
    terminal.type("kill %1\n");
}

TEST_CASE("quitting before the terminal has answered anything leaves no reply for the shell", "[endings]") {
    Person person;
    Terminal& terminal = person.start({}, {.round_trip = 0.8});
    REQUIRE(
        terminal.wait_until([&] { return std::filesystem::exists(person.home / ".local/state/halflight/save.lock"); }));
    terminal.type("q");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.damage().empty());
}

TEST_CASE("SIGHUP ends the game without asking the terminal anything more", "[endings]") {
    Person person;
    Terminal& terminal = person.start({});
    REQUIRE(terminal.wait_for("PRESS Z"));
    terminal.wait_for_quiet();
    terminal.child->signal(SIGHUP);
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.damage().empty());
}

TEST_CASE("an error in mid-game gives the terminal back, and then says what it was", "[endings]") {
    Person person;
    Terminal& terminal =
        person.start({"replay", person.home.write("s", "tap z\nwait 20\nfingerprint 0\n")}, {.size = {200, 24}});
    CHECK(terminal.wait_for_exit() == 2);
    CHECK(terminal.damage().empty());
    CHECK_THAT(terminal.screen.text(), has("has changed since"));
}

TEST_CASE("Ctrl-Z gives the shell a working terminal, and fg the game", "[endings]") {
    Person person;
    Terminal& terminal = person.start_command({"bash", "--norc", "--noediting", "-i"}, {.kitty_keys = true});
    terminal.type("halflight --level maze\n");
    REQUIRE(terminal.wait_for("THE MAZE"));
    terminal.type("\x1a");
    REQUIRE(terminal.wait_for("Stopped"));
    CHECK(terminal.damage().empty());
    terminal.type("fg\n");
    CHECK(wait_for_view(terminal, game_with_settings({{"level", "maze"}})).empty());
    terminal.type("q");
    REQUIRE(terminal.wait_for("Stopped"));
    terminal.wait_for_quiet();
    terminal.type("exit\n");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.damage().empty());
}

TEST_CASE("kill %1 ends a game that is stopped, however it came to be", "[endings]") {
    const std::string way = GENERATE("Ctrl-Z", "Ctrl-Z and bg", "SIGSTOP", "started in the background",
                                     "started in the background, with SIGTERM ignored");
    CAPTURE(way);
    Person person;
    Terminal& terminal = person.start_command({"bash", "--norc", "--noediting", "-ib"});
    const auto shows = [&](std::string_view word, int times) {
        return terminal.wait_until([&] { return count_of(terminal.received, word) >= times; });
    };
    const bool is_shown = !way.starts_with("started");
    terminal.type(std::string(way.ends_with("ignored") ? "sh -c 'trap \"\" TERM; " : "sh -c '") +
                  "echo $$ > ~/id; exec halflight --level maze'" + (is_shown ? "\n" : " &\n"));
    if (is_shown) REQUIRE(terminal.wait_for("THE MAZE"));
    terminal.wait_for_quiet();
    if (!is_shown) REQUIRE(shows("Stopped", 1));
    const pid_t game = std::stoi(contents(person.home / "id"));
    if (way.starts_with("Ctrl-Z")) terminal.type("\x1a");
    if (way == "SIGSTOP") kill(game, SIGSTOP);
    REQUIRE(shows("Stopped", 1));
    if (way.ends_with("bg")) {
        terminal.type("bg\n");
        REQUIRE(shows("Stopped", 2));
    }
    terminal.type("kill %1\n");
    CHECK(terminal.wait_until([&] {
        // bash can miss a death that comes while it prints a notice, and reaps the zombie only with its next child.
        terminal.type("env true\n");
        terminal.pass(0.1);
        return kill(game, 0) != 0;
    }));
    terminal.wait_for_quiet();
    CHECK(terminal.damage().empty());
}

TEST_CASE("after a hang-up, a quit or SIGKILL, C continues at the very spot", "[saves]") {
    const int signal = GENERATE(SIGHUP, SIGTERM, SIGKILL);
    Person person;
    Terminal& first = person.start({"--record", person.home / "first"});
    REQUIRE(first.wait_for("PRESS Z TO START"));
    first.type("z");
    REQUIRE(first.wait_for("2 keys left"));
    first.wait_for_quiet();
    const std::size_t still = first.received.size();
    first.type(std::string(kRightKey).append(kUpKey));
    REQUIRE(first.wait_until([&] { return first.received.size() > still; }));
    first.wait_for_quiet();
    const auto recorded = [&] {
        Game game = game_with_settings({});
        play(game, contents(person.home / "first"));
        return game;
    };
    if (signal == SIGKILL) {
        REQUIRE(first.wait_until([&] {
            if (!std::filesystem::exists(person.save_path())) return false;
            const Profile saved = person.saved();
            return !saved.games.empty() && saved.games[0].world.player == recorded().world.player;
        }));
    }
    if (signal == SIGHUP) first.hang_up();
    first.child->signal(signal);
    CHECK(first.wait_for_exit() == (signal == SIGHUP ? 0 : 128 + signal));
    const Game expected = recorded();
    REQUIRE(expected.world.player != expected.world.level().spawn);

    Terminal& second = person.start({"--record", person.home / "second"});
    REQUIRE(second.wait_for("C TO CONTINUE"));
    second.type("c");
    CHECK(wait_for_view(second, expected).empty());
    CHECK(person.quit().world.player == expected.world.player);
    std::filesystem::remove(person.save_path());
    CHECK(run_game({"run", person.home / "second"}).status == 0);
}

TEST_CASE("with nowhere to save, or a full disk, the game plays on and says so", "[saves]") {
    Person person;
    const std::string setup = GENERATE("unset HOME", "HOME=/nowhere", "touch ~/.local", "ulimit -f 0");
    Terminal& terminal = person.start_command(
        {"/bin/sh", "-c", setup + "; exec halflight --level \"$0\"", person.home.write("l.toml", hallway_text())});
    REQUIRE(terminal.wait_for("1 keys left"));
    CHECK(walk_until(terminal, "ALL LEVELS COMPLETE!"));
    CHECK(terminal.wait_for("not saving"));
    terminal.type("q");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK_FALSE(std::filesystem::exists("/nowhere"));
}

TEST_CASE("the player is told of a save that was set aside, and --record spares the level", "[saves]") {
    Person person;
    person.home.write(person.save_path(), "garbage");
    CHECK(person.start({}).wait_for("damaged"));
    const std::string level = person.home.write("l.toml", room_text());
    CHECK(person.start({"--level", level, "--record", level}).wait_for_exit() == 2);
    CHECK(contents(level) == room_text());
}

} // namespace halflight::testing
