#include "findings.hpp"

#include "halflight/base/flood.hpp"
#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/level/overrides.hpp"
#include "halflight/world/light/darkness.hpp"
#include "halflight/world/things/creature_nature.hpp"

#include <fmt/format.h>
#include <functional>
#include <map>
#include <set>

namespace halflight {
namespace {

/// Finds why something is out of reach, by supposing one obstacle or another away.
class Causes {
public:
    using Test = std::function<bool(const Reach&)>;

    Causes(const World& world, const FloorPlan& plan)
        : world_(world), level_(world.level()), plan_(plan), reach_(find_reach(world, plan)),
          unlocked_(find_reach(world, plan, {kEveryKey})), ungated_(find_reach(world, plan, all_open())) {
        for (int i = 0; i < count(unlocked_.barriers) && count(with_gate_open_) < kMostGatesStudied; ++i) {
            if (unlocked_.barriers[i]) continue;
            const Barrier* gate = &world.stage->barriers[i];
            const auto is_it = [gate](const Barrier& other) { return &other == gate; };
            with_gate_open_.emplace_back(gate, find_reach(world, plan, {.keys = kEveryKey, .is_open = is_it}));
        }
        if (level_.pits.empty()) return;
        Level bridged = level_;
        bridged.pits.clear();
        const World other(std::move(bridged));
        bridged_ = find_reach(other, FloorPlan(other.stage), all_open());
    }

    const Reach& reach() const { return reach_; }

    /// Empty if walls or props are all that is in the way. `color` is that of the key in question.
    std::string of(const Test& is_reached, KeyColor color = KeyColor::plain) {
        if (is_reached(unlocked_)) {
            std::optional<Reach>& own = with_own_door_open_.at(static_cast<int>(color));
            if (!own) own = find_reach(world_, plan_, {{color}});
            return is_reached(*own) ? ": it is locked behind its own door"
                                    : ": it is behind a door that cannot be opened";
        }
        for (const auto& [gate, opened] : with_gate_open_) {
            if (is_reached(opened)) return behind(*gate, opened);
        }
        if (is_reached(ungated_)) return ": it is behind gates that cannot be opened";
        return bridged_ && is_reached(*bridged_) ? ": a pit is in the way" : "";
    }

private:
    static Assumptions all_open() {
        return {.is_open = [](const Barrier& /*barrier*/) { return true; }};
    }

    std::string behind(const Barrier& gate, const Reach& opened) const {
        const Wiring& wiring = world_.stage->wiring;
        std::string cause;
        for (const int i : wiring.on(gate.wire)) {
            if (unlocked_.triggers[i] || !cause.empty()) continue;
            cause = fmt::format(", whose {} is {}", wiring.triggers[i].kind,
                                opened.triggers[i] ? "behind it too" : "out of reach");
        }
        return fmt::format(": it is behind the {} at {},{}{}", gate.noun, gate.tile.x, gate.tile.y, cause);
    }

    const World& world_;
    const Level& level_;
    const FloorPlan& plan_;
    Reach reach_;
    Reach unlocked_;
    Reach ungated_;
    std::optional<Reach> bridged_;
    std::array<std::optional<Reach>, kKeyColorNames.size()> with_own_door_open_;
    std::vector<std::pair<const Barrier*, Reach>> with_gate_open_;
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
    const auto warn_of = [&](auto kind, int i, std::string_view fate) {
        const auto at = kind.in(level)[i].*kind.kPlace;
        diagnostics.add(Severity::warning, places.of(kind, i),
                        fmt::format("the {} at {},{} {}", kind.kName, at.x, at.y, fate));
    };
    for (int i = 0; i < count(reach.triggers); ++i) {
        constexpr std::array<std::string_view, 3> kFates{"is out of reach", "can never be pressed", "can never be lit"};
        const Trigger& trigger = world.stage->wiring.triggers[i];
        Kinds::each([&](auto kind) {
            if (!reach.triggers[i] && kind.kName == trigger.kind) {
                warn_of(kind, trigger.index, name_of(trigger.use, kFates));
            }
        });
    }
    for (int i = 0; i < count(reach.signs); ++i) {
        if (!reach.signs[i]) warn_of(Signs{}, i, "cannot be read from anywhere that the player can stand");
    }
    for (int i = 0; i < count(reach.treasures); ++i) {
        if (!reach.treasures[i]) warn_of(Treasures{}, i, "is out of reach");
    }
}

void report_idle_wires(const World& world, const LevelPlaces& places, Diagnostics& diagnostics) {
    std::set<std::string_view> used;
    for (const Barrier& barrier : world.stage->barriers) used.insert(barrier.wire);
    for (const Lamp& lamp : world.level().lamps) {
        if (lamp.lit == Lit::by_wire) used.insert(lamp.wire);
    }
    for (const auto& [name, triggers] : world.stage->wiring.wires) {
        if (used.contains(name)) continue;
        diagnostics.add(Severity::warning, places.of(world.stage->wiring.triggers[triggers[0]]),
                        fmt::format("the wire {} powers no gate or lamp", in_quotes(name)));
    }
}

/// The option to turn them off must not strand a player halfway through a campaign.
void report_need_of_creatures(const World& world, const FloorPlan& plan, const Reach& with, const LevelPlaces& places,
                              Diagnostics& diagnostics) {
    const Level& level = world.level();
    if (level.creatures.empty() || level.gates.empty()) return;
    const Reach without = find_reach(World(with_overrides(level, {.danger = Danger::off})), plan);
    if (without.is_everything()) return;
    const auto lost = std::ranges::mismatch(with.barriers, without.barriers).in1;
    if (lost == with.barriers.end()) return;
    const Barrier& gate = world.stage->barriers[lost - with.barriers.begin()];
    diagnostics.add(Severity::warning, places.of(gate),
                    fmt::format("with creatures off the level cannot be won, since the gate at {},{} stays shut; give "
                                "the gates that need a statue without_creatures = \"open\"",
                                gate.tile.x, gate.tile.y));
}

/// The reader refuses a door that shares its tile. These have always been played, so they are only warned of.
void report_shared_tiles(const World& world, const LevelPlaces& places, Diagnostics& diagnostics) {
    const Level& level = world.level();
    const auto warn = [&](TextPlace place, std::string_view what, Tile tile, const std::string& other) {
        diagnostics.add(Severity::warning, place,
                        fmt::format("the {} at {},{} shares its tile with a {}", what, tile.x, tile.y, other));
    };
    for (const Barrier& barrier : world.stage->barriers) {
        const Tile tile = barrier.tile;
        const Barrier& first = *world.stage->barrier_on(tile);
        if (world.stage->fixtures[tile].is_pit) {
            warn(places.of(barrier), barrier.noun, tile, "pit, so nobody can walk through it");
        }
        if (&first != &barrier) {
            warn(places.of(first), first.noun, tile, std::string(barrier.noun) + ", which then never opens it");
        }
    }
    for (int i = 0; i < count(level.creatures); ++i) {
        const Tile tile = tile_at(level.creatures[i].at);
        if (const Barrier* barrier = world.stage->barrier_on(tile)) {
            warn(places.of(Creatures{}, i), name_of(level.creatures[i].kind, kCreatureKindNames), tile,
                 std::string(barrier->noun) + ", and is shut inside it");
        }
    }
}

/// With every door and gate open, since it may be meant to wait for one.
void report_cut_off_paths(const World& world, const LevelPlaces& places, Diagnostics& diagnostics) {
    const Level& level = world.level();
    std::map<bool, Grid<int>> parts; // By whether it flies: the first creature, from 1, that can get to each tile.
    for (int i = 0; i < count(level.creatures); ++i) {
        const Creature& creature = level.creatures[i];
        if (creature.path.empty() || !is_abroad(world, i)) continue;
        const Body body = body_of(creature.kind);
        Grid<int>& part = parts.try_emplace(body.flies, level.walls.width(), level.walls.height()).first->second;
        const Tile home = tile_at(creature.at);
        if (part[home] == 0) {
            const Flood flood(part.width(), part.height(), {home}, [&](Tile tile) {
                return world.stage->barrier_on(tile) != nullptr || can_stand(world, body, centre(tile));
            });
            for (const Tile tile : flood.tiles) part[tile] = i + 1;
        }
        const auto lost =
            std::ranges::find_if(creature.path, [&](Vec2 stop) { return part[tile_at(stop)] != part[home]; });
        if (lost == creature.path.end()) continue;
        diagnostics.add(Severity::warning, places.of(Creatures{}, i),
                        fmt::format("the {} at {},{} cannot get to its stop at {},{}",
                                    name_of(creature.kind, kCreatureKindNames), creature.at.x, creature.at.y, lost->x,
                                    lost->y));
    }
}

void report_ambushes(const World& world, const LevelPlaces& places, Diagnostics& diagnostics) {
    constexpr double kTooNear = 4;
    const Level& level = world.level();
    for (int i = 0; i < count(level.creatures); ++i) {
        const Creature& creature = level.creatures[i];
        if (distance(creature.at, level.spawn.at) >= kTooNear || !can_see(world, creature.at, level.spawn.at)) continue;
        const bool is_stared_at = creature.kind == CreatureKind::statue && is_watched(world, i);
        if (is_stared_at || !is_abroad(world, i) || !can_harm(world, creature.kind, level.spawn.at)) continue;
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
    report_cut_off_paths(world, places, diagnostics);
    report_ambushes(world, places, diagnostics);
    // Where a key is out of reach, much else is for the same cause, which is reported once.
    const Reach reach = find_reach(world, plan);
    if (!reach.is_everything()) return;
    report_out_of_reach(world, reach, places, diagnostics);
    report_need_of_creatures(world, plan, reach, places, diagnostics);
    report_traps(world, plan, reach, places, diagnostics);
}

} // namespace halflight
