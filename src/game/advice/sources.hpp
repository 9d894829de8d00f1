#pragma once

#include "halflight/game/advice.hpp"

// Where advice comes from. Its text is empty if there is nothing to say.

namespace halflight {

/// What the player can do, or cannot, just where they stand. Only if it `is_wordy` does it say where things are.
std::string offer(const World& world, bool is_wordy);
/// Of a creature that is close, or has just been roused.
Advice creature_advice(const World& world);
/// The rule of the creature that has just caught the player.
Advice caught_advice(const World& world);
/// What the triggers are doing for a gate, which may be out of sight.
Advice gate_advice(const World& world);

enum class Direction { ahead, right, behind, left };

inline Direction direction_of(const World& world, Vec2 place) {
    const Vec2 ahead = heading(world.player.angle);
    const Vec2 offset = place - world.player.at;
    const double aside = cross(ahead, offset);
    return std::abs(aside) < 0.66 * dot(ahead, offset) ? Direction::ahead
           : std::abs(aside) < -dot(ahead, offset)     ? Direction::behind
           : aside > 0                                 ? Direction::right
                                                       : Direction::left;
}

inline std::string_view words_for(Direction direction) {
    constexpr std::array<std::string_view, 4> kWords{"ahead", "to the right", "behind", "to the left"};
    return kWords.at(static_cast<std::size_t>(direction));
}

} // namespace halflight
