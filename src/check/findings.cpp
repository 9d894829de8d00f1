#include "findings.hpp"

#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/level/overrides.hpp"
#include "halflight/world/light/darkness.hpp"

#include <fmt/format.h>
#include <functional>
#include <set>

namespace halflight {
namespace {

/// Finds why something is out of reach, by supposing one obstacle or another away.
class Causes {
public:
    using Test = std::function<bool(const Reach&)>;

    Causes(const World& world, const FloorPlan& plan)
        : world_(world), level_(world.level()), plan_(plan), reach_(find_reach(world, plan)),
          unlocked_(find_reach(world, plan, kEveryKey)),
          ungated_(find_reach(world, plan, kEveryKey, std::vector(level_.gates.size(), GateIs::open))) {

        for (int gate = 0; gate < count(level_.gates) && count(with_gate_open_) < kMostGatesStudied; ++gate) {
            if (unlocked_.gates[gate]) continue;
            std::vector assumed(level_.gates.size(), GateIs::wired);
            assumed[gate] = GateIs::open;
            with_gate_open_.emplace_back(gate, find_reach(world, plan, kEveryKey, assumed));
        }
        if (level_.pits.empty()) return;
        Level bridged = level_;
        bridged.pits.clear();
        const World other(std::move(bridged));
        bridged_ = find_reach(other, FloorPlan(other.stage), kEveryKey, std::vector(level_.gates.size(), GateIs::open));
    }

    const Reach& reach() const { return reach_; }

    /// Empty if walls or props are all that is in the way. `color` is that of the key in question.
    std::string of(const Test& is_reached, KeyColor color = KeyColor::plain) {
        if (is_reached(unlocked_)) {
            std::optional<Reach>& own = with_own_door_open_.at(static_cast<int>(color));
            if (!own) own = find_reach(world_, plan_, {color});
            return is_reached(*own) ? ": it is locked behind its own door"
                                    : ": it is behind a door that cannot be opened";
        }
        for (const auto& [gate, opened] : with_gate_open_) {
            if (is_reached(opened)) return behind(level_.gates[gate], opened);
        }
        if (is_reached(ungated_)) return ": it is behind gates that cannot be opened";
        return bridged_ && is_reached(*bridged_) ? ": a pit is in the way" : "";
    }

private:
    std::string behind(const Gate& gate, const Reach& opened) const {
        std::string cause;
        const auto blame = [&](std::string_view what, const std::vector<int>& things,
                               std::vector<bool> Reach::*worked) {
            for (const int i : things) {
                if ((unlocked_.*worked)[i]) continue;
                cause = fmt::format(", whose {} is {}", what, (opened.*worked)[i] ? "behind it too" : "out of reach");
            }
        };
        if (const auto wire = world_.stage->wires.find(gate.wire); wire != world_.stage->wires.end()) {
            blame("lamp", wire->second.lamps, &Reach::lamps);
            blame("plate", wire->second.plates, &Reach::plates);
            blame("switch", wire->second.switches, &Reach::switches);
        }
        return fmt::format(": it is behind the gate at {},{}{}", gate.tile.x, gate.tile.y, cause);
    }

    const World& world_;
    const Level& level_;
    const FloorPlan& plan_;
    Reach reach_;
    Reach unlocked_;
    Reach ungated_;
    std::optional<Reach> bridged_;
    std::array<std::optional<Reach>, kKeyColorNames.size()> with_own_door_open_;
    std::vector<std::pair<int, Reach>> with_gate_open_;
};

void report_keyless_doors(const World& world, const LevelPlaces& places, Diagnostics& diagnostics) {
    KeyRing colors;
    for (const Pickup& key : world.stage->keys) colors.add(key.color);
    for (int i = 0; i < count(world.level().doors); ++i) {
        const KeyColor color = world.level().doors[i].color;
        if (colors.has(color)) continue;
        diagnostics.add(Severity::warning, places.of(Doors{}, i),
                        fmt::format("this door never opens: the level has no {} key", name_of(color, kKeyColorNames)));
    }
}

void report_out_of_reach(const World& world, const Reach& reach, const LevelPlaces& places, Diagnostics& diagnostics) {
    const Level& level = world.level();
    const auto warn_of = [&](auto kind, const std::vector<bool>& is_reached, std::string_view fate) {
        for (int i = 0; i < count(is_reached); ++i) {
            const auto at = kind.in(level)[i].*kind.kPlace;
            if (is_reached[i]) continue;
            diagnostics.add(Severity::warning, places.of(kind, i),
                            fmt::format("the {} at {},{} {}", kind.kName, at.x, at.y, fate));
        }
    };
    warn_of(Switches{}, reach.switches, "is out of reach");
    warn_of(Plates{}, reach.plates, "can never be pressed");
    warn_of(Signs{}, reach.signs, "cannot be read from anywhere that the player can stand");
    warn_of(Treasures{}, reach.treasures, "is out of reach");
    std::vector<bool> lamps = reach.lamps;
    for (int i = 0; i < count(lamps); ++i) lamps[i] = lamps[i] || level.lamps[i].lit != Lit::by_torch;
    warn_of(Lamps{}, lamps, "can never be lit");
}

void report_idle_wires(const World& world, const LevelPlaces& places, Diagnostics& diagnostics) {
    std::set<std::string_view> used;
    for (const Gate& gate : world.level().gates) used.insert(gate.wire);
    for (const Lamp& lamp : world.level().lamps) {
        if (lamp.lit == Lit::by_wire) used.insert(lamp.wire);
    }
    for (const auto& [name, wire] : world.stage->wires) {
        if (used.contains(name)) continue;
        const TextPlace place = !wire.switches.empty() ? places.of(Switches{}, wire.switches[0])
                                : !wire.plates.empty() ? places.of(Plates{}, wire.plates[0])
                                                       : places.of(Lamps{}, wire.lamps[0]);
        diagnostics.add(Severity::warning, place, fmt::format("the wire {} powers no gate or lamp", in_quotes(name)));
    }
}

/// The option to turn them off must not strand a player halfway through a campaign.
void report_need_of_creatures(const World& world, const FloorPlan& plan, const Reach& with, const LevelPlaces& places,
                              Diagnostics& diagnostics) {
    const Level& level = world.level();
    if (level.creatures.empty() || level.gates.empty()) return;
    const Reach without = find_reach(World(with_overrides(level, {.danger = Danger::off})), plan);
    if (without.is_everything()) return;
    const auto gate = static_cast<int>(std::ranges::mismatch(with.gates, without.gates).in1 - with.gates.begin());
    if (gate == count(level.gates)) return;
    diagnostics.add(Severity::warning, places.of(Gates{}, gate),
                    fmt::format("with creatures off the level cannot be won, since the gate at {},{} stays shut; give "
                                "the gates that need a statue without_creatures = \"open\"",
                                level.gates[gate].tile.x, level.gates[gate].tile.y));
}

/// The reader refuses a door that shares its tile. These have always been played, so they are only warned of.
void report_shared_tiles(const World& world, const LevelPlaces& places, Diagnostics& diagnostics) {
    const Level& level = world.level();
    const auto warn_if = [&](bool is_so, TextPlace place, std::string_view what, Tile tile, std::string_view other) {
        if (!is_so) return;
        diagnostics.add(Severity::warning, place,
                        fmt::format("the {} at {},{} shares its tile with {}", what, tile.x, tile.y, other));
    };
    for (int i = 0; i < count(level.gates); ++i) {
        const Tile tile = level.gates[i].tile;
        const Fixture& fixture = world.stage->fixtures[tile];
        warn_if(fixture.is_pit, places.of(Gates{}, i), "gate", tile, "a pit, so nobody can walk through it");
        warn_if(fixture.secret != Fixture::kNone, places.of(Gates{}, i), "gate", tile,
                "a secret wall, which then never opens it");
    }
    for (int i = 0; i < count(level.secrets); ++i) {
        const Tile tile = level.secrets[i].tile;
        warn_if(world.stage->fixtures[tile].is_pit, places.of(Secrets{}, i), "secret wall", tile,
                "a pit, so nobody can walk through it");
    }
    for (int i = 0; i < count(level.creatures); ++i) {
        const Tile tile = tile_at(level.creatures[i].at);
        const Fixture& fixture = world.stage->fixtures[tile];
        const std::string_view barrier = fixture.gate != Fixture::kNone   ? "a gate"
                                         : fixture.door != Fixture::kNone ? "a door"
                                                                          : "a secret wall";
        warn_if(fixture.can_open(), places.of(Creatures{}, i), name_of(level.creatures[i].kind, kCreatureKindNames),
                tile, fmt::format("{}, and is shut inside it", barrier));
    }
}

void report_ambushes(const World& world, const LevelPlaces& places, Diagnostics& diagnostics) {
    constexpr double kTooNear = 4;
    const Level& level = world.level();
    for (int i = 0; i < count(level.creatures); ++i) {
        const Creature& creature = level.creatures[i];
        if (distance(creature.at, level.spawn.at) >= kTooNear || !can_see(world, creature.at, level.spawn.at)) continue;
        const bool is_lit_there = is_lit(world, level.spawn.at);
        const bool is_held_off = creature.kind == CreatureKind::hunter ? is_lit_there
                                 : creature.kind == CreatureKind::moth ? torch_radius(world) == 0
                                                                       : is_watched(world, i);
        if (is_held_off) continue;
        diagnostics.add(Severity::warning, places.of(Creatures{}, i),
                        fmt::format("the {} at {},{} sees the spawn from close by, and nothing holds it off",
                                    name_of(creature.kind, kCreatureKindNames), creature.at.x, creature.at.y));
    }
}

} // namespace

void report_unreachable(const World& world, const FloorPlan& plan, const LevelPlaces& places,
                        Diagnostics& diagnostics) {
    const Level& level = world.level();
    const std::vector<Pickup>& keys = world.stage->keys;
    Causes causes(world, plan);
    for (int i = 0; i < count(keys); ++i) {
        if (causes.reach().keys[i] || level.is_wall(tile_at(keys[i].at))) continue;
        const std::string color =
            keys[i].color == KeyColor::plain ? "" : fmt::format("{} ", name_of(keys[i].color, kKeyColorNames));
        const std::string why = causes.of([&](const Reach& reach) { return reach.keys[i]; }, keys[i].color);
        diagnostics.add(Severity::fault, keys[i].holder ? places.of(Props{}, *keys[i].holder) : places.of(Keys{}, i),
                        fmt::format("the {}key at {},{} is unreachable{}", color, keys[i].at.x, keys[i].at.y, why));
    }
    if (!causes.reach().exit && !level.is_wall(tile_at(level.exit))) {
        diagnostics.add(
            Severity::fault, places.exit,
            fmt::format("the exit at {},{} is unreachable{}", level.exit.x, level.exit.y, causes.of(&Reach::exit)));
    }
}

void report_doubts(const World& world, const FloorPlan& plan, const LevelPlaces& places, Diagnostics& diagnostics) {
    report_keyless_doors(world, places, diagnostics);
    report_idle_wires(world, places, diagnostics);
    report_shared_tiles(world, places, diagnostics);
    report_ambushes(world, places, diagnostics);
    // Where a key is out of reach, much else is for the same cause, which is reported once.
    const Reach reach = find_reach(world, plan);
    if (!reach.is_everything()) return;
    report_out_of_reach(world, reach, places, diagnostics);
    report_need_of_creatures(world, plan, reach, places, diagnostics);
    report_traps(world, plan, reach, places, diagnostics);
}

} // namespace halflight
