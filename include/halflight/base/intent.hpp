#pragma once

#include "halflight/base/input.hpp"

#include <optional>

namespace halflight {

/// What the player's hands ask for in one tick, as well as the terminal lets that be known. Steering turns it into
/// the buttons of an `Input`.
struct Intent {
    Buttons held;    ///< Moves whose keys are known to be down.
    Buttons nudged;  ///< The short walk or sidestep that a tap gives, where a tap cannot yet be told from a hold.
    Buttons pressed; ///< Moves whose keys have just gone down, and are not auto-repeat.
    Buttons tapped;  ///< Buttons that act once.
    /// Another key has stopped a walking key from repeating, so its release will never be known.
    bool walk_silenced = false;
    /// Releases have turned out to come after all, so from now on `held` tells whether the walk goes on.
    bool finds_releases = false;
    int turn_taps = 0; ///< To the right, or to the left if negative.
    int quarter_turns = 0;
    /// While the mouse walks: the pointer's place, from -1 at the picture's left edge to 1 at its right.
    std::optional<double> pointer;
    /// No key has been heard of for so long that any move still going must be a key that has stuck.
    bool is_stale = false;
};

} // namespace halflight
