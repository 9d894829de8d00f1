// A script must not pass, or fail, for a reason other than the one that it seems to test.

#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

namespace halflight::testing {
namespace {

Outcome run_case(const std::string& name) {
    return run_game({"run", source_path("tests/cases") / name});
}

} // namespace

TEST_CASE("a text cannot be both there and not there, in any format", "[scripts]") {
    CHECK(run_case("contradiction.script").status == 1);
    CHECK(run_game({"run", "-"}, "format 1\n" + contents(source_path("tests/cases/contradiction.script"))).status == 1);
}

TEST_CASE("a script with no format line has today's menu", "[scripts]") {
    const std::string script = "tap menu\ntap left\ntap z\nwait 32\nexpect campaign == ";
    CHECK(run_game({"run", "-"}, script + "tonight").status == 0);
    CHECK(run_game({"run", "-"}, "format 1\n" + script + "daily").status == 0);
}

TEST_CASE("a level that waits behind its intro or the title cannot be tested by mistake", "[scripts]") {
    CHECK(run_case("intro-vacuous.script").status == 2);
    const auto [script, status] = GENERATE(table<std::string, int>({
        {"set level wick\nexpect flame > 0", 2},
        {"set level wick\nwait until caught == 0", 2},
        {"set level wick\nwait until time > 0 timeout 5", 2},
        {"set level wick\ngoto 2 2", 2},
        {"set level wick\nface 2 2", 2},
        {"set level wick\nstart at 2 2", 2},
        {"expect keys_left == 1", 2},
        {"expect level == \"THE CORRIDOR\"", 2},
        {"choose menu\nexpect x > 0", 2},
        {"set level wick\nchoose menu\nexpect flame > 0", 2},
        {"expect screen == title\nchoose start nightfall\nwait 32\nexpect time == 0", 2},
        {"set level wick\nexpect level_number == 2\nexpect tick == 0", 0},
        {"set level wick\nexpect screen == intro\nwait 5\nexpect time == 0", 0},
        {"choose start nightfall\nwait until screen == intro\nexpect time == 0", 0},
        {"set level wick\nhold left until time > 0", 0},
        {"set level wick\nchoose resume\nexpect flame > 0", 0},
    }));
    const Outcome outcome = run_game({"run", "-"}, script);
    CAPTURE(script, outcome.err);
    CHECK(outcome.status == status);
    if (status == 2) CHECK_THAT(outcome.err, has("`choose resume`"));
}

TEST_CASE("under --step, an expected intro is remembered, and questions are always answered", "[scripts]") {
    const auto answers = [](const std::string& lines) {
        return run_game({"run", "-", "--step", "--level", "wick"}, lines).out;
    };
    CHECK_THAT(answers("expect time == 0"), has("choose resume"));
    CHECK_THAT(answers("expect screen == intro\nreset\nexpect time == 0"), has("choose resume"));
    CHECK_THAT(answers("expect screen == intro\nexpect time == 0"), !has("\"error\""));
    const std::string questions = "state\nthings\nmap\nframe\n";
    CHECK_THAT(answers(questions + "repeat 2\nwait 1\n" + questions + "end"), has("\"frame\":") && !has("\"error\""));
}

TEST_CASE("what solve prints says which game it wins", "[scripts]") {
    const std::string flags = GENERATE("--level beacon", "--level daily", "--level endless --seed 5 --depth 1",
                                       "--level vigil --no-creatures", "--level 'a #1.toml'");
    const TempFolder folder;
    folder.write("a #1.toml", room_text());
    const Outcome outcome = run_shell("halflight solve " + flags + " | halflight run -", folder.path());
    CAPTURE(flags, outcome.err);
    CHECK(outcome.status == 0);
}

TEST_CASE("what solve prints gives way to lines above it, and may follow other steps", "[scripts]") {
    const std::string solved = run_game({"solve", "--level", "gallery", "--level", "maze"}).out;
    CHECK(run_game({"run", "-", "--step"}, solved).status == 0);
    CHECK(run_game({"run", "-"}, "set level gallery\nset level maze\n" + solved).status == 0);
    CHECK(run_game({"run", "-"}, "set level gallery\nset level maze\nwait 0\n" + solved).status == 0);
    CHECK(run_game({"run", "-"}, "set level corridor\n" + solved).status == 1);
}

TEST_CASE("one end of the fog, given alone, moves the other", "[scripts]") {
    const auto with_flag = [](const char* flag, const char* value, const std::string& tests) {
        return run_game({"run", "-", "--level", "maze", flag, value}, tests);
    };
    CHECK(with_flag("--fog-max", "2", "expect fog_max == 2\nexpect fog_start == 1").status == 0);
    CHECK(with_flag("--fog-start", "10", "expect fog_start == 10\nexpect fog_max > 10").status == 0);
    CHECK_THAT(with_flag("--fog-max", "0", "wait 1").err, has("--fog-max (0) must be above 0"));
}

TEST_CASE("the hint gives way to a sign", "[scripts]") {
    CHECK(run_case("sign.script").status == 0);
}

TEST_CASE("goto goes round a shut gate, or else names it", "[scripts]") {
    CHECK(run_case("giveup-winnable.script").status == 0); // Its gate shuts on the way, and opens again.
    CHECK_THAT(run_case("goto-gate.script").err, has("the gate at 1,2 is shut"));
    const TempFolder folder;
    const auto ticks_with = [&](const std::string& way) {
        folder.write("a.toml", map_text("#######\n#S" + way + ".E#\n#.###.#\n#K....#\n#/#####", "",
                                        "G = { is = 'gate', wire = 'a' }\n'/' = { is = 'switch', wire = 'a' }\n"
                                        "p = { is = 'plate', wire = 'a', seconds = 5 }"));
        const std::string answer = run_game({"run", "-", "--step", "--level", folder / "a.toml"}, "goto 5.5 2.5").out;
        REQUIRE(answer.starts_with("{\"tick\":"));
        return std::stoi(answer.substr(8));
    };
    CHECK(ticks_with(".G") == ticks_with(".#"));
    CHECK(ticks_with("pG") < ticks_with(".#"));
}

TEST_CASE("expect shot compares the terminal's view with a stored one", "[scripts]") {
    const TempFolder folder;
    const auto ran = [&](const std::string& flags) {
        return run_shell(
            "printf 'set level wick\\nchoose resume\\nexpect shot == shots/a.ans 60x20' | halflight run - " + flags,
            folder.path());
    };
    CHECK_THAT(ran("").err, has("--update stores one"));
    CHECK(ran("--update").status == 0);
    run_shell("sed -i 's/$/\\r/' shots/a.ans", folder.path());
    CHECK(ran("").status == 0);
    CHECK_THAT(ran("--torch 8").err, has("expected the shot in shots/a.ans, but row"));
    CHECK(std::filesystem::exists(folder / "shots/a.diff.ans"));
    CHECK(ran("").status == 0);
    CHECK_FALSE(std::filesystem::exists(folder / "shots/a.diff.ans"));
}

} // namespace halflight::testing
