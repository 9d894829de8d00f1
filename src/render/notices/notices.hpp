#pragma once

#include "halflight/base/frame.hpp"
#include "halflight/world/world.hpp"

// The lines that are written over a level in play.

namespace halflight {

/// Its text is empty if there is nothing to say.
struct Line {
    Color color = color::white;
    std::string text;
    bool is_settled = false; ///< It tells of a puzzle that is solved.
};

/// What the player can do, or cannot, just where they stand. May be empty.
std::string prompt(const World& world);
/// Of a creature that is close, or has just been roused.
Line creature_line(const World& world);
/// The rule of the creature that has just caught the player.
Line caught_line(const World& world);
/// What the levers, plates and lamps are doing for a gate, which may be out of sight.
Line gate_line(const World& world);

/// Whether a creature is after the player and could catch them, now or once the torch has burnt a little lower.
bool is_threat(const World& world, int creature);
/// Whether the straight way there crosses a pit.
bool is_over_pit(const World& world, Vec2 place);
/// Whether so little of the torch is left that the player should look for a lamp.
inline bool is_torch_failing(const World& world) {
    return world.torch.state == TorchState::held && fuel_left(world) < 0.4;
}

inline int seconds_up(Ticks ticks) {
    return static_cast<int>((ticks + kTicksPerSecond - 1) / kTicksPerSecond);
}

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
