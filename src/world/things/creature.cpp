#include "creature_paths.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/light/darkness.hpp"
#include "halflight/world/things/creature_nature.hpp"

#include <numbers>

// A creature's moves compound, so they use only + - * / and sqrt, which every machine rounds alike.

namespace halflight {
namespace {

constexpr Ticks kRethinkTicks = 20;
constexpr double kSwingReach = 3.5; // Just past the edge of a full flame's light, where hunters wait.
constexpr double kHalfView = 0.62;  // A little under the picture's, so that a statue held still can really be seen.

/// Whether the moment falls within this creature's last lunge, had nothing cut that short.
bool is_within_lunge(const World& world, int creature, Ticks moment) {
    return world.lunge_by == creature && world.lunge_tick != kNever && moment - world.lunge_tick < kLungeTicks;
}

void send_home(World& world) {
    Kind<Creatures>::start(world);
    std::ranges::transform(world.level().creatures, world.creature_at.begin(), &Creature::at);
    world.creature_to = world.creature_at;
}

/// With stakes, a catch is no way to a full torch.
void send_back(World& world) {
    constexpr double kLeastFuel = 0.6;
    const double fuel = world.level().stakes ? std::max(kLeastFuel, fuel_left(world)) : 1;
    world.player = world.checkpoint.value_or(world.level().spawn);
    if (const std::vector<Tile> way = way_to_pack(world); count(way) > 1) {
        // A whole number of quarter turns, which every machine rounds alike.
        const auto* const step = std::ranges::find(kNeighbours, Tile{way[1].x - way[0].x, way[1].y - way[0].y});
        world.player.angle = static_cast<double>(step - kNeighbours.begin()) * std::numbers::pi / 2;
    }
    world.torch = {.fed = world.ticks, .wicks = world.torch.wicks};
    add_fuel(world, static_cast<Ticks>((fuel - 1) * static_cast<double>(burn_ticks(world))));
    world.trail.clear();
    // Or each try would be darker than the last, and one catch would lead to the next.
    std::ranges::fill(world.drawn, 0);
    world.snuffed.assign(world.snuffed.size(), false);
    send_home(world);
}

void lay_trail(World& world, Vec2 from) {
    if (tile_at(from) == tile_at(world.player.at) || !has_snuffer(world.level())) return;
    const std::size_t longest = world.keys_left > 0 ? 14 : 500;
    world.trail.push_back(centre(tile_at(world.player.at)));
    if (world.trail.size() > longest) world.trail.erase(world.trail.begin());
}

/// It ends any spring. One swing has one price, however many it drives off, and lighting a lamp has paid that.
void swing_at_hunters(World& world, Events events) {
    bool has_hit = false;
    for (int i = 0; i < count(world.creature_at); ++i) {
        if (!can_beat_back(world, i)) continue;
        world.creature_watched[i] = world.ticks;
        has_hit = true;
    }
    if (has_hit && !events.has(Event::lamp_lit)) add_fuel(world, -ticks_in(world.level().fog.lamp_cost));
}

/// One creature's part in one tick.
class Turn {
public:
    Turn(World& world, int index)
        : world_(world), index_(index), creature_(world.level().creatures[index]),
          nature_(kNatures.at(static_cast<int>(creature_.kind))), at_(world.creature_at[index]),
          to_(world.creature_to[index]), roused_(world.creature_roused[index]) {}

    void take(Events& events) {
        if (is(CreatureKind::snuffer)) return follow_trail(events);
        const Vec2 quarry = is(CreatureKind::moth) ? torch_place(world_) : world_.player.at;
        const bool sees = has_quarry() && distance(at_, quarry) < nature_.sight && can_see(world_, at_, quarry);
        remember(sees, events);
        const bool is_resting = roused_ == kNever && creature_.path.empty() && at_ == creature_.at;
        if (is_resting && !sees) return;
        if (is_recoiling(world_, index_)) return back_out_of_light();
        if (is(CreatureKind::hunter) && lunges(sees, events)) return;
        if (is(CreatureKind::hunter) && is_lit(world_, at_)) return back_out_of_light();
        if (is(CreatureKind::hunter) && sees && circles()) return;
        if (is(CreatureKind::statue) && is_watched(world_, index_)) world_.creature_watched[index_] = world_.ticks;
        const Ticks watched = world_.creature_watched[index_];
        if (watched != kNever && world_.ticks - watched < kStirTicks) return;
        if (roused_ == kNever) return wander();
        if (world_.ticks - roused_ >= kRousingTicks) make_for(quarry, sees, speed());
    }

    bool catches() const {
        return roused_ != kNever && world_.ticks - roused_ >= kRousingTicks &&
               distance(at_, world_.player.at) < kCatchRadius &&
               (can_harm(world_, creature_.kind, world_.player.at) ||
                (is_springing() && !is_in_lamplight(world_, world_.player.at)));
    }

private:
    bool is(CreatureKind kind) const { return creature_.kind == kind; }
    bool has_quarry() const { return !is(CreatureKind::moth) || torch_radius(world_) > 0; }
    double speed() const { return speed_of(creature_, world_.level().pace); }

    void remember(bool sees, Events& events) {
        if (sees) world_.creature_sighted[index_] = world_.ticks;
        if (sees && roused_ == kNever) {
            roused_ = world_.ticks;
            events.add(Event::creature_roused);
        }
        if (world_.ticks - world_.creature_sighted[index_] > nature_.memory || !has_quarry()) roused_ = kNever;
    }

    bool can_stand(Vec2 place) const { return halflight::can_stand(world_, body_of(creature_.kind), place); }

    /// False if the step cannot be taken.
    bool step_towards(Vec2 place, double length) {
        const double away = distance(at_, place);
        const Vec2 next = away <= length ? place : at_ + (place - at_) * (length / away);
        if (!can_stand(next) || !can_stand({next.x, at_.y}) || !can_stand({at_.x, next.y})) return false;
        if (is(CreatureKind::hunter) && (is_springing() ? is_in_lamplight(world_, next) : is_lit(world_, next))) {
            return false;
        }
        at_ = next;
        return true;
    }

    /// From tile to tile, and straight only for the last of the way: a straight line from afar would lead it back,
    /// again and again, to the pit or the lamp that it was going round.
    void make_for(Vec2 goal, bool is_in_sight, double length) {
        const double last_stretch = 1.5 + (is(CreatureKind::hunter) ? torch_radius(world_) : 0);
        const bool is_close = tile_at(goal) == tile_at(at_) || (is_in_sight && distance(at_, goal) < last_stretch);
        if (to_ == at_ && is_close && step_towards(goal, length)) {
            to_ = at_;
            return;
        }
        if (to_ == at_) {
            // With no way on, it looks again only now and then.
            if (world_.creature_stuck[index_] && (world_.ticks + index_) % kRethinkTicks != 0) return;
            to_ = next_waypoint(world_, creature_.kind, at_, goal).value_or(at_);
        }
        const bool is_stuck = to_ == at_ || !step_towards(to_, length);
        world_.creature_stuck[index_] = is_stuck;
        // Ways are planned between the middles of tiles, so one that is blocked may be open from the middle of this
        // one.
        if (is_stuck && to_ != at_) to_ = to_ == centre(tile_at(at_)) ? at_ : centre(tile_at(at_));
    }

    bool is_springing() const { return is_lunging(world_, index_) && world_.ticks - world_.lunge_tick >= kCrouchTicks; }

    /// A low flame does not stop it. Returns whether that is what it does in this tick.
    bool lunges(bool sees, Events& events) {
        constexpr double kReach = 3;
        constexpr Ticks kBetween = 4 * kTicksPerSecond;
        const bool may_begin = sees && is_flame_low(world_) && world_.ticks - roused_ >= kRousingTicks &&
                               (world_.lunge_tick == kNever || world_.ticks - world_.lunge_tick >= kBetween);
        if (may_begin && distance(at_, world_.player.at) < kReach && !is_in_lamplight(world_, at_) &&
            !is_in_lamplight(world_, world_.player.at)) {
            world_.lunge_tick = world_.ticks;
            world_.lunge_by = index_;
            world_.creature_stuck[index_] = false; // The torch's light no longer holds it.
            events.add(Event::lunge);
        }
        if (is_springing() && step_towards(world_.player.at, kLungeSpeed * world_.level().pace)) to_ = at_;
        return is_lunging(world_, index_);
    }

    /// The way out of the player's path, for one that circles and is ahead of them. Or it would be driven along like a
    /// sheep, and hide all that lay beyond.
    std::optional<Vec2> way_aside() const {
        const Vec2 ahead = heading(world_.player.angle);
        const Vec2 offset = at_ - world_.player.at;
        if (world_.level().fog.lunge == 0 || dot(ahead, offset) <= 0) return std::nullopt;
        return right_of(ahead) * (cross(ahead, offset) > 0 ? 1 : -1);
    }

    /// At the edge of the torch's light it goes round to the player's back, and there turns every few seconds.
    bool circles() {
        const Vec2 inward = world_.player.at - at_;
        const double radius = held_radius(world_);
        if (world_.level().fog.lunge == 0 || radius == 0 || distance(inward, {}) > radius + 0.3) return false;
        const std::optional<Vec2> aside = way_aside();
        const bool is_clockwise =
            aside ? dot(*aside, right_of(inward)) > 0 : (world_.ticks / (5 * kTicksPerSecond) + index_) % 2 == 0;
        if (!step_towards(at_ + right_of(inward) * (is_clockwise ? 1 : -1), speed() * 0.7)) return false;
        to_ = at_;
        return true;
    }

    /// It is smoke, so a gate that has shut does not hold it. Each lamp holds it up for a moment.
    void follow_trail(Events& events) {
        constexpr double kLeastLead = 5;
        std::vector<Vec2>& trail = world_.trail;
        Ticks& stopped = world_.creature_watched[index_];
        if (roused_ == kNever) {
            if (world_.keys_left > 0 || trail.empty() || distance(trail.front(), world_.player.at) < kLeastLead) return;
            to_ = at_ = trail.front();
            roused_ = stopped = world_.ticks;
            events.add(Event::creature_roused);
        }
        if (is_snuffing(world_, index_)) return;
        if (snuff_near(world_, at_)) {
            stopped = world_.ticks;
            return events.add(Event::lamp_snuffed);
        }
        const bool sees = distance(at_, world_.player.at) < nature_.sight && can_see(world_, at_, world_.player.at);
        if (sees || trail.empty()) trail = {world_.player.at};
        if (!step_towards(trail.front(), speed()) && !sees) at_ = trail.front();
        if (at_ == trail.front()) trail.erase(trail.begin());
        to_ = at_;
    }

    void wander() {
        int& stop = world_.creature_stop[index_];
        const Vec2 goal = stop == 0 ? creature_.at : creature_.path[stop - 1];
        if (at_ == goal) stop = (stop + 1) % (count(creature_.path) + 1);
        make_for(goal, false, speed() * 0.6);
    }

    /// It goes whichever way the light is weakest, and away from a player who has beaten it. Cornered, it cowers, and
    /// the player can pass.
    void back_out_of_light() {
        constexpr double kSlant = 0.7071;
        constexpr std::array<Vec2, 8> kWays{{{1, 0},
                                             {0, 1},
                                             {-1, 0},
                                             {0, -1},
                                             {kSlant, kSlant},
                                             {-kSlant, kSlant},
                                             {-kSlant, -kSlant},
                                             {kSlant, -kSlant}}};
        const Vec2 away = (at_ - world_.player.at) * (1 / (distance(at_, world_.player.at) + 1e-9));
        const Vec2 liked = is_recoiling(world_, index_) ? away : way_aside().value_or(Vec2{});
        const Vec2 lure = liked * (0.9 * kFastest); // Never worth going deeper for.
        Vec2 best = at_;
        double least = depth_in_light(world_, at_);
        for (const Vec2 way : kWays) {
            const Vec2 next = at_ + way * kFastest;
            if (!can_stand(next) || !can_stand({next.x, at_.y}) || !can_stand({at_.x, next.y}) ||
                !can_stand(at_ + way * 0.3)) {
                continue;
            }
            if (const double depth = depth_in_light(world_, next) - dot(way, lure); depth < least) {
                least = depth;
                best = next;
            }
        }
        to_ = at_ = best;
    }

    World& world_;
    int index_;
    const Creature& creature_;
    const Nature& nature_;
    Vec2& at_;
    Vec2& to_;
    Ticks& roused_;
};

} // namespace

bool has_snuffer(const Level& level) {
    return std::ranges::count(level.creatures, CreatureKind::snuffer, &Creature::kind) > 0;
}

bool is_abroad(const World& world, int creature) {
    return world.level().creatures[creature].kind != CreatureKind::snuffer || world.creature_roused[creature] != kNever;
}

bool is_lunging(const World& world, int creature) {
    return is_within_lunge(world, creature, world.ticks) && world.lunge_tick > world.creature_watched[creature] &&
           is_flame_low(world);
}

bool was_caught_by_lunge(const World& world) {
    return is_within_lunge(world, world.caught_by, world.caught_tick);
}

bool is_recoiling(const World& world, int creature) {
    constexpr Ticks kRecoilTicks = 90;
    const Ticks beaten = world.creature_watched[creature];
    return world.level().creatures[creature].kind == CreatureKind::hunter && beaten != kNever &&
           world.ticks - beaten < kRecoilTicks;
}

bool can_beat_back(const World& world, int creature) {
    const Vec2 at = world.creature_at[creature];
    // The line is the hunter's own. One that grazes a corner may be clear in only that direction.
    return world.level().creatures[creature].kind == CreatureKind::hunter && world.level().fog.lunge > 0 &&
           world.creature_roused[creature] != kNever && held_radius(world) > 0 && !is_recoiling(world, creature) &&
           distance(at, world.player.at) < kSwingReach &&
           (is_threat(world, creature) ? can_see(world, at, world.player.at) : is_in_view(world, at));
}

bool is_snuffing(const World& world, int creature) {
    constexpr Ticks kSnuffingTicks = 100;
    return world.level().creatures[creature].kind == CreatureKind::snuffer &&
           world.ticks - world.creature_watched[creature] < kSnuffingTicks;
}

bool is_stunned(const World& world) {
    return world.caught_tick != kNever && world.ticks - world.caught_tick < kStunnedTicks;
}

bool is_in_view(const World& world, Vec2 place) {
    const Vec2 ahead = heading(world.player.angle);
    const Vec2 offset = place - world.player.at;
    return dot(ahead, offset) > 0 && std::abs(cross(ahead, offset)) < kHalfView * dot(ahead, offset) + kViewMargin &&
           can_see(world, world.player.at, place);
}

bool is_watched(const World& world, int creature) {
    const Vec2 at = world.creature_at[creature];
    if (!is_in_view(world, at)) return false;
    return is_lit(world, at) || distance(at, world.player.at) < kTorchBeam * held_radius(world);
}

bool can_harm(const World& world, CreatureKind kind, Vec2 place) {
    if (kind == CreatureKind::moth) return held_radius(world) > 0;
    return kind != CreatureKind::hunter || !is_lit(world, place);
}

double ticks_to_harm(const World& world, CreatureKind kind) {
    constexpr double kNeverHarms = std::numeric_limits<double>::infinity();
    const bool is_held = world.torch.state == TorchState::held;
    if (kind == CreatureKind::moth && !is_held) return static_cast<double>(torch_wait(world));
    if (kind == CreatureKind::moth) return torch_radius(world) > 0 ? 0 : kNeverHarms;
    if (kind != CreatureKind::hunter || held_radius(world) == 0) return 0;
    if (burn_ticks(world) == 0) return kNeverHarms;
    return std::max(0.0, fuel_left(world) - world.level().fog.lunge) * static_cast<double>(burn_ticks(world));
}

bool is_threat(const World& world, int creature) {
    const CreatureKind kind = world.level().creatures[creature].kind;
    if (world.creature_roused[creature] == kNever) return false;
    if (kind == CreatureKind::hunter) {
        // One that has stopped this far off is held by a pit or a gate, and not by the torch.
        constexpr double kBeyondAnyFlame = 3.5;
        const bool is_cut_off =
            world.creature_stuck[creature] && distance(world.creature_at[creature], world.player.at) > kBeyondAnyFlame;
        return !is_cut_off && (ticks_to_harm(world, kind) == 0 || is_torch_failing(world)) &&
               !is_in_lamplight(world, world.player.at);
    }
    return !world.creature_stuck[creature] && can_harm(world, kind, world.player.at);
}

bool is_under_attack(const World& world) {
    constexpr double kNear = 4;
    for (int i = 0; i < count(world.creature_at); ++i) {
        if (distance(world.creature_at[i], world.player.at) > kNear) continue;
        const bool is_held =
            world.level().creatures[i].kind == CreatureKind::statue ? is_watched(world, i) : world.creature_stuck[i];
        if (is_recoiling(world, i) || can_beat_back(world, i) || (is_threat(world, i) && !is_held)) return true;
    }
    return is_stunned(world);
}

bool is_swarmed(const World& world) {
    for (int i = 0; i < count(world.creature_at); ++i) {
        constexpr double kSwarmRadius = 2;
        if (world.level().creatures[i].kind == CreatureKind::moth &&
            distance(world.creature_at[i], world.torch.at) < kSwarmRadius) {
            return true;
        }
    }
    return false;
}

bool Creatures::check(const Level& level, const ReportFault& report) {
    bool safe = true;
    for (int i = 0; i < count(level.creatures); ++i) {
        std::vector<Vec2> places = level.creatures[i].path;
        places.push_back(level.creatures[i].at);
        for (const Vec2 place : places) {
            const auto fault =
                inside_wall(level, place == level.creatures[i].at ? "creature" : "creature's stop", place);
            if (fault) report(Severity::refusal, i, *fault);
            safe = safe && !fault;
        }
    }
    return safe;
}

void Creatures::start(World& world) {
    send_home(world);
}

bool Creatures::restore(World& world) {
    const std::vector<Creature>& creatures = world.level().creatures;
    // They may have been turned off then, or be off now.
    if (world.creature_at.empty() || creatures.empty()) {
        send_home(world);
        world.caught_tick = world.lunge_tick = kNever;
        world.pack.reset();
    }
    if (!Kind::restore(world)) return false;
    for (int i = 0; i < count(creatures); ++i) {
        if (!is_on_open_ground(world, world.creature_at[i]) || !is_on_open_ground(world, world.creature_to[i]) ||
            world.creature_stop[i] > count(creatures[i].path)) {
            return false;
        }
    }
    if (world.lunge_tick != kNever && world.lunge_by >= count(creatures)) return false;
    return world.caught_tick == kNever || (world.caught_tick <= world.ticks && world.caught_by < count(creatures));
}

void Creatures::tick(World& world, Vec2 from, Events& events) {
    constexpr Ticks kSatedTicks = 20 * kTicksPerSecond;
    constexpr Ticks kPackReturns = 90 * kTicksPerSecond; // A gate may have shut between it and the player.
    const bool has_stakes = world.level().stakes;
    const Ticks since_caught = world.caught_tick == kNever ? kPackReturns : world.ticks - world.caught_tick;
    lay_trail(world, from);
    if (since_caught == kSentBackTicks) send_back(world);
    if (world.pack && !is_stunned(world) &&
        (distance(*world.pack, world.player.at) < kKindlingReach || since_caught >= kPackReturns)) {
        world.pack.reset();
        events.add(Event::treasure_taken);
    }
    // Nothing stirs until the player has set out again, so nothing can lie in wait for them.
    if (has_stakes && since_caught == kTruceTicks - 1 &&
        world.player.at == world.checkpoint.value_or(world.level().spawn).at) {
        ++world.caught_tick;
    }
    if (since_caught < kTruceTicks) return;
    if (world.torch.swung == world.ticks) swing_at_hunters(world, events);
    for (int i = 0; i < count(world.creature_at); ++i) {
        if (has_stakes && i == world.caught_by && since_caught < kSatedTicks) continue;
        Turn turn(world, i);
        turn.take(events);
        if (!turn.catches()) continue;
        ++world.caught;
        world.caught_tick = world.ticks;
        world.caught_by = i;
        if (has_stakes && !world.pack) world.pack = world.player.at;
        return events.add(Event::caught);
    }
}

} // namespace halflight
