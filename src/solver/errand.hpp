#pragma once

#include "walker.hpp"

namespace halflight {

/// One move of the planner: a walk to something, and its use.
struct Errand {
    enum class Task {
        take_key,
        leave,
        pull,
        open_secret,
        tread,
        visit_lamp,
        throw_at_lamp,
        throw_at_plate,
        lead_statue,
        pass_gate,
        fetch_torch,
        wait
    };

    Task task = Task::leave;
    int thing = 0;
    int variant = 0;       ///< Which face of a wall, which place to throw from, or how long to wait.
    Ticks estimate = 0;    ///< With something added for what is seldom of use.
    std::string_view wire; ///< To which it would add power.
};

/// What is worth trying next, given the field of distances from the player.
std::vector<Errand> errands_in(const World& world, const Distances& from_player);

/// False if it could not be done. The walker has then played up to where it gave up.
bool run_errand(Walker& walker, const Errand& errand);

} // namespace halflight
