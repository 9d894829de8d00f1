#include "support/player.hpp"

#include <fmt/format.h>

#include <csignal>

namespace halflight::testing {

TEST_CASE("a game goes from the title through its levels to victory, and its recording replays", "[play]") {
    Person person;
    const std::string level = person.home.write("hall way.toml", hallway_text());
    Terminal& terminal = person.start({"--level", level, "--level", level, "--record", person.home / "game.script"});
    REQUIRE(terminal.wait_for("1 keys left"));
    REQUIRE(walk_until(terminal, "find the exit!"));
    REQUIRE(walk_until(terminal, "ALL LEVELS COMPLETE!"));
    terminal.type("z");
    REQUIRE(terminal.wait_for("PRESS Z TO START"));
    terminal.type(" ");
    REQUIRE(terminal.wait_for("1 keys left"));
    terminal.wait_for_quiet();
    terminal.hold("d", 0.4);
    terminal.hang_up();
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(person.saved().progress.size() == 1);

    const std::string recording = contents(person.home / "game.script");
    CHECK_THAT(recording, has("format 3\n") && has("set level \"./hall way.toml\"") && has("expect x == 1.5"));
    CHECK(run_game({"run", person.home / "game.script"}, "", "/").status == 0);
    const std::string angle = fmt::format("expect angle == {}\n", person.saved().games.at(0).world.player.angle);
    CHECK(run_game({"run", person.home.write("more.script", recording + angle)}).status == 0);
}

TEST_CASE("the screen is the game's, at each size, depth of colour and painter", "[play]") {
    const auto [flags, size, capabilities] = GENERATE(table<Arguments, WindowSize, Capabilities>({
        {{}, {80, 24}, {}},
        {{}, {128, 64}, {}},
        {{"--colors", "truecolor"}, {100, 30}, {ColorDepth::truecolor}},
        {{"--colors", "16", "--ascii"}, {50, 24}, {ColorDepth::sixteen, false}},
        {{"--painter", "ncurses"}, {80, 24}, {}},
    }));
    Arguments all = flags;
    all.insert(all.end(), {"--level", "lamplight"});
    Person person;
    check_turning(person.start(all, {.size = size, .name = "XTerm(379)"}), "lamplight", size, capabilities);
}

TEST_CASE("the picture follows a resize, waits while the window is too small, and Ctrl-L mends it", "[play]") {
    Person person;
    Terminal& terminal = person.start({"--level", "maze"});
    const Game game = game_with_settings({{"level", "maze"}});
    REQUIRE(terminal.wait_for("THE MAZE"));
    terminal.resize({20, 6});
    REQUIRE(terminal.wait_for("Window too small"));
    terminal.hold(kRightKey, 0.1);
    terminal.resize({120, 40});
    CHECK(wait_for_view(terminal, game, {120, 40}).empty());
    terminal.screen.feed("\x1b[5;5Hmessage from root");
    terminal.type("\x0c");
    CHECK(wait_for_view(terminal, game, {120, 40}).empty());
}

TEST_CASE("a paste does nothing, F shows the link's figures, and ? the help", "[play]") {
    Person person;
    Terminal& terminal = person.start({"--level", "maze"});
    REQUIRE(terminal.wait_for("THE MAZE"));
    terminal.type("\x1b[200~wwwq\x1b[201~f");
    CHECK(terminal.wait_for("KB/s rtt"));
    terminal.type("f");
    CHECK(wait_for_view(terminal, game_with_settings({{"level", "maze"}})).empty());
    terminal.type("?");
    CHECK(terminal.wait_for("PAUSED"));
}

TEST_CASE("with the kitty protocol a key is down until it is released, or focus is lost", "[play]") {
    Person person;
    Terminal& terminal =
        person.start({"--level", "courtyard", "--no-assist", "--record", person.home / "game"}, {.kitty_keys = true});
    REQUIRE(terminal.wait_until([&] { return count_of(terminal.received, "\x1b[?u") == 2; }));
    const auto recorded = [&](const std::string& line) {
        return terminal.wait_until([&] { return count_of(contents(person.home / "game"), line) > 0; });
    };
    terminal.type("\x1b[112u\x1b[112;1:3u"); // Releases are believed in from the first.
    terminal.type("\x1b[119u\x1b[C");
    terminal.pass(0.9);
    terminal.type("\x1b[1;1:3C");
    CHECK(recorded("hold up+right"));
    terminal.pass(0.2);
    terminal.type("\x1b[O");
    CHECK(recorded("hold up "));
    CHECK(terminal.wait_for_quiet());
    terminal.type("\x1b[99;5u");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.damage().empty());
    CHECK(read_tape(contents(person.home / "game")).size() <= 4);
}

TEST_CASE("the game keeps time, and takes keys, while the terminal reads nothing", "[play]") {
    Person person;
    Terminal& terminal = person.start({"--level", person.home.write("level.toml", hallway_text())},
                                      {.size = {250, 130}, .answers = false});
    terminal.wait_until([&] { return !terminal.received.empty(); });
    terminal.reads = false;
    for (int i = 0; i < 600 && !std::filesystem::exists(person.save_path()); ++i) terminal.hold("\x0cw", 0.033);
    CHECK(person.saved().progress.size() == 1);
    terminal.child->signal(SIGTERM);
    CHECK(terminal.wait_for_exit() == 128 + SIGTERM);
    terminal.reads = true;
    terminal.wait_for_quiet();
    CHECK(terminal.damage().empty());
}

TEST_CASE("a script can be watched", "[play]") {
    Person person;
    Terminal& terminal = person.start({"replay", person.home.write("s", "set level courtyard\nhold up 100\n")});
    CHECK(terminal.wait_for("2 keys left"));
    CHECK(terminal.wait_for_exit() == 0);
    CHECK_FALSE(std::filesystem::exists(person.save_path()));
}

TEST_CASE("--watch reloads a saved level in place, and a broken save leaves the last good one running", "[play]") {
    Person person;
    Terminal& terminal =
        person.start({"--level", person.home.write("l.toml", room_text()), "--watch"}, {.size = {120, 30}});
    REQUIRE(terminal.wait_for("find the exit!"));
    terminal.type("w");
    terminal.wait_for_quiet();
    person.home.write("l.toml", room_text("kyes = 1"));
    CHECK(terminal.wait_for("\"kyes\""));
    CHECK(terminal.wait_for("find the exit!"));
    std::filesystem::rename(person.home.write("new", room_text("keys = [{ x = 7, y = 2 }]")), person.home / "l.toml");
    CHECK(terminal.wait_for("1 keys left"));
    CHECK_THAT(terminal.screen.text(), !has("kyes"));
    CHECK(person.quit().world.player.at.x > 2);
}

TEST_CASE("--watch says when an edit leaves a level that cannot be won", "[play]") {
    Person person;
    Terminal& terminal =
        person.start({"--level", person.home.write("l.toml", room_text()), "--watch"}, {.size = {120, 30}});
    REQUIRE(terminal.wait_for("find the exit!"));
    person.home.write("l.toml", map_text("########\n#S...#E#\n#....###\n########"));
    CHECK(terminal.wait_for("l.toml:"));
}

TEST_CASE("sound goes to the speaker, but not over SSH or when muted", "[play]") {
    const auto [flag, ssh, sounds] = GENERATE(table<std::string, std::string, bool>(
        {{"--steady", "", true}, {"--mute", "", false}, {"--steady", "a 1 b 22", false}}));
    Person person;
    std::filesystem::create_symlink(game_program(), person.home / "halflight");
    std::filesystem::permissions(person.home.write("halflight-speaker", "#!/bin/sh\nexec cat > ~/heard\n"),
                                 std::filesystem::perms::owner_all);
    Terminal& terminal = person.start_command({person.home / "halflight", "--level", "maze", flag},
                                              {.environment = {{"SSH_CONNECTION", ssh}}});
    REQUIRE(terminal.wait_for("THE MAZE"));
    std::error_code missing;
    const auto has_heard = [&] {
        return std::filesystem::file_size(person.home / "heard", missing) > 44'100 && !missing;
    };
    if (sounds) CHECK(terminal.wait_until(has_heard));
    terminal.type("q");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(std::filesystem::exists(person.home / "heard") == sounds);
}

} // namespace halflight::testing
