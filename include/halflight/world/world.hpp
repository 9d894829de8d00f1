#pragma once

#include "halflight/world/level/stage.hpp"

#include <memory>

namespace halflight {

inline constexpr double kMoveSpeed = 0.05;
inline constexpr double kTurnSpeed = 0.05;

enum class TorchState { held, flying, landed };
inline constexpr std::array<std::string_view, 3> kTorchStateNames{"held", "flying", "landed"};

struct Torch {
    TorchState state = TorchState::held;
    Vec2 at;
    Vec2 direction;
    bool operator==(const Torch&) const = default;
};

/// All that playing changes in a level. A save holds exactly this.
struct WorldState : Kinds::States {
    Pose player;
    Ticks ticks = 0;
    std::vector<bool> seen; ///< By tile, in a level whose minimap is explored.
    Torch torch;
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
    bool has_seen(Tile tile) const { return seen.empty() || seen[stage->fixtures.index(tile)]; }
};

/// One tick's step for these buttons, if nothing is in the way. A diagonal one is no longer than a straight one.
Vec2 stride_of(Buttons held, double angle);

Events step(World& world, Input input);

/// Puts a saved state in place. Returns false, and changes nothing, if it could not have come from this level.
bool restore(World& world, const WorldState& state);

/// Whether something that the player set going is still moving: a torch, a door or a blow.
bool is_settling(const World& world);

} // namespace halflight
