#include "halflight/solver/reach.hpp"

#include "errand.hpp"

#include <deque>
#include <map>
#include <queue>
#include <set>
#include <tuple>
#include <utility>

namespace halflight {
namespace {

// What each of these is worth, in ticks of play.
constexpr Ticks kKeyWorth = 3000;
constexpr Ticks kPowerWorth = 1200; // One more thing on, for a gate that must be passed.
constexpr Ticks kDarkCost = 3500;   // A torch that has burnt out, where that matters.
constexpr Ticks kRepeatCost = 150;  // Times the square of the tries in the same situation.

constexpr Ticks kLongestEstimate = 1000; // A longer walk is made in stretches, and each is worth kPowerWorth.
constexpr int kMostTries = 12;

/// How one search is made.
struct Approach {
    int fineness = 2;
    Ticks catch_cost = 0;
    Work patience = 0; ///< From the last time that it got further than ever.
};
/// Each is tried if those before it fail. The second settles for being caught. The third dodges in finer steps, which
/// finds more room to pass a creature but costs four times as much.
constexpr std::array<Approach, 3> kApproaches{{{2, 5000, 300'000}, {2, 500, 400'000}, {4, 1500, 400'000}}};

/// The power on a wire that would last a step. A plate underfoot may spring up at once.
int lasting_power(const World& world, std::string_view wire) {
    return static_cast<int>(std::ranges::count_if(world.stage->wiring.on(wire), [&](int i) {
        const Trigger& trigger = world.stage->wiring.triggers[i];
        return trigger.is_on(world) &&
               (trigger.lasts || trigger.seconds > 0 || tile_at(trigger.at) != tile_at(world.player.at));
    }));
}

/// What the torch's state will cost so many ticks from now, unless it is fed.
Ticks cost_of_dark(const World& world, Ticks later) {
    const auto needs_light = [](const Creature& creature) { return creature.kind != CreatureKind::moth; };
    const Ticks burn = ticks_in(world.level().fog.burn);
    // Where lamps run low the walker tends the flame as it goes.
    if (burn == 0 || world.level().fog.lamps_run_low() || std::ranges::none_of(world.level().creatures, needs_light)) {
        return 0;
    }
    const Ticks dying = std::clamp<Ticks>(2 * (world.ticks + later - world.torch.fed) - burn, 0, burn);
    return kDarkCost * dying / burn * dying / burn;
}

/// Best first. An errand is played only when its turn comes, since most never get one.
class Planner {
public:
    Planner(const World& world, SearchState& search, Approach approach, Effort effort, const TapeSink& sink,
            std::vector<Errand>& route)
        : search_(search), approach_(approach), effort_(effort), sink_(sink), start_(world.ticks),
          is_forgiving_(world.creature_at.empty() && world.stage->wiring.wires.empty()), route_(route) {
        search.fineness = approach.fineness;
        renew_limit();
        World first = world;
        first.seen.clear(); // The minimap changes nothing.
        add({std::move(first)});
    }

    /// Nothing if no win was found.
    std::optional<Solution> run() {
        while (!queue_.empty() && !is_spent() && !nodes_.back().world.won) {
            Choice choice = queue_.top();
            queue_.pop();
            int& tries = tries_[{nodes_[choice.node].situation, static_cast<int>(choice.errand.task),
                                 choice.errand.thing, choice.errand.variant, static_cast<int>(choice.tactic)}];
            if (tries >= kMostTries) continue;
            if (tries > choice.tries) {
                choice.cost += kRepeatCost * (tries * tries - choice.tries * choice.tries);
                choice.tries = tries;
                queue_.push(choice);
                continue;
            }
            ++tries;
            const Ticks least = least_to_do_;
            const bool has_paused = play(choice);
            if (has_paused && least_to_do_ < least) tries_.clear(); // It is another place now.
        }
        if (!nodes_.back().world.won) return std::nullopt;
        settle_on(count(nodes_) - 1);
        solution_.verdict = Verdict::won;
        return solution_;
    }

private:
    using Wants = std::map<std::string_view, int>;

    struct Node {
        World world;
        int parent = -1;
        Solution leg;     ///< From the parent to here.
        Ticks credit = 0; ///< For the stretches of long walks that led here.
        Errand errand;    ///< That the leg ran.
        bool has_paused = false;
        int situation = 0; ///< The same for worlds that differ only in small ways.
        Wants wants;

        bool is_bound_for(const Errand& next) const {
            return has_paused && next.task == errand.task && next.thing == errand.thing;
        }
    };
    struct Choice {
        Ticks cost = 0;
        int order = 0;
        int node = 0;
        Errand errand;
        Tactic tactic = Tactic::wary;
        int tries = 0; ///< That `cost` allows for.

        bool operator>(const Choice& other) const { return std::tie(cost, order) > std::tie(other.cost, other.order); }
    };

    bool is_spent() const { return search_.work > search_.limit || effort_.is_stopped(); }

    void renew_limit() {
        constexpr Work kWorkForATick = 4;
        const Work for_walking = Work{is_forgiving_ ? 64 : 32} * search_.plan.size();
        search_.limit = std::min(search_.work + approach_.patience + for_walking, effort_.ticks * kWorkForATick);
    }

    /// Adds the legs that lead to this node to the solution.
    void settle_on(int last) {
        std::vector<int> way;
        for (int node = last; node >= 0; node = nodes_[node].parent) way.push_back(node);
        std::ranges::reverse(way);
        for (const int node : way) {
            const Solution leg = std::exchange(nodes_[node].leg, {});
            if (sink_) sink_(leg.tape);
            if (!sink_) solution_.tape.insert(solution_.tape.end(), leg.tape.begin(), leg.tape.end());
            if (leg.ticks > 0) route_.push_back(nodes_[node].errand);
            solution_.ticks += leg.ticks;
            for (int Solution::*figure :
                 {&Solution::corners, &Solution::turning, &Solution::strikes, &Solution::throws, &Solution::caught}) {
                solution_.*figure += leg.*figure;
            }
            solution_.dodging += leg.dodging;
        }
    }

    bool can_win(const World& world, const Assumptions& assumed) {
        search_.work += search_.plan.size() / 16;
        return find_reach(world, search_.plan, assumed).is_everything();
    }

    /// By wire, the power that is lacking for gates with no way round them.
    Wants wants_of(const World& world) {
        Wants wants;
        std::set<std::pair<std::string_view, int>> judged;
        for (const Barrier& gate : world.stage->barriers) {
            const int lack = gate.needs - lasting_power(world, gate.wire);
            if (lack <= 0 || is_spent() || !judged.emplace(gate.wire, gate.needs).second) continue;
            const auto is_as_hard = [&](const Barrier& other) {
                return other.wire == gate.wire && other.needs >= gate.needs;
            };
            if (!can_win(world, {.is_shut = is_as_hard, .is_never_caught = true})) {
                wants[gate.wire] = std::max(wants[gate.wire], lack);
            }
        }
        return wants;
    }

    /// Whether the torch is doing nothing where it lies, and may be needed.
    static bool wants_torch(const World& world, const Wants& wants) {
        return !Plates::on(*world.stage, tile_at(world.torch.at)) && std::ranges::any_of(wants, [&](const auto& want) {
            return world.stage->wiring.has(want.first, Trigger::Use::weight) ||
                   world.stage->wiring.has(want.first, Trigger::Use::flame);
        });
    }

    int situation_of(const World& world, const Distances& from_player) {
        std::vector<bool> facts = world.collected;
        for (const Trigger& trigger : world.stage->wiring.triggers) {
            facts.push_back(!trigger.wire.empty() && trigger.is_on(world));
        }
        for (const Ticks found : world.found) facts.push_back(found != kNever);
        facts.push_back(world.torch.state == TorchState::held);
        facts.push_back(world.caught > 0);
        facts.push_back(world.pack.has_value());
        // The size of the part of the map that the player is shut in stands for which part it is.
        return situations_.try_emplace({std::move(facts), count(from_player.reached())}, count(situations_))
            .first->second;
    }

    /// These distances only rank the errands, and a secret wall that has to be opened takes no time to speak of.
    Distances distances_from_player(const World& world) {
        const auto toll = [&](int patch, int /*next*/) {
            const double full = toll_at(world, search_.plan[patch]);
            return full == kNoWay ? full : std::min(full, 3.0);
        };
        // Where no move can be regretted, the nearest key is taken, so the rest of the map need not be measured.
        const auto has_key = [&](int patch) {
            const Patch& floor = search_.plan[patch];
            return is_forgiving_ &&
                   std::ranges::any_of(world.stage->keys_in_reach.near(centre(floor.tile)), [&](int key) {
                       return !world.collected[key] && floor.box.contains(world.stage->keys[key].at);
                   });
        };
        constexpr double kChoice = 25; // Tiles beyond that key, for others to try if it cannot be taken from here.
        Distances field(world, search_.plan, {world.player.at, 1e-6}, toll, has_key, kChoice);
        search_.work += count(field.reached()) / 4;
        return field;
    }

    /// Whether it is the first to stand on this tile in this situation, at about this time.
    bool is_new(const Node& node) {
        const Tile tile = tile_at(node.world.player.at);
        return visited_.insert({node.situation, tile.x, tile.y, static_cast<int>((node.world.ticks - start_) / 20)})
            .second;
    }

    void add(Node node) {
        const World& world = node.world;
        if (world.won) return nodes_.push_back(std::move(node));
        if (is_forgiving_ && node.parent >= 0 && world.keys_left < nodes_[node.parent].world.keys_left) {
            // No move can be regretted, so nothing before it need be kept, though there be thousands of keys.
            settle_on(std::exchange(node.parent, -1));
            nodes_.clear();
            queue_ = {};
            situations_.clear();
            visited_.clear();
            tries_.clear();
        }
        const Distances from_player = distances_from_player(world);
        node.situation = situation_of(world, from_player);
        if (!is_new(node)) return;
        const bool is_as_before = node.parent >= 0 && node.situation == nodes_[node.parent].situation;
        if (!is_as_before && node.parent >= 0 && !is_forgiving_ && !can_win(world, {})) return;
        const Wants& wants = node.wants = is_as_before ? nodes_[node.parent].wants : wants_of(world);
        Ticks to_do = (world.keys_left + (world.pack ? 1 : 0)) * kKeyWorth;
        for (const auto& want : wants) to_do += want.second * kPowerWorth;
        if (to_do - node.credit < least_to_do_) {
            least_to_do_ = to_do - node.credit;
            renew_limit();
        }
        const Ticks cost = world.ticks - node.credit + to_do + world.caught * approach_.catch_cost;
        for (Errand errand : errands_in(world, search_.plan, from_player)) {
            errand.estimate = std::min(errand.estimate, kLongestEstimate + (errand.estimate - kLongestEstimate) / 50);
            const bool is_aim = errand.task == Errand::Task::take_key || errand.task == Errand::Task::leave ||
                                errand.task == Errand::Task::fetch_pack;
            const bool is_wanted =
                errand.task == Errand::Task::fetch_torch ? wants_torch(world, wants) : wants.contains(errand.wire);
            const Ticks worth = (is_aim      ? kKeyWorth
                                 : is_wanted ? kPowerWorth
                                             : 0) +
                                (node.is_bound_for(errand) ? kLongestEstimate / 2 : 0);
            // There may be a lamp on the way, so the dark to come counts by half.
            const Ticks dark = errand.task == Errand::Task::feed_torch
                                   ? cost_of_dark(world, errand.estimate) / 4
                                   : (cost_of_dark(world, 0) + cost_of_dark(world, errand.estimate)) / 2;
            queue_.push({cost + errand.estimate + dark - worth, ++choices_, count(nodes_), errand});
        }
        nodes_.push_back(std::move(node));
    }

    /// Returns whether it ended at a pause in a long walk.
    bool play(const Choice& choice) {
        Walker walker(nodes_[choice.node].world, search_, choice.tactic);
        const World& world = walker.world();
        if (choice.tactic == Tactic::late) walker.wait([] { return false; }, 3 * kTicksPerSecond);
        const bool is_done = run_errand(walker, choice.errand);
        const bool is_caught = walker.played().caught > 0;
        // What fails at once was doomed, or cut off by a gate, and no other tactic would help.
        const bool was_hindered = is_caught || (!is_done && !walker.has_paused() && walker.has_met_creature());
        if (choice.tactic == Tactic::wary && was_hindered && walker.played().ticks > kTicksPerSecond / 2) {
            try_other_tactics(choice, walker.has_met_moth() && world.level().allows_throwing);
        }
        while (is_stunned(world) && !world.won) walker.press({});
        const bool has_gained = is_done || is_caught || walker.has_paused() || world.won ||
                                world.keys_left < nodes_[choice.node].world.keys_left;
        if (has_gained && walker.played().ticks > 0 && world.ticks - start_ <= effort_.ticks) {
            // Its last stretch counts too, or the search would turn back from the end of each long walk.
            const bool is_long = walker.has_paused() || (is_done && nodes_[choice.node].is_bound_for(choice.errand));
            const Ticks credit = is_long ? walker.played().ticks + kPowerWorth : 0;
            add({world, choice.node, walker.played(), nodes_[choice.node].credit + credit, choice.errand,
                 walker.has_paused()});
        }
        return walker.has_paused();
    }

    void try_other_tactics(Choice choice, bool has_bait) {
        choice.cost -= kRepeatCost * choice.tries * choice.tries;
        choice.tries = 0;
        for (const Tactic tactic :
             {Tactic::bait_behind, Tactic::bait_ahead, Tactic::roundabout, Tactic::bold, Tactic::late}) {
            if (!has_bait && (tactic == Tactic::bait_behind || tactic == Tactic::bait_ahead)) continue;
            choice.tactic = tactic;
            choice.cost += 200;
            choice.order = ++choices_;
            queue_.push(choice);
        }
    }

    SearchState& search_;
    Approach approach_;
    Effort effort_;
    const TapeSink& sink_;
    Ticks least_to_do_ = std::numeric_limits<Ticks>::max();
    Ticks start_;
    bool is_forgiving_; ///< The level has nothing that a move could spoil.
    Solution solution_;
    std::vector<Errand>& route_;
    std::deque<Node> nodes_;
    std::priority_queue<Choice, std::vector<Choice>, std::greater<>> queue_;
    int choices_ = 0;
    std::map<std::pair<std::vector<bool>, int>, int> situations_;
    std::set<std::array<int, 4>> visited_;
    std::map<std::array<int, 5>, int> tries_;
};

} // namespace

Solution solve(const World& world, const TapeSink& sink, Effort effort) {
    std::vector<Errand> route;
    return solve(world, sink, effort, route);
}

Solution solve(const World& world, const TapeSink& sink, Effort effort, std::vector<Errand>& route) {
    const FloorPlan plan(world.stage);
    if (!find_reach(world, plan).is_everything()) return {.verdict = Verdict::unwinnable};
    SearchState search{plan};
    for (const Approach& approach : kApproaches) {
        if (auto solution = Planner(world, search, approach, effort, sink, route).run()) return std::move(*solution);
        if (world.creature_at.empty() || effort.is_stopped()) break;
    }
    return {};
}

Ticks par_for(const Solution& solution, const Level& level) {
    // Without releases, each sharp turn costs the wait for auto-repeat twice: to turn, and to walk on.
    constexpr Ticks kPerCorner = 70;
    constexpr Ticks kPerStrike = 15;
    constexpr Ticks kPerThrow = 120; // Aiming by taps.
    // The solver sidesteps creatures with a precision that no player has, so that time counts twice.
    const Ticks among_dangers = solution.ticks * 5 / 4 + solution.corners * kPerCorner + solution.dodging;
    // With only keys to find, par is for a player who keeps to the middle of the way and stands still to turn.
    const bool is_plain = !level.is_night() && level.gates.empty() && level.pits.empty() && level.secrets.empty();
    const Ticks at_ease = solution.ticks * 15 / 8 + Ticks{solution.turning} * 5 / 2;
    const Ticks allowed =
        (is_plain ? at_ease : among_dangers) + solution.strikes * kPerStrike + solution.throws * kPerThrow;
    return (allowed / kTicksPerSecond + 3) * kTicksPerSecond;
}

} // namespace halflight
