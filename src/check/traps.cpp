// Gates shut again, so from either side of one there must be a way to win, whatever the player has left undone on
// the way there.

#include "findings.hpp"
#include "halflight/world/collision.hpp"

#include <fmt/format.h>

#include <map>

namespace halflight {
namespace {

constexpr int kMostDeedsStudied = 32; // Each takes a flood of the whole map for each side of a gate.

class TrapFinder {
public:
    TrapFinder(const World& world, const FloorPlan& plan, const Reach& reach)
        : world_(world), level_(world.level()), plan_(plan), wired_(level_.gates.size(), GateIs::wired),
          all_done_(after(reach)) {}

    bool can_shut(const Gate& gate) const { return power_on(all_done_, gate.wire) < gate.needs; }

    /// Empty if the level can still be won from this tile.
    std::string trouble_at(Tile tile) {
        const Fixture& fixture = world_.stage->fixtures[tile];
        if (fixture.solid || fixture.is_pit || prop_at(world_, centre(tile))) return "";
        const Reach from_scratch = reach_from(tile, world_);
        if (from_scratch.is_everything()) return "";
        if (std::string trouble = trouble_in(reach_from(tile, all_done_)); !trouble.empty()) return trouble;
        for (const Deed deed : deeds_beyond(from_scratch)) {
            if (!without_.contains(deed)) {
                if (count(without_) == kMostDeedsStudied) continue;
                without_[deed] = find_reach(world_, plan_, {}, wired_, deed);
            }
            // Nobody can leave undone what it takes to get here.
            if (!without_[deed].tiles[world_.stage->fixtures.index(tile)]) continue;
            if (std::string trouble = trouble_in(reach_from(tile, after(without_[deed]))); !trouble.empty()) {
                return trouble;
            }
        }
        return "";
    }

private:
    bool is_lasting_lamp(int i) const {
        const Lamp& lamp = level_.lamps[i];
        return lamp.lit == Lit::by_torch && lamp.seconds == 0 && !lamp.wire.empty();
    }

    /// With every deed within this reach done. Plain keys stay where they lie, since the way never depends on them.
    World after(const Reach& reach) const {
        World later = world_;
        later.ring = reach.ring;
        for (int i = 0; i < count(reach.keys); ++i) {
            later.collected[i] = reach.keys[i] && world_.stage->keys[i].color != KeyColor::plain;
        }
        for (int i = 0; i < count(reach.switches); ++i) {
            if (reach.switches[i] && level_.switches[i].seconds == 0) later.pulled[i] = 0;
        }
        for (int i = 0; i < count(reach.lamps); ++i) {
            if (reach.lamps[i] && is_lasting_lamp(i)) later.kindled[i] = 0;
        }
        return later;
    }

    std::vector<Deed> deeds_beyond(const Reach& reach) const {
        std::vector<Deed> deeds;
        for (int i = 0; i < count(reach.keys); ++i) {
            if (!reach.keys[i] && world_.stage->keys[i].color != KeyColor::plain) deeds.push_back({Deed::Kind::key, i});
        }
        for (int i = 0; i < count(reach.switches); ++i) {
            if (!reach.switches[i] && level_.switches[i].seconds == 0) deeds.push_back({Deed::Kind::lever, i});
        }
        for (int i = 0; i < count(reach.lamps); ++i) {
            if (!reach.lamps[i] && is_lasting_lamp(i)) deeds.push_back({Deed::Kind::lamp, i});
        }
        return deeds;
    }

    Reach reach_from(Tile tile, World world) const {
        world.player.at = centre(tile);
        return find_reach(world, plan_, {}, wired_);
    }

    std::string trouble_in(const Reach& left) const {
        if (!left.exit) return "with no way to open it again";
        const auto lost = std::find(left.keys.begin(), left.keys.end(), false);
        if (lost == left.keys.end()) return "";
        const Vec2 at = world_.stage->keys[lost - left.keys.begin()].at;
        return fmt::format("with no way back to the key at {},{}", at.x, at.y);
    }

    const World& world_;
    const Level& level_;
    const FloorPlan& plan_;
    std::vector<GateIs> wired_;
    World all_done_;
    std::map<Deed, Reach> without_; ///< From the spawn.
};

} // namespace

void report_traps(const World& world, const FloorPlan& plan, const Reach& reach, const LevelPlaces& places,
                  Diagnostics& diagnostics) {
    const Level& level = world.level();
    if (level.gates.empty()) return;
    TrapFinder finder(world, plan, reach);
    for (int i = 0; i < std::min(count(level.gates), kMostGatesStudied); ++i) {
        const Gate& gate = level.gates[i];
        if (!reach.gates[i] || !finder.can_shut(gate)) continue;
        for (const Tile side : kNeighbours) {
            const std::string trouble = finder.trouble_at(gate.tile + side);
            if (trouble.empty()) continue;
            diagnostics.add(
                Severity::warning, places.of(Gates{}, i),
                fmt::format("the gate at {},{} can shut behind the player, {}", gate.tile.x, gate.tile.y, trouble));
            break;
        }
    }
}

} // namespace halflight
