#pragma once

#include "halflight/app/storage/preference_store.hpp"
#include "halflight/base/actions.hpp"
#include "halflight/base/flags.hpp"

namespace halflight {

/// Teaches the moves in a player's first level, a line at a time. A line goes when its move has been made, and the
/// rest go when that level is won.
class Tutor {
public:
    enum class Lesson { walk, turn, corner, sidestep, mouse };

    Tutor(PreferenceStore& store, bool teaches);

    void on_action(const Action& action);
    void on_mouse_walk();
    void on_level_won();
    /// Stores what has been learnt. A durable write would make a move stutter, so this is not done at each.
    void remember();

    /// Empty when there is nothing left to teach.
    std::string line(const MoveLetters& letters, bool has_releases, bool has_mouse) const;

private:
    PreferenceStore& store_;
    Flags<Lesson> learnt_;
    Flags<Lesson> stored_;
};

} // namespace halflight
