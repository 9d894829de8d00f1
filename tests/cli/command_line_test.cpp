#include "halflight/base/text.hpp"
#include "halflight/formats/media/picture.hpp"
#include "halflight/host/client_command.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/terminal.hpp"

#include <fmt/format.h>
#include <gif_lib.h>
#include <nlohmann/json.hpp>

#include <csignal>

namespace halflight::testing {

namespace {

std::vector<nlohmann::json> trace_of(Arguments flags, const std::string& script) {
    flags.insert(flags.begin(), {"run", "-", "--trace", "-"});
    const Outcome outcome = run_game(flags, script);
    std::vector<nlohmann::json> lines;
    for (const std::string_view line : split(trim(outcome.out), '\n')) lines.push_back(nlohmann::json::parse(line));
    return lines;
}

} // namespace

TEST_CASE("a bad value gets exit 2 and one line that says what would be right", "[app]") {
    const auto [flags, expected] = GENERATE(table<Arguments, std::string>({
        {{"--fog", "thick"}, "expected off, bands or dither"},
        {{"--fog-start", "near"}, "--fog-start must be a number from 0 to 1000"},
        {{"--torch", "nan"}, "--torch must be a number"},
        {{"--torch", "-1"}, "--torch must be a number"},
        {{"--fog-max", "3", "--fog-start", "3"}, "--fog-max (3) must be above --fog-start (3)"},
        {{"--flicker", "1.5"}, "from 0 to 1"},
        {{"--level", "dungeon"}, "expected corridor, courtyard, maze"},
        {{"--level", "99"}, "unknown level \"99\""},
        {{"--level", "missing.toml"}, "cannot read missing.toml: No such file"},
        {{"--level", "\x1b[2J"}, "\"?[2J\""},
        {{"--level", "/dev/zero"}, "larger than the limit"},
        {{"--level", "endless", "--level", "maze"}, "endless has no end"},
        {{"--colors", "8"}, "expected auto, 256, truecolor, 16 or mono"},
        {{"--fps", "0"}, "from 1 to 60"},
        {{"--date", "2027-02-30"}, "YYYY-MM-DD"},
        {{"--watch"}, "give --level FILE"},
        {{"--jump"}, "--help"},
        {Arguments{}, "playing needs a terminal"},
        {{"generate", "--size", "8"}, "from 9 to 255"},
        {{"--record", "x", "list"}, "--record is not a flag of list"},
        {{"run", "/dev/zero"}, "larger than the limit"},
        {{"run", source_path("levels")}, "has no .script file"},
        {{"check", "missing.toml"}, "cannot read"},
    }));
    const Outcome outcome = run_game(flags);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, has(expected));
    CHECK(count_of(outcome.err, "\n") == 1);
}

TEST_CASE("every preset in the table of flags is a value that its row allows", "[app]") {
    for (const Flag& flag : all_flags()) {
        Request request;
        if (!flag.value.preset.empty()) request.add(flag, flag.value.preset);
        CHECK_NOTHROW(request.check());
    }
}

TEST_CASE("a host's client may set no flag that is closed, and only the level's may name a path", "[app]") {
    for (const Flag& flag : all_flags()) {
        INFO(flag.name);
        if (flag.value_name == "FILE" || flag.value_name == "DIR") CHECK_FALSE(flag.open_to_clients);
        if (!flag.open_to_clients) CHECK_THROWS_WITH(parse_client_flags({flag.dashed()}), has("does not take"));
    }
    CHECK(parse_client_flags(client_words("-- --fps=5 --level maze --fps 7")).integer("fps") == 7);
}

TEST_CASE("over SSH, the lack of a terminal points to ssh -t", "[app]") {
    CHECK_THAT(run({{game_program()}, {{"SSH_CONNECTION", "a 1 b 22"}}, {}}).err, has("connect with `ssh -t`"));
}

TEST_CASE("a trace line has the promised fields", "[app]") {
    const nlohmann::json line = trace_of({"--level", "1"}, "tap up").at(0);
    const auto promised = nlohmann::json::parse(
        R"({"tick":1,"screen":"playing","level":"THE CORRIDOR","x":1.55,"y":1.5,"angle":0,"keys_left":2,"exit_open":false,"curtain":0})");
    for (const auto& field : promised.items()) CHECK(line.at(field.key()) == field.value());
    CHECK(line.at("text").at(0) == nlohmann::json::parse(R"({"x":2,"y":2,"color":10,"text":"2 keys left"})"));
}

TEST_CASE("--level takes names, numbers, files and campaigns, and solve wins each", "[app]") {
    const TempFolder folder;
    const std::string file = folder.write("my lévels/room.toml", room_text());
    const std::string campaign =
        folder.write("tour.toml", "format = 1\nname = \"TOUR\"\nlevels = [\"my lévels/room.toml\", \"Maze\"]");
    using Names = std::vector<std::string>;
    const auto [flags, expected] = GENERATE_COPY(table<Arguments, Names>({
        {Arguments{}, {"THE CORRIDOR", "THE COURTYARD", "THE MAZE"}},
        {{"--level", "CourtYard"}, {"THE COURTYARD", "THE MAZE"}},
        {{"--level", "5"}, {"LAMPLIGHT"}},
        {{"--level", "maze", "--level", "1"}, {"THE MAZE", "THE CORRIDOR"}},
        {{"--level", "FILE"}, {"ROOM"}},
        {{"--level", "CAMPAIGN"}, {"ROOM", "THE MAZE"}},
        {{"--level", "daily", "--date", "2027-03-04"}, {"2027-03-04"}},
        {{"--level", "endless", "--seed", "3", "--difficulty", "easy"}, {"DEPTH 1", "DEPTH 2", "DEPTH 3", "DEPTH 4"}},
    }));
    Arguments given = flags;
    std::ranges::replace(given, "FILE", file);
    std::ranges::replace(given, "CAMPAIGN", campaign);
    Arguments solve = given;
    solve.insert(solve.begin(), "solve");
    const std::string script = run_game(solve).out;
    Names played;
    for (const nlohmann::json& line : trace_of(given, script)) {
        if (played.empty() || line.at("level").get<std::string>() != played.back()) played.push_back(line.at("level"));
    }
    CHECK(played == expected);
    given.insert(given.begin(), {"run", "-"});
    CHECK(run_game(given, script).status == 0);
}

TEST_CASE("--fog wins over a lighting flag, and one line says so", "[app]") {
    const Outcome outcome = run_game({"run", "-", "--fog", "bands", "--torch", "6", "--flicker", "1"},
                                     "tap z\nwait 20\nexpect fog == bands");
    CHECK(outcome.status == 0);
    CHECK(outcome.err == "halflight: --torch and --flicker have no effect with --fog bands\n");
    CHECK(run_game(
              {"run", "-", "--torch", "6", "--level", "1"},
              "set level maze\nset torch 1\nexpect level_number == 1\nexpect torch_strength == 6\nexpect fog == dither")
              .status == 0);
}

TEST_CASE("--steady cancels --flicker, so the fog stays as the level has it", "[app]") {
    CHECK(run_game({"run", "-", "--level", "1", "--steady", "--flicker", "0.5"}, "expect fog == bands").status == 0);
    CHECK(run_game({"run", "-", "--level", "1", "--flicker", "0.5"}, "expect fog == dither").status == 0);
}

TEST_CASE("a script that could prove nothing is an error", "[app]") {
    const auto [script, expected] = GENERATE(table<std::string, std::string>({
        {"", "<stdin>: the script has no steps"},
        {"# Only a header.\r\nformat 1\r\nset level maze\r\n", "no steps"},
        {"wait 1\nexpect level != maze",
         R"(<stdin>:2: no level in this game is named "maze"; did you mean "the maze"?)"},
        {"expect level != DEPTH 0", "no level in this game"},
        {"expect campaign != clasic", R"(did you mean "classic"?)"},
    }));
    const Outcome outcome = run_game({"run", "-"}, script);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, has(expected));
}

TEST_CASE("a script may name any level or campaign that its game can reach", "[app]") {
    const TempFolder folder;
    const Outcome outcome =
        run_game({"run", "-", "--level", folder.write("room.toml", room_text()), "--date", "2027-03-04"},
                 "expect level == Room\nexpect level != the maze\nexpect level != DEPTH 40\n"
                 "expect level != 2027-03-04\nexpect campaign == your level\nexpect campaign != endless");
    CHECK(outcome.err.empty());
    CHECK(outcome.status == 0);
}

TEST_CASE("a failed expect exits 1 with its line, what was expected and what is", "[app]") {
    const Outcome outcome = run_game({"run", "-", "--level", "1"}, "tap up\nexpect x > 2\nexpect text contains door");
    CHECK(outcome.status == 1);
    CHECK(outcome.err ==
          "<stdin>:2: expected x > 2, but it is 1.55 (tick 1)\n"
          "<stdin>:3: expected text that contains \"door\", but it is \"2 keys left\", \"THE CORRIDOR\", "
          "\"2 keys left  THE CORRIDOR  0:00 / 0:20 par  Tab map  ? help\" (tick 1)\n");
}

TEST_CASE("a stored picture is made by --update, and a difference from it is drawn", "[app]") {
    const TempFolder folder;
    const std::string script = folder.write("view.script", "set level maze\nwait 1\nexpect frame == view.png");
    CHECK_THAT(run_game({"run", script}).err, has("--update stores one"));
    CHECK(run_game({"run", script, "--update"}).status == 0);
    CHECK(run_game({"run", script}).status == 0);
    CHECK(run_game({"run", script, "--no-minimap"}).status == 1);
    const Grid<Rgb, Pixel> difference = decode_png(contents(folder / "view.diff.png"));
    CHECK(difference.at(500, 500) == kPalette[color::red]);
    CHECK(difference.at(250, 250) != kPalette[color::red]);
}

TEST_CASE("a shot can be the terminal's view, and a run a GIF", "[app]") {
    const TempFolder folder;
    REQUIRE(run_game({"run", "-", "--level", "1", "--gif", "run.gif", "--gif-scale", "2"},
                     "hold right 30\nwait 30\nshot view.ans 80x24", folder.path())
                .status == 0);
    Emulator screen({80, 25});
    screen.feed("\x1b[20h" + contents(folder / "view.ans"));
    CHECK_THAT(screen.text(), has("THE CORRIDOR"));
    CHECK(screen.at(24, 0).bg == color_number(term_color(color::navy, ColorDepth::indexed), ColorDepth::indexed));

    GifFileType* gif = DGifOpenFileName((folder / "run.gif").c_str(), nullptr);
    REQUIRE(DGifSlurp(gif) == GIF_OK);
    GraphicsControlBlock last{};
    DGifSavedExtensionToGCB(gif, gif->ImageCount - 1, &last);
    CHECK(gif->SWidth == 256);
    CHECK(gif->ImageCount == 10);
    CHECK(last.DelayTime == 55);
    DGifCloseFile(gif, nullptr);
}

TEST_CASE("several scripts each run, and JUnit tells failures from errors", "[app]") {
    const TempFolder folder;
    const Outcome outcome =
        run_game({"run", folder.write("bad.script", "jump"), folder.write("a<b.script", "expect tick == 1"),
                  folder.write("good.script", "expect tick == 0"), "--junit", folder / "out.xml"});
    CHECK(outcome.status == 2);
    CHECK(outcome.out == "1 passed, 2 failed\n");
    CHECK_THAT(contents(folder / "out.xml"),
               has(R"(tests="3" failures="1" errors="1")") && has("a&lt;b.script:1: expected tick == 1"));
}

TEST_CASE("no output overwrites an input, under any name", "[app]") {
    const TempFolder folder;
    const std::string script = "set level level.toml\nwait 1\nexpect frame == stored.png\n";
    folder.write("s", script);
    folder.write("level.toml", room_text());
    folder.write("stored.png", "picture");
    folder.write("shooter", "shot stored.png");
    folder.write("vandal", "set level level.toml\nshot level.toml 80x24");
    std::filesystem::create_symlink("s", folder / "link");
    std::filesystem::create_hard_link(folder / "level.toml", folder / "hard");
    const std::string line =
        GENERATE("run s --trace s", "run s --frames link", "run s --gif hard", "run s --wav stored.png",
                 "run s --junit ./level.toml", "run - --trace s < s", "run s --trace - >> s", "run vandal",
                 "run s shooter", "run s --trace out --frames ./out");
    const Outcome outcome = run_shell("halflight " + line, folder.path());
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, has("one of the inputs") || has("both write to"));
    CHECK(contents(folder / "s") + contents(folder / "level.toml") + contents(folder / "stored.png") ==
          script + room_text() + "picture");
}

TEST_CASE("a full disk or a closed pipe is an error", "[app]") {
    const TempFolder folder;
    folder.write("s", "set level maze\nhold right 300\nshot view.ans 200x100");
    const std::string line = GENERATE("run s --trace out", "run s --frames out", "run s --gif out", "run s --wav out",
                                      "run s", "generate --size 99 > out");
    const Outcome full = run_shell("ulimit -f 2; halflight " + line, folder.path());
    CHECK(full.status == 2);
    CHECK_THAT(full.err, has("cannot write"));
    CHECK_THAT(run_shell("(halflight run s --frames - || echo status $? >&2) | true", folder.path()).err,
               has("Broken pipe") && has("status 2"));
}

TEST_CASE("a long run shows progress only to a person", "[app]") {
    const TempFolder folder;
    const std::string script = folder.write("long", "set level maze\nhold right 5000000");
    Terminal terminal(game_with({"run", script, "--frames", "/dev/null"}), {});
    CHECK(terminal.wait_for("% of 5000000 ticks"));
    terminal.child->signal(SIGKILL);
    CHECK(run({{"timeout", "0.8", game_program(), "run", script, "--frames", "/dev/null"}, {}, {}}).err.empty());
}

TEST_CASE("check exits 1 for a fault, prints JSON, draws, and follows a campaign", "[app]") {
    const TempFolder folder;
    folder.write("good.toml", map_text("######\n#S.KE#\n######", "decals = [{ x = 0, y = 0 }]"));
    folder.write("bad.toml", map_text("######\n#S#KE#\n######"));
    folder.write("tour.toml", "format = 1\nname = \"T\"\nlevels = [\"good.toml\",\n\"lost.toml\"]");
    const Outcome good = run_game({"check", "good.toml", "--draw"}, "", folder.path());
    CHECK(good.status == 0);
    CHECK_THAT(good.out, has("##@ . ◆ E ##") && has("good.toml:8:11: warning:"));
    const Outcome bad = run_game({"check", "bad.toml", "tour.toml", "--json"}, "", folder.path());
    CHECK(bad.status == 1);
    const auto reports = nlohmann::json::parse(bad.out);
    CHECK(reports.at(0).at("winnable") == false);
    CHECK(reports.at(0).at("diagnostics").at(0).at("column") == 4);
    CHECK(reports.at(1).at("winnable") == true);
    CHECK(reports.at(2).at("diagnostics").at(0).at("line") == 4);
    CHECK(run_game({"solve", "--level", "bad.toml"}, "", folder.path()).status == 1);
}

TEST_CASE("a campaign is not ok if one of its levels is broken", "[app]") {
    const TempFolder folder;
    folder.write("bad.toml", GENERATE(map_text("######\n#S#KE#\n######"), std::string("format = 1\nname = ")));
    folder.write("tour.toml", "format = 1\nname = \"T\"\nlevels = [\"maze\",\n\"bad.toml\", \"corridor\"]");
    CHECK_THAT(run_game({"check", "tour.toml"}, "", folder.path()).out,
               has("tour.toml:4:1: error: the level \"bad.toml\" has errors\ntour.toml: 1 error\n"));
    const auto reports = nlohmann::json::parse(run_game({"check", "tour.toml", "--json"}, "", folder.path()).out);
    CHECK(reports.back().at("ok") == false);
    CHECK(reports.back().at("winnable") == reports.at(1).at("winnable"));
}

TEST_CASE("a campaign is not ok if its levels together are too large to play", "[app]") {
    const TempFolder folder;
    folder.write("big.toml", room_text() + "\n#" + std::string(kMaxLevelBytes * 3 / 4, ' '));
    std::string levels;
    for (int i = 0; i < 11; ++i) levels += "\"big.toml\",";
    const Outcome outcome =
        run_game({"check", folder.write("tour.toml", "format = 1\nname = \"T\"\nlevels = [" + levels + "]")});
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, has("with all its levels, is larger than the limit"));
}

TEST_CASE("every file in levels/ passes check without a warning, and is built in", "[app]") {
    const Outcome outcome = run_shell("halflight check *.toml campaigns/*.toml", source_path("levels"));
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, !has("warning"));
    const std::string names = run_game({"list", "--names"}).out;
    for (const auto& file : std::filesystem::recursive_directory_iterator(source_path("levels"))) {
        if (file.path().extension() == ".toml") CHECK_THAT(names, has(file.path().stem().string() + "\n"));
    }
}

TEST_CASE("the folder of scripts passes, and each feature's script fails without the feature", "[app]") {
    const TempFolder folder;
    std::filesystem::copy(source_path("tests/scripts"), folder.path(), std::filesystem::copy_options::recursive);
    const Outcome outcome = run_shell("halflight run *.script", folder.path());
    CHECK(outcome.err.empty());
    CHECK(outcome.status == 0);
    for (const auto& file : std::filesystem::directory_iterator(source_path("tests/scripts"))) {
        if (file.path().extension() != ".toml") continue;
        const std::string name = file.path().stem();
        INFO(name);
        CHECK(run_shell(fmt::format("sed -e '/# feature$/d' -e 's/^# without: //' {0}.toml > plain.toml; halflight run "
                                    "{0}.script --level plain.toml",
                                    name),
                        folder.path())
                  .status == 1);
    }
}

} // namespace halflight::testing
