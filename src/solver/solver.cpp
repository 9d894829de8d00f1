#include "halflight/solver/solver.hpp"

#include "halflight/solver/router.hpp"
#include "halflight/solver/walk.hpp"
#include "halflight/world/collision.hpp"
#include "pilot.hpp"
#include "planner.hpp"

#include <utility>

namespace halflight {
namespace {

constexpr int kHalfTurnTicks = 63;

/// Whether a straight walk has room to spare, so that a heading a little off still gets there.
bool is_roomy(const World& world, Vec2 from, Vec2 to) {
    constexpr double kElbowRoom = 0.17;
    const double length = distance(from, to);
    const int samples = 1 + static_cast<int>(length / kElbowRoom);
    const Vec2 aside = Vec2{from.y - to.y, to.x - from.x} * (kElbowRoom / std::max(length, kElbowRoom));
    for (int i = 1; i <= samples; ++i) {
        const Vec2 at = from + (to - from) * (static_cast<double>(i) / samples);
        if (is_blocked(world, at) || is_blocked(world, at + aside) || is_blocked(world, at - aside)) return false;
    }
    return true;
}

/// Presses the buttons that follow the router's routes.
class Pilot {
public:
    Pilot(World world, const FloorPlan& plan, const TapeSink& sink, Effort effort)
        : world_(std::move(world)), plan_(plan), router_(plan), sink_(sink), effort_(effort) {}

    Flight fly_to(Vec2 place, const std::vector<Tile>& shut_gates) {
        for (const Tile gate : shut_gates) router_.avoid(gate);
        destination_ = place;
        router_.aim_at(place);
        Solution solution = fly();
        return {std::move(solution), world_.player.at, world_.won, barred_by_};
    }

    Solution fly() {
        while (!world_.won && !is_at_destination() && solution_.ticks < effort_.ticks && squeezes_ < effort_.squeezes &&
               !effort_.is_stopped()) {
            auto route = router_.next_route(world_);
            if (!route) break;
            route_ = std::move(*route);
            if (!follow()) {
                if (!barred_by_) barred_by_ = gate_in_the_way();
                if (!squeeze()) break;
            }
            if (route_.is_viewpoint && has_arrived()) break_holder();
        }
        if (sink_) sink_(std::exchange(solution_.tape, {}));
        solution_.verdict = world_.won ? Verdict::won : Verdict::gave_up;
        return std::move(solution_);
    }

private:
    /// A turn on the spot, then a straight walk.
    struct Move {
        int turn = 0;
        int steps = 0;
    };
    /// How far along the route a place is: the later patch, then the nearer to its way out.
    using Headway = std::pair<int, double>;

    void press(Buttons buttons) {
        if (world_.won) return;
        const bool fresh =
            solution_.tape.empty() || solution_.tape.back().buttons != buttons || buttons.has(Button::strike);
        constexpr std::size_t kHoldsInAPart = 4096;
        if (sink_ && fresh && solution_.tape.size() >= kHoldsInAPart) sink_(std::exchange(solution_.tape, {}));
        append(solution_.tape, {buttons, fresh});
        step(world_, {buttons, fresh});
        ++solution_.ticks;
    }

    bool is_at_destination() const { return destination_ && distance(world_.player.at, *destination_) < kMoveSpeed; }

    /// Whether a short cut would end the level before the destination is reached.
    bool crosses_exit(Vec2 to) const {
        if (!destination_ || world_.keys_left > 0) return false;
        const Vec2 from = world_.player.at;
        const Vec2 way = to - from;
        const double along = std::clamp(dot(world_.level().exit - from, way) / std::max(dot(way, way), 1e-9), 0.0, 1.0);
        return distance(from + way * along, world_.level().exit) < kPickupRadius + 0.15;
    }

    std::optional<Tile> gate_in_the_way() const {
        for (const int patch : route_.patches) {
            const Tile tile = plan_[patch].tile;
            const bool is_shut_gate = world_.stage->fixtures[tile].gate != Fixture::kNone && is_solid(world_, tile);
            if (is_shut_gate && distance(centre(tile), world_.player.at) < 1.5) return tile;
        }
        return std::nullopt;
    }

    bool has_arrived() const {
        if (is_at_destination()) return true;
        if (world_.won || !route_.key) return world_.won;
        if (world_.collected[*route_.key]) return true;
        if (!route_.is_viewpoint) return false;
        const Vec2 at = world_.player.at;
        const Vec2 holder = world_.stage->keys[*route_.key].at;
        return is_lying(world_, *route_.key) || distance(at, route_.goal) < kMoveSpeed ||
               (distance(at, holder) < kStrikeReach - 0.1 && can_see(world_, at, holder));
    }

    void break_holder() {
        const int key = route_.key.value();
        const int holder = world_.stage->keys[key].holder.value();
        smash(holder);
        if (!is_broken(world_, holder)) router_.avoid_viewpoint(route_.patches.back(), key);
    }

    double angle_to(Vec2 place) const { return turn_to_face(world_.player, place); }

    static Button turn_by(double angle) { return angle < 0 ? Button::left : Button::right; }

    void smash(int prop) {
        while (!is_broken(world_, prop) && !world_.won) {
            const double off = angle_to(world_.level().props[prop].at);
            if (prop_in_reach(world_) && std::abs(off) < 1) {
                press({Button::strike});
                ++solution_.strikes;
            } else if (std::abs(off) > kTurnSpeed) {
                press({turn_by(off)});
            } else {
                return;
            }
        }
    }

    /// Breaks what stands in the way of the next step, or holds the key that is wanted.
    void clear_the_way() {
        const Vec2 at = world_.player.at;
        const Vec2 next = at + heading(world_.player.angle) * kMoveSpeed;
        for (const Vec2 place : {Vec2{next.x, at.y}, Vec2{at.x, next.y}, next}) {
            const auto prop = prop_at(world_, place);
            if (prop && world_.level().props[*prop].health > 0) smash(*prop);
        }
        if (!route_.key || route_.is_viewpoint || distance(at, route_.goal) >= kPickupRadius) return;
        if (const auto holder = world_.stage->keys[*route_.key].holder) smash(*holder);
    }

    /// False if the player stops getting nearer.
    bool walk_to(Vec2 target, double near_enough) {
        constexpr int kPatience = kHalfTurnTicks + 2 * kDoorTicks;
        if (std::abs(angle_to(target)) > 0.3) ++solution_.corners;
        double nearest = distance(world_.player.at, target);
        for (int idle = 0; idle < kPatience; ++idle) {
            const double away = distance(world_.player.at, target);
            if (away <= near_enough || has_arrived()) return true;
            if (away < nearest - kMoveSpeed / 5) {
                nearest = away;
                idle = 0;
            }
            if (!world_.damage.empty()) clear_the_way();
            const double off = angle_to(target);
            Buttons buttons;
            if (std::abs(off) < 0.12) buttons.add(Button::up);
            // A miss of a few hundredths of a tile is not worth another line of script.
            if (std::abs(off) > kTurnSpeed * 0.55 &&
                (std::abs(off) >= 0.12 || std::abs(off) * away > near_enough / 2)) {
                buttons.add(turn_by(off));
            }
            press(buttons);
        }
        return false;
    }

    /// Walks the route, cutting its corners where there is room. False if it gets stuck.
    bool follow() {
        std::vector<Vec2> points;
        for (std::size_t i = 1; i < route_.patches.size(); ++i) {
            points.push_back(plan_.opening_between(route_.patches[i - 1], route_.patches[i]).middle);
            if (i + 1 < route_.patches.size()) points.push_back(plan_[route_.patches[i]].box.middle());
        }
        points.push_back(route_.goal);
        constexpr int kLookAhead = 16;
        for (int next = 0; !has_arrived(); ++next) {
            if (next == count(points)) return false;
            const int first = next;
            const int last = std::min(count(points) - 1, next + kLookAhead);
            while (next < last && is_roomy(world_, world_.player.at, points[next + 1]) &&
                   !crosses_exit(points[next + 1])) {
                ++next;
            }
            const double near_enough = next + 1 == count(points) ? 0 : next > first ? 0.12 : 0.04;
            if (!walk_to(points[next], near_enough)) return false;
        }
        return true;
    }

    Headway headway(Vec2 place) const {
        constexpr int kLookAhead = 12;
        const std::vector<int>& patches = route_.patches;
        for (int i = std::min(count(patches) - 1, kLookAhead); i >= 0; --i) {
            if (!plan_[patches[i]].box.contains(place)) continue;
            const bool is_last = i + 1 == count(patches);
            return {i,
                    -distance(place, is_last ? route_.goal : plan_.opening_between(patches[i], patches[i + 1]).middle)};
        }
        return {-1, 0};
    }

    /// Tries every heading under the real rules, sliding included, for the move that gets furthest.
    std::optional<Move> best_move() const {
        constexpr int kLongestWalk = 40;
        std::optional<Move> best;
        Headway furthest = headway(world_.player.at);
        furthest.second += 1e-5;
        for (const int sense : {1, -1}) {
            double angle = world_.player.angle;
            for (int turn = 0; turn <= kHalfTurnTicks; ++turn, angle += sense * kTurnSpeed) {
                const Vec2 stride = heading(angle) * kMoveSpeed;
                Vec2 at = world_.player.at;
                for (int steps = 1; steps <= kLongestWalk; ++steps) {
                    at = slide(world_, at, stride);
                    if (const Headway reached = headway(at); reached > furthest) {
                        furthest = reached;
                        best = Move{sense * turn, steps};
                    }
                }
            }
        }
        return best;
    }

    /// Works through a gap too tight for plain steering. False if the goal itself cannot be reached.
    bool squeeze() {
        auto route = router_.next_route(world_);
        if (!route) return false;
        route_ = std::move(*route);
        constexpr int kPatchesToGain = 3;
        while (!has_arrived() && ++squeezes_ < effort_.squeezes) {
            const int reached = std::max(0, headway(world_.player.at).first);
            if (reached >= kPatchesToGain) break;
            const auto move = best_move();
            if (!move) {
                if (reached + 1 < count(route_.patches)) {
                    router_.avoid(route_.patches[reached], route_.patches[reached + 1]);
                } else if (route_.is_viewpoint) {
                    break_holder();
                } else {
                    return false;
                }
                break;
            }
            for (int i = 0; i < std::abs(move->turn); ++i) press({turn_by(move->turn)});
            for (int i = 0; i < move->steps; ++i) press({Button::up});
            ++solution_.corners;
            clear_the_way();
        }
        return true;
    }

    World world_;
    const FloorPlan& plan_;
    Router router_;
    const TapeSink& sink_;
    Effort effort_;
    Route route_;
    Solution solution_;
    int squeezes_ = 0;
    std::optional<Tile> barred_by_;
    std::optional<Vec2> destination_; ///< Instead of the keys and the exit.
};

} // namespace

Solution solve(const World& world, const TapeSink& sink, Effort effort) {
    const FloorPlan plan(world.stage);
    if (!find_reach(world, plan, world.ring).is_everything()) return {.verdict = Verdict::unwinnable};
    if (needs_planning(world.level())) return plan_a_win(world, plan, sink, effort);
    return Pilot(world, plan, sink, effort).fly();
}

Flight fly_to(const World& world, const FloorPlan& plan, Vec2 place, Effort effort,
              const std::vector<Tile>& shut_gates) {
    return Pilot(world, plan, {}, effort).fly_to(place, shut_gates);
}

Ticks par_for(const Solution& solution) {
    // Without releases, each sharp turn costs the wait for auto-repeat twice: to turn, and to walk on.
    constexpr Ticks kPerCorner = 70;
    constexpr Ticks kPerStrike = 15;
    constexpr Ticks kPerThrow = 120; // Aiming by taps.
    // The solver sidesteps creatures with a precision that no player has, so that time counts twice.
    const Ticks allowed = solution.ticks * 5 / 4 + solution.corners * kPerCorner + solution.strikes * kPerStrike +
                          solution.throws * kPerThrow + solution.dodging;
    return (allowed / kTicksPerSecond + 3) * kTicksPerSecond;
}

} // namespace halflight
