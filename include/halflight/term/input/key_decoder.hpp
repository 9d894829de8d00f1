#pragma once

#include "halflight/base/actions.hpp"
#include "halflight/base/palette.hpp"
#include "halflight/base/time.hpp"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace halflight {

/// No keyboard begins to repeat a key sooner.
inline constexpr Seconds kShortestRepeatDelay = 0.14;

/// The last three have their numbers in the kitty protocol.
enum class KeyAction {
    typed, ///< Pressed or repeated, on a terminal that tells neither apart and reports no release.
    pressed,
    repeated,
    released,
};

struct KeyEvent {
    int key = 0; ///< What it types. A letter of another alphabet counts as the US key in its place.
    KeyAction action = KeyAction::typed;
    /// Which key it is, whatever the modifiers: for letters, the US key in its place. 0 if the terminal does not say.
    int place = 0;
    bool operator==(const KeyEvent&) const = default;
};

struct MouseEvent {
    enum class Kind { left_press, left_drag, left_release, right_press, wheel_up, wheel_down };

    Kind kind = Kind::left_press;
    int x = 0; ///< In cells, from 0.
    int y = 0;
    bool operator==(const MouseEvent&) const = default;
};

/// Something that the terminal itself says.
struct Report {
    enum class Kind {
        status,         ///< The answer to DSR.
        attributes,     ///< The answer to DA1.
        cursor_column,  ///< `value` counts from 1.
        keyboard_flags, ///< The kitty keyboard protocol is there, with `value` set.
        synchronized,   ///< Mode 2026 is there.
        wheel_is_keys,  ///< Mode 1007 is set, so the wheel may send arrows.
        focus_lost,
        version,       ///< The answer to XTVERSION, in `text`, which may hold anything.
        old_vte,       ///< The answer to DA2 is that of a VTE from 0.60 to 0.74, which has sextants but no XTVERSION.
        graphics,      ///< The answer to a kitty graphics command; `value` is 1 for OK.
        cell_pixels,   ///< `value` high and `width` wide.
        window_pixels, ///< Likewise.
        slot_color,    ///< Slot `value`, from 0 to 255, holds `color`, which the terminal spells as `text`.
    };

    Kind kind = Kind::status;
    int value = 0;
    int width = 0;
    std::string text;
    Rgb color;
    bool operator==(const Report&) const = default;
};

using TerminalEvent = std::variant<KeyEvent, MouseEvent, Report>;

/// Turns the terminal's bytes into keys and reports, wherever the reads happen to split them.
///
/// Esc, and Alt with some keys, look like the start of a sequence, and no timeout can tell them from one that the link
/// has split. But a terminal never starts a sequence inside another, so its next reply settles the matter.
class KeyDecoder {
public:
    std::vector<TerminalEvent> feed(std::string_view bytes, Seconds now);
    /// Whether the kitty protocol is on, so that a bare arrow is a press whose release will come. A release shows
    /// that too.
    void expect_releases(bool expected) { expects_releases_ = expected; }

    /// When the sequence that is still open began; never, if there is none.
    Seconds open_since() const;
    /// For a terminal that never replies: takes what is open for keys.
    std::vector<TerminalEvent> give_up();

private:
    enum class State { ground, escape, intermediate, csi, ss3, skip, string, string_end, paste };

    void after_silence(char next, Seconds silence);
    void take(char byte);
    void take_control(char byte);
    void take_escaped(char byte);
    void take_plain(char byte);
    void finish_csi(char final);
    void take_wrapped(char byte);
    void find_repeat(KeyEvent& event);
    void finish_string();
    /// What looked like a string was Alt and a key, and then more keys.
    void break_string();
    void emit(std::optional<TerminalEvent> event);
    void emit_typed(int code) { emit(KeyEvent{code}); }

    State state_ = State::ground;
    std::string pending_; ///< The parameters or the string so far, or the last few bytes of a paste.
    int to_skip_ = 0;
    char lead_byte_ = 0; ///< Of a character in UTF-8.
    bool expects_releases_ = false;
    bool is_escape_spent_ = false; ///< The open ESC has been given as the key already.
    bool follows_escape_ = false;  ///< Another ESC came just before this sequence: the key, or else rxvt's Alt.
    Seconds last_byte_ = 0;
    Seconds opened_at_ = 0;
    KeyEvent last_windows_key_;
    Seconds windows_key_at_ = 0;
    Seconds windows_press_at_ = -kForever;
    std::vector<TerminalEvent> events_;
    std::vector<KeyDecoder> unwrapped_; ///< None, or one for the bytes that come wrapped as keys.
};

} // namespace halflight
