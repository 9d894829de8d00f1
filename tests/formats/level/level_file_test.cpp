#include "halflight/base/text.hpp"
#include "halflight/check/level_check.hpp"
#include "halflight/world/level/fingerprint.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

#include <fmt/format.h>

namespace halflight::testing {

namespace {

/// All that `check` would print, as "line:column: message" lines.
std::string findings(const std::string& text) {
    std::string all;
    for (const Diagnostic& found : check_level("", read_level_file(text)).diagnostics.in_file_order()) {
        all += describe("", found).substr(1) + '\n';
    }
    return all;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string repeated(std::string_view part, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += part;
    return text;
}

} // namespace

TEST_CASE("a bad declaration is refused with its line, its column and its cause", "[formats]") {
    // The room's file has 13 lines.
    const auto [more, expected] = GENERATE(table<std::string, std::string>({
        {"kyes = []", R"(14:1: error: unknown field "kyes"; did you mean "keys"?)"},
        {"keys = [{ x = 1.5, why = 2 }]", R"(14:20: error: unknown field "why")"},
        {"keys = [{ x = 1.5 }]", R"(14:9: error: keys lacks the required field "y")"},
        {"keys = [{ x = nan, y = 2 }]", "14:15: error: x must be a finite number from 0 to 9, not nan"},
        {"keys = [{ x = 2, y = 1e300 }]", "14:22: error: y must be a finite number from 0 to 7"},
        {"keys = [{ x = 0.5, y = 2 }]", "14:9: error: the key at 0.5,2 is inside a wall"},
        {"keys = [{ x = 9, y = 7 }]", "14:9: error: the key at 9,7 is inside a wall"},
        {"keys = 3", "14:8: error: keys must be an array, not 3"},
        {"props = [{ x = 1.6, y = 3.6 }]", "12:9: error: the spawn at 1.5,3.5 is inside a prop"},
        {R"(props = [{ x = 3, y = 3, kind = "crat" }])",
         R"(14:33: error: unknown texture "crat"; did you mean "crate"?)"},
        {"props = [{ x = 3, y = 3, health = 0.5 }]", "14:35: error: health must be a whole number from 1 to 1000"},
        {R"(props = [{ x = 3, y = 3, drops = "key" }])", "14:34: error: a prop that drops a key needs health"},
        {"decals = [{ x = 0, y = 3, side = 2 }]", "14:34: error: side must be a whole number from 0 to 1"},
        {"decals = [{ x = 0, y = 3, opacity = 2 }]", "14:37: error: opacity must be a finite number from 0 to 1"},
        {R"(doors = [{ x = 0, y = 3, color = "red" }])", "14:10: error: a door cannot be in the map's border"},
        {R"(doors = [{ x = 3, y = 3, color = "pink" }])",
         "14:34: error: unknown color \"pink\"; expected red, blue, green or yellow"},
        {"lamps = [{ x = 3, y = 3, radius = 0 }]", "14:35: error: radius must be"},
        {R"(lamps = [{ x = 3, y = 3, color = "mauve" }])",
         "14:34: error: color must be warm, red, green, blue or violet"},
        {R"(lamps = [{ x = 3, y = 3, wave = "square" }])", "14:33: error: unknown wave"},
        {"lamps = [{ x = 3, y = 3, path = [{ x = 99, y = 1 }] }]", "14:40: error: x must be"},
        {"throwing = 0", "14:12: error: throwing must be true or false"},
        {"[fog]\nstart = 6", "15:9: error: the fog's max (6) must be above its start (6)"},
        {"[fog]\nflicker = 2", "15:11: error: flicker must be"},
        {"[fog]\nday_length = -1", "15:14: error: day_length must be"},
        {"[fog]\ncolor = [1, 2]", "15:9: error: color must be black, night or mist"},
        {"[fog]\nprops = []", "(it belongs to [fog], the header above it)"},
        {"[legend]\nab = \"key\"", "15:1: error: a legend's key is one character"},
        {"[legend]\na = \"kye\"",
         R"(15:5: error: the legend says that "a" is "kye", but a level has no such thing; did you mean "key"?)"},
        {"[legend]\n\".\" = \"exit\"", "error: a second exit; the other is on line 5"},
        {"[textures]\nt = \"1234\"", "15:5: error: a texture has 8 or 16 rows, not 1"},
        {"[textures]\nt = '''\n" + repeated("00000000\n", 7) + " 0000000g\n'''",
         "23:2: error: a texture's row is 8 hex digits"},
        {"[textures]\nt = { frames = [], period = 0 }", "15:29: error: period must be"},
        {"[music]\nvoices = [{ notes = \"c4 h9\" }]", R"(error: unknown note "h9")"},
        {"name = \"twice\"", "14:8: error: not valid TOML"},
        {"NAME = \"twice\"", "error: name is given twice, in different letter case"},
    }));
    CHECK_THAT(findings(room_text(more)), has(expected));
    CHECK(read_level_file(room_text(more)).diagnostics.count_from(Severity::refusal) > 0);
}

TEST_CASE("a map that cannot be played safely is refused at the very tile", "[formats]") {
    CHECK_THAT(findings(map_text("#####\n#S.E.\n#####")), has("5:5: error: the map's border is open at 4,1"));
    CHECK_THAT(findings(map_text("  ###\n  #S.E#\n  #####")),
               has("4:3: error: the map is ragged: this row has 3 tiles, but the others have 5"));
    CHECK_THAT(findings(map_text("#####\n#S?E#\n#####")), has(R"(5:3: error: unknown map character "?")"));
    CHECK_THAT(findings(map_text("#####\n#..E#\n#####", "spawn = { x = 0.5, y = 1 }")),
               has("8:9: error: the spawn at 0.5,1 is inside a wall"));
    CHECK_THAT(findings(map_text("#####\n#..E#\n#####")), has(R"(lacks the required field "spawn")"));
    CHECK_THAT(findings(map_text("")), has("the map is 0x0"));
    CHECK_THAT(findings(replaced(room_text(), "ROOM", " ")), has("2:8: error: name is empty"));
}

TEST_CASE("a newer format is the only thing reported", "[formats]") {
    CHECK(findings("format = 2\nteleporters = 1") ==
          "1:10: error: format 2 is newer than this halflight, which reads format 1; upgrade it\n");
}

TEST_CASE("check reports every fault at once, and tells a warning from an error", "[formats]") {
    const std::string text = map_text("########\n#S.D.r.#\n########\n#K#E####\n########",
                                      "wal = \"brick\"\nprops = [{ x = 0.5, y = 0.5 }]\n"
                                      "decals = [{ x = 1, y = 0, side = 1 }, { x = 1, y = 0, side = 1 }, { x = 1, y = "
                                      "0, side = 0 }, { x = 1, y = 1 }]",
                                      "D = { is = \"door\", color = \"red\" }\nr = { is = \"key\", color = \"red\" }");
    CHECK(findings(text) == "5:6: error: the red key at 5.5,1.5 is unreachable: it is locked behind its own door\n"
                            "7:2: error: the key at 1.5,3.5 is unreachable\n"
                            "7:4: error: the exit at 3.5,3.5 is unreachable\n"
                            "10:1: error: unknown field \"wal\"; did you mean \"wall\"?\n"
                            "11:10: error: the prop at 0.5,0.5 is inside a wall\n"
                            "12:39: warning: the decal at 1,0 is listed twice; the first one shows\n"
                            "12:67: warning: the decal at 1,0 can never be seen: walls hide side 0\n"
                            "12:95: warning: the decal at 1,1 can never be seen: that tile is not a wall\n");
}

TEST_CASE("a level on which the solver gives up is not called unwinnable", "[formats]") {
    const CheckReport report =
        check_level("f", read_level_file(map_text("#######\n#S...E#\n#######",
                                                  "props = [{ x = 3.5, y = 1.12 }, { x = 3.5, y = 1.7200000001 }]")));
    CHECK_FALSE(report.is_ok());
    CHECK_THAT(report_text(report, false), has("not proven either way"));
    CHECK_THAT(report_json({report}, false), has("\"winnable\": null"));
}

TEST_CASE("a file as people type it is the same level as a clean one", "[formats]") {
    const std::string clean = room_text("wall = \"stone\"\nkeys = [{ x = 3.0, y = 2.0 }]");
    const std::string variant = GENERATE_COPY(
        replaced(clean, "\n", "\r\n"), "\xef\xbb\xbf" + clean, std::string(trim(clean)),
        replaced(clean, "\n", "  \t\n"), replaced(clean, "\n#", "\n    #"), replaced(clean, "\n#", "\n\t#"),
        replaced(clean, "#\n", "#\n\n"), replaced(clean, "\"\"\"\n#", "\"\"\"\n\n#"),
        replaced(replaced(clean, "#.......#", "100000001"), "#", "1"), replaced(clean, ".0", ""),
        replaced(clean, "\"\"\"", "'''"), replaced(clean, "keys = [{ x = 3.0, y = 2.0 }]", "[[keys]]\nx = 3\ny = 2"),
        replaced(replaced(clean, "stone", "Stone"), "keys", "KEYS"));
    CHECK(level_from(variant) == level_from(clean));
}

TEST_CASE("2 and 3 in the map are a barrel and a poster on both sides", "[formats]") {
    const std::string listed =
        map_text("#####\n#S.E#\n#####",
                 "props = [{ x = 2.5, y = 1.5 }]\ndecals = [{ x = 2, y = 0, side = 0 }, { x = 2, y = 0, side = 1 }]");
    CHECK(fingerprint_1(level_from(map_text("##3##\n#S2E#\n#####"))) == fingerprint_1(level_from(listed)));
    CHECK(findings(map_text("##3##\n#S2E#\n#####")).empty());
}

TEST_CASE("control characters in a file reach neither the name nor a message", "[formats]") {
    CHECK(level_from(replaced(room_text(), "ROOM", R"(\u001b]0;x\u0007É\u009b)")).name == "?]0;x?É?");
    for (const std::string more : {R"("\u001b[2J" = 1)", R"(wall = "\u001b[2J")", "\x1b[2J",
                                   "[legend]\n\"\\u001b\" = 5", "[textures]\n\"\\u001b\" = 5"}) {
        CHECK_THAT(findings(room_text(more)), has("error") && !has("\x1b"));
    }
}

TEST_CASE("past a limit comes a refusal that names it", "[formats]") {
    const auto [more, expected] = GENERATE(table<std::string, std::string>({
        {"a = " + repeated("[", 100'000), "exceeded maximum nested value depth of 256"},
        {"a = " + repeated("{b=", 100'000), "exceeded maximum nested value depth of 256"},
        {repeated("a.", 100'000) + "a = 1", "dotted key has more than 16 parts"},
        {"[" + repeated("\"a\" . ", 100'000) + "a]", "dotted key has more than 16 parts"},
        {"x = '''a''''\n" + repeated("a.", 100'000) + "a = 1", "dotted key has more than 16 parts"},
        {repeated("[[keys]]\n", 20'001), "more than 20000 [table] headers"},
        {"a = [" + repeated("1,", 250'001) + "]", "more than 250000 values"},
        {"#" + std::string(kMaxLevelBytes, 'x'), "larger than the limit of 2 MiB"},
        {"keys = [" + repeated("{x=2,y=2},", kMaxThings + 1) + "]", "the limit is 8192"},
        {"props = [" + repeated("{x=4,y=2},", 17) + "]", "16 props on one tile"},
        {std::string("a\0=\0", 4), "save it as UTF-8"},
    }));
    CHECK_THAT(findings(room_text(more)), has(expected));
}

TEST_CASE("the largest map, with thousands of everything, is within the limits", "[formats]") {
    const auto hall = [](int side) {
        return std::string(side, '#') + "\n#SE" + std::string(side - 4, '.') + "#\n" +
               repeated("#" + std::string(side - 2, '.') + "#\n", side - 3) + std::string(side, '#');
    };
    std::string things;
    for (const char* list : {"keys", "props", "decals", "lamps"}) {
        things += fmt::format("{} = [\n", list);
        for (int i = 0; i < 4000; ++i) things += fmt::format("  {{ x = {}, y = {} }},\n", 3 + i % 250, 3 + i / 250);
        things += "]\n";
    }
    CHECK(level_from(map_text(hall(256), things)).lamps.size() == 4000);
    CHECK_THAT(findings(map_text(hall(257))), has("the map is 257x257; each side must be from 3 to 256"));
}

TEST_CASE("any level that is written reads back the same", "[formats]") {
    const int seed = GENERATE(range(0, 60));
    Random random(seed);
    const Catalog catalog;
    const auto builtin = catalog.find_level(std::to_string(seed % 12 + 1)).value();
    Level level = *builtin.campaign->level(builtin.start);
    const auto fraction = [&] { return noise(seed, random.next()); };
    level.name = random.pick(std::array{"plain", "quote \" and \\", "Café 迷宮", "'''"});
    level.hint = random.pick(std::array{"", "one line", "two\n\tlines"});
    level.spawn.angle = 7 * fraction();
    level.par = random.between(6, 100'000);
    level.seed = random.between(0, 1000);
    level.fog.max = level.fog.start + fraction() + 1e-7;
    level.fog.color[random.between(0, 15)] = color::pink;
    level.sprites[0].frames.emplace_back().fill(static_cast<Texel>(random.between(-1, 15)));
    level.sprites[0].period = random.between(1, 99);
    level.lamps.push_back(
        {level.exit, 1 + fraction(), kDarken, fraction(), Wave::sine, 77, {level.spawn.at}, 1 + fraction(), 0});

    const Level again = level_from(write_level_file(level));
    CHECK(fingerprint_1(again) == fingerprint_1(level));
    CHECK(again.hint == level.hint);
    CHECK(again.music == level.music);
    CHECK(again.lamps.back().radius == level.lamps.back().radius);
    CHECK(fingerprint_1(level) != fingerprint_1(*builtin.campaign->level(builtin.start)));
}

} // namespace halflight::testing
