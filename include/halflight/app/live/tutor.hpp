#pragma once

#include "halflight/app/storage/preference_store.hpp"
#include "halflight/base/actions.hpp"
#include "halflight/base/flags.hpp"

namespace halflight {

/// Teaches the moves in a player's first level, a line at a time. A line goes when its move has been made or,
/// if they can do without that, when it has been read. The rest go when that level is won.
class Tutor {
public:
    enum class Lesson { walk, turn, corner, sidestep, mouse };

    Tutor(PreferenceStore& store, bool teaches);

    void on_action(const Action& action);
    void on_mouse_walk();
    /// A tick of play has passed with a line on the screen.
    void on_line_shown();
    void on_level_won();
    /// Stores what has been learnt. A durable write would make a move stutter, so this is not done at each.
    void remember();

    /// Empty when there is nothing left to teach.
    std::string line(const MoveLetters& letters, bool has_releases, bool has_mouse) const;

private:
    PreferenceStore& store_;
    Flags<Lesson> learnt_;
    Flags<Lesson> stored_;
    int ticks_shown_ = 0; ///< Of the lessons that a player can do without.
};

} // namespace halflight
