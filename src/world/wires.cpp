#include "halflight/world/wires.hpp"
#include "halflight/base/text.hpp"
#include "halflight/world/world.hpp"

#include <fmt/format.h>

namespace halflight {

Wiring::Wiring(const Level& level) {
    Kinds::each([&]<class Kind>(Kind /*kind*/) {
        if constexpr (requires { Kind::kMoments; }) {
            for (int i = 0; i < count(Kind::in(level)); ++i) {
                std::optional<Trigger> trigger = Kind::trigger(Kind::in(level)[i]);
                if (!trigger) continue;
                trigger->at = Kind::place(level, i);
                trigger->kind = Kind::kName;
                trigger->index = i;
                trigger->is_on_in = Kind::is_on;
                trigger->moments = Kind::kMoments;
                if (!trigger->wire.empty()) wires[trigger->wire].push_back(count(triggers));
                triggers.push_back(*trigger);
            }
        }
    });
}

std::span<const int> Wiring::on(std::string_view wire) const {
    const auto found = wires.find(wire);
    return found == wires.end() ? std::span<const int>() : found->second;
}

bool Wiring::has(std::string_view wire, Trigger::Use use) const {
    return std::ranges::any_of(on(wire), [&](int i) { return triggers[i].use == use; });
}

int power_on(const World& world, std::string_view wire) {
    const Wiring& wiring = world.stage->wiring;
    return static_cast<int>(
        std::ranges::count_if(wiring.on(wire), [&](int i) { return wiring.triggers[i].is_on(world); }));
}

bool Barrier::lets_through(const World& world) const {
    if (opener == Opener::key) return world.ring.has(key);
    return opener == Opener::wire ? openness(world) == 1 || power_on(world, wire) >= needs : openness(world) > 0;
}

std::optional<std::string> Wiring::fault(std::string_view wire, int needs) const {
    constexpr int kMostOnAWire = 32; // Each gate and lamp counts them on every tick.
    const int size = count(on(wire));
    if (size == 0) {
        std::vector<std::string_view> names;
        for (const auto& entry : wires) names.emplace_back(entry.first);
        const auto likely = likely_word(wire, names);
        return fmt::format("no switch, plate or lamp powers the wire {}{}", in_quotes(wire),
                           likely ? "; did you mean " + in_quotes(*likely) + "?" : "");
    }
    if (size > kMostOnAWire) {
        return fmt::format("more than the limit of {} things power the wire {}", kMostOnAWire, in_quotes(wire));
    }
    if (size < needs) {
        return fmt::format("this needs {} things on the wire {}, which has only {}", needs, in_quotes(wire), size);
    }
    return std::nullopt;
}

} // namespace halflight
