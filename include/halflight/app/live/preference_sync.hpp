#pragma once

#include "halflight/app/storage/preference_store.hpp"
#include "halflight/base/preferences.hpp"
#include "halflight/term/link/display.hpp"

namespace halflight {

/// Keeps the player's preferences, the display and the file in step. Flags come first, then what is remembered for
/// this type of terminal, and any choice made while playing replaces both.
class PreferenceSync {
public:
    /// The display has been made with the `flags` already.
    PreferenceSync(Preferences& preferences, Display& display, PreferenceStore store, Choices flags, bool remembers);

    /// To the next picture that the terminal can show.
    void next_picture(Seconds now);
    /// Applies and remembers whatever has changed. Returns whether anything has.
    bool update(bool is_in_level, Seconds now);

    PreferenceStore& store() { return store_; }

    /// A line for the player, or none.
    std::string status(Seconds now) const;
    Seconds wake_at(Seconds now) const { return now < line_until_ ? line_until_ : kForever; }

private:
    enum class Line { picture, advice, problem };

    void recall();
    void remember(Seconds now);
    void apply();
    void advise(Seconds now);
    void say(Line line, Seconds now);

    Preferences& preferences_;
    Display& display_;
    PreferenceStore store_;
    Choices flags_;
    Choices chosen_; ///< Since play began.
    bool remembers_;
    std::string terminal_;
    Preferences applied_;
    bool may_advise_ = true;
    Line line_ = Line::problem;
    Seconds line_until_ = 0;
};

} // namespace halflight
