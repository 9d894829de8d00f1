#pragma once

#include "halflight/term/input/key_decoder.hpp"
#include "halflight/term/link/terminal_type.hpp"

#include <optional>

namespace halflight {

/// What to ask a terminal for, besides plain keys.
struct InputModes {
    bool releases = true;
    bool mouse = true;
};

/// Sets an ANSI terminal's modes, asks what it can do, and keeps the answers.
class Negotiation {
public:
    explicit Negotiation(InputModes input = {}) : input_(input) {}

    /// The modes and the questions.
    std::string enter(bool wraps, bool hopes_for_unicode);
    /// Undoes every mode that has been set.
    std::string leave() const;
    /// Gives up key releases and the mouse, or takes them again. A link mostly drops while the player is idle, and
    /// would leave them on for a shell, where not even `reset` could be typed.
    std::string set_idle(bool is_idle);
    /// Returns what must be sent in answer.
    std::string on_report(const Report& report);

    /// The questions whose answers change with the window, if the terminal has answered them before.
    std::string_view ask_sizes_again() const;
    /// The question about the graphics protocol, once the terminal has had the chance to give its name, and only once.
    /// A fence must follow it, and then a repaint.
    std::string_view ask_about_graphics();
    /// Every fence has been answered, so a question that has not been never will be.
    void on_all_answered();

    /// Whether the first questions have had their answers.
    bool is_introduced() const { return is_introduced_; }
    /// What the terminal calls itself, as a short plain word. Empty if it has not said.
    const std::string& name() const { return name_; }
    /// Going by its own answers, since many terminals borrow the TERM of another.
    const KnownTerminal& known() const { return known_; }
    /// Nothing until it is known.
    std::optional<bool> has_graphics() const { return has_graphics_; }
    /// Whether REP repeats a half block. The probe sees only the cursor, so the terminal must be a known one too.
    bool can_repeat() const { return repeats_ && !known_.name.empty(); }
    bool refuses_unicode() const { return refuses_unicode_; }
    bool promises_releases() const { return promises_releases_; }
    /// Has the frame shown all at once, where the terminal can do that.
    std::string synchronize(std::string frame) const;

private:
    std::string set_input_modes() const;
    std::string reset_input_modes() const;

    InputModes input_;
    std::string name_;
    KnownTerminal known_;
    std::optional<bool> has_graphics_;
    bool is_introduced_ = false;
    bool asked_graphics_ = false;
    bool tells_sizes_ = false;
    int width_probes_owed_ = 0;
    bool refuses_unicode_ = false;
    bool repeats_ = false;
    bool synchronized_ = false;
    bool is_idle_ = false;
    bool has_kitty_keys_ = false; ///< Its flags are pushed, unless the player is idle.
    bool promises_releases_ = false;
    bool stopped_wheel_keys_ = false;
};

} // namespace halflight
