#include "halflight/formats/import/import.hpp"

#include "halflight/check/level_check.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

#include <fmt/ranges.h>

#include <numbers>
#include <numeric>
#include <set>

namespace halflight::testing {

namespace {

std::string sample(const std::string& name) {
    return contents(source_path("tests/maps/" + name));
}

std::string edited(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// Every import must pass `check` without a word.
Level imported(const std::string& text) {
    const std::string level = import_map(text, "my_map.x").text;
    const CheckReport report = check_level("", read_level_file(level));
    INFO(text << level << report_text(report, false));
    REQUIRE(report.diagnostics.all().empty());
    REQUIRE(report.verdict == Verdict::won);
    return level_from(level);
}

std::string notes_on(const std::string& text) {
    return fmt::to_string(fmt::join(import_map(text, "").notes, "\n"));
}

/// Each texture as a digit, in the order of its first use.
std::string tiles_in(const Level& level) {
    std::map<WallId, char> digits{{kFloor, '0'}};
    std::string rows;
    level.walls.each_place([&](Tile tile) {
        if (tile.x == 0 && tile.y > 0) rows += ' ';
        rows += digits.try_emplace(level.walls[tile], '0' + digits.size()).first->second;
    });
    return rows;
}

} // namespace

TEST_CASE("one room is the same level in every format and encoding", "[formats]") {
    const std::string name =
        GENERATE("room.csv", "room.c", "room.txt", "room-csv.tmx", "room-xml.tmx", "room-base64.tmx", "room-zlib.tmx",
                 "room-gzip.tmx", "room-infinite.tmx", "room-zstd.tmj", "room-infinite.tmj", "room-layers.tmj");
    INFO(name);
    const Level level = imported(sample(name));
    CHECK(tiles_in(level) == "1111111 1002001 1000001 1003001 1111111");
    CHECK(level.name == "MY MAP");
    CHECK(level.spawn.at == Vec2{1.5, 1.5});
    CHECK((level.exit == Vec2{5.5, 1.5} || level.exit == Vec2{5.5, 3.5})); // The two are as far.
}

TEST_CASE("a grid reads the same however it was pasted", "[formats]") {
    const std::string text =
        GENERATE("1 1 1 1\n1 0 0 2\n1 1 1 1", "4 3\n1  1  1  1\n1  0  0 12\n1  1  1  1\n",
                 "1;1;1;1\r\n1;0;0;2\r\n;;;\r\n1;1;1;1\r\n",
                 "\xef\xbb\xbf"
                 "1\t1\t1\t1\r1\t\t\t2\r1\t1\t1\t1",
                 "My map\n\nA,B,C,D\n1,1,1,1,\n1,0,0,2,\n1,1,1,1", ",0,1,2,3\n0,1,1,1,1\n1,1,0,0,2\n2,1,1,1,1",
                 "col1,col2,col3,col4\n\"1\",\"1\",\"1\",\"1\"\n1.0,0.0,0.0,2.0\n1,1,1,1",
                 "const map = [[1,1,1,1],[1,0,0,2],[1,1,1,1]];",
                 "_ = False\nm = [\n [1, 1, 1, 1],  # top\n [1, _, _, 2],\n [1, 1, 1, 1],\n]",
                 "int map[] = {1,1,1,1,\n 1,0,0,2,\n 1,1,1,1,\n};", "{\"map\": [[1,\n1,1,1], [1,0,\n0,2], [1,1,1,1]]}",
                 "map += L\"####\";\nmap += L\"#..X\";\nmap += L\"####\";", "rows = [\n '1111',\n '1002',\n '1111'\n]",
                 "Level one\n\t1111\n\t1002  \n\n  1111\n", "####\n#  2\n####", "5,5,5,5\n5,-1,-1,0\n5,5,5,5",
                 "7777\n7332\n7777", "1,1,,1,1E+00\n1,\uff10,,0,2\n1,1,,1,1");
    INFO(text);
    CHECK(tiles_in(imported(text)) == "1111 1002 1111");
}

TEST_CASE("an open grid is walled in, and what was guessed is in the notes and in the file", "[formats]") {
    CHECK(tiles_in(imported("000\n010\n000")) == "11111 10001 10101 10001 11111");
    CHECK(tiles_in(imported("[1,1,1,1,1,0,0,1,1,0,2,1,1,1,1,1]")) == "1111 1001 1021 1111");
    const Outcome outcome = run_game({"import", "-"}, "000\n010\n000");
    for (const std::string& said : {outcome.out, outcome.err}) {
        CHECK_THAT(said,
                   has("a wall was put round it") && has("placed the spawn at 1.5,1.5") && has("placed the exit"));
    }
    CHECK(run_game({"check", "-"}, outcome.out).status == 0);
}

TEST_CASE("sixty kinds of tile get sixty different textures", "[formats]") {
    std::vector<int> top(60);
    std::iota(top.begin(), top.end(), 100);
    std::vector<int> middle(60);
    middle.front() = middle.back() = 100;
    std::set<std::vector<Texel>> looks;
    const Level level = imported(fmt::format("{0}\n{1}\n{0}", fmt::join(top, ","), fmt::join(middle, ",")));
    for (const Sprite& sprite : level.sprites) {
        looks.emplace(sprite.frames[0].begin(), sprite.frames[0].end());
    }
    CHECK(looks.size() == 60);
}

TEST_CASE("a cub3D file keeps its outline, colours, spawn, sprites and doors", "[formats]") {
    const Level level = imported(sample("hall.cub"));
    CHECK(tiles_in(level) == "1111111111 1111000111 1000000001 1111111111 1111111111");
    CHECK(level.sprites[level.walls.at(0, 0) - 1].name == "stone");
    CHECK(level.floor == color::brown);
    CHECK(level.ceiling == color::blue);
    CHECK(level.spawn == Pose{{1.5, 2.5}, std::numbers::pi});
    CHECK(level.props.at(0).at == Vec2{5.5, 1.5});
    CHECK(level.doors == std::vector<Door>{{{7, 2}, KeyColor::red}});
    CHECK(level.keys == std::vector<Key>{{{2.5, 2.5}, KeyColor::red}});
    CHECK(level.exit == Vec2{8.5, 2.5});
    CHECK_THAT(notes_on(sample("hall.cub")), has("left out the settings \"R\"") && has("placed a red key"));
}

TEST_CASE("what a map says outright beats what is inferred", "[formats]") {
    CHECK(imported("NO a\nSO b\n111111\n1e00W1\n111111").spawn.at == Vec2{4.5, 1.5});
    CHECK(imported("######\n#s..@#\n######").spawn.at == Vec2{4.5, 1.5});
}

TEST_CASE("Tiled's objects stand where the editor shows them", "[formats]") {
    const std::string text = sample(GENERATE("objects.tmx", "objects.tmj"));
    const Level level = imported(text);
    CHECK(level.spawn.at == Vec2{1.5, 1.5});
    CHECK(level.spawn.angle == Approx(std::numbers::pi / 2));
    CHECK(level.exit == Vec2{5.5, 3.5});
    CHECK(level.keys == std::vector<Key>{{{2.5, 3.5}, KeyColor::blue}});
    CHECK(level.doors == std::vector<Door>{{{3, 2}, KeyColor::blue}});
    CHECK(level.props.at(0).at == Vec2{5.5, 1.5});
    CHECK(level.sprites[level.props.at(0).sprite].name == "crate");
    CHECK_THAT(notes_on(text), has("left out 2 objects") && has(R"("Enemy spawn", "Chest")") && !has("placed"));
}

TEST_CASE("any drawn map becomes a level that is won, unless little of it would be kept", "[formats]") {
    Random random(GENERATE(range(0, 40)));
    std::string text = "NO a\nSO b\n1001\n";
    for (int y = 0; y < 9; ++y) {
        text += '1';
        for (int x = random.between(5, 12); x > 0; --x) text += random.pick(std::string_view("00000011122DDK  "));
        text += '\n';
    }
    try {
        const Level level = imported(text);
        CHECK(level.spawn.at != level.exit);
    } catch (const UserError& error) {
        CHECK_THAT(error.what(), has("tiles of floor can be reached"));
    }
}

TEST_CASE("a map that makes no sense is refused with the reason", "[formats]") {
    std::string groups;
    for (int i = 0; i < 50'000; ++i) groups += R"({"type":"group","layers":[)";
    for (int i = 0; i < 50'000; ++i) groups += "]}";
    const auto [text, expected] = GENERATE_COPY(table<std::string, std::string>({
        {"", "found no map"},
        {"111\n111\n111", "the map has no floor"},
        {"NO a\nSO b\n111111\n1N1001\n111111", "the spawn at 1,1 is walled in"},
        {"###########\n#@.#......#\n####......#\n###########", "only 2 of the 14 tiles"},
        {"111\n101\n111", "no room to walk in"},
        {"1,1,1\n1,0,1\n1,oh,1\n1,1,1", R"(line 3: "oh" is not a tile)"},
        {"1,n/a,1\n1,0,1\n1,0,1\n1,1,1", R"(line 1: "n/a" is not a tile)"},
        {"{{1,1,1},\n{1,WALL,1},\n{1,1,1}}", R"(line 2: "WALL" is not a tile)"},
        {"[1,1,1,1,1,0,0,1,1,1,1,1]", "nothing says how wide the map is"},
        {std::string(257, '1') + "\n100\n111", "the map is 257x3"},
        {std::string("1\0", 2), "save it as UTF-8"},
        {room_text(), "this is a level already"},
        {edited(sample("hall.cub"), "250", "256"), "line 8: a colour is three numbers from 0 to 255"},
        {edited(sample("room-csv.tmx"), "orthogonal", "isometric"), R"(orientation is "isometric")"},
        {edited(sample("room-zstd.tmj"), "orthogonal", "hexagonal"), R"(orientation is "hexagonal")"},
        {edited(sample("room-csv.tmx"), "1,1,", "1,"), "has 34 tiles where its size is 7x5"},
        {edited(sample("room-csv.tmx"), "</layer>", ""), "not valid XML"},
        {edited(sample("room-gzip.tmx"), "gzip", "lzma"), R"(unknown compression "lzma")"},
        {edited(sample("room-gzip.tmx"), "H4", "!4"), "not base64"},
        {edited(sample("room-zlib.tmx"), "1\" width=\"7", "1\" width=\"2"), "does not match the layer's size"},
        {edited(sample("room-zstd.tmj"), "\"a\", \"width\": 7", "\"a\", \"width\": 2"),
         "does not match the layer's size"},
        {edited(sample("room-zlib.tmx"), "1\" width=\"7", "1\" width=\"1000000"), "more than the limit of"},
        {edited(sample("room-infinite.tmx"), "x=\"0\"", "x=\"9000\""), "the map is 9007x5"},
        {edited(sample("room-zstd.tmj"), "\"layers\": [", "\"layers\": [" + groups + ","), "groups nest deeper"},
        {edited(sample("room-zstd.tmj"), "]}", ""), "not valid JSON"},
        {"<tileset/>", R"(this holds "tileset", not a Tiled map)"},
    }));
    CHECK_THROWS_WITH(import_map(text, ""), has(expected));
}

} // namespace halflight::testing
