#pragma once

#include "halflight/world/things/kind.hpp"

namespace halflight {

inline constexpr double kTorchSpeed = 0.15;
/// It lands this far short of the wall, where it can be seen and reached.
inline constexpr double kTorchStandOff = 0.3;

/// At night, or among pits and gates, a thrown torch burns this long where it lies, and the player then lights another.
inline constexpr Ticks kThrownTorchTicks = 12 * kTicksPerSecond;
inline constexpr double kThrownTorchRadius = 3;
/// A torch in hand shows things this many times further ahead than it keeps the dark off.
inline constexpr double kTorchBeam = 3;

inline constexpr Ticks kSwingTicks = 16; ///< For which a strike is seen.

enum class TorchState { held, flying, landed };
inline constexpr std::array<std::string_view, 3> kTorchStateNames{"held", "flying", "landed"};

struct Torch {
    TorchState state = TorchState::held;
    Vec2 at;
    Vec2 direction;
    Ticks thrown = kNever; ///< Kept only where it comes back by itself.
    Ticks fed = 0;         ///< When it would have had a full flame, had it only burned since.
    Ticks swung = kNever;  ///< Kept only at night.
    bool is_hooded = false;
    int wicks = 0; ///< Each makes it last a quarter longer.
    bool operator==(const Torch&) const = default;
};

/// Where a throw would take the torch.
struct Throw {
    Throw(const World& world, Vec2 thrower, Vec2 aim);

    Tile landing() const { return tile_at(from + way * length); }
    bool lights(const World& world, Vec2 lamp) const;

    Vec2 from;
    Vec2 way;
    double length = 0;
};

/// Whether hunters will lunge at it.
bool is_flame_low(const World& world);
/// Whether so little of the torch is left that the player should look for a lamp.
bool is_torch_failing(const World& world);
/// How much of its flame the torch in hand has left, from 1 down to 0.
double flame_left(const World& world);
/// The share of its burning time that is still to come.
double fuel_left(const World& world);
/// How far the torch keeps the dark off, in hand or thrown.
double torch_radius(const World& world);
/// The same of a torch in hand. 0 while it is thrown.
double held_radius(const World& world);
/// In the player's hand, or wherever it was thrown.
Vec2 torch_place(const World& world);

/// Until a thrown torch comes back by itself, in a level where it does.
Ticks torch_wait(const World& world);

/// At night, one whose torch lies where it was thrown can light another at any flame beside them.
bool can_relight(const World& world);
/// Where flame is scarce, a torch that dies in hand smoulders for a while, and then a strike gives it some again. This
/// is the time until then, which goes below 0. Nothing for any other torch.
std::optional<Ticks> spark_wait(const World& world);
bool can_strike_spark(const World& world);
bool is_torch_on_plate(const World& world);

/// How long a full torch lasts; 0 is for ever.
Ticks burn_ticks(const World& world);
/// Takes flame away if `ticks` is negative. Returns how much the torch took.
Ticks add_fuel(World& world, Ticks ticks);
void feed_torch(World& world, Events& events);
void tick_torch(World& world, Input input, Events& events);

} // namespace halflight
