#include "halflight/base/png.hpp"
#include "halflight/formats/media/picture.hpp"
#include "halflight/formats/save/save_file.hpp"
#include "halflight/formats/script/answers.hpp"
#include "halflight/formats/script/script.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

#include <sstream>

namespace halflight::testing {

namespace {

Step only_step(const std::string& line) {
    std::stringbuf text(line);
    return ScriptReader(text, "s").next().value();
}

/// Against the room, one tick in: x is 1.55.
bool holds(const std::string& line) {
    Game game = game_in_room();
    play(game, "tap up");
    const auto test = std::get<ExpectField>(only_step(line));
    return test.accepts(test.subject.read(game));
}

} // namespace

TEST_CASE("expect reaches any field of any thing, and refuses a test that could prove nothing", "[formats]") {
    Game game = game_in_room(R"(creatures = [{ x = 7.5, y = 3.5, kind = "statue" }, { x = 6.5, y = 1.5 }]
gates = [{ x = 5, y = 5, wire = "a" }]
plates = [{ x = 2, y = 3, wire = "a" }]
lamps = [{ x = 1.5, y = 1.5, radius = 1 }])");
    const auto passes = [&](const std::string& test) {
        const auto step = std::get<ExpectField>(only_step("expect " + test));
        return step.accepts(step.subject.read(game));
    };
    CHECK(passes("gates[0].open == false"));
    play(game, "hold up 20\nwait 100");
    for (const char* test :
         {"gates[0].open == true", "Gates[5,5].RAISED == 20", "plates[0].on == true", "gates[0].wire == a",
          "creatures[0].moved == false", "creatures[7,3].kind == statue", "creatures[1].moved == true",
          "creatures[1].creature_at.x < 6", "lamps[0].kindled == -1"}) {
        INFO(test);
        CHECK(passes(test));
    }
    CHECK_FALSE(passes("creatures[1].moved == false"));
    CHECK_THROWS_WITH(passes("gates[1].open != true"), has("no gates[1]; it has 1"));
    CHECK_THROWS_WITH(passes("gates[4,5].open != true"), has("no gates[4,5]"));
    CHECK_THROWS_WITH(passes("gate[0].open == true"), has(R"(did you mean "gates")"));
    CHECK_THROWS_WITH(passes("gates[0].opne == true"), has(R"(did you mean "open")"));
    CHECK_THROWS_WITH(passes("creatures[0].kind != wolf"), has("hunter"));
    CHECK_THROWS_WITH(passes("creatures[0].speed != 50"), has("from 0.1 to 2"));
    CHECK_THROWS_WITH(passes("gates.open == true"), has("is written as gates[0].open"));
}

TEST_CASE("map tells doors, gates, secret walls and pits apart", "[formats]") {
    const Level level = level_from(map_text("#########\n#SDGXOpE#\n#########", "", R"(D = { is = "door", color = "red" }
G = { is = "gate", wire = "a" }
X = "secret"
O = "pit"
p = { is = "plate", wire = "a" })"));
    CHECK(map_json(World(level)) == R"(["#########","#.+H~:..#","#########"])");
}

TEST_CASE("a script as people type it is the same as a clean one", "[formats]") {
    const Tape clean{{{Button::strike}, 1}, {{}, 32}, {{Button::up, Button::left}, 20}};
    CHECK(read_tape(GENERATE(as<std::string>{}, "tap z\nwait 32\nhold up+left 20\n",
                             "tap z\r\nwait 32\r\nhold up+left 20", "tap z\rwait 32\rhold up+left 20\r",
                             "\xef\xbb\xbf"
                             "tap z\nwait 32\nhold up+left 20",
                             "  TAP Z  # start\n\n\tWait\t32#x\n# all\nHold Left + UP  20 \n")) == clean);
}

TEST_CASE("a script's fault says where, what was found and what was expected", "[formats]") {
    const auto [line, expected] = GENERATE(table<std::string, std::string>({
        {"tap jump", R"(tape:2: unknown button "jump"; expected up, down, left, right, z, x, menu, continue, enter)"},
        {"walk 3", R"(unknown step "walk"; expected tap, hold)"},
        {"hold up", "hold needs buttons and a count"},
        {"wait -1", "a whole number from 0 to 100000000"},
        {"wait 99999999999999999999", "a whole number from 0 to 100000000"},
        {"wait 100000000", "longer than the limit of 100000000 ticks"},
        {"wait\u00a01", "wait<no-break space>1"},
        {"goto 5.5", "goto needs an x and a y"},
        {"goto 5,5 3,5", "x must be a number"},
        {"goto 1 1 timeout 0", "the timeout must be"},
        {"hold until x > 4", "hold needs buttons"},
        {"hold up until", "until needs a test"},
        {"wait until screen == vicotry", R"(did you mean "victory"?)"},
        {"start at 1.5 1.5 facing 90", "or radians"},
        {"start at 1.5 1.5 with", "unknown key colour"},
        {"expect keys_held contains plain", R"(unknown key colour "plain")"},
        {"expect keys_held lacks \"\"", "colour is missing"},
        {"expect level contains maze", "unknown comparison"},
        {"repeat 0", "the count of rounds must be"},
        {"repeat 2\nwait 1", "tape:2: this repeat has no end"},
        {"repeat 2\nend", "has no step"},
        {"end", "this end has no repeat"},
        {"repeat 1000\nwait 100000\nend", "tape:3: the script is longer than the limit of 100000000 ticks"},
        {"repeat 1000\nrepeat 1000\nrepeat 1000\nwait 0\nend\nend\nend", "with its repeats written out"},
        {"include other", "nothing can be included here"},
        {"wait 1 2", R"(unexpected "2")"},
        {"expect kyes_left == 1", R"(did you mean "keys_left"?)"},
        {"expect x = 1", "expected ==, !=, <, <=, > or >="},
        {"expect x == nan", "x must be a number"},
        {"expect screen != vicotry", R"(unknown screen "vicotry"; did you mean "victory"?)"},
        {"expect torch != lit", "expected held, flying or landed"},
        {"expect fog == \"\"", "expected off, bands or dither"},
        {"expect keys_held != rde", "expected red, blue, green or yellow"},
        {"expect keys_held != red plain", R"(unknown key colour "plain")"},
        {"expect keys_held != blue red", R"(write "red blue")"},
        {"expect keys_held != red red", R"(write "red")"},
        {"expect keys_left != 1.5", "keys_left must be a whole number from 0 to"},
        {"expect keys_left > -1", "keys_left must be a whole number from 0 to"},
        {"expect stars < 4", "stars must be a whole number from 0 to 3"},
        {"expect stars != 5 within 1", "stars must be a whole number from 0 to 3"},
        {"expect level_number >= 0", "level_number must be a whole number from 1 to"},
        {"expect curtain <= 65", "from 0 to 64"},
        {"expect light != 50", "light must be a number from 0 to 1"},
        {"expect x > -1", "x must be a number from 0 to 256"},
        {"expect text lacks “keys left”", "curly quote"},
        {"expect text lacks \"keys left”", "curly quote"},
        {"expect level != ‘THE MAZE’", "curly quote"},
        {"shot „view.png“", "curly quote"},
        {"expect level > a", "compare it with == or !="},
        {"expect exit_open == yes", "expected false or true"},
        {"expect text contains \"open", "a quote is not closed"},
        {"shot view.bmp", "shot needs a .png file"},
        {"shot a\x1b.png", "has control characters"},
        {"set fog dither", "set must come before the first step"},
        {"tap \x1b[2J", R"("?[2J")"},
        {std::string("t\0a\0p\0", 6), "save it as UTF-8"},
        {"#" + std::string(kMaxScriptLine, 'x'), "larger than the limit of 1 MiB"},
    }));
    CHECK_THROWS_WITH(read_tape("wait 1\n" + line), has(expected));
}

TEST_CASE("a script's header is checked as it is read", "[formats]") {
    CHECK_THROWS_WITH(read_tape("format 4\nteleport"), has("tape:1: format 4 is newer"));
    CHECK_THROWS_WITH(read_tape("set fog thick"), has("tape:1: unknown --fog value"));
    CHECK_THROWS_WITH(read_tape("set fgo off"), has(R"(did you mean "fog"?)"));
}

TEST_CASE("each comparison holds on its own side only, with numbers within the tolerance equal", "[formats]") {
    for (const char* line :
         {"x == 1.55", "x != 1.5", "x < 1.56", "x <= 1.55", "x>1.5", "x >= 1.55", "x == 1.5 within 0.06", "tick == 1",
          "SCREEN == Playing", "level == \"room\"", "level != THE ROOM", "exit_open == TRUE", "keys_held == \"\""}) {
        CHECK(holds(std::string("expect ") + line));
    }
    for (const char* line : {"x == 1.5", "x != 1.55", "x < 1.55", "x <= 1.54", "x > 1.55", "x >= 1.56",
                             "x == 1.5 within 0.04", "x > 1.5 within 0.06", "screen == title", "exit_open != true"}) {
        CHECK_FALSE(holds(std::string("expect ") + line));
    }
}

TEST_CASE("whatever a field is in play, a script may expect it", "[formats]") {
    const int seed = GENERATE(range(0, 12));
    Random random(seed);
    Game game = game_with_settings({{"level", std::to_string(seed + 1)}, {"fog-start", "999"}, {"fog-max", "1000"}});
    for (int round = 0; round < 5; ++round) {
        play(game, script_text(random_tape(random, 10, Button::throw_torch)));
        for (int field = 0; field < count(field_names()); ++field) {
            const FieldValue value = find_subject(field_names()[field]).read(game);
            const std::string text =
                std::holds_alternative<std::string>(value) ? '"' + to_string(value) + '"' : to_string(value);
            CHECK(std::get<ExpectField>(only_step("expect " + std::string(field_names()[field]) + " == " + text))
                      .accepts(value));
        }
    }
}

TEST_CASE("a count may be a fraction within its tolerance, and a text may have curly quotes inside", "[formats]") {
    CHECK(holds("expect tick == 1.5 within 0.5"));
    CHECK(holds("expect tick == 1.0"));
    CHECK(std::get<ExpectText>(only_step("expect text contains KING’S HALL")).text == "KING’S HALL");
    CHECK(std::get<ExpectText>(only_step("expect text contains \"“RUN”\"")).text == "“RUN”");
}

TEST_CASE("a timeout is told from the text before it", "[formats]") {
    const auto [line, text, timeout] = GENERATE(table<std::string, std::string, Ticks>({
        {"wait until text contains KING'S HALL timeout 9 # why", "KING'S HALL", 9},
        {"HOLD up + left UNTIL text lacks \"a # timeout 9\"", "a # timeout 9", kUntilTimeout},
        {"hold z until text lacks 'timeout 9' TIMEOUT 7", "timeout 9", 7},
    }));
    const auto hold = std::get<HoldUntil>(only_step(line));
    CHECK(std::get<ExpectText>(hold.test).text == text);
    CHECK(hold.timeout == timeout);
}

TEST_CASE("a number is read the same on every system", "[formats]") {
    CHECK(parse_number("-.5e1") == -5.0);
    CHECK(parse_number("0.30000000000000004") == 0.1 + 0.2);
    for (const char* text : {"0x10", "1,5", "1e", "1.5.", "-", "++1", "1 ", "1e999"}) CHECK_FALSE(parse_number(text));
}

TEST_CASE("a shot's path may have spaces, with or without quotes", "[formats]") {
    CHECK(std::get<PictureShot>(only_step("shot my café.PNG")).path == "my café.PNG");
    CHECK(std::get<PictureShot>(only_step("shot \"a #1.png\" 4")).scale == 4);
    CHECK(std::get<TerminalShot>(only_step("shot my view.ans 100X30")).columns == 100);
}

TEST_CASE("any tape, settings, save and picture that are written read back the same", "[formats]") {
    const int seed = GENERATE(range(0, 30));
    Random random(seed);
    const Tape tape = random_tape(random, 60, Button::throw_torch);
    CHECK(read_tape(script_text(tape)) == tape);

    Game game = game_with_settings({{"level", std::to_string(seed % 12 + 1)}},
                                   {.first_playthrough_id = random.next() >> 12U, .is_hosted = true});
    play(game, script_text(tape));
    keep_best(game.profile.progress, "a \"level\"", {random.between(1, 9999), random.between(1, 3)});
    const Profile profile = profile_now(game);
    CHECK(read_save_file(write_save_file(profile)) == profile);

    const std::string path =
        random.pick(std::array{"a b.toml", "it's #1.toml", R"(back\slash "q".toml)", "é.toml", "=x"});
    std::stringbuf text(script_header({{"level", path}, {"steady", ""}}) + script_line(ProfileChange{profile}));
    const ScriptHeader header = ScriptReader(text, "s").header();
    CHECK(make_setup(header.settings).levels == std::vector{path});
    CHECK(make_setup(header.settings).overrides.steady);
    CHECK(header.profile == profile);

    Pixels pixels = pixels_of(game);
    const Grid<Rgb, Pixel> picture = decode_png(encode_png(pixels, 1 + seed % 3));
    CHECK(compare_pictures(picture, pixels).pixels == 0);
    pixels[kScreenSize + 2] ^= 1U;
    CHECK(compare_pictures(picture, pixels).pixels == 1);
    CHECK(compare_pictures(picture, pixels).first == Pixel{2, 1});
}

TEST_CASE("a save that is cut short, mangled or newer is told apart", "[formats]") {
    Game game = game_in_room();
    play(game, "tap up");
    const std::string good = write_save_file(profile_now(game));
    for (std::size_t length = 0; length + 1 < good.size(); length += 7) {
        CHECK_THROWS_WITH(read_save_file(good.substr(0, length)), has("damaged"));
    }
    for (const char* text : {"[]", R"({"format":1})", R"({"format":1,"games":{},"progress":{}})",
                             R"({"format":1,"games":[],"progress":{"a":{"ticks":1,"stars":9}}})"}) {
        CHECK_THROWS_WITH(read_save_file(text), has("damaged"));
    }
    CHECK_THROWS_WITH(read_save_file(std::string(100'000, '[')), has("damaged"));
    CHECK_THROWS_AS(read_save_file(R"({"format":4,"anything":"else"})"), NewerSave);
}

} // namespace halflight::testing
