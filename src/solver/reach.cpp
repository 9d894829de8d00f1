#include "halflight/solver/floor_plan.hpp"
#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

/// Floods the floor, and again whenever that has opened a door or a gate.
class ReachFinder {
public:
    ReachFinder(const World& world, const FloorPlan& plan, const std::vector<GateIs>& assumed, Deed skipped)
        : world_(world), stage_(*world.stage), level_(world.level()), plan_(plan), assumed_(assumed), skipped_(skipped),
          is_found_(plan.size()) {}

    Reach find(KeyRing given) {
        reach_.keys = world_.collected;
        reach_.ring = given;
        reach_.tiles.resize(stage_.fixtures.values().size());
        reach_.treasures = world_.pocketed;
        reach_.gates.resize(level_.gates.size());
        for (int i = 0; i < count(level_.gates); ++i) {
            reach_.gates[i] = assumed(i) == GateIs::open || (assumed(i) == GateIs::wired && world_.raised[i] > 0);
        }
        enter(plan_.patch_at(world_.player.at));
        if (!level_.creatures.empty() && assumed_.empty()) {
            enter(plan_.patch_at(world_.checkpoint.value_or(level_.spawn).at));
        }
        for (bool has_opened = true; has_opened;) {
            const KeyRing ring = reach_.ring;
            walk();
            if (!stage_.wires.empty() || !level_.signs.empty()) work_things();
            has_opened = open_gates() || ring != reach_.ring;
        }
        return std::move(reach_);
    }

private:
    GateIs assumed(int gate) const { return assumed_.empty() ? GateIs::wired : assumed_[gate]; }

    bool is_open(Tile tile) const {
        if (level_.is_wall(tile)) return false;
        const Fixture& fixture = stage_.fixtures[tile];
        if (fixture.gate != Fixture::kNone) return reach_.gates[fixture.gate];
        return fixture.door == Fixture::kNone || reach_.ring.has(level_.doors[fixture.door].color);
    }

    void enter(int patch) {
        if (patch >= plan_.size() || is_found_[patch]) return;
        is_found_[patch] = true;
        reach_.tiles[stage_.fixtures.index(plan_[patch].tile)] = true;
        found_.push_back(patch);
    }

    void walk() {
        for (std::size_t next = 0; next < found_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
            const int patch = found_[next];
            const Vec2 middle = centre(plan_[patch].tile);
            const auto touches = [&](Vec2 place) { return plan_.distance_to(patch, place) < kPickupRadius; };
            reach_.exit = reach_.exit || touches(level_.exit);
            for (const int key : stage_.keys_in_reach.near(middle)) {
                if (!touches(stage_.keys[key].at) || skipped_ == Deed{Deed::Kind::key, key}) continue;
                reach_.keys[key] = true;
                reach_.ring.add(stage_.keys[key].color);
            }
            for (const int i : stage_.treasures_in_reach.near(middle)) {
                if (touches(level_.treasures[i].at)) reach_.treasures[i] = true;
            }
            plan_.each_neighbour(patch, reach_.ring, [&](int other, const Opening& /*opening*/) {
                if (!is_found_[other] && is_open(plan_[other].tile)) enter(other);
            });
        }
    }

    /// By tile, what is joined to these places by open tiles.
    std::vector<bool> spread(const std::vector<Vec2>& places, bool crosses_pits) const {
        std::vector<bool> is_joined(reach_.tiles.size());
        std::vector<Tile> left(places.size());
        std::ranges::transform(places, left.begin(), tile_at);
        for (const Tile tile : left) is_joined[stage_.fixtures.index(tile)] = true;
        while (!left.empty()) {
            const Tile tile = left.back();
            left.pop_back();
            for (const Tile offset : kNeighbours) {
                const Tile next = tile + offset;
                if (!is_open(next) || has(is_joined, next) || (!crosses_pits && stage_.fixtures[next].is_pit)) continue;
                is_joined[stage_.fixtures.index(next)] = true;
                left.push_back(next);
            }
        }
        return is_joined;
    }

    bool has(const std::vector<bool>& tiles, Tile tile) const {
        return stage_.fixtures.contains(tile) && tiles[stage_.fixtures.index(tile)];
    }

    bool is_walked_near(Tile tile, int tiles) const {
        for (int y = -tiles; y <= tiles; ++y) {
            for (int x = -tiles; x <= tiles; ++x) {
                if (has(reach_.tiles, tile + Tile{x, y})) return true;
            }
        }
        return false;
    }

    /// By tile. A statue that rests at home stays there, unless it could see the player through the open `air`.
    std::vector<bool> trodden_by_statues(const std::vector<bool>& air) const {
        std::vector<Vec2> walking;
        std::vector<Vec2> resting;
        for (int i = 0; i < count(level_.creatures); ++i) {
            const Creature& statue = level_.creatures[i];
            if (statue.kind != CreatureKind::statue) continue;
            const bool rests = statue.path.empty() && world_.creature_at[i] == statue.at &&
                               world_.creature_roused[i] == kNever && !has(air, tile_at(statue.at)) &&
                               !stage_.fixtures[tile_at(statue.at)].solid;
            std::vector<Vec2>& places = rests ? resting : walking;
            places.insert(places.end(), {statue.at, world_.creature_at[i]});
        }
        std::vector<bool> trodden = spread(walking, false);
        for (const Vec2 place : resting) trodden[stage_.fixtures.index(tile_at(place))] = true;
        return trodden;
    }

    void work_things() {
        std::vector<Vec2> flames{world_.player.at, torch_place(world_)};
        if (!level_.creatures.empty()) flames.push_back(world_.checkpoint.value_or(level_.spawn).at);
        const std::vector<bool> air = spread(flames, true);
        const std::vector<bool> trodden = trodden_by_statues(air);
        const auto is_faced = [&](Tile wall, int tiles) {
            return is_walked_near(wall, tiles) &&
                   std::ranges::any_of(kNeighbours, [&](Tile offset) { return has(air, wall + offset); });
        };
        const auto judge = [](std::vector<bool>& verdicts, const auto& things, auto test) {
            verdicts.resize(things.size());
            for (int i = 0; i < count(things); ++i) verdicts[i] = verdicts[i] || test(things[i], i);
        };
        judge(reach_.signs, level_.signs, [&](const Sign& sign, int /*i*/) { return is_faced(sign.tile, 3); });
        judge(reach_.switches, level_.switches, [&](const Switch& lever, int i) {
            return skipped_ != Deed{Deed::Kind::lever, i} && (is_pulled(world_, i) || is_faced(lever.tile, 2));
        });
        judge(reach_.plates, level_.plates, [&](const Plate& plate, int i) {
            return is_pressed(world_, i) || has(reach_.tiles, plate.tile) || has(trodden, plate.tile) ||
                   (level_.allows_throwing && has(air, plate.tile));
        });
        judge(reach_.lamps, level_.lamps, [&](const Lamp& lamp, int i) {
            const Tile tile = tile_at(lamp.at);
            if (skipped_ == Deed{Deed::Kind::lamp, i}) return false;
            return steady_radius(world_, i) > 0 || !lamp.path.empty() ||
                   (has(air, tile) && (level_.allows_throwing || is_walked_near(tile, 1)));
        });
    }

    /// Whether any more have opened.
    bool open_gates() {
        const auto worked = [](const std::vector<int>& things, const std::vector<bool>& verdicts) {
            return std::ranges::count_if(things, [&](int i) { return verdicts[i]; });
        };
        bool has_opened = false;
        for (int i = 0; i < count(level_.gates); ++i) {
            const auto found = stage_.wires.find(level_.gates[i].wire);
            if (reach_.gates[i] || assumed(i) == GateIs::shut || found == stage_.wires.end()) continue;
            const Wire& wire = found->second;
            const auto power = worked(wire.switches, reach_.switches) + worked(wire.plates, reach_.plates) +
                               worked(wire.lamps, reach_.lamps);
            if (power < level_.gates[i].needs) continue;
            reach_.gates[i] = true;
            has_opened = true;
        }
        return has_opened;
    }

    const World& world_;
    const Stage& stage_;
    const Level& level_;
    const FloorPlan& plan_;
    const std::vector<GateIs>& assumed_;
    Deed skipped_;
    Reach reach_;
    std::vector<int> found_;
    std::vector<bool> is_found_; ///< By patch.
};

} // namespace

Reach find_reach(const World& world, const FloorPlan& plan, KeyRing given, const std::vector<GateIs>& gates,
                 Deed skipped) {
    given.add(world.ring);
    return ReachFinder(world, plan, gates, skipped).find(given);
}

} // namespace halflight
