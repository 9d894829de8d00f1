#include "halflight/app/script/script_player.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/script/recording.hpp"
#include "halflight/solver/walk.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/terminal.hpp"

#include <fmt/format.h>

#include <sstream>

namespace halflight::testing {
namespace {

/// The key at 3.5,1.5 opens the door at 5,2. Nothing leads to 1.5,5.5.
std::string vault_text() {
    return map_text("#########\n#S.r.#..#\n#....D.E#\n#....#..#\n#########\n#.#######\n#########",
                    "hint = \"Mind the gap.\"",
                    "r = { is = \"key\", color = \"red\" }\nD = { is = \"door\", color = \"red\" }\n");
}

Outcome run_in_vault(const std::string& steps) {
    const TempFolder folder;
    folder.write("vault.toml", vault_text());
    return run_game({"run", "-"}, "set level vault.toml\n" + steps, folder.path());
}

void play_steps(Game& game, const std::string& script) {
    std::stringbuf text(script);
    ScriptReader reader(text, "script");
    ScriptPlayer player(reader, game, {});
    while (const auto input = player.next()) tick(game, *input);
    REQUIRE(player.failures().empty());
}

} // namespace

TEST_CASE("steps that say what they mean do it", "[scripts]") {
    const std::string steps = GENERATE(
        "goto 3.5 1.5\nexpect keys_held contains red\nexpect keys_held lacks blue\ngoto 7.5 2.5\nexpect won == true\n"
        "wait until screen == victory\nexpect text contains more levels to win",
        "goto 3.5 1.5\ngoto 7.5 1.5\ngoto 7.5 3.5\nexpect won == false\nexpect y == 3.5 within 0.05",
        "face 1.5 3\nexpect angle == 1.5708 within 0.026\nhold up until y > 3\nexpect y == 3.025 within 0.026",
        "wait until tick == 0\ngoto 1.5 1.5\nexpect tick == 0",
        "repeat 3\r\n repeat 4\r\n  tap left\r\n end\r\n wait 10\r\nend\r\nexpect tick == 42",
        "start at 6.5 2.5 facing north with all\nexpect exit_open == true\nexpect tick == 0\ntap up\nexpect y == 2.45",
        "tap menu\nchoose restart\ngoto 2.5 3.5\nexpect x == 2.5 within 0.05",
        "expect text contains mind the GAP\nexpect text contains 0:00\nwait until text lacks gap\nexpect time == 480",
        "expect text contains help\ntap menu\nexpect text contains paused\nexpect text lacks help");
    const Outcome outcome = run_in_vault(steps);
    INFO(steps << '\n' << outcome.err);
    CHECK(outcome.status == 0);
}

TEST_CASE("a step that cannot do what it means says why", "[scripts]") {
    const auto [steps, status, message] = GENERATE(table<std::string, int, std::string>({
        {"goto 7.5 2.5", 1, "<stdin>:2: cannot go to 7.5 2.5 from 1.50 1.50: a locked door is in the way"},
        {"goto 1.5 5.5", 1, "there is no way there"},
        {"goto 0.5 0.5", 1, "it is inside a wall"},
        {"goto 50 50", 1, "it is off the map"},
        {"goto 4.5 3.5 timeout 10", 1, "longer than the timeout of 10 ticks"},
        {"tap menu\nface 2 2", 1, "face needs a level in play, but the screen is menu"},
        {"hold up until x > 6", 1, "timed out after 3600 ticks: expected x > 6, but it is 4.9"},
        {"wait until won == true timeout 5", 1, "timed out after 5 ticks"},
        {"wait until level == nowhere", 2, "no level in this game is named"},
        {"expect keys_held contains red", 1, R"(expected keys_held contains "red", but it is "")"},
        {"expect text lacks gap", 1, "Mind the gap."},
        {"format 2\nexpect text lacks help", 1, "? help"},
        {"start at 0.5 0.5", 2, "cannot stand at 0.5 0.5"},
        {"start at 1.5 1.5 with blue", 2, "this level has no blue key"},
    }));
    const Outcome outcome = run_in_vault(steps);
    CHECK_THAT(outcome.err, has(message));
    CHECK(outcome.status == status);
}

TEST_CASE("a walk gets to any open place that the keys allow", "[scripts]") {
    const int seed = GENERATE(range(1, 7));
    Random random(seed);
    World world = game_with_settings({{"level", std::to_string(seed)}}).world;
    int arrivals = 0;
    for (int i = 0; i < 40 && arrivals < 4; ++i) {
        const Vec2 place{random.between(100, 100 * world.level().walls.width() - 101) / 100.0,
                         random.between(100, 100 * world.level().walls.height() - 101) / 100.0};
        const Walkway way = find_walk(world, place, kWalkTimeout);
        CHECK_THAT(way.why_not, !has("stuck") && !has("timeout"));
        if (!way.why_not.empty()) continue;
        for (const Hold hold : way.tape) play_hold(hold, [&](Input input) { step(world, input); });
        ++arrivals;
        if (world.won) break;
        CHECK(distance(world.player.at, place) < kMoveSpeed);
    }
    CHECK(arrivals > 0);
}

TEST_CASE("a game with a start never counts for a save or a board", "[scripts]") {
    const bool is_practice = GENERATE(false, true);
    Game game = game_in({level_from(vault_text())}, {.start_level = 0, .is_hosted = true});
    play_steps(game, is_practice ? "start at 3.5 1.5 with red\ntap up" : "goto 3.5 1.5");
    CHECK(profile_now(game).games.empty() == is_practice);
    play_steps(game, "goto 7.5 2.5");
    CHECK(game.world.won);
    CHECK(game.playthrough.tape.has_value() != is_practice);
    CHECK(profile_now(game).progress.empty() == is_practice);
}

TEST_CASE("an included file has its own folder, and may hold the settings", "[scripts]") {
    const TempFolder folder;
    folder.write("parts/vault.toml", vault_text());
    folder.write("parts/opening", "set level vault.toml\nwait 5\nshot first.png\ninclude turn");
    folder.write("parts/turn", "repeat 2\ntap left\nend");
    const std::string script =
        folder.write("main", "include parts/opening\nrepeat 3\ninclude parts/opening\nend\nexpect tick == 28");
    CHECK(run_game({"run", script}).status == 0);
    CHECK(std::filesystem::exists(folder / "parts/first.png"));
    folder.write("parts/turn", "# nothing yet");
    CHECK_THAT(run_game({"run", script, "--trace", folder / "parts/turn"}).err, has("one of the inputs"));
    folder.write("parts/turn", "\ntap jump");
    CHECK_THAT(run_game({"run", "main"}, "", folder.path()).err,
               has("parts/turn:2: unknown button") && has("(included from parts/opening:4, from main:1)"));
}

TEST_CASE("includes are bounded", "[scripts]") {
    const TempFolder folder;
    const auto error_of = [&](const std::string& script) {
        const Outcome outcome = run_game({"run", "-"}, script, folder.path());
        CHECK(outcome.status == 2);
        return outcome.err;
    };
    folder.write("a", "include sub/b");
    folder.write("sub/b", "include ../a");
    CHECK_THAT(error_of("include a"), has(R"(sub/b:1: "../a" would include itself)"));
    for (int i = 0; i < 20; ++i) folder.write(std::to_string(i), fmt::format("include {0}\ninclude {0}\n", i + 1));
    folder.write("20", "wait 0");
    CHECK_THAT(error_of("include 0"), has("deeper than the limit of 16"));
    CHECK_THAT(error_of("include 5"), has("limit of 10000 includes"));
    CHECK_THAT(error_of("include sub"), has("not an ordinary file"));
    CHECK_THAT(error_of("include missing"), has("<stdin>:1: cannot read missing"));
    folder.write("closer", "end");
    CHECK_THAT(error_of("repeat 2\nwait 1\ninclude closer"), has("closer:1: this end has no repeat"));
    folder.write("newer", "format 2\nwait 1");
    CHECK(run_game({"run", "-"}, "wait 1\ninclude newer", folder.path()).status == 0);
    CHECK_THAT(error_of("format 1\nwait 1\ninclude newer"), has("the script that includes it is of format 1"));
}

TEST_CASE("run takes a folder, keeps its pictures in order and times each script", "[scripts]") {
    const TempFolder folder;
    folder.write("all/one.script", "include _start.script\nexpect frame == new/deep/view.png");
    folder.write("all/_start.script", "set level maze");
    folder.write("all/more/two.script", "expect tick == 0");
    const auto run_all = [&](Arguments flags) {
        flags.insert(flags.begin(), {"run", "all"});
        return run_game(flags, "", folder.path()).out;
    };
    CHECK(run_all({"--update", "--junit", "out.xml"}) == "2 passed, 0 failed\n");
    CHECK(count_of(contents(folder / "out.xml"), " time=\"") == 3);
    CHECK(run_all({"--level", "corridor"}) == "1 passed, 1 failed\n");
    CHECK(std::filesystem::exists(folder / "all/new/deep/view.diff.png"));
    CHECK(run_all({}) == "2 passed, 0 failed\n");
    CHECK_FALSE(std::filesystem::exists(folder / "all/new/deep/view.diff.png"));
    CHECK_THAT(run_game({"run", folder / "all/new"}).err, has("has no .script file"));
}

TEST_CASE("check writes JUnit, but never over what it reads", "[scripts]") {
    const TempFolder folder;
    folder.write("shut", map_text("#####\n#S#E#\n#####"));
    const Outcome outcome = run_game({"check", "maze", "shut", "missing", "--junit", "-"}, "", folder.path());
    CHECK(outcome.out.starts_with("<?xml"));
    CHECK_THAT(outcome.out, has(R"(tests="3" failures="1" errors="1" time=")") && has("<failure message=\"shut:"));
    folder.write("scrap", "nothing like a level");
    folder.write("tour.toml", "format = 1\nname = \"TOUR\"\nlevels = [\"scrap\"]");
    CHECK_THAT(run_game({"check", "tour.toml", "--junit", "scrap"}, "", folder.path()).err, has("one of the inputs"));
}

TEST_CASE("a recording with a wait for a test is no longer one to record over", "[scripts]") {
    const std::string recorded = Recording({}, game_in_room(), {}).take_text() + "wait 3\n";
    CHECK(is_plain_recording(recorded));
    CHECK_FALSE(is_plain_recording(recorded + "wait until won == true\n"));
}

TEST_CASE("replay walks, repeats and reports a walk that fails", "[scripts]") {
    const TempFolder folder;
    folder.write("vault.toml", vault_text());
    const std::string script =
        folder.write("script", "set level vault.toml\nstart at 2.5 1.5\nrepeat 2\ngoto 3.2 1.5\nend\ngoto 1.5 5.5\n");
    Terminal terminal(game_with({"replay", script, "--mute"}), {.environment = {{"HOME", folder.path()}}});
    CHECK(terminal.wait_for("find the exit"));
    CHECK(terminal.wait_for("cannot go to"));
    CHECK(terminal.child->wait() == 1);
}

} // namespace halflight::testing
