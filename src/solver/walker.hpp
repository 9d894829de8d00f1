#pragma once

#include "dodge.hpp"
#include "halflight/solver/solver.hpp"

#include <functional>
#include <set>

namespace halflight {

constexpr Ticks kLongWait = 20 * kTicksPerSecond;

/// How to deal with the creatures on the way.
enum class Tactic {
    wary,        ///< Goes round them, drawing them out of passages first, and stares statues down.
    bait_behind, ///< Throws the torch away from the way on when a moth bars it.
    bait_ahead,  ///< The same, but wherever it can be thrown soonest.
    roundabout,  ///< Takes another way, if there is one.
    late,        ///< Waits a while before it sets out.
    bold,        ///< Takes no notice of them.
    straight,    ///< The same, and stands still to turn, so that it keeps to straight lines.
};

inline constexpr double kLampReach = kKindlingReach - 0.05;
/// A turn of this much from a statue lets it move, and is soon undone.
inline constexpr double kOutOfView = 1.15;

/// Where a statue that the player could stare at is standing on a plate.
std::optional<Vec2> statue_on_plate(const World& world);

/// The work done in a search, in units of about one tick of the world.
using Work = std::int64_t;

/// What all the walkers of one search share.
struct SearchState {
    const FloorPlan& plan;
    int fineness = 2;          ///< Of the steps by which creatures are dodged.
    double shut_toll = kNoWay; ///< Of a gate that is shut. Something on the way to it may open it.
    /// What a simulated player knows of the creatures. Without it, the walker knows all.
    std::function<std::vector<Threat>(const World&)> perceive;
    std::function<void(const World&)> after_tick;
    Work work = 0;
    Work limit = std::numeric_limits<Work>::max(); ///< Walkers stop once `work` is past it.
};

/// Plays on from a world by pressing buttons, and keeps what it pressed.
class Walker {
public:
    using Test = std::function<bool()>;

    Walker(World world, SearchState& search, Tactic tactic)
        : world_(std::move(world)), search_(&search), tactic_(tactic) {}

    const World& world() const { return world_; }
    const FloorPlan& plan() const { return search_->plan; }
    const Solution& played() const { return played_; }
    bool has_met_creature() const { return has_met_creature_; }
    bool has_met_moth() const { return has_met_moth_; }
    /// The level is won, the player is caught, the work is spent, or it has paused.
    bool is_stopped() const {
        return world_.won || played_.caught > 0 || search_->work > search_->limit || has_paused_;
    }
    /// A long way among creatures is walked in stretches, so that a catch costs the search only the last one.
    bool has_paused() const { return has_paused_; }

    /// Of the whole floor or, with `to_player`, as far as the player and a stretch beyond, for retreats.
    Distances survey(Goal goal, bool to_player = false) const;
    /// Walks until `is_done`, and waits up to `linger` ticks for that at the goal. False if it never comes true.
    bool travel(Goal goal, const Test& is_done, Ticks linger = 0);
    /// Stays about here, for as long at most.
    bool wait(const Test& is_done, Ticks most);
    /// Turns to within half a tick's turn of the place, plus `aside` radians.
    void face(Vec2 place, double aside = 0);
    /// Whether it can stand and turn to the place before a creature gets to it.
    bool has_time_to_face(Vec2 place) const;
    /// From now on it turns to this place while it sidesteps, to be ready for a throw or a strike.
    void keep_an_eye_on(Vec2 mark) { mark_ = mark; }
    /// Takes the hood off, and strikes a spark if the torch is dead.
    void bare_flame();
    /// Walks up to a lamp, and waits until the torch has lit it or has had all that it gives.
    bool visit_lamp(int index);
    /// False if the prop cannot be struck from here.
    bool smash(int prop);
    void press(Buttons buttons);

private:
    std::vector<Threat> threats() const;
    void tend_hood(const std::vector<Threat>& threats, double left);
    void feed_torch();
    bool heeds_creatures() const { return tactic_ != Tactic::bold && tactic_ != Tactic::straight; }
    double angle_to(Vec2 place) const;
    bool is_clear(Vec2 to) const;
    std::optional<Vec2> weighting_torch() const;
    Vec2 aim_along(const std::vector<Vec2>& way) const;
    bool clear_props(Vec2 aim);
    bool squeeze(const Distances& field, const Test& is_done);
    void stroll(Vec2 aim, const Test& is_done);
    void sidestep(Vec2 aim, Vec2 gaze, double aside, const Test& is_done);
    void evade(const Distances& field, std::vector<Threat> threats, const Test& is_done);
    bool throw_bait(Vec2 way_on, const std::vector<Threat>& threats);

    World world_;
    SearchState* search_;
    Tactic tactic_;
    std::set<std::pair<int, int>> too_tight_; ///< Pairs of patches.
    bool has_paused_ = false;
    bool is_feeding_ = false;
    Solution played_;
    std::optional<Vec2> mark_;
    bool has_met_creature_ = false;
    bool has_met_moth_ = false;
    bool is_cornering_ = false;
};

} // namespace halflight
