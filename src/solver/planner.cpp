#include "planner.hpp"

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
constexpr Ticks kCatchCost = 4500;
constexpr Ticks kRepeatCost = 150; // Times the square of the tries in the same situation.

constexpr int kMostTries = 12;
constexpr Work kWorkForAKey = 1'000'000;

/// Best first. An errand is played only when its turn comes, since most never get one.
class Planner {
public:
    Planner(const World& world, const FloorPlan& plan, int fineness, Effort effort, Work& work)
        : plan_(plan), lattice_(world, fineness), effort_(effort), work_(work), fewest_keys_(world.keys_left),
          start_(world.ticks) {
        renew_limit();
        World first = world;
        first.seen.clear(); // The minimap changes nothing.
        add({std::move(first)});
    }

    /// The legs of a win, in order; none if none was found.
    std::vector<Solution> search() {
        while (!queue_.empty() && work_ <= limit_ && !nodes_.back().world.won) {
            Choice choice = queue_.top();
            queue_.pop();
            int& tries = tries_[{nodes_[choice.node].situation, static_cast<int>(choice.errand.task),
                                 choice.errand.thing, choice.errand.variant, static_cast<int>(choice.manner)}];
            if (tries >= kMostTries) continue;
            if (tries > choice.tries) {
                choice.cost += kRepeatCost * (tries * tries - choice.tries * choice.tries);
                choice.tries = tries;
                queue_.push(choice);
                continue;
            }
            ++tries;
            play(choice);
        }
        std::vector<Solution> legs;
        if (!nodes_.back().world.won) return legs;
        for (int node = count(nodes_) - 1; node >= 0; node = nodes_[node].parent)
            legs.push_back(std::move(nodes_[node].leg));
        std::reverse(legs.begin(), legs.end());
        return legs;
    }

private:
    struct Node {
        World world;
        int parent = -1;
        Solution leg;      ///< From the parent to here.
        int situation = 0; ///< The same for worlds that differ only in small ways.
    };
    struct Choice {
        Ticks cost = 0;
        int order = 0;
        int node = 0;
        Errand errand;
        Manner manner = Manner::wary;
        int tries = 0; ///< That `cost` allows for.

        bool operator>(const Choice& other) const { return std::tie(cost, order) > std::tie(other.cost, other.order); }
    };
    using Wants = std::map<std::string_view, int>;

    void renew_limit() {
        constexpr Work kWorkForATick = 4;
        limit_ = std::min(work_ + kWorkForAKey, effort_.ticks * kWorkForATick);
    }

    bool can_win(const World& world, const std::vector<GateIs>& gates) {
        work_ += plan_.size() / 16;
        return find_reach(world, plan_, {}, gates).is_everything();
    }

    /// By wire, the power that is lacking for gates with no way round them.
    Wants wants_of(const World& world) {
        const std::vector<Gate>& gates = world.level().gates;
        Wants wants;
        std::set<std::pair<std::string_view, int>> judged;
        for (const Gate& gate : gates) {
            const int lack = gate.needs - power_on(world, gate.wire);
            if (lack <= 0 || work_ > limit_ || !judged.emplace(gate.wire, gate.needs).second) continue;
            std::vector<GateIs> assumed(gates.size());
            std::ranges::transform(gates, assumed.begin(), [&](const Gate& other) {
                return other.wire == gate.wire && other.needs >= gate.needs ? GateIs::shut : GateIs::wired;
            });
            if (!can_win(world, assumed)) wants[gate.wire] = std::max(wants[gate.wire], lack);
        }
        return wants;
    }

    int situation_of(const World& world, const Field& from_player) {
        std::vector<bool> facts = world.collected;
        for (const auto& entry : world.stage->wires) {
            for (const int i : entry.second.switches) facts.push_back(is_pulled(world, i));
            for (const int i : entry.second.plates) facts.push_back(is_pressed(world, i));
            for (const int i : entry.second.lamps) facts.push_back(steady_radius(world, i) > 0);
        }
        for (const Ticks found : world.found) facts.push_back(found != kNever);
        facts.push_back(world.torch.state == TorchState::held);
        facts.push_back(world.caught > 0);
        // The size of the part of the map that the player is shut in stands for which part it is.
        return situations_.try_emplace({std::move(facts), from_player.filled()}, count(situations_)).first->second;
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
        const Field from_player(world, lattice_, lattice_.tolls(world), {world.player.at});
        work_ += from_player.filled() / 16;
        node.situation = situation_of(world, from_player);
        if (!is_new(node)) return;
        if (node.parent >= 0 && !world.raised.empty() && !can_win(world, {})) return;
        if (world.keys_left < fewest_keys_) {
            fewest_keys_ = world.keys_left;
            renew_limit();
        }
        const Wants wants = wants_of(world);
        Ticks cost = world.ticks + world.keys_left * kKeyWorth + world.caught * kCatchCost;
        for (const auto& want : wants) cost += want.second * kPowerWorth;
        for (const Errand& errand : errands_in(world, from_player)) {
            const bool is_aim = errand.task == Errand::Task::take_key || errand.task == Errand::Task::leave;
            const Ticks worth = is_aim ? kKeyWorth : wants.contains(errand.wire) ? kPowerWorth : 0;
            queue_.push({cost + errand.estimate - worth, ++choices_, count(nodes_), errand});
        }
        nodes_.push_back(std::move(node));
    }

    void play(const Choice& choice) {
        Walker walker(nodes_[choice.node].world, lattice_, choice.manner, work_, limit_);
        const World& world = walker.world();
        if (choice.manner == Manner::late) walker.wait([] { return false; }, 3 * kTicksPerSecond);
        const bool is_done = run_errand(walker, choice.errand);
        const bool is_caught = walker.played().caught > 0;
        if (choice.manner == Manner::wary && (is_caught || (!is_done && walker.has_met_creature())))
            try_other_manners(choice);
        while (is_stunned(world) && !world.won) walker.press({});
        const bool has_gained =
            is_done || is_caught || world.won || world.keys_left < nodes_[choice.node].world.keys_left;
        if (has_gained && walker.played().ticks > 0 && world.ticks - start_ <= effort_.ticks)
            add({world, choice.node, walker.played()});
    }

    void try_other_manners(Choice choice) {
        const Level& level = nodes_[choice.node].world.level();
        const bool has_bait = level.allows_throwing && std::ranges::find(level.creatures, CreatureKind::moth,
                                                                         &Creature::kind) != level.creatures.end();
        choice.cost -= kRepeatCost * choice.tries * choice.tries;
        choice.tries = 0;
        for (const Manner manner :
             {Manner::bait_behind, Manner::bait_ahead, Manner::roundabout, Manner::bold, Manner::late}) {
            if (!has_bait && (manner == Manner::bait_behind || manner == Manner::bait_ahead)) continue;
            choice.manner = manner;
            choice.cost += 100;
            choice.order = ++choices_;
            queue_.push(choice);
        }
    }

    const FloorPlan& plan_;
    Lattice lattice_;
    Effort effort_;
    Work& work_;
    Work limit_ = 0;
    int fewest_keys_;
    Ticks start_;
    std::deque<Node> nodes_;
    std::priority_queue<Choice, std::vector<Choice>, std::greater<>> queue_;
    int choices_ = 0;
    std::map<std::pair<std::vector<bool>, int>, int> situations_;
    std::set<std::array<int, 4>> visited_;
    std::map<std::array<int, 5>, int> tries_;
};

} // namespace

bool needs_planning(const Level& level) {
    return level.is_night() || !level.gates.empty() || !level.pits.empty() || !level.secrets.empty();
}

Solution plan_a_win(const World& world, const FloorPlan& plan, const TapeSink& sink, Effort effort) {
    Work work = 0;
    std::vector<Solution> legs = Planner(world, plan, 2, effort, work).search();
    // Finer steps find the gaps between props, and more room to pass a creature, but cost four times as much.
    if (legs.empty()) legs = Planner(world, plan, 4, effort, work).search();
    Solution solution{.verdict = legs.empty() ? Verdict::gave_up : Verdict::won};
    for (const Solution& leg : legs) {
        if (sink) {
            sink(leg.tape);
        } else {
            solution.tape.insert(solution.tape.end(), leg.tape.begin(), leg.tape.end());
        }
        solution.ticks += leg.ticks;
        solution.corners += leg.corners;
        solution.strikes += leg.strikes;
        solution.throws += leg.throws;
        solution.caught += leg.caught;
        solution.dodging += leg.dodging;
    }
    return solution;
}

} // namespace halflight
