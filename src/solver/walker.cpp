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
    for (int gate = 0; gate < count(world.raised); ++gate) open.push_back(lets_through(world, gate));
    for (const Ticks found : world.found) open.push_back(found != kNever);
    return open;
}

} // namespace

std::optional<Vec2> statue_on_plate(const World& world) {
    for (int i = 0; i < count(world.creature_at) && !world.weighed.empty(); ++i) {
        const Vec2 at = world.creature_at[i];
        if (world.level().creatures[i].kind == CreatureKind::statue && world.creature_roused[i] != kNever &&
            world.stage->plate_on.at(tile_at(at)) && can_see(world, world.player.at, at)) {
            return at;
        }
    }
    return std::nullopt;
}

Walker::Walker(World world, const Lattice& lattice, Manner manner, Work& work, Work limit)
    : world_(std::move(world)), lattice_(&lattice), manner_(manner), work_(&work), limit_(limit),
      caught_before_(world_.caught) {}

void Walker::press(Buttons buttons) {
    if (world_.won) return;
    const bool is_tap = buttons.has(Button::strike) || buttons.has(Button::throw_torch);
    const Input input{buttons, is_tap || played_.tape.empty() || played_.tape.back().buttons != buttons};
    append(played_.tape, input);
    const Events events = step(world_, input);
    ++played_.ticks;
    played_.strikes += buttons.has(Button::strike) ? 1 : 0;
    played_.throws += events.has(Event::torch_thrown) ? 1 : 0;
    played_.caught += events.has(Event::caught) ? 1 : 0;
    *work_ += 1 + (count(world_.creature_at) + count(world_.raised)) / 24;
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
    return manner_ == Manner::bold || std::ranges::all_of(threats_to(world_), [&](const Threat& threat) {
               constexpr double kArmsLength = 0.75;
               return distance(threat.at, world_.player.at) - threat.speed * std::max(0.0, ticks - threat.starts) >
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
    const Torch& torch = world_.torch;
    const bool weighs = torch.state == TorchState::landed && world_.stage->plate_on.at(tile_at(torch.at));
    return weighs ? std::optional(torch.at) : std::nullopt;
}

Distances Walker::survey(Goal goal, std::optional<Vec2> start) const {
    std::vector<float> tolls = lattice_->tolls(world_);
    const auto shun = [&](Vec2 place, double reach) {
        if (distance(place, goal.at) > reach) lattice_->each_near(place, reach, [&](int point) { tolls[point] += 10; });
    };
    if (const auto torch = weighting_torch()) shun(*torch, kTorchBerth);
    if (manner_ == Manner::roundabout) {
        for (const Vec2 creature : world_.creature_at) shun(creature, 2);
    }
    *work_ += count(tolls) / 1000;
    Distances field(world_, *lattice_, std::move(tolls), goal, start);
    *work_ += field.filled() / 16;
    return field;
}

bool Walker::is_clear(Vec2 to) const {
    constexpr double kSpacing = 0.15;
    const Vec2 from = world_.player.at;
    const double length = distance(from, to);
    const int samples = 1 + static_cast<int>(length / kSpacing);
    const Vec2 aside = Vec2{from.y - to.y, to.x - from.x} * (0.08 / std::max(length, kSpacing));
    const auto torch = weighting_torch();
    for (int i = 1; i <= samples; ++i) {
        const Vec2 at = from + (to - from) * (static_cast<double>(i) / samples);
        if (is_blocked(world_, at) || is_near_wall(world_, at) || is_blocked(world_, at + aside) ||
            is_blocked(world_, at - aside) || (torch && distance(at, *torch) < kTorchBerth)) {
            return false;
        }
    }
    return true;
}

/// The furthest place along the way that can be walked to straight.
Vec2 Walker::aim_along(const std::vector<int>& way, Goal goal) const {
    for (int ahead = count(way) - 1; ahead > 1; ahead = ahead * 3 / 4) {
        if (is_clear(lattice_->place(way[ahead]))) return lattice_->place(way[ahead]);
    }
    const Vec2 first = lattice_->place(way[0]);
    const Vec2 second = count(way) > 1 ? lattice_->place(way[1]) : goal.at;
    const bool is_past = distance(world_.player.at, second) < distance(first, second) + 0.1;
    return is_past || is_clear(second) ? second : first;
}

void Walker::clear_props(Vec2 aim) {
    const Vec2 at = world_.player.at;
    const double away = distance(at, aim);
    if (world_.damage.empty() || away < kMoveSpeed) return;
    const auto prop = prop_at(world_, at + (aim - at) * std::min(1.0, 0.2 / away));
    if (prop && world_.level().props[*prop].health > 0) smash(*prop);
}

/// Walks as a player does with nothing to fear: forwards, and stopping for a sharp turn.
void Walker::stroll(Vec2 aim, const Test& is_done) {
    constexpr double kThere = 0.08;
    const bool stands = distance(world_.player.at, aim) < kThere;
    for (int tick = 0; tick < kTicksInABurst && !is_done() && !is_stopped(); ++tick) {
        const double away = distance(world_.player.at, aim);
        if (away < kThere) {
            if (!stands) return;
            press({});
            continue;
        }
        const double off = angle_to(aim);
        const bool walks = std::abs(off) < std::min(0.4, 0.12 + 0.15 * away);
        if (!walks && !is_cornering_ && std::abs(off) > 0.6) ++played_.corners;
        is_cornering_ = !walks;
        Buttons buttons;
        if (walks) buttons.add(Button::up);
        // A small miss is not worth another line of script.
        if (!walks || std::abs(off) > 0.08 || away < 1) add_turn(buttons, off);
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
        const Dodge dodge = find_dodge(world_, field, these);
        *work_ += dodge.tried / 10;
        return dodge;
    };
    const auto statue = std::ranges::find_if(threats, [&](const Threat& threat) {
        const bool has_light = world_.torch.state == TorchState::held && torch_radius(world_) > 0.5;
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
    const double here = field.cost_at(world_, world_.player.at);
    const double past =
        std::max({field.least() + 0.6, here - 3.5, std::min(here, field.cost_at(world_, statue->at)) - 1});
    if (staring.nearest < past) return sidestep(staring.step, statue->at, 0, is_done);
    // Held still, it bars the way. So it is kept just out of view, to follow until there is room.

    statue->stops = kNoWay;
    const Dodge luring = dodge_past(threats);
    if (!luring.is_safe && staring.is_safe) return sidestep(staring.step, statue->at, 0, is_done);
    sidestep(luring.step, statue->at, off > 0 ? -kOutOfView : kOutOfView, is_done);
}

bool Walker::throw_bait(Vec2 way_on, const std::vector<Threat>& threats) {
    if ((manner_ != Manner::bait_behind && manner_ != Manner::bait_ahead) || world_.torch.state != TorchState::held ||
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
        const double length = cast_ray(world_, at, way).distance;
        if (length < 1.2 || world_.stage->fixtures[tile_at(at + way * (length - 0.3))].is_pit) continue;
        const double away = manner_ == Manner::bait_behind ? -4 * std::cos(turn - onward) : 0;
        if (const double worth = away + std::min(length, 6.0) / 3 - std::abs(turn); worth > most) {
            most = worth;
            best = turn;
        }
    }
    face(at + heading(world_.player.angle + best));
    press({Button::throw_torch});
    return true;
}

bool Walker::travel(Goal goal, const Test& is_done, Ticks linger) {
    constexpr Ticks kPatience = 150;
    constexpr Ticks kPatienceWithCreatures = 15 * kTicksPerSecond;
    if (is_done()) return true;
    Distances field = survey(goal, world_.player.at);
    std::vector<bool> open = passages(world_);
    double surveyed_at = field.cost_at(world_, world_.player.at);
    double nearest = kNoWay;
    Ticks gained = world_.ticks;
    Ticks dodged = 0;
    while (!is_done()) {
        double left = field.cost_at(world_, world_.player.at);
        if (auto now = passages(world_); now != open || left > surveyed_at + 8) {
            open = std::move(now);
            field = survey(goal, world_.player.at);
            left = surveyed_at = field.cost_at(world_, world_.player.at);
        }
        const std::vector<int> way = field.way_from(world_, world_.player.at, 6 * lattice_->fineness());
        if (left < nearest - kMoveSpeed) {
            nearest = left;
            gained = world_.ticks;
            dodged = 0;
        }
        const Ticks patience =
            kPatience + std::min(3 * dodged, kPatienceWithCreatures) + (nearest < field.least() + 3 ? linger : 0);
        if (is_stopped() || way.empty() || world_.ticks - gained > patience) return false;

        const Vec2 aim = aim_along(way, goal);
        const std::vector<Threat> threats = manner_ == Manner::bold ? std::vector<Threat>{} : threats_to(world_);
        *work_ += 4;
        if (!threats.empty() && !is_safe_way(world_, *lattice_, threats, way)) {
            has_met_creature_ = true;
            has_met_moth_ =
                has_met_moth_ || std::ranges::find(threats, CreatureKind::moth, &Threat::kind) != threats.end();
            dodged += kTicksInABurst;
            if (!throw_bait(aim, threats)) evade(field, threats, is_done);
            continue;
        }
        const int strikes = played_.strikes;
        clear_props(aim);
        if (played_.strikes > strikes) gained = world_.ticks;
        if (const auto statue = statue_on_plate(world_)) {
            sidestep(aim, *statue, 0, is_done);
        } else if (!threats.empty() && distance(threats[0].at, world_.player.at) < 3) {
            sidestep(aim, count(way) < 4 * lattice_->fineness() ? mark_.value_or(aim) : aim, 0, is_done);
        } else {
            stroll(aim, is_done);
        }
    }
    return true;
}

bool Walker::wait(const Test& is_done, Ticks most) {
    const Ticks end = world_.ticks + most;
    const Test is_over = [&] { return is_done() || world_.ticks >= end; };
    const Vec2 post = world_.player.at;
    while (!is_over() && !is_stopped()) {
        const std::vector<Threat> threats = threats_to(world_);
        if (!threats.empty() && !is_safe_way(world_, *lattice_, threats, {})) {
            travel({post}, is_over, most);
            break;
        }
        for (int tick = 0; tick < kTicksInABurst && !is_over(); ++tick) press({});
    }
    return is_done();
}

} // namespace halflight
