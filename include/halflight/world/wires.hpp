#pragma once

#include "halflight/world/things/kind.hpp"

#include <map>
#include <span>

namespace halflight {

/// Something that the player can turn on: a lever, a plate, or a lamp that the torch lights.
struct Trigger {
    enum class Use { strike, weight, flame };

    Use use = Use::strike;
    std::string_view wire; ///< That it powers while it is on. May be empty.
    double seconds = 0;    ///< That it stays on once it is left.
    bool lasts = false;    ///< It stays on for good instead.
    bool moves = false;

    // Its kind gives the parts above, and `Wiring` adds these.
    Vec2 at;
    std::string_view kind;
    int index = 0; ///< In its kind's list.
    bool (*is_on_in)(const World&, int index) = nullptr;
    std::vector<Ticks> World::*moments = nullptr; ///< By its kind's list: when each was last worked, or kNever.

    bool is_on(const World& world) const { return is_on_in(world, index); }
    Ticks worked_at(const World& world) const { return (world.*moments)[index]; }
};

/// A level's triggers, and the wires that they power. It refers to the level's own text.
struct Wiring {
    explicit Wiring(const Level& level);

    /// Places in `triggers`.
    std::span<const int> on(std::string_view wire) const;
    bool has(std::string_view wire, Trigger::Use use) const;
    /// For `check`: what is wrong with a gate or lamp that needs this much power from the wire.
    std::optional<std::string> fault(std::string_view wire, int needs) const;

    std::vector<Trigger> triggers;
    std::map<std::string_view, std::vector<int>> wires;
};

/// How many of the triggers on this wire are on.
int power_on(const World& world, std::string_view wire);

} // namespace halflight
