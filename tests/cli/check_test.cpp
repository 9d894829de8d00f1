#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

namespace halflight::testing {
namespace {

/// The solver gives up on it: the timer leaves no time to turn round, so the way through the gate is backwards.
std::string backwards_text(const std::string& more) {
    return map_text("##########\n/S.....GE#\n##########", "throwing = false\n" + more,
                    "'/' = { is = 'switch', wire = 'a', seconds = 1.9 }\nG = { is = 'gate', wire = 'a' }");
}

const std::string kBackwardsWin = "face 0.5 1.5\ngoto 2.3 1.5\nface 0.5 1.5\ntap z\nhold down 200\n";

} // namespace

TEST_CASE("a level that is not proven does not pass", "[app]") {
    const Outcome outcome = run_game({"check", source_path("tests/cases/platefar.toml"), "--junit", "-"});
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, has("failures=\"1\"") && has("not proven"));
    CHECK_THAT(run_game({"check", source_path("tests/cases/platefar.toml"), "--json"}).out, has("\"winnable\": null"));
}

TEST_CASE("a level's proof passes it only by winning with its presses, from the level's own folder", "[app]") {
    const TempFolder folder;
    folder.write("outside.script", kBackwardsWin);
    folder.write("levels/tests/_steps", kBackwardsWin);
    const auto [script, said] = GENERATE(table<std::string, std::string>({
        {"set level ../a.toml\ninclude _steps\nshot made.png", "ok, won by its proof in 0:0"},
        {"hold up 5\nchoose restart\nwait 32\ninclude _steps", "ok, won by its proof"},
        {"hold up 500", "its presses do not win the level"},
        {"start at 8.4 1.5\nhold up 50", "its presses do not win the level"},
        {"include ../../outside.script", "it is outside this file's folder"},
        {"jump", "tests/win.script:1: unknown step"},
    }));
    folder.write("levels/tests/win.script", script);
    const Outcome outcome =
        run_game({"check", folder.write("levels/a.toml", backwards_text("proof = 'tests/win.script'"))});
    CHECK_THAT(outcome.out, has(said));
    CHECK(outcome.status == (said.starts_with("ok") ? 0 : 1));
    CHECK_FALSE(std::filesystem::exists(folder / "levels/tests/made.png"));
}

TEST_CASE("check warns of a gate on a pit, a secret wall or a creature, and the level still plays", "[app]") {
    const auto [things, said] =
        GENERATE(table<std::string, std::string>({{"pits = [{ x = 4, y = 1 }]", "a pit"},
                                                  {"secrets = [{ x = 4, y = 1 }]", "a secret wall"},
                                                  {"creatures = [{ x = 4.5, y = 1.5 }]", "a gate"}}));
    const TempFolder folder;
    const std::string level = folder.write(
        "a.toml",
        room_text("gates = [{ x = 4, y = 1, wire = 'a' }]\nswitches = [{ x = 0, y = 1, wire = 'a' }]\n" + things));
    CHECK_THAT(run_game({"check", level}).out, has("at 4,1 shares its tile with " + said));
    CHECK(run_game({"run", "-", "--level", level}, "hold up 5").status == 0);
}

TEST_CASE("check tries a level at the difficulty, date and edition that it is given", "[app]") {
    const auto checked = [](const Arguments& flags) {
        Arguments all{"check"};
        all.insert(all.end(), flags.begin(), flags.end());
        return run_game(all).out;
    };
    CHECK_THAT(checked({"daily", "--date", "2027-03-01"}), has("daily-2027-03-01: ok"));
    CHECK(checked({"mourners", "--difficulty", "hard"}) != checked({"mourners"}));
    CHECK_THAT(checked({"bones", "--no-creatures"}), has("bones: ok"));
    CHECK_THAT(checked({"bones", "--no-creatures", "--edition", "1"}), has("is unreachable"));
}

} // namespace halflight::testing
