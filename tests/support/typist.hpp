#pragma once

#include "halflight/base/random.hpp"
#include "halflight/solver/distances.hpp"
#include "hands.hpp"

#include <deque>

namespace halflight::testing {

struct Habits {
    bool holds_turns = false; ///< Holds an arrow until the view is right, instead of tapping and using `<` and `>`.
};

/// A simulated person who knows the way, and is used to their keyboard. They see the game 100 ms late, their fingers
/// move 250 ms after they decide, and they press at most five keys a second. To bridge the gap they foresee, from what
/// they last saw, what the keys already decided on will do. But each finger is up to 50 ms early or late, which they
/// learn only by seeing it. No choice of theirs asks which keyboard it is.
class Typist {
public:
    Typist(Hands& hands, std::uint64_t seed, Habits habits = {}) : hands_(hands), random_(seed), habits_(habits) {}

    /// The time that the level took, or nothing if it was not won in three minutes.
    std::optional<Ticks> play(const Level& level);

private:
    /// A key going down or up.
    struct Stroke {
        int key = 0;
        bool is_down = false;
        Ticks meant = 0;
        Ticks real = 0;
    };

    struct Outlook {
        World soon;    ///< When a key that is decided on now goes down.
        World settled; ///< When the turn that is under way by then is over.
        bool walks = false;
        bool turns = false;
    };

    Outlook look_ahead() const;
    void decide(const FloorPlan& plan);
    bool turn(double off, double away, bool walks);
    void put_down(int key);
    void let_go(int key);
    void tap(int key);
    Ticks landing() const;

    Hands& hands_;
    Random random_;
    Habits habits_;

    std::deque<Hands> sights_;    ///< The latest ticks, oldest first.
    std::vector<Stroke> strokes_; ///< Those that have not yet been seen to happen.
    Stroke last_press_;
    Ticks up_pressed_ = 0;
    bool holds_up_ = false;
    int held_turn_ = 0;
};

} // namespace halflight::testing
