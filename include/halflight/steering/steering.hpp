#pragma once

#include "halflight/base/intent.hpp"
#include "halflight/world/world.hpp"

namespace halflight {

/// Chooses the buttons that do what the player means. It only presses buttons, so the rules, scripts and recordings
/// know nothing of it.
class Steering {
public:
    /// Without `assists`, keys press just their own buttons, a tap turns a small step and a quarter turn is exact.
    explicit Steering(bool assists = true) : assists_(assists) {}

    /// `world` is null unless the player is free to move in it.
    /// `fresh` is set exactly where a script would start a new line, so a recording replays as it was played.
    Input next_tick(const Intent& intent, const World* world);
    /// Whether it has a move to finish, though no key is down.
    bool is_active() const {
        return goal_ || is_cruising_ || corner_ || approach_ticks_ > 0 || ticks_since_walking_ == 0;
    }
    /// Whether the player is walking on with no key known to be down.
    bool is_cruising() const { return is_cruising_; }
    void stop();

private:
    /// A quarter turn taken at a walk: the player goes on to the middle of the side passage, and then down it.
    struct Corner {
        Vec2 middle;
        Vec2 from; ///< The directions before and after.
        Vec2 to;
        int ticks_left = 0;
    };

    void note_walking_keys(const Intent& intent, const World& world);
    void take_taps(const Intent& intent, const World& world, bool walks);
    /// -1, 0 or 1.
    int choose_turn(const Intent& intent, const World& world);
    int follow_pointer(double pointer, const World& world);
    Buttons choose_steps(Buttons wanted, const World& world, bool turns);
    std::optional<Vec2> follow_strike(Buttons& pressed, const World& world);
    std::optional<Buttons> take_corner(const World& world);
    int choose_side(const World& world, int sense);
    Buttons walk_forward(const World& world, bool turns);

    bool assists_;
    Buttons last_;

    std::optional<double> goal_; ///< The heading that a turn under way ends on.
    bool is_spinning_ = false;
    int held_turn_ = 0;
    int held_turn_ticks_ = 0;
    bool pointer_steers_ = false; ///< It is off the middle of the picture.
    double turn_credit_ = 0;
    bool is_pulsing_ = false;
    bool may_change_pulse_ = true;
    std::optional<Corner> corner_;
    int approach_ticks_ = 0; ///< Left for getting within reach of what was struck at.

    int eased_side_ = 0; ///< Of the last step that eased the walk past something.
    Pose eased_from_;

    bool is_cruising_ = false; ///< Walking on after the walking key was silenced.
    int ticks_halted_ = 0;
    int ticks_since_walking_ = INT16_MAX;
    bool is_braking_ = false; ///< Down was pressed to stop, and does not walk back until it is held.
    bool is_pushing_ = false; ///< Up was pressed afresh at a wall, and goes the rest of the way.
};

} // namespace halflight
