#include "halflight/base/bytes.hpp"
#include "halflight/base/error.hpp"
#include "halflight/base/frame.hpp"
#include "halflight/base/random.hpp"
#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"
#include "support/catch.hpp"

namespace halflight::testing {

TEST_CASE("printable text has nothing that a terminal would obey", "[base]") {
    CHECK(printable("a\x1b[2Jb\n\x7f") == "a?[2Jb??");
    CHECK(printable("\xc2\x9b"
                    "31m") == "?31m");
    CHECK(printable("\x9b\xff") == "??");
    CHECK(printable("a\u202eb\u202cc") == "a?b?c");
    CHECK(printable("Café 迷宮") == "Café 迷宮");
}

TEST_CASE("an accent takes no column of its own, and a CJK character takes two", "[base]") {
    CHECK(glyphs("e\xcc\x81") == U"é");
    CHECK(columns("é迷") == 3);
    CHECK(to_ascii(U'É') == 'E');
    CHECK(to_ascii(U'迷') == '?');
}

TEST_CASE("wrapping breaks at spaces, and inside a word only if it must", "[base]") {
    using Lines = std::vector<std::string>;
    CHECK(wrap("one two three", 7) == Lines{"one two", "three"});
    CHECK(wrap("one two three", 6) == Lines{"one", "two", "three"});
    CHECK(wrap("abcdefg", 3) == Lines{"abc", "def", "g"});
    CHECK(wrap("", 5).empty());
}

TEST_CASE("a misspelt word is met with the likely one, and a strange one with all", "[base]") {
    constexpr std::array<std::string_view, 3> kWords{"keys", "props", "decals"};
    CHECK(find_word(kWords, "PROPS") == 1);
    CHECK(unknown_word("field", "porps", kWords) == R"(unknown field "porps"; did you mean "props"?)");
    CHECK(unknown_word("field", "monsters", kWords) == R"(unknown field "monsters"; expected keys, props or decals)");
}

TEST_CASE("a number is finite, whole text and in range", "[base]") {
    CHECK(require_number("n", "+1.5", 0, 1.5) == 1.5);
    for (const char* text : {"nan", "inf", "1.5x", "", " 1", "1e999", "1.6", "-0.1", "+-1"}) {
        CHECK_THROWS_WITH(require_number("n", text, 0, 1.5), has("n must be a number from 0 to 1.5"));
    }
}

TEST_CASE("the random stream is SplitMix64's", "[base]") {
    Random random(0);
    CHECK(random.next() == 0xe220a8397b1dcdafU);
    CHECK(random.next() == 0x6e789e6aa1b965f4U);
}

TEST_CASE("fog darkens once above a pixel's threshold, and twice half a step further", "[base]") {
    const auto at = [](int shade) {
        return Palette{}.dithered({.color = color::white, .shade = static_cast<FogStep>(shade)}, 3);
    };
    CHECK(at(3) == color::white);
    CHECK(at(4) == color::silver);
    CHECK(at(11) == color::silver);
    CHECK(at(12) == color::slate);
    CHECK(at(kNearBand) == color::silver);
    CHECK(at(kFarBand) == color::slate);
}

TEST_CASE("a blend lies between its colours, and never vanishes into the wall", "[base]") {
    CHECK(blend(color::white, color::red, 0.5) == color::pink);
    CHECK(blend(color::white, color::red, 1) == color::red);
    CHECK(blend(color::white, color::red, 0) == color::white);
    CHECK(blend(color::white, color::red, 0.05) == color::peach);
}

TEST_CASE("base64 may be laid out in lines, but has no other letters", "[base]") {
    CHECK(to_base64("\xff\xfe"
                    "ab") == "//5hYg==");
    CHECK(from_base64("\r\n  //5h\n\tYg==\n ") == "\xff\xfe"
                                                  "ab");
    CHECK_FALSE(from_base64("//5h-g=="));
}

} // namespace halflight::testing
