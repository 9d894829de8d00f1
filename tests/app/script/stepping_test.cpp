#include "halflight/app/script/stepper.hpp"
#include "halflight/base/text.hpp"
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/games.hpp"
#include "support/markdown.hpp"

#include <nlohmann/json.hpp>

namespace halflight::testing {
namespace {

nlohmann::json said_to(Stepper& stepper, const std::string& line) {
    return nlohmann::json::parse(stepper.answer(line));
}

} // namespace

TEST_CASE("--step answers each line before the next, with the trace's line", "[scripts]") {
    Conversation game({game_with({"run", "-", "--step"})});
    std::string script;
    for (const std::string line : {"set level maze", "# why", "", "repeat 2", "tap right", "end", "goto 1.5 2.5\r"}) {
        CHECK_THAT(game.ask(line), has("THE MAZE"));
        script += line + '\n';
    }
    CHECK(run_game({"run", "-", "--trace", "-"}, script).out.ends_with(game.ask("state")));
}

TEST_CASE("a line that goes wrong under --step changes nothing", "[scripts]") {
    Stepper stepper({{"level", "maze"}}, {});
    const std::string before = stepper.answer("hold up 3");
    const std::string line =
        GENERATE(as<std::string>{}, "jump", "tap \xff\x1b", "hold up until x > 99 timeout 50", "goto 0 0", "end",
                 "set fog off", "restore", "map now", "expect x > 9", "include missing", "choose saved",
                 std::string("a\0", 2), std::string(kMaxScriptLine + 1, '#'), "snapshot " + std::string(65, 'x'));
    CHECK_THAT(said_to(stepper, line).at("error").get<std::string>(), has("<stdin>:2: "));
    CHECK(stepper.answer("state") == before);
}

TEST_CASE("a repeat under --step runs at its end, without the lines that were refused", "[scripts]") {
    Stepper stepper({{"level", "maze"}}, {});
    for (const char* line : {"repeat 3", "repeat 2", "wait 5", "end"}) CHECK(said_to(stepper, line)["tick"] == 0);
    for (const char* line : {"wait x", "reset", "repeat 0"}) CHECK(said_to(stepper, line).contains("error"));
    CHECK(said_to(stepper, "end")["tick"] == 30);
    for (const char* line : {"repeat 3", "wait 5", "", "expect tick < 40"}) stepper.answer(line);
    CHECK_THAT(stepper.answer("end"), has("<stdin>:12: expected tick < 40"));
    CHECK(said_to(stepper, "state")["tick"] == 30);
    CHECK(stepper.has_failed());
}

TEST_CASE("--step resets, and keeps a bounded number of snapshots", "[scripts]") {
    Stepper stepper({}, {});
    const std::string start = stepper.answer("set level maze");
    const std::string kept = stepper.answer("hold up+right 9");
    stepper.answer("snapshot Corner");
    const std::string later = stepper.answer("hold up 9");
    CHECK(stepper.answer("reset") == start);
    CHECK_THAT(stepper.answer("set level corridor"), has("CORRIDOR"));
    CHECK(stepper.answer("restore corner") == kept);
    CHECK(stepper.answer("hold up 9") == later);
    for (int i = 1; i < 1000; ++i) stepper.answer("snapshot " + std::to_string(i));
    CHECK_THAT(stepper.answer("snapshot"), has("limit of 1000 snapshots"));
    CHECK(stepper.answer("snapshot 7") == later);
}

TEST_CASE("--step tells the map, the things and the frame", "[scripts]") {
    const TempFolder folder;
    const std::string level =
        folder.write("level.toml", map_text("#######\n#S..DE#\n#...###\n#######",
                                            "keys = [{ x = 2.5, y = 1.5, color = \"red\" }]\n"
                                            "props = [{ x = 3.5, y = 2.5, health = 2, drops = \"blue\" }]",
                                            "D = { is = \"door\", color = \"red\" }\n"));
    Stepper stepper({{"level", level}}, {});
    CHECK(said_to(stepper, "map")["map"].dump() == R"(["#######","#...+.#","#..o###","#######"])");
    stepper.answer("goto 2.5 1.5");
    const nlohmann::json things = said_to(stepper, "things")["things"];
    CHECK(things["keys"].dump() == R"([{"collected":true,"color":"red","x":2.5,"y":1.5},)"
                                   R"({"collected":false,"color":"blue","x":3.5,"y":2.5}])");
    CHECK(things["props"].dump() ==
          R"([{"broken":false,"damage":0,"drops":"blue","health":2,"kind":"barrel","x":3.5,"y":2.5}])");
    CHECK(things["exit"]["x"] == 5.5);
    Kinds::each([&](auto kind) { CHECK(things[std::string(kind.kListName)].is_array()); });

    stepper.answer("reset");
    stepper.answer("tap up");
    std::string digits = run_game({"run", "-", "--level", level, "--frames", "-"}, "tap up").out;
    for (char& pixel : digits) pixel = kHexDigits[static_cast<Color>(pixel)];
    CHECK(said_to(stepper, "frame")["frame"] == digits);
}

TEST_CASE("--step guards files, and its exit status tells of failed tests only", "[scripts]") {
    const TempFolder folder;
    const std::string level = folder.write("level", room_text());
    CHECK_THAT(run_game({"run", "-", "--step"}, "shot " + level + " 80x24").out, has("would overwrite"));
    CHECK(run_game({"run", "-", "--step"}, "jump\n").status == 0);
    CHECK(run_game({"run", "-", "--step"}, "expect tick == 1\n").status == 1);
    CHECK(run_game({"run", "-", "--step"}, "repeat 2\n").status == 2);
    CHECK(run_game({"run", level, "--step"}).status == 2);
}

TEST_CASE("the bot in the docs wins", "[python]") {
    if (!can_use({"python3"})) return;
    const Outcome outcome = run({{"python3", "-"}}, code_blocks("docs/scripts.md", "python").at(0));
    INFO(outcome.err);
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, has("victory"));
}

} // namespace halflight::testing
