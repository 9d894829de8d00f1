#pragma once

#include "halflight/world/level/stage.hpp"

#include <memory>

namespace halflight {

inline constexpr double kMoveSpeed = 0.05;
inline constexpr double kTurnSpeed = 0.05;
inline constexpr Ticks kDoorTicks = 14;
inline constexpr Ticks kBlowTicks = 12;
inline constexpr Ticks kNever = -1;

/// What happened in a tick, for sounds, notices and saving.
enum class Event {
    key_taken,
    exit_opened,
    door_opened,
    door_refused,
    swung,
    prop_hit,
    prop_broken,
    torch_thrown,
    torch_landed,
    torch_taken,
    level_started,
    level_won,
    menu_opened,
};
using Events = Flags<Event>;

enum class TorchState { held, flying, landed };
inline constexpr std::array<std::string_view, 3> kTorchStateNames{"held", "flying", "landed"};

struct Torch {
    TorchState state = TorchState::held;
    Vec2 at;
    Vec2 direction;
    bool operator==(const Torch&) const = default;
};

/// The last strike that hit.
struct Blow {
    int prop = 0;
    Ticks tick = kNever;
    bool operator==(const Blow&) const = default;
};

/// All that playing changes in a level. A save holds exactly this.
struct WorldState {
    Pose player;
    Ticks ticks = 0;
    std::vector<bool> collected; ///< By `Stage::keys`.
    std::vector<int> damage;     ///< By prop.
    std::vector<Ticks> opened;   ///< By door: when it began to open, or kNever.
    std::vector<bool> seen;      ///< By tile, in a level whose minimap is explored.
    Torch torch;
    Blow blow;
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
    int health_left(int prop) const { return level().props[prop].health - damage[prop]; }
    bool is_broken(int prop) const { return level().props[prop].health > 0 && health_left(prop) <= 0; }
    /// Not yet collected, and not still inside a prop.
    bool is_lying(int key) const {
        const auto holder = stage->keys[key].holder;
        return !collected[key] && (!holder || is_broken(*holder));
    }
    /// From 0, shut, to 1.
    double door_openness(int door) const {
        return opened[door] == kNever ? 0 : std::min(1.0, static_cast<double>(ticks - opened[door]) / kDoorTicks);
    }
    bool has_seen(Tile tile) const { return seen.empty() || seen[stage->fixtures.index(tile)]; }
    bool is_blow_showing() const { return blow.tick != kNever && ticks - blow.tick < kBlowTicks; }
};

Events step(World& world, Input input);

/// Puts a saved state in place. Returns false, and changes nothing, if it could not have come from this level.
bool restore(World& world, const WorldState& state);

/// The shut door beside the player for which they have no key.
std::optional<KeyColor> locked_door_beside(const World& world);

/// Whether something that the player set going is still moving: a torch, a door or a blow.
bool is_settling(const World& world);

} // namespace halflight
