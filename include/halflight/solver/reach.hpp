#pragma once

#include "halflight/solver/floor_plan.hpp"

namespace halflight {

/// What can be reached from where the player is, with each key opening its doors. Every doubt is settled in the
/// player's favour: secret walls are open, timers never run out, and a thrown torch goes round corners.
struct Reach {
    std::vector<bool> keys; ///< By `Stage::keys`.
    bool exit = false;
    KeyRing ring;
    std::vector<bool> tiles; ///< Those that can be walked on.
    // What could be worked, opened, taken or read, by the stage's lists.
    std::vector<bool> triggers;
    std::vector<bool> barriers;
    std::vector<bool> treasures;
    std::vector<bool> signs;

    bool is_everything() const { return exit && std::find(keys.begin(), keys.end(), false) == keys.end(); }
};

/// Something that the player can do for good: take a key, or work a trigger.
struct Deed {
    enum class Kind { none, key, trigger };

    Kind kind = Kind::none;
    int index = 0;

    auto operator<=>(const Deed&) const = default; // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it
};

struct Assumptions {
    KeyRing keys; ///< In hand from the start.
    std::function<bool(const Barrier&)> is_open;
    std::function<bool(const Barrier&)> is_shut;
    bool is_never_caught = false; ///< Otherwise being sent back counts as a way to travel.
    Deed skipped;                 ///< The player never does it.
};

Reach find_reach(const World& world, const FloorPlan& plan, const Assumptions& assumed = {});

} // namespace halflight
