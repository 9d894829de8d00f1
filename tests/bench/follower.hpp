#pragma once

#include "../../src/solver/errand.hpp"
#include "halflight/base/random.hpp"
#include "support/hands.hpp"

#include <deque>

namespace halflight::testing {

/// Runs the solver's errands on a keyboard that reports no releases, through the game's own controls and steering. Five
/// times a second they work out how the solver would go on, and press the one key that comes nearest to that. Of the
/// creatures they know only what was on the screen 300 ms ago.
class Follower {
public:
    Follower(const Level& level, Tactic tactic);

    /// False if it failed, or the player was caught.
    bool run(const Errand& errand);
    const World& world() const { return hands_.world; }
    const Tape& tape() const { return tape_; }

private:
    struct Stroke {
        int key = 0; ///< 0 lets go of what is held.
        bool is_held = false;
    };

    /// What the solver would do next.
    struct Wish {
        std::vector<Pose> poses;         ///< After each tick.
        const Trigger* target = nullptr; ///< That it would throw at.
        bool strikes = false;            ///< This and the next are as of the next key.
        bool is_hooded = false;
        bool is_over = false;
        bool is_done = false;
    };

    bool has_seen(int creature) const;
    /// The game, with each creature that was seen where it should be by now if it has kept its course.
    Hands imagined() const;
    double fear_in(const World& mind) const;
    Wish wish_for(const Errand& errand);
    std::optional<Stroke> nearest_stroke(const Wish& wish);
    void press(Hands& hands, std::optional<Stroke> stroke) const;
    void play_beat(std::optional<Stroke> stroke);

    Hands hands_;
    Tactic tactic_;
    FloorPlan plan_;
    Random random_{1};
    std::deque<std::vector<std::optional<Vec2>>> sights_; ///< Of the creatures, the oldest first.
    int held_ = 0;
    int idle_beats_ = 0;
    Vec2 here_;
    int beats_here_ = 0; ///< One who has been cornered for long grows bolder.
    Tape tape_;
};

} // namespace halflight::testing
