#include "halflight/solver/reach.hpp"
#include "halflight/base/flood.hpp"
#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

/// Floods the floor, and again whenever that has opened a door or a gate.
class ReachFinder {
public:
    ReachFinder(const World& world, const FloorPlan& plan, const Assumptions& assumed)
        : world_(world), stage_(*world.stage), level_(world.level()), plan_(plan), assumed_(assumed),
          is_found_(plan.size()) {}

    Reach find() {
        reach_.keys = world_.collected;
        reach_.ring = assumed_.keys;
        reach_.ring.add(world_.ring);
        reach_.tiles.resize(stage_.fixtures.values().size());
        reach_.treasures = world_.pocketed;
        reach_.barriers.resize(stage_.barriers.size());
        reach_.triggers.resize(stage_.wiring.triggers.size());
        reach_.signs.resize(level_.signs.size());
        enter(plan_.patch_at(world_.player.at));
        if (!level_.creatures.empty() && !assumed_.is_never_caught) {
            enter(plan_.patch_at(world_.checkpoint.value_or(level_.spawn).at));
        }
        open_barriers();
        do {
            walk();
            if (!reach_.triggers.empty() || !level_.signs.empty()) work_things();
        } while (open_barriers());
        return std::move(reach_);
    }

private:
    bool is_open(Tile tile) const {
        const Fixture& fixture = stage_.fixtures[tile];
        return !fixture.solid || (fixture.barrier != Fixture::kNone && reach_.barriers[fixture.barrier]);
    }

    void enter(std::optional<int> patch) {
        if (!patch || is_found_[*patch]) return;
        is_found_[*patch] = true;
        reach_.tiles[stage_.fixtures.index(plan_[*patch].tile)] = true;
        found_.push_back(*patch);
    }

    void walk() {
        for (std::size_t next = 0; next < found_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
            const int patch = found_[next];
            const Vec2 middle = centre(plan_[patch].tile);
            const auto touches = [&](Vec2 place) { return plan_.distance_to(patch, place) < kPickupRadius; };
            reach_.exit = reach_.exit || touches(level_.exit);
            for (const int key : stage_.keys_in_reach.near(middle)) {
                if (!touches(stage_.keys[key].at) || assumed_.skipped == Deed{Deed::Kind::key, key}) continue;
                reach_.keys[key] = true;
                reach_.ring.add(stage_.keys[key].color);
            }
            for (const int i : stage_.treasures_in_reach.near(middle)) {
                if (touches(level_.treasures[i].at)) reach_.treasures[i] = true;
            }
            plan_.each_neighbour(patch, [&](int other, const Box& /*edge*/) {
                if (!is_found_[other] && is_open(plan_[other].tile)) enter(other);
            });
        }
    }

    Flood spread(const std::vector<Vec2>& places, bool crosses_pits) const {
        std::vector<Tile> starts(places.size());
        std::ranges::transform(places, starts.begin(), tile_at);
        return {stage_.fixtures.width(), stage_.fixtures.height(), starts,
                [&](Tile tile) { return is_open(tile) && (crosses_pits || !stage_.fixtures[tile].is_pit); }};
    }

    bool is_walked(Tile tile) const {
        return stage_.fixtures.contains(tile) && reach_.tiles[stage_.fixtures.index(tile)];
    }

    bool is_walked_near(Tile tile, int tiles) const {
        for (int y = -tiles; y <= tiles; ++y) {
            for (int x = -tiles; x <= tiles; ++x) {
                if (is_walked(tile + Tile{x, y})) return true;
            }
        }
        return false;
    }

    /// A statue that rests at home stays there, unless it could see the player through the open `air`.
    Flood trodden_by_statues(const Flood& air) const {
        std::vector<Vec2> walking;
        std::vector<Vec2> resting;
        for (int i = 0; i < count(level_.creatures); ++i) {
            const Creature& statue = level_.creatures[i];
            if (statue.kind != CreatureKind::statue) continue;
            const bool rests = statue.path.empty() && world_.creature_at[i] == statue.at &&
                               world_.creature_roused[i] == kNever && !air.has(tile_at(statue.at)) &&
                               !stage_.fixtures[tile_at(statue.at)].solid;
            std::vector<Vec2>& places = rests ? resting : walking;
            places.insert(places.end(), {statue.at, world_.creature_at[i]});
        }
        Flood trodden = spread(walking, false);
        for (const Vec2 place : resting) trodden.steps[tile_at(place)] = 0;
        return trodden;
    }

    void work_things() {
        std::vector<Vec2> flames{world_.player.at, torch_place(world_)};
        if (!level_.creatures.empty()) flames.push_back(world_.checkpoint.value_or(level_.spawn).at);
        const Flood air = spread(flames, true);
        const Flood trodden = trodden_by_statues(air);
        const auto is_faced = [&](Tile wall, int tiles) {
            return is_walked_near(wall, tiles) &&
                   std::ranges::any_of(kNeighbours, [&](Tile offset) { return air.has(wall + offset); });
        };
        const auto can_work = [&](const Trigger& trigger) {
            const Tile tile = tile_at(trigger.at);
            const bool can_hit = level_.allows_throwing && air.has(tile);
            switch (trigger.use) {
            case Trigger::Use::strike: return is_faced(tile, 2);
            case Trigger::Use::weight: return can_hit || is_walked(tile) || trodden.has(tile);
            case Trigger::Use::flame: break;
            }
            return can_hit || trigger.moves || (air.has(tile) && is_walked_near(tile, 1));
        };
        for (int i = 0; i < count(reach_.triggers); ++i) {
            const Trigger& trigger = stage_.wiring.triggers[i];
            reach_.triggers[i] =
                assumed_.skipped != Deed{Deed::Kind::trigger, i} && (trigger.is_on(world_) || can_work(trigger));
        }
        for (int i = 0; i < count(level_.signs); ++i) reach_.signs[i] = is_faced(level_.signs[i].tile, 3);
    }

    bool can_open(const Barrier& barrier) const {
        if (assumed_.is_shut && assumed_.is_shut(barrier)) return false;
        if ((assumed_.is_open && assumed_.is_open(barrier)) || barrier.openness(world_) > 0) return true;
        if (barrier.opener == Barrier::Opener::key) return reach_.ring.has(barrier.key);
        return std::ranges::count_if(stage_.wiring.on(barrier.wire), [&](int i) { return reach_.triggers[i]; }) >=
               barrier.needs;
    }

    /// Whether any more have opened.
    bool open_barriers() {
        bool has_opened = false;
        for (int i = 0; i < count(reach_.barriers); ++i) {
            if (!reach_.barriers[i] && can_open(stage_.barriers[i])) reach_.barriers[i] = has_opened = true;
        }
        return has_opened;
    }

    const World& world_;
    const Stage& stage_;
    const Level& level_;
    const FloorPlan& plan_;
    const Assumptions& assumed_;
    Reach reach_;
    std::vector<int> found_;
    std::vector<bool> is_found_; ///< By patch.
};

} // namespace

Reach find_reach(const World& world, const FloorPlan& plan, const Assumptions& assumed) {
    return ReachFinder(world, plan, assumed).find();
}

} // namespace halflight
