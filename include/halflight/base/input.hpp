#pragma once

#include "halflight/base/flags.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace halflight {

using Ticks = std::int64_t;
inline constexpr Ticks kTicksPerSecond = 60;

constexpr int seconds_up(Ticks ticks) {
    return static_cast<int>((ticks + kTicksPerSecond - 1) / kTicksPerSecond);
}

/// Each has a row in the table of actions, which gives its name and its keys.
enum class Button {
    up,
    down,
    left,
    right,
    strike,
    throw_torch,
    menu,
    resume,
    confirm,
    strafe_left,
    strafe_right,
    relight,
    spin,
    hood
};
using Buttons = Flags<Button>;
/// These act when pressed, and do nothing more for being held.
inline constexpr Buttons kTappedButtons{Button::strike,  Button::throw_torch, Button::menu, Button::resume,
                                        Button::confirm, Button::relight,     Button::hood};

/// -1, 0 or 1, for two buttons that work against each other.
constexpr int axis_of(Buttons buttons, Button less, Button more) {
    return (buttons.has(more) ? 1 : 0) - (buttons.has(less) ? 1 : 0);
}

/// What a player can decide on the title, in the menu or after a victory, apart from the keys that led there.
struct Decision {
    enum class Kind : std::uint8_t { none, start, saved, restart, resume, menu, title, creatures, buy };
    static constexpr int kHome = -1;

    Kind kind = Kind::none;
    int campaign = kHome; ///< To start: its place among the menu's campaigns, or the one that Z starts.
    int index = 0;        ///< Of the level to start at, or of the saved game; or a Danger, or a Ware.
    bool operator==(const Decision&) const = default;
};

/// All that reaches the game in one tick, whether from a keyboard, a script or the solver.
struct Input {
    Buttons held;
    bool fresh = false;         ///< The first tick of a script's line, on which everything held counts as pressed.
    Decision decision;          ///< If there is one, it is carried out instead of the buttons.
    std::optional<int> pointed; ///< The row of a page that the mouse has clicked.
    int wheel = 0;              ///< Rows down.

    constexpr bool pressed(Button button) const { return fresh && held.has(button); }
    constexpr int pressed_axis(Button less, Button more) const { return fresh ? axis_of(held, less, more) : 0; }
    bool operator==(const Input&) const = default;
};

/// One line of a script: buttons pressed, then held.
struct Hold {
    Buttons buttons;
    Ticks ticks = 0;

    constexpr bool is_continued_by(Input input) const { return !input.fresh && input.held == buttons; }
    bool operator==(const Hold&) const = default;
};

/// A stretch of play, as the holds that repeat it.
using Tape = std::vector<Hold>;

inline void append(Tape& tape, Input input) {
    if (tape.empty() || !tape.back().is_continued_by(input)) tape.push_back({input.held, 0});
    ++tape.back().ticks;
}

inline Ticks length_of(const Tape& tape) {
    Ticks ticks = 0;
    for (const Hold hold : tape) ticks += hold.ticks;
    return ticks;
}

/// Calls `tick(input)` for every tick of the hold.
template <class Tick>
void play_hold(Hold hold, Tick tick) {
    for (Ticks done = 0; done < hold.ticks; ++done) tick(Input{hold.buttons, done == 0});
}

} // namespace halflight
