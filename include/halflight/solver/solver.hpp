#pragma once

#include "halflight/world/world.hpp"

#include <atomic>

namespace halflight {

enum class Verdict {
    won,
    unwinnable, ///< Proven: a key or the exit is out of reach.
    gave_up,    ///< Nothing is proven either way.
};

struct Solution {
    Verdict verdict = Verdict::gave_up;
    Tape tape; ///< Wins the level on its last tick, if the verdict is `won`.
    Ticks ticks = 0;
    int corners = 0; ///< Sharp turns on the way.
    int turning = 0; ///< Ticks with a turning key down.
    int strikes = 0;
    int throws = 0;
    int caught = 0;
    Ticks dodging = 0; ///< Of the ticks, those spent keeping clear of a creature.
};

/// When the solver gives up. It is counted, not timed, so that a level gets the same verdict on every machine.
struct Effort {
    Ticks ticks = 12'000'000; ///< Of play. A search among creatures and gates may try out a few times as many.
    const std::atomic<bool>* stops = nullptr; ///< Another thread may set it, when the answer is no longer wanted.

    bool is_stopped() const { return stops != nullptr && *stops; }
};

using TapeSink = std::function<void(const Tape& part)>;

/// Plays the level to its exit, by real button presses under the real rules. With a `sink`, the tape goes there a part
/// at a time instead of into the solution, since millions of strikes would fill the memory.
Solution solve(const World& world, const TapeSink& sink = {}, Effort effort = {});

/// The time for three stars, allowing for a keyboard that reports no releases.
Ticks par_for(const Solution& solution, const Level& level);

} // namespace halflight
