#pragma once

#include "halflight/world/things/kind.hpp"

#include <map>

namespace halflight {

/// The things that can power one wire, by their places in the level's lists.
struct Wire {
    std::vector<int> switches;
    std::vector<int> plates;
    std::vector<int> lamps;

    int size() const { return count(switches) + count(plates) + count(lamps); }
};
using Wires = std::map<std::string, Wire, std::less<>>;

Wires wires_of(const Level& level);

/// How many of the things on this wire are on.
int power_on(const World& world, std::string_view wire);

/// For `check`: what is wrong with a gate or lamp that needs this much power from the wire.
std::optional<std::string> wiring_fault(const Wires& wires, std::string_view wire, int needs);

} // namespace halflight
