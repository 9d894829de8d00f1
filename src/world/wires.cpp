#include "halflight/world/wires.hpp"
#include "halflight/base/text.hpp"
#include "halflight/world/world.hpp"

#include <fmt/format.h>

namespace halflight {

Wires wires_of(const Level& level) {
    Wires wires;
    for (int i = 0; i < count(level.switches); ++i) wires[level.switches[i].wire].switches.push_back(i);
    for (int i = 0; i < count(level.plates); ++i) wires[level.plates[i].wire].plates.push_back(i);
    for (int i = 0; i < count(level.lamps); ++i) {
        const Lamp& lamp = level.lamps[i];
        if (lamp.lit == Lit::by_torch && !lamp.wire.empty()) wires[lamp.wire].lamps.push_back(i);
    }
    return wires;
}

int power_on(const World& world, std::string_view wire) {
    const auto found = world.stage->wires.find(wire);
    if (found == world.stage->wires.end()) return 0;
    const Wire& things = found->second;
    return static_cast<int>(std::ranges::count_if(things.switches, [&](int i) { return is_pulled(world, i); }) +
                            std::ranges::count_if(things.plates, [&](int i) { return is_pressed(world, i); }) +
                            std::ranges::count_if(things.lamps, [&](int i) { return steady_radius(world, i) > 0; }));
}

std::optional<std::string> wiring_fault(const Wires& wires, std::string_view wire, int needs) {
    constexpr int kMostOnAWire = 32; // Each gate and lamp counts them on every tick.
    const auto found = wires.find(wire);
    if (found == wires.end()) {
        std::vector<std::string_view> names;
        for (const auto& entry : wires) names.emplace_back(entry.first);
        const auto likely = likely_word(wire, names);
        return fmt::format("no switch, plate or lamp powers the wire {}{}", in_quotes(wire),
                           likely ? "; did you mean " + in_quotes(*likely) + "?" : "");
    }
    const int size = found->second.size();
    if (size > kMostOnAWire) {
        return fmt::format("more than the limit of {} things power the wire {}", kMostOnAWire, in_quotes(wire));
    }
    if (size < needs) {
        return fmt::format("this needs {} things on the wire {}, which has only {}", needs, in_quotes(wire), size);
    }
    return std::nullopt;
}

} // namespace halflight
