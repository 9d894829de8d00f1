#include "errand.hpp"

#include "halflight/world/collision.hpp"

#include <set>

namespace halflight {
namespace {

using Task = Errand::Task;

constexpr double kWallReach = kStrikeReach - 0.25;

Vec2 outward(int face) {
    return centre(kNeighbours.at(face)) - centre({});
}

Vec2 middle_of_face(Tile wall, int face) {
    return centre(wall) + outward(face) * 0.51;
}

Vec2 beyond_plate(Tile plate, int side) {
    return centre(plate) + outward(side) * 2;
}

class ErrandList {
public:
    ErrandList(const World& world, const FloorPlan& plan, const Distances& field)
        : world_(world), stage_(*world.stage), level_(world.level()), plan_(plan), field_(field) {}

    std::vector<Errand> all() {
        add_keys();
        if (world_.keys_left == 0 && !world_.pack) add({Task::leave}, {level_.exit});
        if (world_.pack) add({Task::fetch_pack}, {*world_.pack});
        keep_nearest(6);
        for (const auto& wire : stage_.wiring.wires) {
            for (const int trigger : wire.second) add_trigger(trigger);
        }
        keep_nearest(32);
        if (!level_.creatures.empty()) add_lamps_to_rest_at();
        keep_nearest(4);
        for (int i = 0; i < count(stage_.barriers) && !is_held(); ++i) add_gate_to_pass(i);
        keep_nearest(2);
        for (int i = 0; i < count(stage_.barriers); ++i) {
            const Barrier& barrier = stage_.barriers[i];
            if (barrier.opener == Barrier::Opener::push && !barrier.lets_through(world_)) {
                add_faces({Task::open_secret, i, 0, 600}, barrier.tile);
            }
        }
        keep_nearest(4);
        if (!is_held()) add({Task::fetch_torch, 0, 0, 60}, {world_.torch.at});
        for (Errand& errand : errands_) {
            const bool needs_torch =
                errand.task == Task::feed_torch || errand.task == Task::throw_at ||
                (errand.task == Task::work && stage_.wiring.triggers[errand.thing].use == Trigger::Use::flame);
            if (needs_torch && !is_held()) {
                errand.estimate += std::max<Ticks>(0, torch_wait(world_) - errand.estimate / 2);
            }
        }
        errands_.push_back({Task::wait, 0, 0, 400});
        if (!level_.creatures.empty()) errands_.push_back({Task::wait, 0, 1, 500});
        return std::move(errands_);
    }

private:
    bool is_held() const { return world_.torch.state == TorchState::held; }

    void add(Errand errand, Goal goal) {
        const double away = field_.cost_near(world_, goal);
        if (away == kNoWay) return;
        errand.estimate += static_cast<Ticks>(away / kMoveSpeed);
        errands_.push_back(errand);
    }

    /// By the floor that was searched, since there may be thousands elsewhere.
    void add_keys() {
        std::set<int> keys;
        for (const int patch : field_.reached()) {
            for (const int key : stage_.keys_in_reach.near(centre(plan_[patch].tile))) {
                if (!world_.collected[key] && keys.insert(key).second) {
                    add({Task::take_key, key}, {stage_.keys[key].at});
                }
            }
        }
    }

    void add_faces(Errand errand, Tile wall) {
        for (errand.variant = 0; errand.variant < count(kNeighbours); ++errand.variant) {
            if (!level_.is_wall(wall + kNeighbours.at(errand.variant))) {
                add(errand, {middle_of_face(wall, errand.variant), kWallReach});
            }
        }
    }

    void add_throws(Errand errand) {
        const Trigger& trigger = stage_.wiring.triggers[errand.thing];
        const double away = distance(world_.player.at, trigger.at);
        // From afar, a walk to the thing itself does as well, and one that no reached place sees cannot be hit.
        if (away > kLongestThrow && (field_.cost_near(world_, {trigger.at, kLampReach}) != kNoWay ||
                                     field_.cost_near(world_, {trigger.at, kLongestThrow}) == kNoWay)) {
            return;
        }
        errand.estimate += 200 + static_cast<Ticks>(away / kMoveSpeed);
        for (; level_.allows_throwing && errand.variant < throw_variants(world_, trigger);
             ++errand.variant, errand.estimate += 60) {
            errands_.push_back(errand);
        }
    }

    void add_statue_leads(Errand errand, Tile plate) {
        for (errand.variant = 0; errand.variant < count(kNeighbours); ++errand.variant) {
            bool would_cross = false;
            for (int i = 0; i < count(level_.creatures); ++i) {
                const Vec2 onward = centre(plate) - world_.creature_at[i];
                const double away = distance(onward, {});
                would_cross = would_cross || (level_.creatures[i].kind == CreatureKind::statue && away < 8 &&
                                              dot(onward, outward(errand.variant)) > away * 0.6);
            }
            if (would_cross) add(errand, {beyond_plate(plate, errand.variant)});
        }
    }

    void add_trigger(int index) {
        const Trigger& trigger = stage_.wiring.triggers[index];
        const Tile tile = tile_at(trigger.at);
        const bool is_on = trigger.is_on(world_);
        if (is_on && trigger.lasts) return;
        const std::string_view wire = is_on ? "" : trigger.wire;
        if (trigger.use == Trigger::Use::strike) return add_faces({Task::work, index, 0, 0, wire}, tile);
        if (trigger.use == Trigger::Use::flame) {
            add({Task::work, index, 0, 0, wire}, {trigger.at, kLampReach});
            return add_throws({Task::throw_at, index, 0, 0, wire});
        }
        const bool is_underfoot = tile_at(world_.player.at) == tile;
        add_statue_leads({Task::lead_statue, index, 0, 900, wire}, tile);
        // One that springs up at once seldom helps.
        const bool stays = trigger.seconds > 0;
        if (stays || !is_underfoot) add({Task::work, index, 0, stays ? 0 : 200, stays ? wire : ""}, {trigger.at});
        add_throws({Task::throw_at, index, 0, 0, is_underfoot ? trigger.wire : wire});
    }

    /// Those that would feed the torch, keep hunters off or be the place to come back to.
    void add_lamps_to_rest_at() {
        for (int i = 0; i < count(level_.lamps); ++i) {
            const Lamp& lamp = level_.lamps[i];
            const bool feeds = oil_left(world_, i) > kTicksPerSecond ||
                               (level_.fog.burn > 0 && !level_.fog.lamps_run_low() && is_cold(world_, i));
            if (distance(lamp.at, world_.player.at) > 1 && (feeds || is_cold(world_, i))) {
                add({Task::feed_torch, i, 0, feeds ? 30 : 200}, {lamp.at, kLampReach});
            }
        }
        for (int i = 0; i < count(stage_.wiring.triggers); ++i) {
            const Trigger& trigger = stage_.wiring.triggers[i];
            if (trigger.wire.empty() && !trigger.is_on(world_)) add_throws({Task::throw_at, i, 0, 400});
        }
    }

    /// Through a gate that will not wait for the torch to come back.
    void add_gate_to_pass(int index) {
        const Barrier& gate = stage_.barriers[index];
        const auto lasts = [&](int trigger) { return stage_.wiring.triggers[trigger].lasts; };
        if (!gate.lets_through(world_) || std::ranges::all_of(stage_.wiring.on(gate.wire), lasts)) return;
        for (int side = 0; side < count(kNeighbours); ++side) {
            const Vec2 beyond = centre(gate.tile + kNeighbours.at(side));
            if (field_.cost_at(beyond) > field_.cost_at(centre(gate.tile))) {
                add({Task::pass_gate, index, side}, {beyond});
            }
        }
    }

    /// Of those added since the last call.
    void keep_nearest(int most) {
        std::ranges::stable_sort(errands_.begin() + kept_, errands_.end(), {}, &Errand::estimate);
        kept_ = std::min(count(errands_), kept_ + most);
        errands_.resize(kept_);
    }

    const World& world_;
    const Stage& stage_;
    const Level& level_;
    const FloorPlan& plan_;
    const Distances& field_;
    std::vector<Errand> errands_;
    int kept_ = 0;
};

bool stand_at(Walker& walker, Vec2 place, double within) {
    return walker.travel({place}, [&] { return distance(walker.world().player.at, place) < within; });
}

bool strike_wall(Walker& walker, Tile wall, int face) {
    const World& world = walker.world();
    const Vec2 at = middle_of_face(wall, face);
    const auto is_before_it = [&] {
        const double away = distance(world.player.at, at);
        return away < kStrikeReach - 0.2 && dot(world.player.at - at, outward(face)) > away * 0.4 &&
               can_see(world, world.player.at, at);
    };
    walker.keep_an_eye_on(at);
    if (!walker.travel({at, kWallReach}, [&] { return is_before_it() && walker.has_time_to_face(at); })) return false;
    if (wall_in_reach(world, kStrikeReach) != wall) walker.face(at);
    if (wall_in_reach(world, kStrikeReach) != wall) return false;
    walker.press({Button::strike});
    return true;
}

bool fetch_key(Walker& walker, int key) {
    const World& world = walker.world();
    const Pickup& pickup = world.stage->keys[key];
    if (pickup.holder && !is_broken(world, *pickup.holder)) {
        const auto is_in_reach = [&] {
            return distance(world.player.at, pickup.at) < kStrikeReach - 0.15 &&
                   can_see(world, world.player.at, pickup.at);
        };
        if (!walker.travel({pickup.at, 1.3}, is_in_reach) || !walker.smash(*pickup.holder)) return false;
    }
    return walker.travel({pickup.at}, [&] { return world.collected[key]; });
}

/// Stands beyond the plate, looks away until the statue has stepped on it, and then stares.
bool lead_statue(Walker& walker, Tile tile, int side) {
    const World& world = walker.world();
    if (!stand_at(walker, beyond_plate(tile, side), 0.3)) return false;
    walker.bare_flame();
    walker.face(centre(tile), kOutOfView);
    const auto is_held = [&] { return statue_on_plate(world) && tile_at(*statue_on_plate(world)) == tile; };
    for (Ticks waited = 0; waited < kLongWait / 2 && !is_held() && !walker.is_stopped(); ++waited) walker.press({});
    if (!is_held()) return false;
    walker.face(*statue_on_plate(world));
    return is_held();
}

/// Variant 0 waits for the torch to come back or a gate to move; variant 1 for the creatures to move on.
bool wait_for_change(Walker& walker, int variant) {
    const World& world = walker.world();
    const std::vector<int> raised = world.raised;
    const bool was_held = world.torch.state == TorchState::held;
    const auto has_changed = [&] {
        return (world.raised != raised && !is_settling(world)) || (!was_held && world.torch.state == TorchState::held);
    };
    if (variant == 0) return walker.wait(has_changed, kLongWait);
    walker.wait([] { return false; }, 4 * kTicksPerSecond);
    return true;
}

} // namespace

std::vector<Errand> errands_in(const World& world, const FloorPlan& plan, const Distances& from_player) {
    return ErrandList(world, plan, from_player).all();
}

bool run_errand(Walker& walker, const Errand& errand) {
    const World& world = walker.world();
    const auto trigger = [&]() -> const Trigger& { return world.stage->wiring.triggers[errand.thing]; };
    const auto barrier = [&] { return world.stage->barriers[errand.thing].tile; };
    const auto settle = [&] {
        walker.wait([&] { return !is_settling(world); }, kSecretTicks);
        return true;
    };
    switch (errand.task) {
    case Task::take_key: return fetch_key(walker, errand.thing);
    case Task::leave: return walker.travel({world.level().exit}, [&] { return world.won; });
    case Task::fetch_pack: return walker.travel({world.pack.value_or(world.player.at)}, [&] { return !world.pack; });
    case Task::work:
        if (trigger().use == Trigger::Use::strike) return strike_wall(walker, tile_at(trigger().at), errand.variant);
        if (trigger().use == Trigger::Use::flame) return walker.visit_lamp(trigger().index);
        return stand_at(walker, trigger().at, 0.4) && settle();
    case Task::throw_at: return throw_at(walker, trigger(), errand.variant);
    case Task::open_secret: return strike_wall(walker, barrier(), errand.variant) && settle();
    case Task::feed_torch: return walker.visit_lamp(errand.thing);
    case Task::fetch_torch:
        walker.wait([&] { return world.torch.state != TorchState::flying; }, kThrownTorchTicks);
        return walker.travel(
            {world.torch.at}, [&] { return world.torch.state == TorchState::held; }, kThrownTorchTicks);
    case Task::lead_statue: return lead_statue(walker, tile_at(trigger().at), errand.variant) && settle();
    case Task::pass_gate: return stand_at(walker, centre(barrier() + kNeighbours.at(errand.variant)), 0.3);
    case Task::wait: return wait_for_change(walker, errand.variant);
    }
    return false;
}

} // namespace halflight
