#include "follower.hpp"

#include "halflight/world/collision.hpp"

#include <numbers>

namespace halflight::testing {
namespace {

constexpr Seconds kKeyboardDelay = 0.5;
constexpr int kBeatTicks = 12;
constexpr int kForesightTicks = 48;
constexpr int kLateTicks = 18;

/// Those in view, those that have a glow at its edge, and the hunters that the flame leans away from.
std::vector<std::optional<Vec2>> creatures_on_screen(const World& world) {
    constexpr double kGlowsWithin = 7;
    std::vector<std::optional<Vec2>> seen;
    for (const Vec2 at : world.creature_at) {
        const bool glows = is_threat(world, count(seen)) && distance(at, world.player.at) < kGlowsWithin;
        const bool bends_flame = world.level().creatures[count(seen)].kind == CreatureKind::hunter &&
                                 world.creature_roused[count(seen)] != kNever && distance(at, world.player.at) < 6;
        seen.push_back(glows || bends_flame || is_in_view(world, at) ? std::optional(at) : std::nullopt);
    }
    return seen;
}

/// The game's prompt tells a player this.
bool would_hit(const World& world, const Trigger* target) {
    if (target == nullptr || world.torch.state != TorchState::held) return false;
    const Throw toss(world, world.player.at, heading(world.player.angle));
    return target->use == Trigger::Use::weight ? toss.landing() == tile_at(target->at) : toss.lights(world, target->at);
}

/// A lamp that is passed with a good flame is worth lighting, as a place to come back to.
bool can_spare_a_light(const World& world) {
    const auto lamp = lamp_in_reach(world);
    return lamp && world.level().lamps[*lamp].seconds == 0 && !world.torch.is_hooded && fuel_left(world) > 0.6;
}

} // namespace

Follower::Follower(const Level& level, Tactic tactic)
    : hands_(level, kKeyboardDelay, false), tactic_(tactic), plan_(hands_.world.stage),
      sights_(2 * kLateTicks, creatures_on_screen(hands_.world)) {}

bool Follower::run(const Errand& errand) {
    using Task = Errand::Task;
    if (errand.task == Task::throw_at && world().stage->wiring.triggers[errand.thing].lasts) {
        // The solver throws to save a few steps. Nobody gives up their torch for a lamp that they can walk to.
        const Goal lamp{world().stage->wiring.triggers[errand.thing].at, kLampReach};
        const Distances way(world(), plan_, lamp,
                            [&](int patch, int /*next*/) { return toll_at(world(), plan_[patch]); });
        if (way.cost_at(world().player.at) < 3 * distance(lamp.at, world().player.at) + 3) {
            return run({Task::work, errand.thing});
        }
    }
    const Ticks start = world().ticks;
    const int caught = world().caught;
    const Ticks longest = (errand.task == Task::wait && errand.variant == 1 ? 4 : 60) * kTicksPerSecond;
    bool is_done = false;
    while (!is_done && !world().won && world().caught == caught && world().ticks - start < longest) {
        const Wish wish = wish_for(errand);
        const bool has_target =
            switch_in_reach(world()) || secret_in_reach(world(), kStrikeReach) || lamp_in_reach(world());
        const bool sparks = (wish.strikes || wish.target != nullptr) && can_strike_spark(world());
        const bool parries = world().ticks - world().lunge_tick >= kLateTicks && !world().creature_at.empty() &&
                             is_lunging(world(), world().lunge_by) && can_beat_back(world(), world().lunge_by);
        const bool strikes = wish.strikes && (has_target || prop_in_reach(world()));
        if (sparks || strikes || (tactic_ == Tactic::wary && (can_spare_a_light(world()) || parries))) {
            play_beat(Stroke{'z'});
            is_done = !sparks && strikes && has_target;
        } else if (would_hit(world(), wish.target)) {
            play_beat(Stroke{'x'});
            while (world().torch.state == TorchState::flying && !world().won) play_beat({});
            is_done = true;
        } else if (wish.is_hooded != world().torch.is_hooded) {
            play_beat(Stroke{'e'});
        } else if (wish.is_over && wish.poses.empty()) {
            return wish.is_done;
        } else {
            play_beat(nearest_stroke(wish));
            is_done = wish.is_done && errand.task == Task::wait && count(wish.poses) <= kBeatTicks;
        }
    }
    while (is_stunned(world()) && !world().won) play_beat(Stroke{});
    return world().caught == caught && (is_done || world().won || errand.task == Task::wait);
}

bool Follower::has_seen(int creature) const {
    return sights_[kLateTicks][creature].has_value();
}

Hands Follower::imagined() const {
    Hands mind = hands_;
    for (int i = 0; i < count(world().creature_at); ++i) {
        if (!has_seen(i)) continue;
        const Vec2 late = sights_[kLateTicks][i].value();
        const Vec2 guess = late + (late - sights_.front()[i].value_or(late));
        const bool is_possible = world().level().walls.contains(tile_at(guess)) && !is_solid(world(), tile_at(guess));
        mind.world.creature_to[i] = mind.world.creature_at[i] = is_possible ? guess : late;
    }
    return mind;
}

double Follower::fear_in(const World& mind) const {
    constexpr double kBerth = 1.3;
    double fear = 0;
    for (int i = 0; i < count(mind.creature_at) && tactic_ == Tactic::wary; ++i) {
        const CreatureKind kind = mind.level().creatures[i].kind;
        if (!has_seen(i) || !is_abroad(mind, i) || !(can_harm(mind, kind, mind.player.at) || is_lunging(mind, i))) {
            continue;
        }
        const double away = distance(mind.creature_at[i], mind.player.at);
        const bool is_statue = kind == CreatureKind::statue;
        const double berth = !is_statue ? kBerth : is_watched(mind, i) ? 0.7 : 1.6;
        fear += 8 * std::pow(std::max(0.0, berth - away), 2) +
                (mind.caught > world().caught && mind.caught_by == i ? 20 : 0);
    }
    return fear;
}

Follower::Wish Follower::wish_for(const Errand& errand) {
    SearchState search{plan_};
    search.perceive = [&](World seen) {
        for (int i = 0; i < count(seen.creature_at); ++i) {
            if (!has_seen(i)) seen.creature_at[i] = {-100, -100};
        }
        return threats_to(seen);
    };
    search.after_tick = [&](const World& then) {
        if (then.ticks >= world().ticks + kForesightTicks) search.limit = -1;
    };
    World then = imagined().world;
    Walker walker(then, search, tactic_);
    Wish wish{.is_hooded = then.torch.is_hooded};
    wish.is_done = run_errand(walker, errand);
    wish.is_over = !walker.is_stopped();
    for (const Hold hold : walker.played().tape) {
        play_hold(hold, [&](Input input) {
            step(then, input);
            if (count(wish.poses) < kBeatTicks) {
                wish.strikes = wish.strikes || input.held.has(Button::strike);
                wish.is_hooded = then.torch.is_hooded;
            }
            if (input.held.has(Button::throw_torch)) wish.target = &then.stage->wiring.triggers[errand.thing];
            wish.poses.push_back(then.player);
        });
    }
    return wish;
}

std::optional<Follower::Stroke> Follower::nearest_stroke(const Wish& wish) {
    constexpr std::array<Stroke, 12> kStrokes{{{key::left},
                                               {key::right},
                                               {','},
                                               {'.'},
                                               {key::up},
                                               {key::down},
                                               {key::up, true},
                                               {key::down, true},
                                               {'<'},
                                               {'>'},
                                               {'r'},
                                               {}}};
    const Hands now = imagined();
    const auto miss_of = [&](std::optional<Stroke> stroke) {
        Hands mind = now;
        press(mind, stroke);
        double miss = stroke ? 0.02 : 0;
        for (int tick = 0; tick < kForesightTicks; ++tick) {
            mind.tick();
            const Pose wanted = wish.poses.empty() ? world().player : wish.poses[std::min(tick, count(wish.poses) - 1)];
            const double off = std::remainder(wanted.angle - mind.world.player.angle, 2 * std::numbers::pi);
            miss += std::pow(distance(wanted.at, mind.world.player.at), 2) + 0.7 * off * off +
                    fear_in(mind.world) / std::max(1.0, beats_here_ / 5.0 - 4);
        }
        return miss - (would_hit(mind.world, wish.target) ? 5 : 0);
    };
    std::optional<Stroke> best;
    double least = miss_of({});
    const bool is_content = least < 0.001 && wish.target == nullptr && !wish.strikes;
    for (const Stroke stroke : kStrokes) {
        if (const double miss = miss_of(stroke); miss < least) {
            least = miss;
            best = stroke;
        }
    }
    // Taps are too coarse for some aims. One who gets nowhere shuffles, and tries from there.
    idle_beats_ = is_content ? 0 : idle_beats_ + 1;
    if (idle_beats_ < 6) return best;
    idle_beats_ = 0;
    return kStrokes.at(random_.between(0, 5));
}

void Follower::press(Hands& hands, std::optional<Stroke> stroke) const {
    if (!stroke) return;
    if (held_ != 0) hands.let_go(held_, hands.now());
    if (stroke->key == 0) return;
    if (stroke->is_held) return hands.put_down(stroke->key, hands.now());
    hands.tap(stroke->key, hands.now());
}

void Follower::play_beat(std::optional<Stroke> stroke) {
    const Vec2 from = world().player.at;
    press(hands_, stroke);
    if (stroke) held_ = stroke->is_held ? stroke->key : 0;
    for (int tick = 0; tick < kBeatTicks && !world().won; ++tick) {
        append(tape_, hands_.tick());
        sights_.pop_front();
        sights_.push_back(creatures_on_screen(world()));
    }
    if (distance(from, world().player.at) > 0.1) idle_beats_ = 0;
    ++beats_here_;
    if (distance(here_, world().player.at) < 2.5) return;
    here_ = world().player.at;
    beats_here_ = 0;
}

} // namespace halflight::testing
