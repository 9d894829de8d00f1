#pragma once

#include "halflight/base/actions.hpp"
#include "halflight/base/time.hpp"

#include <string>
#include <variant>
#include <vector>

namespace halflight {

enum class KeyAction {
    typed, ///< Pressed or repeated, on a terminal that tells neither apart and reports no release.
    pressed,
    repeated,
    released,
};

struct KeyEvent {
    int key = 0;
    KeyAction action = KeyAction::typed;
    bool operator==(const KeyEvent&) const = default;
};

/// Something that the terminal itself says.
struct Report {
    enum class Kind {
        status,         ///< The answer to DSR.
        attributes,     ///< The answer to DA1.
        cursor_column,  ///< `value` counts from 1.
        keyboard_flags, ///< The kitty keyboard protocol is there, with `value` set.
        synchronized,   ///< Mode 2026 is there.
        focus_lost,
        version,       ///< The answer to XTVERSION, in `text`, which may hold anything.
        graphics,      ///< The answer to a kitty graphics command; `value` is 1 for OK.
        cell_pixels,   ///< `value` high and `width` wide.
        window_pixels, ///< Likewise.
    };

    Kind kind = Kind::status;
    int value = 0;
    int width = 0;
    std::string text;
    bool operator==(const Report&) const = default;
};

using TerminalEvent = std::variant<KeyEvent, Report>;

/// Turns the terminal's bytes into keys and reports, wherever the reads happen to split them.
/// Esc is not a key of the game, so no timeout can ever turn the rest of a late sequence into one.
class KeyDecoder {
public:
    std::vector<TerminalEvent> feed(std::string_view bytes, Seconds now);
    /// Whether the kitty protocol is on, so that a bare arrow is a press whose release will come.
    void expect_releases(bool expected) { expects_releases_ = expected; }

private:
    enum class State { ground, escape, intermediate, csi, ss3, skip, string, paste };

    void give_up_if_stale(char next, Seconds silence);
    void take(char byte);
    void take_escaped(char byte);
    void take_plain(char byte);
    void finish_csi(char final);
    void finish_string();
    void emit_key(int code, int modifiers, KeyAction action);

    State state_ = State::ground;
    std::string pending_; ///< The parameters or the string so far, or the last few bytes of a paste.
    int to_skip_ = 0;
    bool expects_releases_ = false;
    Seconds last_byte_ = 0;
    std::vector<TerminalEvent> events_;
};

} // namespace halflight
