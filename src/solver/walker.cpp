#include "walker.hpp"

#include "halflight/solver/walk.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/light/darkness.hpp"

#include <numbers>
#include <utility>

namespace halflight {
namespace {

constexpr int kTicksInABurst = 8; // Between looks at the way and the creatures.
constexpr double kTorchBerth = 0.8;

void add_turn(Buttons& buttons, double off) {
    if (std::abs(off) > kTurnSpeed * 0.55) buttons.add(off < 0 ? Button::left : Button::right);
}

/// What a field depends on that can change on the way.
std::vector<bool> passages(const World& world) {
    std::vector<bool> open{world.torch.state == TorchState::landed};
    for (const Barrier& barrier : world.stage->barriers) open.push_back(barrier.lets_through(world));
    return open;
}

/// Whether a gate that is shut stands just ahead on the way.
bool is_barred(const World& world, const std::vector<Vec2>& way) {
    return std::ranges::any_of(way, [&](Vec2 place) {
        const Barrier* gate =
            distance(place, world.player.at) < 0.8 ? world.stage->barrier_on(tile_at(place)) : nullptr;
        return gate != nullptr && gate->opener == Barrier::Opener::wire && !gate->lets_through(world);
    });
}

} // namespace

std::optional<Vec2> statue_on_plate(const World& world) {
    for (int i = 0; i < count(world.creature_at) && !world.weighed.empty(); ++i) {
        const Vec2 at = world.creature_at[i];
        if (world.level().creatures[i].kind == CreatureKind::statue && world.creature_roused[i] != kNever &&
            Plates::on(*world.stage, tile_at(at)) && can_see(world, world.player.at, at)) {
            return at;
        }
    }
    return std::nullopt;
}

void Walker::press(Buttons buttons) {
    if (world_.won) return;
    const bool is_tap = buttons.has(Button::strike) || buttons.has(Button::throw_torch) || buttons.has(Button::hood);
    const Input input{buttons, is_tap || played_.tape.empty() || played_.tape.back().buttons != buttons};
    append(played_.tape, input);
    const Events events = step(world_, input);
    if (search_->after_tick) search_->after_tick(world_);
    ++played_.ticks;
    played_.turning += buttons.has(Button::left) || buttons.has(Button::right) ? 1 : 0;
    played_.strikes += buttons.has(Button::strike) ? 1 : 0;
    played_.throws += events.has(Event::torch_thrown) ? 1 : 0;
    played_.caught += events.has(Event::caught) ? 1 : 0;
    search_->work += 1 + (count(world_.creature_at) + count(world_.raised)) / 24;
}

double Walker::angle_to(Vec2 place) const {
    return turn_to_face(world_.player, place);
}

void Walker::face(Vec2 place, double aside) {
    const double off = std::remainder(angle_to(place) + aside, 2 * std::numbers::pi);
    if (std::abs(off) > 0.3) ++played_.corners;
    for (auto turns = std::lround(std::abs(off) / kTurnSpeed); turns > 0 && !is_stopped(); --turns) {
        press({off < 0 ? Button::left : Button::right});
    }
}

bool Walker::has_time_to_face(Vec2 place) const {
    const double ticks = std::abs(angle_to(place)) / kTurnSpeed + 4;
    return std::ranges::all_of(this->threats(), [&](const Threat& threat) {
        constexpr double kArmsLength = 0.75;
        return threat.harms > ticks + kTicksPerSecond ||
               distance(threat.at, world_.player.at) - threat.speed * std::max(0.0, ticks - threat.starts) >
                   kArmsLength;
    });
}

bool Walker::smash(int prop) {
    const Vec2 at = world_.level().props[prop].at;
    if (prop_in_reach(world_) != prop) face(at);
    while (!is_broken(world_, prop) && prop_in_reach(world_) && !is_stopped()) press({Button::strike});
    return is_broken(world_, prop);
}

/// Where the torch lies on a plate, from which passing close by would pick it up.
std::optional<Vec2> Walker::weighting_torch() const {
    return is_torch_on_plate(world_) ? std::optional(world_.torch.at) : std::nullopt;
}

Distances Walker::survey(Goal goal, bool to_player) const {
    const FloorPlan& plan = search_->plan;
    std::vector<Goal> shunned;
    if (const auto torch = weighting_torch()) shunned.push_back({*torch, kTorchBerth - 0.1});
    for (const Vec2 creature : world_.creature_at) {
        if (tactic_ == Tactic::roundabout && distance(creature, world_.player.at) < 30) {
            shunned.push_back({creature, 1.5});
        }
    }
    if (world_.can_leave()) shunned.push_back({world_.level().exit});
    std::erase_if(shunned, [&](Goal place) { return distance(place.at, goal.at) <= place.reach; });
    const auto toll = [&](int from, int to) {
        double sum = too_tight_.contains({from, to}) ? kNoWay : toll_at(world_, plan[from], search_->shut_toll);
        for (const Goal place : shunned) sum += plan.distance_to(from, place.at) < place.reach ? 20 : 0;
        return sum;
    };
    constexpr double kRetreat = 16;
    const auto start = to_player ? plan.patch_at(world_.player.at) : std::nullopt;
    Distances field(
        world_, plan, goal, toll, [&](int patch) { return patch == start; }, world_.creature_at.empty() ? 3 : kRetreat);
    search_->work += plan.size() / 1000 + count(field.reached()) / 4;
    return field;
}

/// With room to spare, so that a heading a little off still gets there.
bool Walker::is_clear(Vec2 to) const {
    constexpr double kSpacing = 0.125;
    const Vec2 from = world_.player.at;
    const double length = distance(from, to);
    if (length < kSpacing) return true;
    if (!can_see(world_, from, to)) return false; // One ray rules out most, at far less cost than the steps below.
    const Vec2 way = (to - from) * (1 / length);
    const Body body = player_body(world_, from);
    const auto torch = weighting_torch();
    const Vec2 exit = world_.level().exit;
    const bool shuns_exit = world_.can_leave() && distance(to, exit) > kPickupRadius + 0.1;
    return free_run(from, way, length - kSpacing / 2, kSpacing, [&](Vec2 at) {
               const Vec2 aside = right_of(way) * 0.08;
               return can_stand(world_, body, at) && can_stand(world_, {}, at + aside) &&
                      can_stand(world_, {}, at - aside) && !(torch && distance(at, *torch) < kTorchBerth) &&
                      !(shuns_exit && distance(at, exit) < kPickupRadius + 0.22);
           }) >= length - kSpacing / 2;
}

/// The furthest place along the way that can be walked to straight.
Vec2 Walker::aim_along(const std::vector<Vec2>& way) const {
    int next = 0;
    while (next + 1 < count(way) && distance(way[next], world_.player.at) < 2 * kMoveSpeed) ++next;
    for (int ahead = count(way) - 1; ahead > next; ahead = ahead * 7 / 8) {
        if (is_clear(way[ahead])) return way[ahead];
    }
    return way[next];
}

/// Whether there was one to break.
bool Walker::clear_props(Vec2 aim) {
    const Vec2 at = world_.player.at;
    const double away = distance(at, aim);
    if (world_.damage.empty() || away == 0) return false;
    const Vec2 next = at + (aim - at) * std::min(1.0, 0.2 / away);
    return std::ranges::any_of(std::array{next, Vec2{next.x, at.y}, Vec2{at.x, next.y}}, [&](Vec2 place) {
        const auto prop = prop_at(world_, place);
        return prop && world_.level().props[*prop].health > 0 && smash(*prop);
    });
}

/// Works through a gap that is too tight for plain steering. Each move is a turn and a straight walk: the best of all,
/// tried under the real rules. False if no move gets any further.
bool Walker::squeeze(const Distances& field, const Test& is_done) {
    constexpr int kHalfTurnTicks = 63;
    constexpr int kLongestWalk = 40;
    constexpr int kMostMoves = 40;
    const FloorPlan& plan = search_->plan;
    const auto start = plan.patch_at(world_.player.at);
    const double enough = field.cost_at(world_.player.at) - 1;
    for (int moves = 0; !is_done() && !is_stopped() && field.cost_at(world_.player.at) > enough; ++moves) {
        if (clear_props(aim_along(field.way_from(world_.player.at, 1)))) return true;
        std::pair<int, int> best;
        double least = field.cost_at(world_.player.at) - 1e-5;
        for (const int sense : {1, -1}) {
            double angle = world_.player.angle;
            for (int turn = 0; turn <= kHalfTurnTicks; ++turn, angle += sense * kTurnSpeed) {
                const Vec2 stride = heading(angle) * kMoveSpeed;
                Vec2 at = world_.player.at;
                for (int steps = 1; steps <= kLongestWalk; ++steps) {
                    at = slide(world_, at, stride);
                    if (field.cost_at(at) >= least) continue;
                    least = field.cost_at(at);
                    best = {sense * turn, steps};
                }
            }
        }
        search_->work += 500;
        if (best.second == 0 || moves == kMostMoves) return plan.patch_at(world_.player.at) != start;
        for (int i = 0; i < std::abs(best.first); ++i) press({best.first < 0 ? Button::left : Button::right});
        for (int i = 0; i < best.second && !is_done(); ++i) press({Button::up});
        ++played_.corners;
    }
    return true;
}

/// Walks as a player does with nothing to fear: forwards, and stopping for a sharp turn.
void Walker::stroll(Vec2 aim, const Test& is_done) {
    constexpr double kThere = 0.6 * kMoveSpeed;
    const bool stands = distance(world_.player.at, aim) < kThere;
    for (int tick = 0; tick < kTicksInABurst && !is_done() && !is_stopped(); ++tick) {
        const double away = distance(world_.player.at, aim);
        if (away < kThere) {
            if (!stands) return;
            press({});
            continue;
        }
        const double off = angle_to(aim);
        const bool walks = std::abs(off) < (tactic_ == Tactic::straight ? 0.08 : std::min(0.4, 0.12 + 0.15 * away));
        if (!walks && !is_cornering_ && std::abs(off) > 0.6) ++played_.corners;
        is_cornering_ = !walks;
        Buttons buttons;
        if (walks) buttons.add(Button::up);
        // A small miss is not worth another line of script.
        if (!walks || std::abs(off) > 0.08 || away < 1 || tactic_ == Tactic::straight) add_turn(buttons, off);
        press(buttons);
    }
}

/// Moves in whichever of the eight directions is best, while turning to `aside` radians from `gaze`.
void Walker::sidestep(Vec2 aim, Vec2 gaze, double aside, const Test& is_done) {
    constexpr double kEighth = std::numbers::pi / 8;
    const bool stands = distance(world_.player.at, aim) < kMoveSpeed;
    for (int tick = 0; tick < kTicksInABurst && !is_done() && !is_stopped(); ++tick) {
        const bool is_there = distance(world_.player.at, aim) < kMoveSpeed;
        if (is_there && !stands) return;
        Buttons buttons;
        if (distance(world_.player.at, gaze) > 0.2) {
            add_turn(buttons, std::remainder(angle_to(gaze) + aside, 2 * std::numbers::pi));
        }
        const double off = angle_to(aim);
        if (!is_there && std::abs(off) < 3 * kEighth) buttons.add(Button::up);
        if (!is_there && std::abs(off) > 5 * kEighth) buttons.add(Button::down);
        if (!is_there && std::abs(off) > kEighth && std::abs(off) < 7 * kEighth) {
            buttons.add(off < 0 ? Button::strafe_left : Button::strafe_right);
        }
        press(buttons);
        ++played_.dodging;
    }
}

void Walker::evade(const Distances& field, std::vector<Threat> threats, const Test& is_done) {
    const auto dodge_past = [&](const std::vector<Threat>& these) {
        const Dodge dodge = find_dodge(world_, field, these, search_->fineness);
        search_->work += dodge.tried / 10;
        return dodge;
    };
    const auto statue = std::ranges::find_if(threats, [&](const Threat& threat) {
        const bool has_light = held_radius(world_) > 0.5;
        return threat.kind == CreatureKind::statue && can_see(world_, world_.player.at, threat.at) &&
               (has_light || is_lit(world_, threat.at));
    });
    if (statue == threats.end()) {
        const Vec2 step = dodge_past(threats).step;
        return sidestep(step, mark_.value_or(step), 0, is_done);
    }
    const double off = angle_to(statue->at);
    statue->stops = std::max(0.0, std::abs(off) - 0.45) / kTurnSpeed;
    const Dodge staring = dodge_past(threats);
    const double here = field.cost_at(world_.player.at);
    const double past = std::max({field.least() + 0.6, here - 3.5, std::min(here, field.cost_at(statue->at)) - 1});
    if (staring.nearest < past) return sidestep(staring.step, statue->at, 0, is_done);
    // Held still, it bars the way. So it is kept just out of view, to follow until there is room.

    statue->stops = kNoWay;
    const Dodge luring = dodge_past(threats);
    if (!luring.is_safe && staring.is_safe) return sidestep(staring.step, statue->at, 0, is_done);
    sidestep(luring.step, statue->at, off > 0 ? -kOutOfView : kOutOfView, is_done);
}

bool Walker::throw_bait(Vec2 way_on, const std::vector<Threat>& threats) {
    if ((tactic_ != Tactic::bait_behind && tactic_ != Tactic::bait_ahead) || world_.torch.state != TorchState::held ||
        std::ranges::find(threats, CreatureKind::moth, &Threat::kind) == threats.end()) {
        return false;
    }
    const Vec2 at = world_.player.at;
    const double onward = angle_to(way_on);
    double best = 0;
    double most = -kNoWay;
    for (int sixteenth = -7; sixteenth <= 8; ++sixteenth) {
        const double turn = sixteenth * std::numbers::pi / 8;
        const Vec2 way = heading(world_.player.angle + turn);
        const Throw toss(world_, at, way);
        if (toss.length < 0.9 || world_.stage->fixtures[toss.landing()].is_pit) continue;
        const double away = tactic_ == Tactic::bait_behind ? -4 * std::cos(turn - onward) : 0;
        if (const double worth = away + std::min(toss.length, 6.0) / 3 - std::abs(turn); worth > most) {
            most = worth;
            best = turn;
        }
    }
    face(at + heading(world_.player.angle + best));
    press({Button::throw_torch});
    return true;
}

bool Walker::travel(Goal goal, const Test& is_done, Ticks linger) {
    constexpr Ticks kPatience = 100; // More than it takes to turn round and wait for a door.
    constexpr Ticks kPatienceWithCreatures = 15 * kTicksPerSecond;
    constexpr double kStretch = 50; // Tiles.
    if (is_done()) return true;
    Distances field = survey(goal, true);
    std::vector<bool> open = passages(world_);
    double surveyed_at = field.cost_at(world_.player.at);
    double nearest = kNoWay;
    Ticks gained = world_.ticks;
    Ticks dodged = 0;
    for (bool is_stale = false; !is_done();) {
        double left = field.cost_at(world_.player.at);
        if (auto now = passages(world_);
            std::exchange(is_stale, false) || now != open || left > surveyed_at + 2 + (dodged > 0 ? 6 : 0)) {
            open = std::move(now);
            field = survey(goal, true);
            left = surveyed_at = field.cost_at(world_.player.at);
        }
        const std::vector<Vec2> way = field.way_from(world_.player.at, 6);
        if (is_stopped() || way.empty()) return false;
        if (left < nearest - kMoveSpeed) {
            nearest = left;
            gained = world_.ticks;
            dodged = 0;
        }
        const std::vector<Threat> threats = this->threats();
        const bool has_come_far =
            played_.ticks * kMoveSpeed > kStretch && left > kStretch && left < surveyed_at - kStretch / 2;
        has_paused_ = has_come_far && heeds_creatures() && !world_.creature_at.empty() && threats.empty();
        const Ticks patience =
            kPatience + std::min(3 * dodged, kPatienceWithCreatures) + (nearest < field.least() + 3 ? linger : 0);
        if (world_.ticks - gained > patience) {
            const int patch = search_->plan.patch_at(world_.player.at).value();
            const auto next = field.next_after(patch);
            if (dodged > 0 || is_barred(world_, way)) return false;
            if (!squeeze(field, is_done)) {
                // Only props make gaps that cannot be walked. What else is in the way will not yield to another try.
                if (!next || world_.damage.empty()) return false;
                is_stale = too_tight_.emplace(patch, *next).second;
                nearest = kNoWay;
            }
            gained = world_.ticks;
            continue;
        }
        if (heeds_creatures() && world_.level().fog.lamps_run_low() &&
            std::ranges::count(threats, CreatureKind::snuffer, &Threat::kind) == 0) {
            const Ticks before = world_.ticks;
            feed_torch();
            if (world_.ticks > before) {
                gained = world_.ticks;
                nearest = kNoWay;
                continue;
            }
        }
        if (heeds_creatures()) tend_hood(threats, left - field.least());
        const Vec2 aim = aim_along(way);
        search_->work += 4;
        if (!threats.empty() && !is_safe_way(world_, threats, way)) {
            has_met_creature_ = true;
            has_met_moth_ =
                has_met_moth_ || std::ranges::find(threats, CreatureKind::moth, &Threat::kind) != threats.end();
            dodged += kTicksInABurst;
            if (!throw_bait(aim, threats)) evade(field, threats, is_done);
        } else if (clear_props(aim)) {
            gained = world_.ticks;
        } else if (const auto statue = statue_on_plate(world_)) {
            sidestep(aim, *statue, 0, is_done);
        } else if (!threats.empty() && distance(threats[0].at, world_.player.at) < 3) {
            sidestep(aim, left < field.least() + 4 ? mark_.value_or(aim) : aim, 0, is_done);
        } else {
            stroll(aim, is_done);
        }
    }
    return true;
}

std::vector<Threat> Walker::threats() const {
    if (!heeds_creatures()) return {};
    return search_->perceive ? search_->perceive(world_) : threats_to(world_);
}

void Walker::bare_flame() {
    if (world_.torch.state != TorchState::held) return;
    if (world_.torch.is_hooded) press({Button::hood});
    if (can_strike_spark(world_)) press({Button::strike});
}

/// The hood is on unless the flame is needed: at the goal, or against what is near. `left` is in tiles.
void Walker::tend_hood(const std::vector<Threat>& threats, double left) {
    if (!world_.level().fog.has_hood || world_.torch.state != TorchState::held) return;
    const auto nearest = [&](CreatureKind kind) {
        double least = kNoWay;
        for (const Threat& threat : threats) {
            least = threat.kind == kind ? std::min(least, distance(threat.at, world_.player.at)) : least;
        }
        return least;
    };
    const double shunning = std::min(nearest(CreatureKind::hunter), nearest(CreatureKind::statue));
    const bool is_moth_nearer = nearest(CreatureKind::moth) < std::min(3.5, shunning);
    if (left < 1.2 || (!is_moth_nearer && (shunning < 5 || left < 3))) return bare_flame();
    if (!world_.torch.is_hooded) press({Button::hood});
}

/// Goes a little out of its way for a lamp with oil, and further as the flame sinks.
void Walker::feed_torch() {
    const double fuel = fuel_left(world_);
    if (is_feeding_ || world_.torch.state != TorchState::held || fuel > (pouring_lamp(world_) ? 0.9 : 0.7)) return;
    double least = fuel > 0.55 ? 3 : fuel > 0.45 ? 7 : 16;
    std::optional<int> best;
    std::optional<Distances> around;
    for (int i = 0; i < count(world_.level().lamps); ++i) {
        const Lamp& lamp = world_.level().lamps[i];
        if (distance(lamp.at, world_.player.at) >= least || oil_left(world_, i) < 3 * kTicksPerSecond ||
            !lamp.path.empty()) {
            continue;
        }
        const auto toll = [&](int patch, int /*next*/) { return toll_at(world_, plan()[patch]); };
        if (!around) {
            around.emplace(
                world_, plan(), Goal{world_.player.at}, toll, [](int /*patch*/) { return true; }, least);
        }
        if (const double away = around->cost_near(world_, {lamp.at, kLampReach}); away < least) {
            least = away;
            best = i;
        }
    }
    if (best) visit_lamp(*best);
}

bool Walker::visit_lamp(int index) {
    const Lamp& lamp = world_.level().lamps[index];
    const auto is_done = [&] {
        if (world_.torch.state != TorchState::held) return false;
        if (lamp_in_reach(world_) == index) press({Button::strike});
        if (distance(world_.player.at, lamp_position(lamp, world_.ticks)) >= kPouringReach) return false;
        if (lamp.lit != Lit::by_torch) return world_.torch.fed == world_.ticks || oil_left(world_, index) == 0;
        if (distance(world_.player.at, lamp.at) < kKindlingReach && world_.kindled[index] != world_.ticks) bare_flame();
        return world_.kindled[index] == world_.ticks;
    };
    const bool was_feeding = std::exchange(is_feeding_, is_feeding_ || lamp.lit != Lit::by_torch);
    const bool has_arrived = travel({lamp.at, kLampReach}, is_done, lamp.path.empty() ? kThrownTorchTicks : kLongWait);
    is_feeding_ = was_feeding;
    return has_arrived;
}

bool Walker::wait(const Test& is_done, Ticks most) {
    const Ticks end = world_.ticks + most;
    const Test is_over = [&] { return is_done() || world_.ticks >= end; };
    const Vec2 post = world_.player.at;
    while (!is_over() && !is_stopped()) {
        const std::vector<Threat> threats = this->threats();
        if (heeds_creatures()) tend_hood(threats, kNoWay);
        if (!threats.empty() && !is_safe_way(world_, threats, {})) {
            travel({post}, is_over, most);
            break;
        }
        for (int tick = 0; tick < kTicksInABurst && !is_over(); ++tick) press({});
    }
    return is_done();
}

} // namespace halflight
