#include "creature_paths.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/light/darkness.hpp"
#include "halflight/world/things/creature_nature.hpp"

// A creature's moves compound, so they use only + - * / and sqrt, which every machine rounds alike.

namespace halflight {
namespace {

constexpr Ticks kRethinkTicks = 20;
constexpr double kHalfView = 0.62; // A little under the picture's, so that a statue held still can really be seen.

void send_home(World& world) {
    Kind<Creatures>::start(world);
    std::ranges::transform(world.level().creatures, world.creature_at.begin(), &Creature::at);
    world.creature_to = world.creature_at;
}

/// One creature's part in one tick.
class Turn {
public:
    Turn(World& world, int index)
        : world_(world), index_(index), creature_(world.level().creatures[index]),
          nature_(kNatures.at(static_cast<int>(creature_.kind))), at_(world.creature_at[index]),
          to_(world.creature_to[index]), roused_(world.creature_roused[index]) {}

    void take(Events& events) {
        const Vec2 quarry = is(CreatureKind::moth) ? torch_place(world_) : world_.player.at;
        const bool sees = has_quarry() && distance(at_, quarry) < nature_.sight && can_see(world_, at_, quarry);
        remember(sees, events);
        const bool is_resting = roused_ == kNever && creature_.path.empty() && at_ == creature_.at;
        if (is_resting && !sees) return;
        if (is(CreatureKind::hunter) && is_lit(world_, at_)) return back_out_of_light();
        if (is(CreatureKind::statue) && is_watched(world_, index_)) world_.creature_watched[index_] = world_.ticks;
        const Ticks watched = world_.creature_watched[index_];
        if (watched != kNever && world_.ticks - watched < kStirTicks) return;
        if (roused_ == kNever) return wander();
        if (world_.ticks - roused_ >= kRousingTicks) make_for(quarry, sees, speed());
    }

    bool catches() const {
        return roused_ != kNever && world_.ticks - roused_ >= kRousingTicks &&
               distance(at_, world_.player.at) < kCatchRadius && can_harm(world_, creature_.kind, world_.player.at);
    }

private:
    bool is(CreatureKind kind) const { return creature_.kind == kind; }
    bool has_quarry() const { return !is(CreatureKind::moth) || torch_radius(world_) > 0; }
    double speed() const { return speed_of(creature_.kind, world_.level().pace); }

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
        if (is(CreatureKind::hunter) && is_lit(world_, next)) return false;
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

    void wander() {
        int& stop = world_.creature_stop[index_];
        const Vec2 goal = stop == 0 ? creature_.at : creature_.path[stop - 1];
        if (at_ == goal) stop = (stop + 1) % (count(creature_.path) + 1);
        make_for(goal, false, speed() * 0.6);
    }

    /// It goes whichever way the light is weakest. Cornered, it cowers, and the player can pass.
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
        Vec2 best = at_;
        double least = depth_in_light(world_, at_);
        for (const Vec2 way : kWays) {
            const Vec2 next = at_ + way * kFastest;
            if (!can_stand(next) || !can_stand({next.x, at_.y}) || !can_stand({at_.x, next.y}) ||
                !can_stand(at_ + way * 0.3)) {
                continue;
            }
            if (const double depth = depth_in_light(world_, next); depth < least) {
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

bool is_stunned(const World& world) {
    return world.caught_tick != kNever && world.ticks - world.caught_tick < kStunnedTicks;
}

bool is_in_view(const World& world, Vec2 place) {
    const Vec2 ahead = heading(world.player.angle);
    const Vec2 offset = place - world.player.at;
    // Near by, the edge of it is enough.
    return dot(ahead, offset) > 0 && std::abs(cross(ahead, offset)) < kHalfView * dot(ahead, offset) + 0.25 &&
           can_see(world, world.player.at, place);
}

bool is_watched(const World& world, int creature) {
    const Vec2 at = world.creature_at[creature];
    if (!is_in_view(world, at)) return false;
    return is_lit(world, at) ||
           (world.torch.state == TorchState::held && distance(at, world.player.at) < kTorchBeam * torch_radius(world));
}

bool can_harm(const World& world, CreatureKind kind, Vec2 place) {
    if (kind == CreatureKind::moth) return world.torch.state == TorchState::held && torch_radius(world) > 0;
    return kind != CreatureKind::hunter || !is_lit(world, place);
}

double ticks_to_harm(const World& world, CreatureKind kind) {
    constexpr double kNeverHarms = std::numeric_limits<double>::infinity();
    const bool is_held = world.torch.state == TorchState::held;
    if (kind == CreatureKind::moth && !is_held) return static_cast<double>(torch_wait(world));
    if (kind == CreatureKind::moth) return torch_radius(world) > 0 ? 0 : kNeverHarms;
    if (kind != CreatureKind::hunter || !is_held || torch_radius(world) == 0) return 0;
    const double burn = world.level().fog.burn;
    return burn == 0 ? kNeverHarms : fuel_left(world) * burn * kTicksPerSecond;
}

bool is_threat(const World& world, int creature) {
    const CreatureKind kind = world.level().creatures[creature].kind;
    if (world.creature_roused[creature] == kNever) return false;
    if (kind == CreatureKind::hunter) return ticks_to_harm(world, kind) == 0 || is_torch_failing(world);
    return !world.creature_stuck[creature] && can_harm(world, kind, world.player.at);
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
        world.caught_tick = kNever;
    }
    if (!Kind::restore(world)) return false;
    for (int i = 0; i < count(creatures); ++i) {
        if (!is_on_open_ground(world, world.creature_at[i]) || !is_on_open_ground(world, world.creature_to[i]) ||
            world.creature_stop[i] > count(creatures[i].path)) {
            return false;
        }
    }
    return world.caught_tick == kNever || (world.caught_tick <= world.ticks && world.caught_by < count(creatures));
}

void Creatures::tick(World& world, Vec2 /*from*/, Events& events) {
    const Ticks since_caught = world.caught_tick == kNever ? kTruceTicks : world.ticks - world.caught_tick;
    if (since_caught == kSentBackTicks) {
        world.player = world.checkpoint.value_or(world.level().spawn);
        world.torch = {.fed = world.ticks};
        send_home(world);
    }
    if (since_caught < kTruceTicks) return;
    for (int i = 0; i < count(world.creature_at); ++i) {
        Turn turn(world, i);
        turn.take(events);
        if (!turn.catches()) continue;
        ++world.caught;
        world.caught_tick = world.ticks;
        world.caught_by = i;
        return events.add(Event::caught);
    }
}

} // namespace halflight
