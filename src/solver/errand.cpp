#include "errand.hpp"

#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

using Task = Errand::Task;

constexpr double kSurelyLights = 0.8; // A flame this near a lamp.
constexpr double kWallReach = kStrikeReach + 0.05;
constexpr Ticks kLongWait = 20 * kTicksPerSecond;

/// Where to throw from. Those after these are nearest to each gate of the wire in turn.
enum ThrowFrom { kNearest, kMostLamps, kFirstGate };

Vec2 outward(int face) {
    return centre(kNeighbours.at(face)) - centre({});
}

Vec2 middle_of_face(Tile wall, int face) {
    return centre(wall) + outward(face) * 0.51;
}

Vec2 beyond_plate(Tile plate, int side) {
    return centre(plate) + outward(side) * 2;
}

std::vector<Tile> gates_on(const Level& level, std::string_view wire) {
    constexpr int kMost = 3;
    std::vector<Tile> tiles;
    for (const Gate& gate : level.gates) {
        if (gate.wire == wire && count(tiles) < kMost) tiles.push_back(gate.tile);
    }
    return tiles;
}

bool can_go_dead(const World& world, std::string_view name) {
    const auto found = world.stage->wires.find(name);
    if (found == world.stage->wires.end()) return true;
    const Wire& wire = found->second;
    return !wire.plates.empty() ||
           std::ranges::any_of(wire.switches, [&](int i) { return world.level().switches[i].seconds > 0; }) ||
           std::ranges::any_of(wire.lamps, [&](int i) { return world.level().lamps[i].seconds > 0; });
}

class ErrandList {
public:
    ErrandList(const World& world, const Distances& field) : world_(world), level_(world.level()), field_(field) {}

    std::vector<Errand> all() {
        for (int i = 0; i < count(world_.collected); ++i) {
            if (!world_.collected[i]) {
                add({Task::take_key, i}, world_.stage->keys[i].at, is_lying(world_, i) ? 0.8 : 1.3);
            }
        }
        if (world_.keys_left == 0) add({Task::leave}, level_.exit);
        keep_nearest(6);
        add_wired_things();
        keep_nearest(32);
        add_lamps_to_rest_at();
        keep_nearest(4);
        add_gates_to_pass();
        keep_nearest(2);
        for (int i = 0; i < count(level_.secrets); ++i) {
            if (world_.found[i] == kNever) add_faces({Task::open_secret, i, 0, 600}, level_.secrets[i].tile);
        }
        keep_nearest(4);
        if (world_.torch.state != TorchState::held) add({Task::fetch_torch, 0, 0, 60}, world_.torch.at);
        for (Errand& errand : errands_) {
            const bool needs_torch = errand.task == Task::visit_lamp || errand.task == Task::throw_at_lamp ||
                                     errand.task == Task::throw_at_plate;
            if (needs_torch && world_.torch.state != TorchState::held) {
                errand.estimate +=
                    std::max<Ticks>(0, world_.torch.thrown + kThrownTorchTicks - world_.ticks - errand.estimate / 2);
            }
        }
        errands_.push_back({Task::wait, 0, 0, 400});
        if (!level_.creatures.empty()) errands_.push_back({Task::wait, 0, 1, 500});
        return std::move(errands_);
    }

private:
    void add(Errand errand, Vec2 at, double reach = 0.8) {
        double away = field_.cost_at(world_, at, reach);
        // What lies just behind a secret wall or a door is out of sight until that opens.
        if (away == kNoWay && world_.stage->fixtures.contains(tile_at(at)) &&
            world_.stage->fixtures[tile_at(at)].can_open()) {
            field_.lattice().each_near(at, 0.4, [&](int point) { away = std::min<double>(away, field_[point]); });
        }
        if (away == kNoWay) return;
        errand.estimate += static_cast<Ticks>(away / kMoveSpeed);
        errands_.push_back(errand);
    }

    void add_faces(Errand errand, Tile wall) {
        for (errand.variant = 0; errand.variant < count(kNeighbours); ++errand.variant) {
            if (!level_.is_wall(wall + kNeighbours.at(errand.variant))) {
                add(errand, middle_of_face(wall, errand.variant), kWallReach);
            }
        }
    }

    void add_throws(Errand errand, Vec2 at, std::string_view wire) {
        if (!level_.allows_throwing) return;
        errand.estimate += 200 + static_cast<Ticks>(distance(world_.player.at, at) / kMoveSpeed);
        const int variants = wire.empty() ? 1 : kFirstGate + count(gates_on(level_, wire));
        for (errand.variant = 0; errand.variant < variants; ++errand.variant, errand.estimate += 60) {
            if (errand.variant != kMostLamps || errand.task == Task::throw_at_lamp) errands_.push_back(errand);
        }
    }

    void add_statue_leads(int plate, std::string_view wire) {
        const Tile tile = level_.plates[plate].tile;
        for (int side = 0; side < count(kNeighbours); ++side) {
            bool would_cross = false;
            for (int i = 0; i < count(level_.creatures); ++i) {
                const Vec2 onward = centre(tile) - world_.creature_at[i];
                const double away = distance(onward, {});
                would_cross = would_cross || (level_.creatures[i].kind == CreatureKind::statue && away < 8 &&
                                              dot(onward, outward(side)) > away * 0.6);
            }
            if (would_cross && !level_.is_wall(tile_at(beyond_plate(tile, side)))) {
                add({Task::lead_statue, plate, side, 900, wire}, beyond_plate(tile, side));
            }
        }
    }

    void add_wired_things() {
        for (const auto& entry : world_.stage->wires) {
            const auto if_off = [&](bool is_on) { return is_on ? std::string_view() : std::string_view(entry.first); };
            for (const int i : entry.second.switches) {
                if (!is_pulled(world_, i) || time_left(world_, i) > 0) {
                    add_faces({Task::pull, i, 0, 0, if_off(is_pulled(world_, i))}, level_.switches[i].tile);
                }
            }
            for (const int i : entry.second.plates) {
                const Vec2 at = centre(level_.plates[i].tile);
                const bool is_underfoot = tile_at(world_.player.at) == level_.plates[i].tile;
                add_statue_leads(i, if_off(is_pressed(world_, i)));
                // One that springs up at once seldom helps.
                const bool stays = level_.plates[i].seconds > 0;
                if (stays || !is_underfoot) {
                    add({Task::tread, i, 0, stays ? 0 : 200, if_off(!stays || is_pressed(world_, i))}, at);
                }
                add_throws({Task::throw_at_plate, i, 0, 0, if_off(is_pressed(world_, i) && !is_underfoot)}, at,
                           entry.first);
            }
            for (const int i : entry.second.lamps) {
                const bool burns = steady_radius(world_, i) > 0;
                if (burns && level_.lamps[i].seconds == 0) continue;
                add({Task::visit_lamp, i, 0, 0, if_off(burns)}, level_.lamps[i].at, 1.2);
                add_throws({Task::throw_at_lamp, i, 0, 0, if_off(burns)}, level_.lamps[i].at, entry.first);
            }
        }
    }

    /// Those that would feed the torch, keep hunters off or be the place to come back to.
    void add_lamps_to_rest_at() {
        for (int i = 0; i < count(level_.lamps) && !level_.creatures.empty(); ++i) {
            const Lamp& lamp = level_.lamps[i];
            const bool burns = steady_radius(world_, i) > 0;
            const bool feeds = level_.fog.burn > 0 && (lamp.lit == Lit::by_torch || (burns && lamp.sprite));
            const bool is_unlit = lamp.lit == Lit::by_torch && !burns;
            if (distance(lamp.at, world_.player.at) > 1 && (feeds || is_unlit)) {
                add({Task::visit_lamp, i, 0, feeds ? 30 : 200}, lamp.at, 1.2);
            }
            if (is_unlit && lamp.wire.empty()) add_throws({Task::throw_at_lamp, i, 0, 400}, lamp.at, {});
        }
    }

    /// Through a gate that will not wait for the torch to come back.
    void add_gates_to_pass() {
        for (int i = 0; i < count(level_.gates) && world_.torch.state != TorchState::held; ++i) {
            if (!lets_through(world_, i) || !can_go_dead(world_, level_.gates[i].wire)) continue;
            const Tile gate = level_.gates[i].tile;
            const auto cost_of = [&](Tile tile) { return field_.cost_at(world_, centre(tile), 0.1); };
            for (int side = 0; side < count(kNeighbours); ++side) {
                const Tile beyond = gate + kNeighbours.at(side);
                if (!level_.is_wall(beyond) && cost_of(beyond) > cost_of(gate + kNeighbours.at((side + 2) % 4))) {
                    add({Task::pass_gate, i, side}, centre(beyond));
                }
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
    const Level& level_;
    const Distances& field_;
    std::vector<Errand> errands_;
    int kept_ = 0;
};

/// How far a torch would fly before a wall stops it or it drops on a plate.
double flight_length(const World& world, Vec2 from, Vec2 way) {
    constexpr double kSpacing = 0.15;
    const double length = cast_ray(world, from, way).distance - 0.3;
    for (int i = 1; !world.weighed.empty() && i * kSpacing <= length; ++i) {
        const Tile tile = tile_at(from + way * (i * kSpacing));
        if (tile != tile_at(from) && world.stage->plate_on.at(tile)) return i * kSpacing;
    }
    return std::max(0.0, length);
}

/// A throw at one lamp or plate.
class Toss {
public:
    Toss(Walker& walker, const Errand& errand)
        : walker_(walker), world_(walker.world()), level_(world_.level()), errand_(errand),
          is_plate_(errand.task == Task::throw_at_plate),
          target_(is_plate_ ? centre(level_.plates[errand.thing].tile) : level_.lamps[errand.thing].at),
          wire_(is_plate_ ? level_.plates[errand.thing].wire : level_.lamps[errand.thing].wire) {}

    bool run() {
        const Distances from_player = walker_.survey({world_.player.at});
        const auto spot = find_spot(from_player, errand_.variant);
        if (!spot || (errand_.variant != kNearest && spot == find_spot(from_player, kNearest))) return false;
        walker_.keep_an_eye_on(target_);
        const double allowed = drawback(*spot, errand_.variant);
        const auto is_ready = [&] {
            const double away = distance(world_.player.at, *spot);
            // With creatures about there is no time to stand just so.
            const double near_enough = walker_.has_met_creature() ? 4 : 0.5;
            return world_.torch.state == TorchState::held &&
                   (away < 0.1 || (away < near_enough && drawback(world_.player.at, errand_.variant) <= allowed)) &&
                   walker_.has_time_to_face(target_);
        };
        if (!walker_.travel({*spot}, is_ready, kThrownTorchTicks)) return false;
        // Turning comes in steps, so the aims next to the best are tried too, each on a copy.
        for (const int aside : {0, 1, -1, 2, -2}) {
            Walker trial = walker_;
            trial.face(target_, aside * kTurnSpeed);
            trial.press({Button::throw_torch});
            const World& after = trial.world();
            const auto has_hit = [&] {
                return is_plate_ ? after.torch.state == TorchState::landed && after.torch.at == target_
                                 : after.kindled[errand_.thing] > world_.ticks &&
                                       after.kindled[errand_.thing] >= after.torch.thrown;
            };
            // It may have more lamps to pass.
            const auto is_spent = [&] {
                return wire_.empty() || power_on(after, wire_) == after.stage->wires.find(wire_)->second.size();
            };
            trial.wait([&] { return (has_hit() && is_spent()) || after.torch.state != TorchState::flying; },
                       kThrownTorchTicks);
            if (!has_hit() && !trial.is_stopped()) continue;
            walker_ = std::move(trial);
            return !walker_.is_stopped();
        }
        return false;
    }

private:
    bool passes(Vec2 from, Vec2 way, double length, Vec2 lamp) const {
        const Vec2 nearest = from + way * std::clamp(dot(lamp - from, way), 0.0, length);
        return distance(nearest, lamp) < kSurelyLights && can_see(world_, nearest, lamp);
    }

    bool hits(Vec2 from, Vec2 way) const {
        const double length = flight_length(world_, from, way);
        return is_plate_ ? tile_at(from + way * length) == tile_at(target_) : passes(from, way, length, target_);
    }

    /// What is wrong with throwing from here, in tiles of detour.
    double drawback(Vec2 from, int variant) const {
        const double away = distance(from, target_);
        if (away < 0.95 || !can_see(world_, from, target_)) return kNoWay;
        const Vec2 way = (target_ - from) * (1 / away);
        if (!hits(from, way)) return kNoWay;
        const Vec2 slip = Vec2{-way.y, way.x} * 0.03;
        const Vec2 stray = slip * 5;
        double cost = hits(from + stray, way + slip) && hits(from - stray, way - slip) ? 0 : 12;
        if (variant == kMostLamps) {
            const double length = flight_length(world_, from, way);
            for (const int lamp : world_.stage->wires.find(wire_)->second.lamps) {
                cost -= passes(from, way, length, level_.lamps[lamp].at) ? 40 : 0;
            }
        }
        return cost;
    }

    std::optional<Vec2> find_spot(const Distances& from_player, int variant) const {
        constexpr double kLongestThrow = 32;
        const Lattice& lattice = from_player.lattice();
        const auto gate = variant < kFirstGate
                              ? std::nullopt
                              : std::optional(centre(gates_on(level_, wire_).at(variant - kFirstGate)));
        const auto from_gate = gate ? std::optional(open_field(lattice, *gate)) : std::nullopt;
        std::optional<Vec2> best;
        double least = kNoWay;
        lattice.each_near(target_, kLongestThrow, [&](int point) {
            if (from_player[point] == kNoWay || from_player.tolls()[point] > 0) return;
            const Vec2 place = lattice.place(point);
            // A player throws from where the target is plain to see, not from as far as can be.
            const double walk = from_player[point] + 1.2 * std::max(0.0, distance(place, target_) - 6);
            const double cost = from_gate ? (*from_gate)[point] + 0.1 * walk : walk;
            if (cost >= least && variant != kMostLamps) return;
            if (const double total = cost + drawback(place, variant); total < least) {
                least = total;
                best = place;
            }
        });
        return best;
    }

    /// The distances from a gate, as they will be when the gates of the wire are open.
    Distances open_field(const Lattice& lattice, Vec2 gate) const {
        World opened = world_;
        for (int i = 0; i < count(level_.gates); ++i) {
            if (level_.gates[i].wire == wire_) opened.raised[i] = kGateTicks;
        }
        return {opened, lattice, lattice.tolls(opened), {gate}};
    }

    Walker& walker_;
    const World& world_;
    const Level& level_;
    const Errand& errand_;
    bool is_plate_;
    Vec2 target_;
    std::string_view wire_;
};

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
            return distance(world.player.at, pickup.at) < kStrikeReach - 0.3 &&
                   can_see(world, world.player.at, pickup.at);
        };
        if (!walker.travel({pickup.at, 1.3}, is_in_reach) || !walker.smash(*pickup.holder)) return false;
    }
    return walker.travel({pickup.at}, [&] { return world.collected[key]; });
}

bool visit_lamp(Walker& walker, int index) {
    const World& world = walker.world();
    const Lamp& lamp = world.level().lamps[index];
    const auto has_passed_flame = [&] {
        if (world.torch.state != TorchState::held) return false;
        if (lamp.lit == Lit::by_torch) return world.kindled[index] == world.ticks;
        return world.torch.fed == world.ticks && distance(world.player.at, lamp_position(lamp, world.ticks)) < 1;
    };
    return walker.travel({lamp.at, 1.2}, has_passed_flame, lamp.path.empty() ? kThrownTorchTicks : kLongWait);
}

/// Stands beyond the plate, looks away until the statue has stepped on it, and then stares.
bool lead_statue(Walker& walker, int plate, int side) {
    const World& world = walker.world();
    const Tile tile = world.level().plates[plate].tile;
    const Vec2 spot = beyond_plate(tile, side);
    const auto is_there = [&] { return distance(world.player.at, spot) < 0.3; };
    if (!walker.travel({spot}, is_there)) return false;
    walker.face(centre(tile), kOutOfView);
    const auto is_held = [&] { return statue_on_plate(world) && tile_at(*statue_on_plate(world)) == tile; };
    for (Ticks waited = 0; waited < kLongWait / 2 && !is_held() && !walker.is_stopped(); ++waited) walker.press({});
    if (!is_held()) return false;
    walker.face(*statue_on_plate(world));
    return is_held();
}

/// Variant 0 waits for the torch to come back or a gate to move; variant 1 for the creatures to move on.
bool bide(Walker& walker, int variant) {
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

std::vector<Errand> errands_in(const World& world, const Distances& from_player) {
    return ErrandList(world, from_player).all();
}

bool run_errand(Walker& walker, const Errand& errand) {
    const World& world = walker.world();
    const Level& level = world.level();
    const auto settle = [&] {
        walker.wait([&] { return !is_settling(world); }, kSecretTicks);
        return true;
    };
    switch (errand.task) {
    case Task::take_key: return fetch_key(walker, errand.thing);
    case Task::leave: return walker.travel({level.exit}, [&] { return world.won; });
    case Task::pull: return strike_wall(walker, level.switches[errand.thing].tile, errand.variant);
    case Task::open_secret: return strike_wall(walker, level.secrets[errand.thing].tile, errand.variant) && settle();
    case Task::tread: {
        const Tile tile = level.plates[errand.thing].tile;
        const auto is_on_it = [&] { return distance(world.player.at, centre(tile)) < 0.4; };
        return walker.travel({centre(tile)}, is_on_it) && settle();
    }
    case Task::visit_lamp: return visit_lamp(walker, errand.thing);
    case Task::throw_at_lamp:
    case Task::throw_at_plate: return Toss(walker, errand).run();
    case Task::fetch_torch:
        walker.wait([&] { return world.torch.state != TorchState::flying; }, kThrownTorchTicks);
        return walker.travel(
            {world.torch.at}, [&] { return world.torch.state == TorchState::held; }, kThrownTorchTicks);
    case Task::lead_statue: return lead_statue(walker, errand.thing, errand.variant) && settle();
    case Task::pass_gate: {
        const Tile beyond = level.gates[errand.thing].tile + kNeighbours.at(errand.variant);
        return walker.travel({centre(beyond)}, [&] { return distance(world.player.at, centre(beyond)) < 0.3; });
    }
    case Task::wait: return bide(walker, errand.variant);
    }
    return false;
}

} // namespace halflight
