#include "halflight/base/geometry.hpp"
#include "halflight/base/random.hpp"
#include "halflight/term/input/controls.hpp"
#include "support/catch.hpp"

namespace halflight::testing {

namespace {

using Decoded = std::vector<TerminalEvent>;

/// The bytes decoded whole, having checked that a second's pause between any two of them changes nothing.
Decoded decoded(std::string_view bytes, bool kitty = false) {
    KeyDecoder whole;
    whole.expect_releases(kitty);
    const KeyDecoder fresh = whole;
    Decoded events = whole.feed(bytes, 0);
    for (std::size_t cut = 1; cut < bytes.size(); ++cut) {
        KeyDecoder split = fresh;
        Decoded parts = split.feed(bytes.substr(0, cut), 0);
        for (const TerminalEvent& event : split.feed(bytes.substr(cut), 1)) parts.push_back(event);
        CHECK(parts == events);
    }
    return events;
}

Decoded one(int key, KeyAction action = KeyAction::typed, int place = 0) {
    return {KeyEvent{key, action, place == 0 && action != KeyAction::typed ? key : place}};
}

Decoded named_keys(Decoded events) {
    std::erase(events, TerminalEvent{KeyEvent{key::other}});
    return events;
}

} // namespace

TEST_CASE("plain keys and all three forms of arrow are read", "[term]") {
    CHECK(decoded("W") == one('w'));
    CHECK(decoded("\n") == one(key::enter));
    CHECK(decoded("\x1b[A") == one(key::up));
    CHECK(decoded("\x1bOD") == one(key::left));
    CHECK(decoded("\x1b[1;5C") == one(key::right));
}

TEST_CASE("Shift and an arrow, rxvt's arrows, the keypad and Russian letters are read", "[term]") {
    CHECK(decoded("\x1b[1;2C") == one(key::shift_right));
    CHECK(decoded("\x1b[1;2A") == one(key::up));
    CHECK(decoded("\x1b[d") == one(key::shift_left));
    CHECK(decoded("\x1bOa") == one(key::up));
    CHECK(decoded("\x1bOx") == one(key::up));
    CHECK(decoded("\x1b[57403;129u", true) == one(key::left, KeyAction::pressed));
    CHECK(decoded("\x1b[104;72;56;1;32;1_") == one(key::up, KeyAction::pressed));
    CHECK(decoded("цФЮé") == Decoded{KeyEvent{'w'}, KeyEvent{'a'}, KeyEvent{'>'}, KeyEvent{key::other}});
}

TEST_CASE("the mouse is read whatever the modifiers", "[term]") {
    using Kind = MouseEvent::Kind;
    CHECK(decoded("\x1b[<0;1;2M\x1b[<48;9;2M\x1b[<4;9;2m\x1b[<2;1;1M\x1b[<2;1;1m\x1b[<65;1;1M") ==
          Decoded{MouseEvent{Kind::left_press, 0, 1}, MouseEvent{Kind::left_drag, 8, 1},
                  MouseEvent{Kind::left_release, 8, 1}, MouseEvent{Kind::right_press}, MouseEvent{Kind::wheel_down}});
}

TEST_CASE("the kitty protocol's presses, locks, chords and layouts are read", "[term]") {
    CHECK(decoded("\x1b[119u", true) == one('w', KeyAction::pressed));
    CHECK(decoded("\x1b[119;193:2u", true) == one('w', KeyAction::repeated));
    CHECK(decoded("\x1b[119;5:3u", true) == one('w', KeyAction::released));
    CHECK(decoded("\x1b[A", true) == one(key::up, KeyAction::pressed));
    CHECK(decoded("\x1b[1;129:3B", true) == one(key::down, KeyAction::released));
    CHECK(decoded("\x1b[1094::119u", true) == one('w', KeyAction::pressed));
    CHECK(decoded("\x1b[47:63;2u", true) == one('?', KeyAction::pressed, '/'));
    CHECK(decoded("\x1b[57419u", true) == one(key::up, KeyAction::pressed));
    CHECK(decoded("\x1b[99;69u", true) == one(key::ctrl_c));
    CHECK(decoded("\x1b[1103::122;5u", true) == one(key::ctrl_z));
    CHECK(decoded("\x1b[113;3u\x1b[57441;2u\x1b[119;9u", true).empty());
}

TEST_CASE("win32-input-mode is read by virtual key", "[term]") {
    CHECK(decoded("\x1b[87;17;1094;1;160;1_") == one('w', KeyAction::pressed));
    CHECK(decoded("\x1b[38;72;;;;_") == one(key::up, KeyAction::released));
    CHECK(decoded("\x1b[67;46;3;1;8;1_") == one(key::ctrl_c));
    CHECK(decoded("\x1b[191;53;63;1;16;1_") == one('?', KeyAction::pressed, '/'));
    CHECK(decoded("\x1b[16;42;0;1;16;1_\x1b[81;16;113;1;2;1_").empty());
}

TEST_CASE("the mouse and replies are read when Windows Terminal wraps each byte as a key", "[term]") {
    const auto wrapped = [](std::string_view bytes) {
        std::string keys;
        for (const char byte : bytes) keys += "\x1b[0;0;" + std::to_string(byte) + ";1;0;1_";
        return keys;
    };
    CHECK(decoded(wrapped("\x1b[<0;52;12M\x1b[0n")) ==
          Decoded{MouseEvent{MouseEvent::Kind::left_press, 51, 11}, Report{Report::Kind::status}});
    CHECK(decoded(wrapped("\x1b[") + "\x1b[0;0;91;0;0;1_\x1b[87;17;119;1;0;1_" + wrapped("O")) ==
          Decoded{KeyEvent{'w', KeyAction::pressed, 'w'}, Report{Report::Kind::focus_lost}});
}

TEST_CASE("a terminal's name, its word on images and its sizes are reports", "[term]") {
    using Kind = Report::Kind;
    CHECK(decoded("\x1bP>|xterm q\x1b\\\x1b_Gi=31;OK\x1b\\\x1b_Gq=2\x1b\\\x1b[6;20;9t\x1b[4;480;720t") ==
          Decoded{Report{Kind::version, 0, 0, "xterm q"}, Report{Kind::graphics, 1}, Report{Kind::graphics, 0},
                  Report{Kind::cell_pixels, 20, 9}, Report{Kind::window_pixels, 480, 720}});
}

TEST_CASE("a reply that ends in a bare ESC, as rxvt-unicode's do, is whole and is no key", "[term]") {
    using Kind = Report::Kind;
    CHECK(decoded("\x1b]4;22;rgb:0000/5f5f/0000\x1b\x1b]4;23;rgb:0000/5f5f/5f5f\x1b\x1b[0n") ==
          Decoded{Report{Kind::slot_color, 22, 0, "rgb:0000/5f5f/0000", {0, 95, 0}},
                  Report{Kind::slot_color, 23, 0, "rgb:0000/5f5f/5f5f", {0, 95, 95}}, Report{Kind::status}});
}

TEST_CASE("a paste, a reply or an unknown sequence never acts as a key", "[term]") {
    const std::string noise =
        GENERATE(as<std::string>{}, "\x1b[200~quit\x03\x1b[A\x1b[201\x1b[201~", "\x1b]11;rgb:aa/dd/cc\x07",
                 "\x1bP1$rq\x1b\\", "\x1b_q\x1b\\", "\x1b[15;2~", "\x1b[<1;1;1M", "\x1b[7$", "\x1b[Mqqq", "\x1b[[A",
                 "\x1bOQ", "\x1b[5A", "\x1b[>1;2c", "\x1b[I", "é日", "\x1b[" + std::string(500, '1') + "A");
    CHECK(named_keys(decoded(noise + "z")) == one('z'));
}

TEST_CASE("Alt and a key is nothing, a key after a lone Esc is itself, and Ctrl-C always gets through", "[term]") {
    KeyDecoder decoder;
    CHECK(decoder.feed("\x1bq\x1b", 0) == one(key::other));
    CHECK(decoder.feed("q", 0.049) == one(key::other));
    CHECK(decoder.feed("\x1b", 1).empty());
    CHECK(decoder.feed("q", 1.051) == Decoded{KeyEvent{key::escape}, KeyEvent{'q'}});
    CHECK(decoder.feed("\x1b]never ends\x03", 2) == one(key::ctrl_c));
    CHECK(decoder.feed("\x1b[200~never ends", 3).empty());
    CHECK(decoder.feed("q", 7) == one('q'));
}

TEST_CASE("the terminal's reports are read", "[term]") {
    using Kind = Report::Kind;
    CHECK(decoded("\x1b[0n\x1b[?62;4c\x1b[1;3R\x1b[?15u\x1b[?2026;2$y\x1b[?2026;0$y\x1b[O") ==
          Decoded{Report{Kind::status}, Report{Kind::attributes}, Report{Kind::cursor_column, 3},
                  Report{Kind::keyboard_flags, 15}, Report{Kind::synchronized}, Report{Kind::focus_lost}});
}

} // namespace halflight::testing
