#include "halflight/app/storage/level_source.hpp"
#include "halflight/check/level_check.hpp"
#include "halflight/formats/import/import.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

#include <nlohmann/json.hpp>

#include <numbers>

namespace halflight::testing {
namespace {

/// It must pass `check` without a word.
Level tiled_level(const std::string& path) {
    const LevelFile file = load_level_file(source_path(path)).file;
    const CheckReport report = check_level(path, file);
    INFO(report_text(report, false));
    REQUIRE(report.diagnostics.all().empty());
    return file.level.value();
}

/// A room of 3x3 tiles, each of 16 pixels, with a spawn and an exit.
std::string tiled_room(const std::string& objects, const std::string& more = "") {
    return R"(<map width="5" height="5" tilewidth="16" tileheight="16">)" + more +
           R"(<layer name="Stone"><data encoding="csv">1,1,1,1,1,1,0,0,0,1,1,0,0,0,1,1,0,0,0,1,1,1,1,1,1</data></layer>)"
           R"(<objectgroup><object type="spawn" x="24" y="24"/><object type="exit" x="56" y="56"/>)"
           "\n" +
           objects + "</objectgroup></map>";
}

std::string said_of(const LevelFile& file) {
    return report_text(check_level("m", file), false);
}

} // namespace

TEST_CASE("a Tiled map keeps all that night has", "[formats]") {
    const Level level = tiled_level("tests/cases/night.tmx");
    CHECK(level.name == "The Crypt");
    CHECK(level.intro == "Last one.");
    CHECK(level.night);
    CHECK(level.creatures == std::vector<Creature>{{{7.5, 5.5}, CreatureKind::statue},
                                                   {{7.5, 1.5}, CreatureKind::hunter},
                                                   {{8.5, 3.5}, CreatureKind::statue},
                                                   {{6.5, 3.5}, CreatureKind::moth}});
    CHECK(level.gates == std::vector<Gate>{{{5, 3}, "a"}});
    CHECK(level.switches == std::vector<Switch>{{{2, 0}, "a"}});
    CHECK(level.plates == std::vector<Plate>{{{2, 5}, "a"}});
    CHECK(level.lamps == std::vector<Lamp>{{.at = {3.5, 3.5}, .radius = 2, .tint = kTints[3], .lit = Lit::by_torch}});
    CHECK(level.pits == std::vector<Pit>{{{1, 4}}});
    CHECK(level.signs == std::vector<Sign>{{{3, 0}, "hello"}});
    CHECK(level.secrets.at(0).tile == Tile{5, 1});
    CHECK(level.treasures.at(0).at == Vec2{4.5, 5.5});
    CHECK(level.sprites[level.walls.at(0, 0) - 1].frames.at(0).side() == 16);
}

TEST_CASE("a map that Tiled has saved has its template, pictures, colours and shapes", "[formats]") {
    const Level level = tiled_level("tests/maps/saved/yard.tmx");
    CHECK(level == tiled_level("tests/maps/saved/yard.tmj"));
    CHECK(level.name == "YARD");
    CHECK(level.author == "The makers");
    CHECK(level.outro == "One.\nTwo.");
    CHECK(level.floor == color::pine);
    CHECK(level.fog.color == kFogColors[2]);
    CHECK(level.spawn.at == Vec2{1.5, 1.5});
    CHECK(level.spawn.angle == Approx(std::numbers::pi / 2));
    CHECK(level.exit == Vec2{7.5, 5.5});
    CHECK(level.keys.empty()); // Both are hidden.
    const Prop& bush = level.props.at(0);
    CHECK(bush == Prop{{2.5, 5.5}, bush.sprite, 3, KeyColor::blue});
    CHECK(level.sprites[bush.sprite].frames.at(0) ==
          texture_from("........ ........ ..bbbb.. ..bbbb.. ..bbbb.. ..bbbb.. ........ ........"));
    CHECK(level.sprites[level.walls.at(0, 0) - 1].frames.at(0) == texture_from(std::string(64, '4')));
    CHECK(level.lamps ==
          std::vector<Lamp>{{.at = {2.5, 1.5}, .radius = 2.5, .tint = kTints[3], .path = {{3.5, 1.5}, {5.5, 1.5}}}});
    CHECK(level.creatures == std::vector<Creature>{{{7.5, 1.5}, CreatureKind::moth, {{7.5, 2.5}, {6.5, 2.5}}}});
    CHECK(level.pits == std::vector<Pit>{{{5, 4}}});
    CHECK(level.gates.at(0).wire == "1");
}

TEST_CASE("a painted tile whose class is a kind of thing is that thing, and no wall", "[formats]") {
    const std::string text = R"(<map width="5" height="3" tilewidth="16" tileheight="16"><tileset firstgid="1">
        <tile id="0"/><tile id="1" type="spawn"/><tile id="2" class="exit"/><tile id="4" type="gate"/>
        <tile id="3" type="sign"><properties><property name="text" value="hello"/></properties></tile></tileset>
        <layer name="walls"><data encoding="csv">1,1,4,1,1, 1,2,GID,3,1, 1,1,1,1,1</data></layer></map>)";
    const auto with_tile = [&](const char* gid) {
        return read_level_file(std::string(text).replace(text.find("GID"), 3, gid));
    };
    CHECK_THAT(said_of(with_tile("0")), has("m: ok") && !has("warning"));
    const Level level = with_tile("0").level.value();
    CHECK(level.spawn.at == Vec2{1.5, 1.5});
    CHECK(level.exit == Vec2{3.5, 1.5});
    CHECK(level.signs == std::vector<Sign>{{{2, 0}, "hello"}});
    CHECK_THAT(said_of(with_tile("5")), has(R"(m:4:9: error: gate lacks the required field "wire")"));
}

TEST_CASE("a wall whose tile is not in its collection of pictures is warned of", "[formats]") {
    const std::string tileset =
        R"(<tileset firstgid="1" name="set"><tile id="3"><image source="a.png"/></tile></tileset>)";
    CHECK_THAT(said_of(read_level_file(tiled_room("", tileset))),
               has(R"(warning: cannot use "set": it has no tile 0)"));
}

TEST_CASE("a tile whose number is below every tileset's is warned of, once", "[formats]") {
    const std::string said = said_of(read_level_file(tiled_room("", R"(<tileset firstgid="5" name="set"/>)")));
    CHECK(count_of(said, R"(warning: cannot use "tile 1": it is in no tileset)") == 1);
}

TEST_CASE("a class beats any word in a name, and may come from a tileset's file", "[formats]") {
    const LevelFile file = load_level_file(source_path("tests/cases/spawn.tmx")).file;
    const Level& level = file.level.value();
    CHECK(level.creatures ==
          std::vector<Creature>{{{2.5, 2.5}, CreatureKind::moth}, {{3.5, 1.5}, CreatureKind::statue}});
    CHECK(level.lamps.size() + level.doors.size() + level.props.size() == 0);
    CHECK_THAT(said_of(file), has(R"(m:4:56: error: switch lacks the required field "wire")") && !has("exit"));
    const Level external = tiled_level("tests/cases/external-classes.tmx");
    CHECK(external.spawn.at == Vec2{7.5, 2.5});
    CHECK(external.keys == std::vector<Key>{{{4.5, 2.5}}});
}

TEST_CASE("a Tiled map's faults are named, with their object", "[formats]") {
    const auto property = [](const std::string& type, const std::string& name, const std::string& value) {
        return R"(<object id="7" x="40" y="40" type=")" + type + R"("><properties><property name=")" + name +
               R"(" value=")" + value + R"("/></properties></object>)";
    };
    const auto [text, expected] = GENERATE_COPY(table<std::string, std::string>({
        {tiled_room(property("lamp", "radius", "far")), "m:2:1: error: object 7: radius must be a finite number"},
        {tiled_room(property("lamp", "raduis", "2")),
         R"(warning: left out an unknown property "raduis"; did you mean "radius")"},
        {tiled_room(property("moth", "path", "99")), "object 7: its path must refer to another object"},
        {tiled_room(R"(<object type="secret" x="400" y="40"/>)"), "the secret is off the map"},
        {tiled_room(R"(<object type="enemy" name="key holder" x="40" y="40"/>)"), R"(has nothing for: "enemy")"},
        {tiled_room(R"(<object type="spawn" x="40" y="40"/>)"), "a second spawn"},
        {tiled_room("", R"(<properties><property name="fog.brun" value="3"/></properties>)"), R"(did you mean "burn")"},
        {tiled_room("<object"), "m:2:"},
        {tiled_room(R"(<object type="hunterr" x="40" y="40"/>)"),
         R"(m:2:1: warning: left out 1 object that the game has nothing for: "hunterr"; did you mean the class "hunter"?)"},
        {tiled_room(R"(</objectgroup><objectgroup name="Collision"><object x="32" y="32" width="16" height="16"/>)"),
         R"(the tiles of the layer "Stone" are not used)"},
        {"{\"width\": 3, \"height\": 3, \"tilewidth\": 1, \"tileheight\": 1, \"layers\": [{\"data\": "
         "[1,1,1,1,0,1,1,1,1], \"name\": \"{\"},\n"
         R"({"type": "objectgroup", "objects": [{}, {"type": "gate", "x": 1, "y": 1}]}]})",
         "m:2:41: error: gate lacks"},
        {contents(source_path("tests/cases/full-layer-control.tmx")), "add an object whose class is spawn"},
    }));
    CHECK_THAT(said_of(read_level_file(text)), has(expected));
}

TEST_CASE("shapes add to painted walls, and an object is only one thing", "[formats]") {
    const Level level = level_from(tiled_room(R"(<object type="wall" x="32" y="32" width="16" height="16"/>
<object type="sign" x="16" y="0" width="16" height="16"><properties><property name="text" value="Hi"/></properties><text>Hi</text></object>
<object type="hunter" x="48" y="16"><properties><property name="path" value="4"/></properties></object>
<object id="4" name="light patrol" x="48" y="32"><polyline points="0,0 0,16"/></object>
</objectgroup><objectgroup name="Wall lights"><object name="torch" x="16" y="48" width="16" height="16"/>)"));
    CHECK(level.walls.width() == 5);
    CHECK(std::ranges::count(level.walls.values(), kFloor) == 8);
    CHECK(level.signs.size() == 1);
    CHECK(level.creatures == std::vector<Creature>{{{3.5, 1.5}, CreatureKind::hunter, {{3.5, 2.5}, {3.5, 3.5}}}});
    CHECK(level.lamps.size() == 1);
}

TEST_CASE("a night may have any fog", "[formats]") {
    CHECK(read_level_file(room_text("night = true\n[fog]\nmode = 'off'")).diagnostics.all().empty());
}

TEST_CASE("a tileset that is missing or out of bounds is a warning, and built-in walls stand in", "[formats]") {
    const TempFolder folder;
    const std::string source = GENERATE(as<std::string>{}, "gone.tsx", source_path("docs/tiled/walls.tsx").string());
    const LevelFile file =
        load_level_file(folder.write("a.tmx", tiled_room("", R"(<tileset firstgid="1" source=")" + source + R"("/>)")))
            .file;
    CHECK_THAT(said_of(file), has("warning: cannot use") && has("built-in textures stand in") && has("m: ok"));
    CHECK(file.level.value().sprites.at(0).name == "brick");
}

TEST_CASE("a map that leaves its walls unclear gets a question, and takes the answer", "[formats]") {
    const auto floor_in = [](const std::string& name, const ImportOptions& answers) {
        const Level level = level_from(import_map(contents(source_path("tests/cases/" + name)), name, answers).text);
        return std::ranges::count(level.walls.values(), kFloor);
    };
    CHECK_THROWS_WITH(floor_in("full-layer.tmx", {}), has(R"("Base" (100%), "Detail" (2%))") && has("--wall-layers"));
    CHECK(floor_in("full-layer.tmx", {.wall_layers = "base"}) == 15);
    CHECK(floor_in("full-layer-control.tmx", {}) == 15);
    CHECK_THROWS_WITH(floor_in("full-layer.tmx", {.wall_layers = "bass"}), has(R"(no layer "bass")"));
    CHECK_THROWS_WITH(floor_in("rare-zero.csv", {}), has("7 (67%), 4 (31%), 0 (1%)") && has("--floor-tiles"));
    CHECK(floor_in("rare-zero.csv", {.floor_tiles = "7"}) == 94);
    CHECK(floor_in("rare-zero.csv", {.floor_tiles = "7, 0"}) == 96);
    CHECK(floor_in("object-walls.tmx", {}) == 19);
}

TEST_CASE("a property that is a list counts as its items with commas between", "[formats]") {
    const std::string xml = tiled_room("", R"(<properties><property name="wall_layers" type="list">
<item value="Stone"/><item value="Post"/></property></properties>
<layer name="Post"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0</data></layer>)");
    const std::string json = R"({"width": 5, "height": 5, "tilewidth": 16, "tileheight": 16, "properties": [
{"name": "wall_layers", "type": "list", "value": [{"type": "string", "value": "Stone"}, {"type": "string", "value": "Post"}]}],
"layers": [{"name": "Post", "data": [0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0]},
{"name": "Stone", "data": [1,1,1,1,1,1,0,0,0,1,1,0,0,0,1,1,0,0,0,1,1,1,1,1,1]},
{"type": "objectgroup", "objects": [{"type": "spawn", "x": 24, "y": 24}, {"type": "exit", "x": 56, "y": 56}]}]})";
    for (std::string text : {xml, json}) {
        CHECK(level_from(import_map(text, "m", {}).text).is_wall({2, 2}));
        text.replace(text.find("Post"), 4, "Pest");
        CHECK_THROWS_WITH(import_map(text, "m", {}), has(R"(no layer "pest")"));
    }
}

TEST_CASE("the Tiled project has every kind with its fields, and its example is sound", "[formats]") {
    const std::string classes = contents(source_path("docs/tiled/classes.xml"));
    const auto choices =
        nlohmann::json::parse(contents(source_path("docs/tiled/halflight.tiled-project"))).at("propertyTypes");
    Kinds::each([&]<class Kind>(Kind /*kind*/) {
        const std::size_t start = classes.find("<objecttype name=\"" + std::string(Kind::kName) + '"');
        REQUIRE(start != std::string::npos);
        const std::string entry = classes.substr(start, classes.find("<objecttype ", start + 1) - start);
        const typename Kind::Thing thing;
        Kind::Thing::fields(thing, [&]<class Rule>(std::string_view name, const auto& /*value*/, const Rule& rule) {
            CHECK_THAT(entry, has("<property name=\"" + std::string(name) + '"'));
            if constexpr (std::is_same_v<Rule, OneOf>) {
                for (const std::string_view word : rule.names.subspan(rule.first)) {
                    CHECK_THAT(choices.dump(), has('"' + std::string(word) + '"'));
                }
            }
        });
    });
    CHECK_THAT(contents(source_path("docs/tiled/halflight.tiled-session")), has("halflight.tiled-project"));
    const Level example = tiled_level("docs/tiled/crypt.tmx");
    CHECK(example.sprites[example.walls.at(0, 0) - 1].frames == find_builtin_sprite("crypt")->frames);
    CHECK(example.pits.size() == 6);
}

} // namespace halflight::testing
