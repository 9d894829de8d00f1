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

Decoded one(int key, KeyAction action = KeyAction::typed) {
    return {KeyEvent{key, action}};
}

/// A keyboard that reports no releases, with a player's fingers on it.
struct Keyboard {
    Seconds delay = 0.5;
    Seconds jitter = 0;
    std::vector<std::pair<Seconds, int>> arrivals;
    Random random{1};

    void hold(int key, Seconds from, Seconds to) {
        for (int repeat = -1; repeat < 0 || from + delay + repeat / 30.0 < to; ++repeat) {
            const Seconds late =
                jitter * random.between(0, 100) / 100 + (repeat < 0 ? from : from + delay + repeat / 30.0);
            arrivals.emplace_back(std::max(late, arrivals.empty() ? 0 : arrivals.back().first), key);
        }
    }
    void tap(int key, Seconds at) { hold(key, at, at); }

    /// One character for each tick from `from` to `to`: '#' if the button is down.
    std::string trace(Button button, Seconds from, Seconds to) const {
        Controls controls;
        std::string ticks;
        auto next = arrivals.begin();
        for (int tick = 1; tick < to * kTicksPerSecond; ++tick) {
            const Seconds now = static_cast<double>(tick) / kTicksPerSecond;
            for (; next != arrivals.end() && next->first < now; ++next) {
                controls.on_key({next->second, KeyAction::typed}, true, next->first);
            }
            const bool down = controls.next_tick(now).held.has(button);
            if (now >= from) ticks += down ? '#' : '.';
        }
        return ticks;
    }
    int ticks_down(Button button, Seconds from, Seconds to) const {
        return static_cast<int>(std::ranges::count(trace(button, from, to), '#'));
    }
};

} // namespace

TEST_CASE("plain keys and all three forms of arrow are read", "[term]") {
    CHECK(decoded("W") == one('w'));
    CHECK(decoded("\n") == one(key::enter));
    CHECK(decoded("\x1b[A") == one(key::up));
    CHECK(decoded("\x1bOD") == one(key::left));
    CHECK(decoded("\x1b[1;2C") == one(key::right));
}

TEST_CASE("the kitty protocol's presses, locks, chords and layouts are read", "[term]") {
    CHECK(decoded("\x1b[119u", true) == one('w', KeyAction::pressed));
    CHECK(decoded("\x1b[119;193:2u", true) == one('w', KeyAction::repeated));
    CHECK(decoded("\x1b[119;5:3u", true) == one('w', KeyAction::released));
    CHECK(decoded("\x1b[A", true) == one(key::up, KeyAction::pressed));
    CHECK(decoded("\x1b[1;129:3B", true) == one(key::down, KeyAction::released));
    CHECK(decoded("\x1b[1094::119u", true) == one('w', KeyAction::pressed));
    CHECK(decoded("\x1b[47:63;2u", true) == one('?', KeyAction::pressed));
    CHECK(decoded("\x1b[57419u", true) == one(key::up, KeyAction::pressed));
    CHECK(decoded("\x1b[99;69u", true) == one(key::ctrl_c));
    CHECK(decoded("\x1b[1103::122;5u", true) == one(key::ctrl_z));
    CHECK(decoded("\x1b[113;3u\x1b[57441;2u\x1b[119;9u", true).empty());
}

TEST_CASE("win32-input-mode is read by virtual key", "[term]") {
    CHECK(decoded("\x1b[87;17;1094;1;160;1_") == one('w', KeyAction::pressed));
    CHECK(decoded("\x1b[38;72;;;;_") == one(key::up, KeyAction::released));
    CHECK(decoded("\x1b[67;46;3;1;8;1_") == one(key::ctrl_c));
    CHECK(decoded("\x1b[191;53;63;1;16;1_") == one('?', KeyAction::pressed));
    CHECK(decoded("\x1b[16;42;0;1;16;1_\x1b[81;16;113;1;2;1_").empty());
}

TEST_CASE("a terminal's name, its word on images and its sizes are reports", "[term]") {
    using Kind = Report::Kind;
    CHECK(decoded("\x1bP>|xterm q\x1b\\\x1b_Gi=31;OK\x1b\\\x1b_Gq=2\x1b\\\x1b[6;20;9t\x1b[4;480;720t") ==
          Decoded{Report{Kind::version, 0, 0, "xterm q"}, Report{Kind::graphics, 1}, Report{Kind::graphics, 0},
                  Report{Kind::cell_pixels, 20, 9}, Report{Kind::window_pixels, 480, 720}});
}

TEST_CASE("a paste, a reply or an unknown sequence never acts as a key", "[term]") {
    const std::string noise =
        GENERATE(as<std::string>{}, "\x1b[200~quit\x03\x1b[A\x1b[201\x1b[201~", "\x1b]11;rgb:aa/dd/cc\x07",
                 "\x1bP1$rq\x1b\\", "\x1b_q\x1b\\", "\x1b[15;2~", "\x1b[<0;1;1M", "\x1b[Mqqq", "\x1b[[A", "\x1bOQ",
                 "\x1b[5A", "\x1b[>1;2c", "\x1b[I", "цф", "\x1b[" + std::string(500, '1') + "A");
    CHECK(decoded(noise + "z") == one('z'));
}

TEST_CASE("Alt and a key is nothing, a key after a lone Esc is itself, and Ctrl-C always gets through", "[term]") {
    KeyDecoder decoder;
    CHECK(decoder.feed("\x1bq\x1b", 0).empty());
    CHECK(decoder.feed("q", 0.049).empty());
    CHECK(decoder.feed("\x1b", 1).empty());
    CHECK(decoder.feed("q", 1.051) == one('q'));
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

TEST_CASE("with releases, several keys are held at once, and the briefest press counts", "[term]") {
    Controls controls;
    for (const int code : {int{'w'}, key::up, int{'a'}, int{'z'}}) controls.on_key({code, KeyAction::pressed}, true, 0);
    CHECK(controls.next_tick(0) == Input{{Button::up, Button::left, Button::strike}, true});
    controls.on_key({'z', KeyAction::pressed}, true, 0); // Windows repeats so.
    controls.on_key({'w', KeyAction::released}, true, 0);
    CHECK(controls.next_tick(9) == Input{{Button::up, Button::left}, true});
    CHECK(controls.next_tick(10) == Input{{Button::up, Button::left}, false});
    controls.release_all();
    CHECK_FALSE(controls.is_active(10));
    for (const KeyAction action : {KeyAction::pressed, KeyAction::released}) controls.on_key({'d', action}, true, 11);
    CHECK(controls.next_tick(11).held == Buttons{Button::right});
    CHECK_FALSE(controls.next_tick(12).held.any());
}

TEST_CASE("in a menu each press is one step", "[term]") {
    Controls controls;
    for (int i = 0; i < 2; ++i) controls.on_key({key::down, KeyAction::typed}, false, 0);
    CHECK(controls.next_tick(0).pressed(Button::down));
    CHECK(controls.next_tick(0).pressed(Button::down));
    CHECK_FALSE(controls.next_tick(0).held.any());
}

TEST_CASE("without releases, play feels the same at any repeat delay and under jitter", "[term]") {
    Keyboard keys{GENERATE(0.25, 0.5, 0.66), GENERATE(0.0, 0.03)};
    CAPTURE(keys.delay, keys.jitter);
    const bool is_first_press = GENERATE(true, false);
    if (!is_first_press) keys.hold('s', 0, 1.5);

    SECTION("each tap turns one small step") {
        for (int i = 0; i < 4; ++i) keys.tap('d', 3 + 0.2 * i);
        CHECK(keys.ticks_down(Button::right, 3, 6) == 4 * 3);
        CHECK(keys.ticks_down(Button::down, 3, 6) == 0);
    }
    SECTION("a tap walks about a tile, and the other key stops it") {
        keys.tap('w', 3);
        CHECK(keys.ticks_down(Button::up, 3, 6) == Approx(18).margin(2));
        keys.tap('s', 3.15);
        CHECK(keys.ticks_down(Button::up, 3.2, 6) + keys.ticks_down(Button::down, 3, 6) == 0);
    }
    SECTION("a held walk never stalls, is smooth once it repeats, and stops promptly") {
        keys.hold('w', 3, 5);
        CHECK_THAT(keys.trace(Button::up, 3.05, 5), !has("...."));
        CHECK_THAT(keys.trace(Button::up, 3.05 + keys.delay, 5), !has("."));
        CHECK(keys.ticks_down(Button::up, 5.09 + keys.jitter, 7) == 0);
    }
    SECTION("a held turn is smooth once it repeats, and stops promptly") {
        keys.hold('a', 3, 5);
        CHECK_THAT(keys.trace(Button::left, 3.1 + keys.delay, 5), !has("."));
        CHECK(keys.ticks_down(Button::left, 5.09 + keys.jitter, 7) == 0);
    }
    SECTION("a walk goes on through a turn, and ends with it") {
        const Seconds turn_from = GENERATE(3.15, 4.5);
        keys.hold('w', 3, turn_from);
        keys.hold('d', turn_from, 6);
        CHECK_THAT(keys.trace(Button::up, 3.05, 6), !has(std::string(turn_from > 4 ? 4 : 12, '.')));
        CHECK_THAT(keys.trace(Button::up, turn_from + keys.delay + 0.1, 6) +
                       keys.trace(Button::right, turn_from + keys.delay + 0.1, 6),
                   !has("."));
        CHECK(keys.ticks_down(Button::up, 6.09 + keys.jitter, 8) == 0);
    }
    SECTION("a turn after the walk was let go is on the spot") {
        keys.hold('w', 3, 4.5);
        keys.hold('d', 4.7, 6);
        CHECK(keys.ticks_down(Button::up, 4.65, 8) == 0);
    }
}

} // namespace halflight::testing
