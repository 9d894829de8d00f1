#include "typist.hpp"

#include "halflight/world/collision.hpp"

#include <numbers>
#include <utility>

namespace halflight::testing {
namespace {

constexpr int kSightTicks = 6;
constexpr int kReactionTicks = 15;
constexpr int kTicksBetweenPresses = 12;
constexpr int kMostSlip = 3;
constexpr double kRightAngle = std::numbers::pi / 2;
constexpr double kTap = kRightAngle / 4;

/// Whatever breaks is no reason to go round, and nor is a door that will open.
bool is_open_ground(const World& world, Vec2 place) {
    if (world.level().is_wall(tile_at(place))) return false;
    const Barrier* door = world.stage->barrier_on(tile_at(place));
    if (door != nullptr && !door->lets_through(world)) return false;
    const auto prop = prop_at(world, place);
    return !prop || world.level().props[*prop].health > 0;
}

bool is_straight_walk(const World& world, Vec2 from, Vec2 to) {
    const double length = distance(from, to);
    const int samples = 1 + static_cast<int>(length * 10);
    const Vec2 aside = Vec2{from.y - to.y, to.x - from.x} * (0.15 / std::max(length, 0.15));
    for (int i = 1; i <= samples; ++i) {
        const Vec2 at = from + (to - from) * (static_cast<double>(i) / samples);
        if (!is_open_ground(world, at)) return false;
        const bool needs_room = i > 4 && i < samples - 3;
        if (needs_room && !(is_open_ground(world, at + aside) && is_open_ground(world, at - aside))) return false;
    }
    return true;
}

/// The furthest of the points, from `first` on, that a straight walk reaches.
int furthest_from(const World& world, Vec2 from, const std::vector<Vec2>& points, int first) {
    for (int i = std::min(count(points) - 1, first + 14); i > first; --i) {
        if (is_straight_walk(world, from, points[i])) return i;
    }
    return first;
}

/// By the middles of the patches, to the nearest key or else to the exit.
std::vector<Vec2> way_to_nearest_goal(const World& world, const FloorPlan& plan) {
    std::vector<Vec2> goals;
    for (int key = 0; key < count(world.collected); ++key) {
        if (!world.collected[key]) goals.push_back(world.stage->keys[key].at);
    }
    if (goals.empty()) goals.push_back(world.level().exit);
    const Distances::Toll toll = [&](int patch, int /*next*/) { return toll_at(world, plan[patch]); };
    const Distances from_player(world, plan, {world.player.at}, toll);
    const Vec2 goal = *std::ranges::min_element(goals, {}, [&](Vec2 at) { return from_player.cost_near(world, {at}); });
    const Distances field(world, plan, {goal}, toll);
    std::vector<Vec2> points;
    for (auto patch = plan.patch_at(world.player.at); patch && (patch = field.next_after(*patch));) {
        points.push_back(plan[*patch].box.middle());
    }
    points.push_back(goal);
    return points;
}

double turn_to(Vec2 direction, double angle) {
    return std::remainder(std::atan2(direction.y, direction.x) - angle, 4 * kRightAngle);
}

bool is_worth_striking(const World& world, Vec2 way) {
    const auto index = prop_in_reach(world);
    if (!index) return false;
    const Prop& prop = world.level().props[*index];
    const Vec2 offset = prop.at - world.player.at;
    return prop.drop || (dot(way, offset) > 0 && std::abs(cross(way, offset)) < 0.45 * distance(way, {}));
}

/// Where to head. At a walk, a corner is begun before it is reached.
Vec2 way_on(const World& world, const std::vector<Vec2>& points, bool walks) {
    const int aim = furthest_from(world, world.player.at, points, 0);
    const Vec2 way = points[aim] - world.player.at;
    if (!walks || aim + 1 == count(points) || distance(way, {}) > 0.9 ||
        std::abs(turn_to(way, world.player.angle)) > 0.6) {
        return way;
    }
    return points[furthest_from(world, points[aim], points, aim + 1)] - points[aim];
}

void move_finger(Hands& hands, int key, bool is_down) {
    if (is_down) return hands.put_down(key, hands.now());
    hands.let_go(key, hands.now());
}

} // namespace

std::optional<Ticks> Typist::play(const Level& level) {
    hands_.enter(level);
    const FloorPlan plan(hands_.world.stage);
    sights_.assign(kSightTicks + 1, hands_);
    strokes_.clear();
    last_press_ = {};
    up_pressed_ = held_turn_ = 0;
    holds_up_ = false;
    const int first_look = kSightTicks + random_.between(0, 11);
    while (!hands_.world.won) {
        const Ticks now = hands_.world.ticks;
        if (now > 180 * kTicksPerSecond) return std::nullopt;
        std::erase_if(strokes_, [&](const Stroke& stroke) { return stroke.real < now - kSightTicks; });
        if (now >= first_look && (now - first_look) % 3 == 0) decide(plan);
        for (const Stroke& stroke : strokes_) {
            if (stroke.real == now) move_finger(hands_, stroke.key, stroke.is_down);
        }
        hands_.tick();
        sights_.pop_front();
        sights_.push_back(hands_);
    }
    return hands_.world.ticks;
}

Ticks Typist::landing() const {
    return hands_.world.ticks + kReactionTicks;
}

Typist::Outlook Typist::look_ahead() const {
    Hands mind = sights_.front();
    const Ticks seen = mind.world.ticks;
    Ticks moved = -1;
    const auto imagine_tick = [&] {
        for (const Stroke& stroke : strokes_) {
            if (std::max(stroke.meant, seen) == mind.world.ticks) move_finger(mind, stroke.key, stroke.is_down);
        }
        const Pose before = mind.world.player;
        mind.tick();
        if (distance(before.at, mind.world.player.at) > kMoveSpeed / 5) moved = mind.world.ticks;
        return before.angle != mind.world.player.angle;
    };
    bool turns = false;
    while (mind.world.ticks < landing()) turns = imagine_tick();
    Outlook outlook{mind.world, mind.world, false, turns};
    if (held_turn_ == 0) {
        while (imagine_tick() && mind.world.ticks < landing() + 2 * kTicksPerSecond) outlook.settled = mind.world;
    }
    outlook.walks = moved > outlook.settled.ticks - 4;
    return outlook;
}

void Typist::decide(const FloorPlan& plan) {
    const bool may_press = landing() >= last_press_.meant + kTicksBetweenPresses;
    if (!may_press && held_turn_ == 0) return;
    const Outlook outlook = look_ahead();
    const World& world = outlook.settled;
    // A turn that is about to bring in a key is left to finish.
    if (world.won || world.keys_left != outlook.soon.keys_left) return;
    const std::vector<Vec2> points = way_to_nearest_goal(world, plan);
    if (points.empty()) return;
    const Vec2 way = way_on(world, points, outlook.walks && world.ticks < landing() + 4);
    const double off = turn_to(way, world.player.angle);
    const double away = distance(way, {});

    if (held_turn_ != 0) {
        const int arrow = held_turn_ < 0 ? key::left : key::right;
        const bool is_dead = last_press_.key != arrow && !outlook.turns;
        if (is_dead || (held_turn_ * off < 2 * kTurnSpeed && std::abs(off) < kRightAngle)) {
            let_go(arrow);
            held_turn_ = 0;
        }
    }
    // A walk turns in a circle a tile in radius, and would go round and round what lies inside that.
    const bool would_circle = way == points.back() - world.player.at && away < 2 * std::abs(std::sin(off)) - 0.6;
    const bool should_stand = would_circle || std::abs(off) > 2;
    if (should_stand && std::exchange(holds_up_, false)) return let_go(key::up);
    if (!may_press) return;

    if (is_worth_striking(outlook.soon, way)) return tap('z');
    if (should_stand && outlook.walks) return tap(key::down);
    if (turn(off, away, outlook.walks) || outlook.walks || should_stand) return;
    const double still_to_turn = std::abs(off) + std::abs(world.player.angle - outlook.soon.player.angle);
    if (still_to_turn > 0.9 || (holds_up_ && landing() < up_pressed_ + 2 * kTicksBetweenPresses)) return;
    if (std::exchange(holds_up_, true)) let_go(key::up);
    put_down(key::up);
    up_pressed_ = landing();
}

bool Typist::turn(double off, double away, bool walks) {
    const double size = std::abs(off);
    const int arrow = off < 0 ? key::left : key::right;
    const bool would_miss = size > 1 || std::sin(size) * away > 0.3 || !walks;
    if (held_turn_ != 0 || !would_miss || size < 0.65 * kTap) return false;
    // What lies between two taps is near enough to walk towards.
    if (!walks && size < kTap && last_press_.key == (off < 0 ? key::right : key::left)) return false;
    if (habits_.holds_turns && size > kTap) {
        put_down(arrow);
        held_turn_ = off < 0 ? -1 : 1;
    } else {
        tap(size < 2.6 * kTap ? arrow : off < 0 ? '<' : '>');
    }
    return true;
}

void Typist::put_down(int key) {
    Ticks real = std::max(last_press_.real + kTicksBetweenPresses, landing() + random_.between(-kMostSlip, kMostSlip));
    for (const Stroke& stroke : strokes_) real = std::max(real, stroke.key == key ? stroke.real : 0);
    last_press_ = {key, true, landing(), real};
    strokes_.push_back(last_press_);
}

void Typist::let_go(int key) {
    const Ticks real = std::max(last_press_.real + 1, landing() + random_.between(-kMostSlip, kMostSlip));
    strokes_.push_back({key, false, landing(), real});
}

void Typist::tap(int key) {
    put_down(key);
    strokes_.push_back({key, false, last_press_.meant + 4, last_press_.real + random_.between(3, 6)});
}

} // namespace halflight::testing
