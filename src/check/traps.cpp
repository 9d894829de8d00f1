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
        : world_(world), triggers_(world.stage->wiring.triggers), plan_(plan), all_done_(after(reach)) {}

    bool can_shut(const Barrier& gate) const { return power_on(all_done_, gate.wire) < gate.needs; }

    /// Empty if the level can still be won from this tile.
    std::string trouble_at(Tile tile) {
        if (!can_stand(world_, {}, centre(tile))) return "";
        const Reach from_scratch = reach_from(tile, world_);
        if (from_scratch.is_everything()) return "";
        if (std::string trouble = trouble_in(reach_from(tile, all_done_)); !trouble.empty()) return trouble;
        for (const Deed deed : deeds_beyond(from_scratch)) {
            if (!without_.contains(deed)) {
                if (count(without_) == kMostDeedsStudied) continue;
                without_[deed] = find_reach(world_, plan_, {.is_never_caught = true, .skipped = deed});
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
    bool is_deed(int trigger) const { return triggers_[trigger].lasts && !triggers_[trigger].wire.empty(); }

    /// With every deed within this reach done. Plain keys stay where they lie, since the way never depends on them.
    World after(const Reach& reach) const {
        World later = world_;
        later.ring = reach.ring;
        for (int i = 0; i < count(reach.keys); ++i) {
            later.collected[i] = reach.keys[i] && world_.stage->keys[i].color != KeyColor::plain;
        }
        for (int i = 0; i < count(triggers_); ++i) {
            if (reach.triggers[i] && is_deed(i)) (later.*triggers_[i].moments)[triggers_[i].index] = 0;
        }
        return later;
    }

    std::vector<Deed> deeds_beyond(const Reach& reach) const {
        std::vector<Deed> deeds;
        for (int i = 0; i < count(reach.keys); ++i) {
            if (!reach.keys[i] && world_.stage->keys[i].color != KeyColor::plain) deeds.push_back({Deed::Kind::key, i});
        }
        for (int i = 0; i < count(triggers_); ++i) {
            if (!reach.triggers[i] && is_deed(i)) deeds.push_back({Deed::Kind::trigger, i});
        }
        return deeds;
    }

    Reach reach_from(Tile tile, World world) const {
        world.player.at = centre(tile);
        return find_reach(world, plan_, {.is_never_caught = true});
    }

    std::string trouble_in(const Reach& left) const {
        if (!left.exit) return "with no way to open it again";
        const auto lost = std::find(left.keys.begin(), left.keys.end(), false);
        if (lost == left.keys.end()) return "";
        const Vec2 at = world_.stage->keys[lost - left.keys.begin()].at;
        return fmt::format("with no way back to the key at {},{}", at.x, at.y);
    }

    const World& world_;
    const std::vector<Trigger>& triggers_;
    const FloorPlan& plan_;
    World all_done_;
    std::map<Deed, Reach> without_; ///< From the spawn.
};

} // namespace

void report_traps(const World& world, const FloorPlan& plan, const Reach& reach, const LevelPlaces& places,
                  Diagnostics& diagnostics) {
    TrapFinder finder(world, plan, reach);
    int studied = 0;
    for (int i = 0; i < count(reach.barriers); ++i) {
        const Barrier& gate = world.stage->barriers[i];
        if (!reach.barriers[i] || !finder.can_shut(gate) || ++studied > kMostGatesStudied) continue;
        for (const Tile side : kNeighbours) {
            const std::string trouble = finder.trouble_at(gate.tile + side);
            if (trouble.empty()) continue;
            diagnostics.add(
                Severity::warning, places.of(gate),
                fmt::format("the gate at {},{} can shut behind the player, {}", gate.tile.x, gate.tile.y, trouble));
            break;
        }
    }
}

} // namespace halflight
