#include "errand.hpp"
#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

/// Where to throw from. Those after these are nearest to each gate of the wire in turn.
enum ThrowFrom { kNearest, kMostLamps, kFirstGate };

std::vector<Tile> gates_on(const World& world, std::string_view wire) {
    constexpr int kMost = 3;
    std::vector<Tile> tiles;
    for (const Barrier& barrier : world.stage->barriers) {
        if (barrier.wire == wire && count(tiles) < kMost) tiles.push_back(barrier.tile);
    }
    return tiles;
}

/// A throw at one trigger, aimed at `mark`.
class Toss {
public:
    Toss(Walker& walker, const Trigger& trigger, Vec2 mark)
        : walker_(walker), world_(walker.world()), wiring_(world_.stage->wiring), trigger_(trigger), mark_(mark) {}

    std::optional<Vec2> find_spot(const Distances& from_player, int variant) const {
        constexpr int kHalves = 2 * kLongestThrow;
        const auto from_gate =
            variant < kFirstGate ? std::nullopt : std::optional(distances_from_gate(variant - kFirstGate));
        const Body body{world_.stage->rules.wall_margin + 0.02};
        std::optional<Vec2> best;
        double least = kNoWay;
        for (int i = 0; i < 4 * kHalves * kHalves; ++i) {
            const Tile offset{i % (2 * kHalves) - kHalves, i / (2 * kHalves) - kHalves};
            const Vec2 place = centre(tile_at(mark_)) + (centre(offset) - centre({})) * 0.5;
            // A player throws from where the target is plain to see, not from as far as can be.
            const double walk = from_player.cost_at(place) + 1.2 * std::max(0.0, distance(place, mark_) - 6);
            if (walk == kNoWay) continue;
            const double cost = from_gate ? from_gate->cost_at(place) + 0.1 * walk : walk;
            const auto has_room = [&](Vec2 side) { return can_stand(world_, body, place + side * 0.02); };
            if ((cost >= least && variant != kMostLamps) || !std::ranges::all_of(kBodyCorners, has_room)) continue;
            if (const double total = cost + drawback(place, variant); total < least) {
                least = total;
                best = place;
            }
        }
        return best;
    }

    bool throw_from(Vec2 spot, int variant) {
        walker_.keep_an_eye_on(mark_);
        const double allowed = drawback(spot, variant);
        const auto is_ready = [&] {
            const double away = distance(world_.player.at, spot);
            // With creatures about there is no time to stand just so.
            const double near_enough = walker_.has_met_creature() ? 4 : 0.5;
            return world_.torch.state == TorchState::held &&
                   (away < 0.1 || (away < near_enough && drawback(world_.player.at, variant) <= allowed)) &&
                   spark_wait(world_).value_or(0) <= 0 && walker_.has_time_to_face(mark_);
        };
        if (!walker_.travel({spot}, is_ready, kThrownTorchTicks)) return false;
        // Turning comes in steps, so the aims next to the best are tried too, each on a copy.
        for (const int aside : {0, 1, -1, 2, -2}) {
            Walker trial = walker_;
            trial.bare_flame();
            trial.face(mark_, aside * kTurnSpeed);
            trial.press({Button::throw_torch});
            const World& after = trial.world();
            const auto has_hit = [&] {
                if (trigger_.use == Trigger::Use::weight) {
                    return after.torch.state == TorchState::landed && after.torch.at == trigger_.at;
                }
                return trigger_.worked_at(after) > world_.ticks && trigger_.worked_at(after) >= after.torch.thrown;
            };
            // It may have more lamps to pass.
            const auto is_spent = [&] { return power_on(after, trigger_.wire) == count(wiring_.on(trigger_.wire)); };
            trial.wait([&] { return (has_hit() && is_spent()) || after.torch.state != TorchState::flying; },
                       kThrownTorchTicks);
            if (!has_hit() && !trial.is_stopped()) continue;
            walker_ = std::move(trial);
            return !walker_.is_stopped();
        }
        return false;
    }

private:
    bool works(const Throw& toss, const Trigger& trigger) const {
        if (trigger.use == Trigger::Use::weight) return toss.landing() == tile_at(trigger.at);
        return trigger.use == Trigger::Use::flame && toss.lights(world_, trigger.at);
    }

    /// What is wrong with throwing from here, in tiles of detour.
    double drawback(Vec2 from, int variant) const {
        const double away = distance(from, mark_);
        if (away < 0.95 || !can_see(world_, from, mark_)) return kNoWay;
        const Throw toss(world_, from, (mark_ - from) * (1 / away));
        if (!works(toss, trigger_)) return kNoWay;
        const auto allows = [&](Vec2 slip) { return works({world_, from + slip * 5, toss.way + slip}, trigger_); };
        double cost = allows(right_of(toss.way) * 0.03) && allows(right_of(toss.way) * -0.03) ? 0 : 12;
        for (const int other : wiring_.on(trigger_.wire)) {
            cost -= variant == kMostLamps && works(toss, wiring_.triggers[other]) ? 40 : 0;
        }
        return cost;
    }

    /// As they will be when the gates of the wire are open.
    Distances distances_from_gate(int gate) const {
        const FloorPlan& plan = walker_.plan();
        return {world_, plan, {centre(gates_on(world_, trigger_.wire).at(gate))}, [&](int patch, int /*next*/) {
                    const Barrier* barrier = world_.stage->barrier_on(plan[patch].tile);
                    return barrier != nullptr && barrier->wire == trigger_.wire ? 0 : toll_at(world_, plan[patch]);
                }};
    }

    Walker& walker_;
    const World& world_;
    const Wiring& wiring_;
    const Trigger& trigger_;
    Vec2 mark_;
};

} // namespace

int throw_variants(const World& world, const Trigger& trigger) {
    return trigger.wire.empty() ? 1 : kFirstGate + count(gates_on(world, trigger.wire));
}

bool throw_at(Walker& walker, const Trigger& trigger, int variant) {
    const Distances from_player = walker.survey({walker.world().player.at});
    // Its middle may be out of sight, and a corner of it not.
    for (const Vec2 corner : {Vec2{}, kBodyCorners[0], kBodyCorners[1], kBodyCorners[2], kBodyCorners[3]}) {
        Toss toss(walker, trigger, trigger.at + corner * 0.4);
        const auto spot = toss.find_spot(from_player, variant);
        if (spot) {
            return (variant == kNearest || spot != toss.find_spot(from_player, kNearest)) &&
                   toss.throw_from(*spot, variant);
        }
    }
    return false;
}

} // namespace halflight
