#include "halflight/base/text.hpp"
#include "halflight/check/level_check.hpp"
#include "halflight/world/level/fingerprint.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

#include <toml++/toml.h>

#include <numbers>
#include <sstream>

namespace halflight::testing {

namespace {

std::string mistake(const std::string& name) {
    return contents(source_path("tests/mistakes/" + name + ".toml"));
}

/// What `check` says, if it is one finding.
std::string only_finding(const std::string& text) {
    const CheckReport report = check_level("", read_level_file(text));
    const std::vector<Diagnostic>& all = report.diagnostics.all();
    return all.size() == 1 ? describe("", all.front()).substr(1) : std::to_string(all.size()) + " findings";
}

std::string walls_of(const std::string& text) {
    const Level level = level_from(text);
    std::string rows;
    level.walls.each_place([&](Tile tile) {
        if (tile.x == 0 && tile.y > 0) rows += '\n';
        rows += level.is_wall(tile) ? '#' : '.';
    });
    return rows;
}

std::string with_spawn(const std::string& fields) {
    return map_text("#####\n#...#\n#...#\n#..E#\n#####", "spawn = { " + fields + " }");
}

/// The validator's complaints about a TOML text.
Outcome validate(const std::vector<std::string>& texts) {
    const TempFolder folder;
    Arguments line{"jsonschema"};
    for (const std::string& text : texts) {
        std::ostringstream json;
        json << toml::json_formatter(toml::parse(text));
        line.insert(line.end(), {"-i", folder.write(std::to_string(line.size()), json.str())});
    }
    line.push_back(absolute_name(source_path("docs/level.schema.json")));
    return run({line, {}, {}});
}

} // namespace

TEST_CASE("a usual mistake gets one message, which names its cause", "[formats]") {
    const auto [text, expected] = GENERATE(table<std::string, std::string>({
        {mistake("whole-number-key"),
         "warning: the key at 3,1 is half inside a wall: 3 is a tile's edge and 3.5 its middle"},
        {with_spawn("x = 2, y = 2"), "warning: the spawn at 2,2 is between tiles: 2 is a tile's edge and 2.5 its"},
        {with_spawn("x = 1.5, y = 1.0"), "did you mean x = 1.5, y = 1.5?"},
        {mistake("degrees"),
         R"(warning: the angle is in radians, but 90 looks like degrees; for 90 degrees write 1.57 or "south")"},
        {with_spawn("x = 1.5, y = 1.5, angle = -90"), R"(write -1.57 or "north")"},
        {with_spawn("x = 1.5, y = 1.5, angle = 'up'"), "angle must be a number of radians, or east, southeast"},
        {"", "1:1: error: the file is empty"},
        {"```toml\n" + room_text(), "a code fence"},
        {"format = 1\rname = 'T'\r", "end in CR alone"},
        {mistake("commas"), "4:1: error: the map has commas between its tiles"},
        {map_text("1 1 1 1\n1 S E 1\n1 1 1 1"), "the map has spaces between its tiles"},
        {map_text("1\t1\t1\n1\t0\t1\n1\t1\t1"), "the map has tabs between its tiles"},
        {mistake("spaces"), R"(5:2: error: a space in the map means nothing; write . for floor, or add " " = "floor")"},
        {mistake("tab"), "5:2: error: the map has a tab in a row"},
        {map_text("#####\n#??E#\n#?..#\n#####"), R"(5:2: error: unknown map character "?")"},
        {mistake("curly-quotes"), "11:8: error: not valid TOML: this line has curly quotes"},
        {room_text("wall = \"stone\u201d"), "curly quotes"},
        {mistake("decimal-comma"), "a number takes a decimal point, not a comma; write 2.5"},
        {room_text("par = 12,5"), "write 12.5"},
        {room_text("wall = stone"), R"(a word needs double quotes round it; write "stone")"},
        {room_text("props = [{ x = 2.5, y = 2.5, kind = fountain }]"), R"(write "fountain")"},
        {room_text("throwing = False"), "write false in small letters"},
        {room_text("wall: \"stone\""), "a field takes = before its value"},
        {room_text("keys = [{ x = 2.5,\ny = 2.5 }]"), "must end on the line where it starts"},
        {room_text("[textures]\na = \"art\\wall.png\""), "a path takes /"},
        {room_text("wall = \"wall.png\""), "a picture needs a name"},
        {room_text("ceiling = \"nayv\""), R"(unknown colour "nayv"; did you mean "navy"?)"},
        {map_text("##g##\n#S.E#\n#####", "", "g = \"enemy\""),
         R"(the legend says that "g" is "enemy", but a level has no such thing; a character can be floor, wall, spawn)"},
        {map_text("  ###\n#..####\n#S...E#\n #####"), "5:2: error: the map's border is open at 1,1"},
        {map_text("#######\n#S...E#\n##...##"), "6:3: error: the map's border is open at 2,2"},
        {map_text("\t###\n###.###\n#S...E#\n#######"), "a tab leaves it unclear where this row starts"},
    }));
    INFO(text);
    CHECK_THAT(only_finding(text), has(expected));
}

TEST_CASE("colours and directions have names, and degrees are still read as radians", "[formats]") {
    const Level level = level_from(room_text("ceiling = \"Plum\"\nfloor = \"a\""));
    CHECK(level.ceiling == color::plum);
    CHECK(level.floor == color::yellow);
    CHECK(level_from(with_spawn("x = 1.5, y = 1.5, angle = 'North'")).spawn.angle == Approx(1.5 * std::numbers::pi));
    CHECK(level_from(with_spawn("x = 1.5, y = 1.5, angle = 'south-east'")).spawn.angle == Approx(0.7853982));
    CHECK(level_from(mistake("degrees")).spawn.angle == 90);
    CHECK(only_finding(with_spawn("x = 2.0, y = 2.0, angle = 6.28")) == "0 findings");
}

TEST_CASE("a hint keeps its lines, and the fingerprint that release 1.0.0 gave it", "[formats]") {
    const Level level = level_from(mistake("two-line-hint"));
    CHECK(wrap(level.hint, 40) == std::vector<std::string>{"Line one.", "Line two."});
    CHECK(wrap(level_from(room_text("hint = '''\n\tOne.\n\tTwo.\n'''")).hint, 40) ==
          std::vector<std::string>{"One.", "Two."});
    Level old = level;
    old.hint = "Line one.?Line two.";
    CHECK(fingerprint_1(level) == fingerprint_1(old));
}

TEST_CASE("any closed outline plays, and what lies outside it is wall", "[formats]") {
    CHECK(walls_of(mistake("diamond")) == "#######\n###.###\n#.....#\n###.###\n#######");
    CHECK(only_finding(mistake("diamond")) == "0 findings");
    // Indented as a whole, with a notch and a hole.
    CHECK(walls_of(map_text("\t### ###\n\t#S###.#\n\t#.# #.#\n\t#.###E#\n\t#.....#\n\t #####")) ==
          "#######\n#.###.#\n#.###.#\n#.###.#\n#.....#\n#######");
    // A rectangle stays one, however it is indented.
    CHECK(walls_of(map_text("#####\n #S.E#\n\t#####")) == "#####\n#...#\n#####");
}

TEST_CASE("a legend for the space works anywhere in a row", "[formats]") {
    CHECK(walls_of(map_text("  ###\n### ###\n#S   E#\n### ###\n# ###", "", R"(" " = "floor")")) ==
          "#######\n###.###\n#.....#\n###.###\n#######");
    const std::string wood = R"(" " = { is = "wall", kind = "wood" })";
    const Level level = level_from(map_text("#####\n S.E\n## ##", "", wood));
    for (const Tile tile : {Tile{0, 1}, {4, 1}, {2, 2}}) CHECK(level.sprites[level.walls[tile] - 1].name == "wood");
    CHECK(walls_of(map_text(" ###\n S.E \n ###", "", wood)) == "#####\n#...#\n#####");
}

TEST_CASE("a texture of 16 rows shows twice the detail, and doubling one changes no pixel", "[formats]") {
    const auto picture = [](int side, auto digit_at) {
        std::string rows;
        for (int i = 0; i < side * side; ++i) {
            rows += std::string(i % side == 0 ? "\n" : "") + digit_at(i % side, i / side);
        }
        return "'''" + rows + "'''";
    };
    const auto coarse = [](int x, int y) { return kHexDigits[(x + 3 * y) % 16]; };
    const std::string small = picture(8, coarse);
    const std::string doubled = picture(16, [&](int x, int y) { return coarse(x / 2, y / 2); });
    const std::string use =
        GENERATE("wall = 't'", "decals = [{ x = 8, y = 3, kind = 't' }]", "props = [{ x = 3.5, y = 3.5, kind = 't' }]");
    const auto text = [&](const std::string& texture) { return room_text(use + "\n[textures]\nt = " + texture); };
    const auto seen = [&](const std::string& texture) { return pixels_of(game_in({level_from(text(texture))})); };
    CHECK((seen(small) == seen(doubled)));
    CHECK((seen(small) != seen(picture(16, [&](int x, int y) { return x % 2 == 0 ? coarse(x / 2, y / 2) : '7'; }))));
    const Level level = level_from(text(doubled));
    CHECK(fingerprint_1(level_from(write_level_file(level))) == fingerprint_1(level));
}

TEST_CASE("the shipped schema is the one that `halflight schema` prints", "[formats]") {
    CHECK((contents(source_path("docs/level.schema.json")) == run_game({"schema"}).out));
}

TEST_CASE("a validator accepts every shipped level by the schema, and no faulty one", "[schema]") {
    if (!can_use({"jsonschema"})) return;
    std::vector<std::string> texts{room_text(
        "ceiling = 'navy'\n[textures]\na = 'a.png'\nb = { frames = [{ file = 'a.png', size = 8, row = 1 }] }")};
    for (const char* folder : {"levels", "tests/scripts"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(folder))) {
            if (entry.path().extension() == ".toml") texts.push_back(contents(entry.path()));
        }
    }
    const Outcome sound = validate(texts);
    INFO(sound.err);
    CHECK(texts.size() > 15);
    CHECK(sound.status == 0);
    for (const char* slip :
         {"kyes = []", "doors = [{ x = 2, y = 2 }]", "[fog]\nflicker = 2", "[legend]\ng = 'enemy'"}) {
        CHECK(validate({room_text(slip)}).status == 1);
    }
}

} // namespace halflight::testing
