#pragma once

#include "halflight/world/level/stage.hpp"
#include "halflight/world/torch.hpp"

#include <memory>

namespace halflight {

inline constexpr double kMoveSpeed = 0.05;
inline constexpr double kTurnSpeed = 0.05;
inline constexpr double kSpinSpeed = 3 * kTurnSpeed; ///< At night only.

/// All that playing changes in a level. A save holds exactly this.
struct WorldState : Kinds::States {
    Pose player;
    Ticks ticks = 0;
    std::vector<bool> seen; ///< By tile, in a level whose minimap is explored.
    Torch torch;
    std::optional<Pose> checkpoint; ///< Beside the lamp last lit by hand.
    std::optional<Vec2> pack;       ///< Where it was dropped, until it is fetched.
    std::vector<Vec2> trail;        ///< The tiles that the player has walked and the snuffer has not, the oldest first.
    bool exit_open = false;
    bool won = false;
    bool operator==(const WorldState&) const = default;
};

/// A level being played.
struct World : WorldState {
    explicit World(Level level);

    std::shared_ptr<const Stage> stage;
    // These two follow from `collected`, and are kept so that no tick need count thousands of keys.
    int keys_left = 0;
    KeyRing ring;

    const Level& level() const { return stage->level; }
    bool can_leave() const { return exit_open && !pack; }
    bool has_seen(Tile tile) const { return seen.empty() || seen[stage->fixtures.index(tile)]; }
};

inline Ticks ticks_in(double seconds) {
    return std::llround(seconds * kTicksPerSecond);
}

/// For `restore`: whether the place is inside the map, and not in a wall.
bool is_on_open_ground(const World& world, Vec2 place);

/// One tick's step for these buttons, if nothing is in the way. A diagonal one is no longer than a straight one.
Vec2 stride_of(Buttons held, double angle);

Events step(World& world, Input input);

/// Puts a saved state in place. Returns false, and changes nothing, if it could not have come from this level.
bool restore(World& world, const WorldState& state);

/// Whether something that the player set going is still moving: a torch, a door, a gate, a secret wall or a blow.
bool is_settling(const World& world);

} // namespace halflight
