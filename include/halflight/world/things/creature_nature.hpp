#pragma once

#include "halflight/world/collision.hpp"
#include "halflight/world/things/creature.hpp"

// The figures behind the creatures' rules, which the solver also goes by when it looks ahead.

namespace halflight {

struct Nature {
    double speed; ///< Tiles a tick. The player's is 0.05.
    double sight;
    Ticks memory; ///< How long it keeps after what it can no longer see.
};
inline constexpr std::array<Nature, 4> kNatures{{{0.031, 10, 6 * kTicksPerSecond},
                                                 {0.025, 8, 3 * kTicksPerSecond},
                                                 {0.038, 9, 8 * kTicksPerSecond},
                                                 {0.024, 5, 0}}};

inline constexpr double kFastest = 0.048;
/// A hunter crouches for a slow round trip, a reaction and a quick turn. Then it springs faster than the player walks.
inline constexpr Ticks kCrouchTicks = 66;
inline constexpr Ticks kLungeTicks = kCrouchTicks + 45;
inline constexpr double kLungeSpeed = 0.08;
inline constexpr double kCatchRadius = 0.45;
/// From the player's looking away to a statue's moving: over two slow round trips.
inline constexpr Ticks kStirTicks = 40;
inline constexpr Ticks kTruceTicks = kStunnedTicks + 2 * kTicksPerSecond;

inline Body body_of(CreatureKind kind) {
    return {.flies = kind == CreatureKind::moth || kind == CreatureKind::snuffer, .meets_props = false};
}

inline double speed_of(const Creature& creature, double pace) {
    return std::min(kFastest, kNatures.at(static_cast<int>(creature.kind)).speed * pace * creature.speed);
}

} // namespace halflight
