#include "halflight/base/random.hpp"
#include "halflight/term/input/controls.hpp"
#include "support/catch.hpp"

namespace halflight::testing {
namespace {

void send_key(Controls& controls, int key, KeyAction action, Seconds now, bool steering = true) {
    controls.on_key(*action_for(key), {key, action}, steering, now);
}

} // namespace

TEST_CASE("with releases, several keys are held at once, and the briefest press counts", "[term]") {
    Controls controls;
    send_key(controls, 'z', KeyAction::released, 0);
    for (const int code : {int{'w'}, key::up, int{'a'}, int{'z'}}) send_key(controls, code, KeyAction::pressed, 0);
    const Intent first = controls.next_tick(0);
    CHECK(first.held == Buttons{Button::up, Button::left});
    CHECK(first.tapped == Buttons{Button::strike});
    send_key(controls, 'z', KeyAction::pressed, 0); // Windows repeats so.
    send_key(controls, 'w', KeyAction::released, 0);
    const Intent later = controls.next_tick(9);
    CHECK(later.held == Buttons{Button::up, Button::left});
    CHECK_FALSE(later.tapped.any());
    controls.release_all();
    CHECK_FALSE(controls.is_active(10));
    for (const KeyAction action : {KeyAction::pressed, KeyAction::released}) send_key(controls, 's', action, 11);
    CHECK(controls.next_tick(11).held == Buttons{Button::down});
    CHECK_FALSE(controls.next_tick(12).held.any());
}

TEST_CASE("a press whose release never comes, as from a wheel, is let go when it fails to repeat", "[term]") {
    Controls controls;
    for (const KeyAction action : {KeyAction::pressed, KeyAction::repeated, KeyAction::released}) {
        send_key(controls, 'd', action, 0);
    }
    send_key(controls, key::up, KeyAction::pressed, 1);
    CHECK(controls.next_tick(1.5).held.has(Button::up));
    CHECK_FALSE(controls.next_tick(2).held.any());
}

TEST_CASE("a key that is held into the exit does not move through the page that follows", "[term]") {
    Controls controls;
    const bool is_konsole = GENERATE(false, true);
    send_key(controls, key::up, is_konsole ? KeyAction::pressed : KeyAction::typed, 0);
    for (int i = 1; i < 30; ++i) {
        if (is_konsole) send_key(controls, key::up, KeyAction::released, i / 30.0, false);
        send_key(controls, key::up, is_konsole ? KeyAction::repeated : KeyAction::typed, i / 30.0, false);
    }
    CHECK_FALSE(controls.next_tick(1).tapped.any());
    send_key(controls, key::up, KeyAction::typed, 1.5, false);
    CHECK(controls.next_tick(1.5).tapped.has(Button::up));
}

TEST_CASE("in a menu each press is one step", "[term]") {
    Controls controls;
    for (int i = 0; i < 2; ++i) send_key(controls, key::down, KeyAction::typed, 0, false);
    CHECK(controls.next_tick(0).tapped.has(Button::down));
    CHECK(controls.next_tick(0).tapped.has(Button::down));
    CHECK_FALSE(controls.next_tick(0).tapped.any());
}

TEST_CASE("a held key stays held through a link's jitter, at any repeat delay and rate", "[term]") {
    const Seconds delay = GENERATE(0.25, 0.5, 0.66);
    const Seconds interval = GENERATE(0.03, 0.04, 0.085);
    const Seconds jitter = interval < 0.05 ? 0.03 : 0;
    CAPTURE(delay, interval);
    Random random(1);
    Controls controls;
    send_key(controls, 'w', KeyAction::typed, 0);
    Seconds arrival = delay;
    for (int tick = 1, repeats = 0; tick < 3 * kTicksPerSecond; ++tick) {
        const Seconds now = static_cast<double>(tick) / kTicksPerSecond;
        for (; arrival < now;
             arrival = std::max(arrival, delay + ++repeats * interval + jitter * random.between(0, 100) / 100)) {
            send_key(controls, 'w', KeyAction::typed, arrival);
        }
        const Intent intent = controls.next_tick(now);
        if (now > delay + 0.1) REQUIRE(intent.held.has(Button::up));
        REQUIRE(intent.pressed.has(Button::up) == (tick == 1));
    }
}

} // namespace halflight::testing
