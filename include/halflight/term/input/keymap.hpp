#pragma once

#include "halflight/base/preferences.hpp"
#include "halflight/term/input/key_decoder.hpp"

namespace halflight {

/// Says what each key does. Moves go by place where the terminal gives that, and all else by what the key types.
class Keymap {
public:
    /// `z_starts` is for the screens that ask for Z, on which it is no move whatever the layout.
    const Action& action_of(const KeyEvent& event, KeyLayout layout, bool z_starts, Seconds now);
    /// What the keys that move are labelled, as far as is known.
    MoveLetters letters(KeyLayout layout) const;

private:
    void learn(const KeyEvent& event);

    MoveLetters seen_{}; ///< What has been typed by the keys in the places of W, S, A and D, if it is something else.
    Seconds z_moved_at_ = -kForever;
};

} // namespace halflight
