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
constexpr Ticks kDarkCost = 3500;   // A torch that has burnt out, where that matters.
constexpr Ticks kRepeatCost = 150;  // Times the square of the tries in the same situation.

constexpr int kMostTries = 12;

/// How one search is made.
struct Approach {
    int fineness = 2;
    Ticks catch_cost = 0;
    Work patience = 0; ///< From the last time that it got further than ever.
};
/// Each is tried if those before it fail. The second settles for being caught. The third finds the gaps between props,
/// and more room to pass a creature, but every step costs four times as much.
constexpr std::array<Approach, 3> kApproaches{{{2, 5000, 300'000}, {2, 500, 400'000}, {4, 1500, 400'000}}};

/// The power on a wire that would last a step. A plate underfoot may spring up at once.
int lasting_power(const World& world, std::string_view wire) {
    const auto underfoot = world.stage->plate_on.at(tile_at(world.player.at));
    const Plate* plate = underfoot ? &world.level().plates[*underfoot] : nullptr;
    return power_on(world, wire) - (plate != nullptr && plate->wire == wire && plate->seconds == 0 ? 1 : 0);
}

/// What the torch's state will cost so many ticks from now, unless it is fed.
Ticks cost_of_dark(const World& world, Ticks later) {
    const auto needs_light = [](const Creature& creature) { return creature.kind != CreatureKind::moth; };
    const Ticks burn = ticks_in(world.level().fog.burn);
    if (burn == 0 || std::ranges::none_of(world.level().creatures, needs_light)) return 0;
    const Ticks dying = std::clamp<Ticks>(2 * (world.ticks + later - world.torch.fed) - burn, 0, burn);
    return kDarkCost * dying / burn * dying / burn;
}

/// Best first. An errand is played only when its turn comes, since most never get one.
class Planner {
public:
    Planner(const World& world, const FloorPlan& plan, Approach approach, Effort effort, Work& work)
        : plan_(plan), lattice_(world, approach.fineness), approach_(approach), effort_(effort), work_(work),
          start_(world.ticks) {
        renew_limit();
        World first = world;
        first.seen.clear(); // The minimap changes nothing.
        add({std::move(first)});
    }

    /// The legs of a win, in order; none if none was found.
    std::vector<Solution> search() {
        while (!queue_.empty() && !is_spent() && !nodes_.back().world.won) {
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
        for (int node = count(nodes_) - 1; node >= 0; node = nodes_[node].parent) {
            legs.push_back(std::move(nodes_[node].leg));
        }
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

    bool is_spent() const { return work_ > limit_ || effort_.is_stopped(); }

    void renew_limit() {
        constexpr Work kWorkForATick = 4;
        limit_ = std::min(work_ + approach_.patience + 8 * plan_.size(), effort_.ticks * kWorkForATick);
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
            const int lack = gate.needs - lasting_power(world, gate.wire);
            if (lack <= 0 || is_spent() || !judged.emplace(gate.wire, gate.needs).second) continue;
            std::vector<GateIs> assumed(gates.size());
            std::ranges::transform(gates, assumed.begin(), [&](const Gate& other) {
                return other.wire == gate.wire && other.needs >= gate.needs ? GateIs::shut : GateIs::wired;
            });
            if (!can_win(world, assumed)) wants[gate.wire] = std::max(wants[gate.wire], lack);
        }
        return wants;
    }

    /// Whether the torch is doing nothing where it lies, and may be needed.
    static bool wants_torch(const World& world, const Wants& wants) {
        return !world.stage->plate_on.at(tile_at(world.torch.at)) && std::ranges::any_of(wants, [&](const auto& want) {
            const auto wire = world.stage->wires.find(want.first);
            return wire != world.stage->wires.end() && wire->second.size() > count(wire->second.switches);
        });
    }

    int situation_of(const World& world, const Distances& from_player) {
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
        // These distances only rank the errands, and a secret wall that has to be opened takes no time to speak of.
        std::vector<float> tolls = lattice_.tolls(world);
        for (float& toll : tolls) toll = toll == kNoWay ? toll : std::min(toll, 3.0F);
        const Distances from_player(world, lattice_, std::move(tolls), {world.player.at});
        work_ += from_player.filled() / 16;
        node.situation = situation_of(world, from_player);
        if (!is_new(node)) return;
        if (node.parent >= 0 && !world.raised.empty() && !can_win(world, {})) return;
        const Wants wants = wants_of(world);
        Ticks to_do = world.keys_left * kKeyWorth;
        for (const auto& want : wants) to_do += want.second * kPowerWorth;
        if (to_do < least_to_do_) {
            least_to_do_ = to_do;
            renew_limit();
        }
        const Ticks cost = world.ticks + to_do + world.caught * approach_.catch_cost;
        for (const Errand& errand : errands_in(world, from_player)) {
            const bool is_aim = errand.task == Errand::Task::take_key || errand.task == Errand::Task::leave;
            const bool is_wanted =
                errand.task == Errand::Task::fetch_torch ? wants_torch(world, wants) : wants.contains(errand.wire);
            const Ticks worth = is_aim ? kKeyWorth : is_wanted ? kPowerWorth : 0;
            // There may be a lamp on the way, so the dark to come counts by half.
            const Ticks dark = errand.task == Errand::Task::visit_lamp
                                   ? cost_of_dark(world, errand.estimate) / 4
                                   : (cost_of_dark(world, 0) + cost_of_dark(world, errand.estimate)) / 2;
            queue_.push({cost + errand.estimate + dark - worth, ++choices_, count(nodes_), errand});
        }
        nodes_.push_back(std::move(node));
    }

    void play(const Choice& choice) {
        Walker walker(nodes_[choice.node].world, lattice_, choice.manner, work_, limit_);
        const World& world = walker.world();
        if (choice.manner == Manner::late) walker.wait([] { return false; }, 3 * kTicksPerSecond);
        const bool is_done = run_errand(walker, choice.errand);
        const bool is_caught = walker.played().caught > 0;
        // What fails at once was doomed, or cut off by a gate, and no other manner would help.
        const bool was_hindered = is_caught || (!is_done && walker.has_met_creature());
        if (choice.manner == Manner::wary && was_hindered && walker.played().ticks > kTicksPerSecond / 2) {
            try_other_manners(choice, walker.has_met_moth() && world.level().allows_throwing);
        }
        while (is_stunned(world) && !world.won) walker.press({});
        const bool has_gained =
            is_done || is_caught || world.won || world.keys_left < nodes_[choice.node].world.keys_left;
        if (has_gained && walker.played().ticks > 0 && world.ticks - start_ <= effort_.ticks) {
            add({world, choice.node, walker.played()});
        }
    }

    void try_other_manners(Choice choice, bool has_bait) {
        choice.cost -= kRepeatCost * choice.tries * choice.tries;
        choice.tries = 0;
        for (const Manner manner :
             {Manner::bait_behind, Manner::bait_ahead, Manner::roundabout, Manner::bold, Manner::late}) {
            if (!has_bait && (manner == Manner::bait_behind || manner == Manner::bait_ahead)) continue;
            choice.manner = manner;
            choice.cost += 200;
            choice.order = ++choices_;
            queue_.push(choice);
        }
    }

    const FloorPlan& plan_;
    Lattice lattice_;
    Approach approach_;
    Effort effort_;
    Work& work_;
    Work limit_ = 0;
    Ticks least_to_do_ = std::numeric_limits<Ticks>::max();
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
    std::vector<Solution> legs;
    for (const Approach& approach : kApproaches) {
        const bool is_repeat = &approach == &kApproaches[1] && world.level().creatures.empty();
        if (!legs.empty() || is_repeat || effort.is_stopped()) continue;
        legs = Planner(world, plan, approach, effort, work).search();
    }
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
