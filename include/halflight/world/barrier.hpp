#pragma once

#include "halflight/world/things/key.hpp"

namespace halflight {

/// A tile that is solid until it has opened: a door, a gate or a secret wall. The solver, the steering and `check` know
/// only this much of it.
struct Barrier {
    enum class Opener { key, wire, push };

    Opener opener = Opener::push;
    KeyColor key = KeyColor::plain;
    std::string_view wire;
    int needs = 0; ///< How many triggers on the wire must be on at once.

    // Its kind gives the parts above, and the stage adds these.
    Tile tile;
    std::string_view noun;
    std::string_view kind;
    int index = 0; ///< In its kind's list.
    double (*openness_of)(const World&, int index) = nullptr;

    /// From 0, shut, to 1.
    double openness(const World& world) const { return openness_of(world, index); }
    bool is_moving(const World& world) const { return openness(world) > 0 && openness(world) < 1; }
    /// Whether it is open, is opening, or opens for the player as they walk up to it.
    bool lets_through(const World& world) const;
};

} // namespace halflight
