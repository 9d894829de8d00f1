#pragma once

#include "walker.hpp"

namespace halflight {

/// One move of the planner: a walk to something, and its use.
struct Errand {
    enum class Task {
        take_key,
        leave,
        fetch_pack,
        work,     ///< A trigger, by hand or foot.
        throw_at, ///< A trigger.
        open_secret,
        feed_torch,
        lead_statue,
        pass_gate,
        fetch_torch,
        wait
    };

    Task task = Task::leave;
    int thing = 0;         ///< A place in the stage's keys, triggers or barriers, or the level's lamps.
    int variant = 0;       ///< Which face of a wall, which place to throw from, or how long to wait.
    Ticks estimate = 0;    ///< With something added for what is seldom of use.
    std::string_view wire; ///< To which it would add power.
};

/// What is worth trying next, given the field of distances from the player.
std::vector<Errand> errands_in(const World& world, const FloorPlan& plan, const Distances& from_player);

/// Also gives the errands that the win is made of.
Solution solve(const World& world, const TapeSink& sink, Effort effort, std::vector<Errand>& route);
inline constexpr int kLongestThrow = 32; ///< In tiles.
/// How many ways there are to choose where to throw at the trigger from.
int throw_variants(const World& world, const Trigger& trigger);
bool throw_at(Walker& walker, const Trigger& trigger, int variant);
/// False if it could not be done. The walker has then played up to where it gave up.
bool run_errand(Walker& walker, const Errand& errand);

} // namespace halflight
