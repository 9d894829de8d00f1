#include "halflight/steering/steering.hpp"

#include "clearance.hpp"
#include "halflight/world/collision.hpp"
#include "headings.hpp"

#include <utility>

namespace halflight {
namespace {

constexpr int kWalkMemoryTicks = 4; // A glide rests for up to this long between its steps.

void add_axis(Buttons& buttons, int sense, Button less, Button more) {
    if (sense != 0) buttons.add(sense < 0 ? less : more);
}

/// The nearest of the eight ways to step, whichever way the player faces.
Buttons steps_towards(Vec2 direction, double angle) {
    const double least = 0.38 * distance(direction, {}); // The sine of a sixteenth of a circle.
    const auto sense = [&](double part) { return part > least ? 1 : part < -least ? -1 : 0; };
    Buttons buttons;
    add_axis(buttons, sense(dot(heading(angle), direction)), Button::down, Button::up);
    add_axis(buttons, sense(cross(heading(angle), direction)), Button::strafe_left, Button::strafe_right);
    return buttons;
}

/// The middle of the side passage that the player means. They press early or, over a slow link, late.
Vec2 middle_of_passage(const World& world, Vec2 from, Vec2 to) {
    const Vec2 at = world.player.at;
    constexpr double kOpenWay = 1.2;
    if (free_run(world, at, to, 0.45, kOpenWay) >= kOpenWay) return at;
    const double to_middle = dot(centre(tile_at(at)) - at, from);
    for (const double tiles : {0.0, 1.0, -1.0, 2.0}) {
        const double along = to_middle + tiles;
        if (along > 1.8 || along < -1.1) continue;
        const bool can_get_there =
            free_run(world, at, from * std::copysign(1.0, along), 0, std::abs(along)) >= std::abs(along);
        if (can_get_there && free_run(world, at + from * along, to, 0.1, kOpenWay) >= kOpenWay) {
            return at + from * along;
        }
    }
    return at;
}

/// Until the new place comes into view.
bool is_being_sent_back(const World& world) {
    return is_stunned(world) && world.ticks - world.caught_tick < kWakingTicks;
}

} // namespace

void Steering::stop() {
    const Buttons last = last_;
    *this = Steering(assists_);
    last_ = last;
}

Input Steering::next_tick(const Intent& intent, const World* world) {
    Buttons buttons = intent.tapped;
    // A move that was begun before being caught would be finished in another place.
    if (world == nullptr || intent.is_stale || is_being_sent_back(*world)) {
        stop();
    } else {
        if (buttons.has(Button::throw_torch) && can_relight(*world)) buttons.add(Button::relight);
        note_walking_keys(intent, *world);
        Buttons wanted = intent.held;
        if (!is_braking_) wanted.add(intent.nudged);
        if (is_cruising_ || intent.pointer) wanted.add(Button::up);
        std::optional<Vec2> place; // That the walk is helped to.
        if (intent.pressed.has(Button::down)) {
            approach_ticks_ = 0;
        } else if (assists_) {
            place = follow_strike(buttons, *world);
            // A prize that fills the view seems taken, so a walk that ends just short of one goes the rest of the way.
            if (!place && ticks_since_walking_ == 0 && !wanted.any()) place = prize_just_ahead(*world);
            if (place) wanted.add(steps_towards(*place - world->player.at, world->player.angle));
        }
        ticks_since_walking_ = wanted.has(Button::up) || place ? 0 : std::min<int>(INT16_MAX, ticks_since_walking_ + 1);
        take_taps(intent, *world, ticks_since_walking_ <= kWalkMemoryTicks);
        const int turn = choose_turn(intent, *world);
        add_axis(buttons, turn, Button::left, Button::right);
        is_spinning_ = is_spinning_ && goal_ && std::abs(*goal_ - world->player.angle) >= kSpinSpeed;
        if (is_spinning_) buttons.add(Button::spin);
        buttons.add(choose_steps(wanted, *world, turn != 0));
    }
    return {buttons, std::exchange(last_, buttons) != buttons || intent.tapped.any() || buttons.has(Button::strike)};
}

void Steering::note_walking_keys(const Intent& intent, const World& world) {
    if (intent.walk_silenced) {
        is_cruising_ = true;
        ticks_halted_ = 0;
    }
    if (intent.finds_releases) is_cruising_ = false;
    // However many blows a crate takes, the walk goes on after the last.
    if (intent.tapped.has(Button::strike) && prop_in_reach(world)) ticks_halted_ = 0;
    const bool presses_down = intent.pressed.has(Button::down);
    // The mouse is pressed to turn away from a wall, not to go into it.
    if (intent.pressed.has(Button::up)) {
        is_pushing_ = !intent.pointer && is_at_wall(world) && !heading_along_wall(world);
    }
    if (presses_down || intent.pressed.has(Button::up)) is_braking_ = presses_down && is_cruising_;
    if (intent.held.has(Button::down) || intent.nudged.has(Button::strafe_left) ||
        intent.nudged.has(Button::strafe_right)) {
        is_braking_ = false;
    }
    if (presses_down || intent.pressed.has(Button::up) || intent.held.has(Button::up) ||
        intent.held.has(Button::down)) {
        is_cruising_ = false;
    }
    if (presses_down) corner_.reset();
    if (!is_at_wall(world)) is_pushing_ = false;
}

/// A strike that only makes a spark, or is a little too far from a lamp or a cracked wall, is made again when it will
/// work. Returns where to go meanwhile.
std::optional<Vec2> Steering::follow_strike(Buttons& pressed, const World& world) {
    constexpr int kLongestApproach = 60;
    constexpr double kFarthestCrack = 3;
    const bool strikes = pressed.has(Button::strike);
    const int ticks_left = strikes ? kLongestApproach : approach_ticks_;
    approach_ticks_ = 0;
    if (ticks_left == 0 || (strikes && (prop_in_reach(world) || switch_in_reach(world)))) return std::nullopt;
    if (lamp_in_reach(world) || secret_in_reach(world, kStrikeReach)) {
        pressed.add(Button::strike);
        return std::nullopt;
    }
    const auto lamp = lamp_in_reach(world, kLongestLampReach);
    const bool has_crack = secret_in_reach(world, kFarthestCrack).has_value();
    if (lamp || has_crack || (strikes && can_strike_spark(world))) approach_ticks_ = ticks_left - 1;
    // A swing now would cost flame if it met a hunter, and the one at the lamp would cost again.
    if (lamp && !is_torch_failing(world)) pressed.remove({Button::strike});
    if (lamp) return lamp_position(world.level().lamps[*lamp], world.ticks);
    return has_crack ? std::optional(world.player.at + heading(world.player.angle)) : std::nullopt;
}

void Steering::take_taps(const Intent& intent, const World& world, bool walks) {
    constexpr double kPlainTap = 3 * kTurnSpeed;
    const double angle = world.player.angle;
    // Each tap counts from where the last will end, so they add up the same however fast they come.
    const auto has_room = [&] { return std::abs(goal_.value_or(angle) - angle) < 4 * kQuarter; };
    const int sense = intent.turn_taps < 0 ? -1 : 1;
    for (int tap = 0; tap < std::abs(intent.turn_taps) && has_room(); ++tap) {
        const double from = goal_.value_or(angle);
        goal_ = assists_ ? next_heading(world, from, sense) : from + sense * kPlainTap;
        corner_.reset();
    }
    // A held key repeats, so it must not queue up turn after turn.
    const double from = nearest_axis(goal_.value_or(angle));
    if (intent.quarter_turns == 0 || std::abs(goal_.value_or(angle) - angle) > 1.5 * kQuarter) return;
    const bool turns_round = std::abs(intent.quarter_turns) == 2;
    // One who faces across the map's lines means the way that they came.
    const bool is_aslant = !goal_ && std::abs(from - angle) > 1.2 * kTapAngle;
    goal_ = (is_aslant && turns_round ? angle : from) + std::clamp(intent.quarter_turns, -4, 4) * kQuarter;
    // And by a corner they mean the next line on that side, not the one beyond it.
    const bool stops_at_line = is_aslant && !turns_round && (from - angle) * intent.quarter_turns > 0;
    if (stops_at_line) *goal_ -= std::copysign(kQuarter, intent.quarter_turns);
    is_spinning_ = turns_round && world.stage->rules.can_spin;
    if (is_spinning_) goal_ = heading_to_statue(world).value_or(*goal_);
    constexpr int kLongestCorner = 75;
    corner_.reset();
    if (!assists_ || !walks || stops_at_line || std::abs(from - angle) > kQuarter / 2 ||
        std::abs(intent.quarter_turns) > 1) {
        return;
    }
    corner_ = {middle_of_passage(world, heading(from), heading(*goal_)), heading(from), heading(*goal_),
               kLongestCorner};
}

int Steering::choose_turn(const Intent& intent, const World& world) {
    const double angle = world.player.angle;
    const int held = axis_of(intent.held, Button::left, Button::right);
    if (held != 0) {
        // A hold outlives the tap that began it, and forgets the taps that its first repeats were taken for.
        constexpr int kLongestTapTicks = 7;
        if (held_turn_ == 0) held_turn_ticks_ = kLongestTapTicks; // Known only by its repeats, it is no tap.
        held_turn_ticks_ = intent.turn_taps != 0 ? 1 : std::min<int>(INT16_MAX, held_turn_ticks_ + 1);
        const bool has_arrived = goal_ && held * (*goal_ - angle) <= kTurnSpeed / 2;
        corner_.reset();
        held_turn_ = held;
        // While the key may yet prove to be a tap, the turn waits where a tap would end.
        if (has_arrived && held_turn_ticks_ <= kLongestTapTicks) return assists_ ? 0 : held;
        if (has_arrived || held_turn_ticks_ > 2 * kLongestTapTicks) goal_.reset();
        return held;
    }
    if (std::exchange(held_turn_, 0) != 0 && !goal_ && assists_) goal_ = resting_heading(world, angle);
    if (intent.pointer && !goal_) return follow_pointer(*intent.pointer, world);
    pointer_steers_ = false;
    if (goal_ && std::abs(*goal_ - angle) <= kTurnSpeed / 2 + 1e-9) goal_.reset();
    return !goal_ ? 0 : *goal_ < angle ? -1 : 1;
}

int Steering::follow_pointer(double pointer, const World& world) {
    constexpr double kDeadZone = 0.12;
    constexpr double kFullTurn = 0.7;
    const bool is_centred = std::abs(pointer) < kDeadZone;
    const bool was_steering = std::exchange(pointer_steers_, !is_centred);
    if (is_centred) {
        if (was_steering && assists_) goal_ = resting_heading(world, world.player.angle);
        return 0;
    }
    // A button turns at one speed, so a slower turn is some ticks with it and some without. They come in pairs,
    // since each change of button is a line in a recording.
    turn_credit_ += std::clamp((std::abs(pointer) - kDeadZone) / (kFullTurn - kDeadZone), 0.1, 1.0);
    if (std::exchange(may_change_pulse_, true) && (turn_credit_ >= 1) != is_pulsing_) {
        is_pulsing_ = !is_pulsing_;
        may_change_pulse_ = false;
    }
    if (!is_pulsing_) return 0;
    turn_credit_ -= 1;
    return pointer < 0 ? -1 : 1;
}

std::optional<Buttons> Steering::take_corner(const World& world) {
    if (!corner_) return std::nullopt;
    const Vec2 at = world.player.at;
    const double short_of = dot(corner_->middle - at, corner_->from);
    const bool is_lined_up = std::abs(short_of) < 0.08;
    if (--corner_->ticks_left < 0 || (is_lined_up && !goal_)) {
        corner_.reset();
        return std::nullopt;
    }
    constexpr double kRoomToEnter = 0.8;
    const bool may_enter = free_run(world, at, corner_->to, 0.15, kRoomToEnter) >= kRoomToEnter;
    const Vec2 way =
        corner_->from * (is_lined_up ? 0 : std::copysign(1.0, short_of)) + corner_->to * (may_enter ? 1 : 0);
    return steps_towards(way, world.player.angle);
}

int Steering::choose_side(const World& world, int sense) {
    // Easing one way and straight back would shake the view, so it keeps to a side for a stretch.
    constexpr double kStretch = 0.4;
    const bool is_same_stretch = distance(eased_from_.at, world.player.at) < kStretch &&
                                 std::abs(eased_from_.angle - world.player.angle) < kTapAngle / 2;
    const int barred = is_same_stretch ? -eased_side_ : 0;
    int side = side_to_ease_to(world, sense, barred);
    if (side == 0 && sense > 0 && !pointer_steers_) side = side_of_near_miss(world);
    if (side == 0 || side == barred) return 0;
    eased_from_ = world.player;
    return eased_side_ = side;
}

Buttons Steering::walk_forward(const World& world, bool turns) {
    if (is_pushing_) return {Button::up};
    // The player's own turn comes first. Without one, a walk that glances off a wall turns to follow it.
    const auto along = turns || pointer_steers_ ? std::nullopt : heading_along_wall(world);
    if (along) goal_ = along;
    const int side = turns || along ? 0 : choose_side(world, 1);
    Buttons buttons;
    add_axis(buttons, side, Button::strafe_left, Button::strafe_right);
    const bool is_clear =
        side == 0 ? !is_at_wall(world) : free_run(world, world.player.at, heading(world.player.angle), 0, 0.2) >= 0.2;
    if (is_clear) buttons.add(Button::up);
    return buttons;
}

Buttons Steering::choose_steps(Buttons wanted, const World& world, bool turns) {
    const int forward = axis_of(wanted, Button::down, Button::up);
    const int sideways = axis_of(wanted, Button::strafe_left, Button::strafe_right);
    if (forward > 0 && sideways == 0) {
        if (const auto steps = take_corner(world)) return *steps;
    } else if (ticks_since_walking_ > kWalkMemoryTicks || sideways != 0) {
        corner_.reset();
    }
    Buttons buttons;
    if (assists_ && forward > 0) {
        buttons = walk_forward(world, turns || sideways != 0);
    } else {
        add_axis(buttons, forward, Button::down, Button::up);
    }
    // One who backs away from a statue cannot see the door frame behind them.
    const bool eases_back = assists_ && forward < 0 && sideways == 0 && !turns;
    add_axis(buttons, eases_back ? choose_side(world, -1) : sideways, Button::strafe_left, Button::strafe_right);
    const auto touches = [&] { return assists_ && would_touch_statue(world, stride_of(buttons, world.player.angle)); };
    if (touches()) buttons.remove({Button::up, Button::down});
    if (touches()) buttons = {};

    // At a wall, the walk waits for long enough that the next tap of a turn can still carry it on.
    constexpr int kLongestHalt = 45;
    const Vec2 at = world.player.at;
    const bool gets_on = assists_ && buttons.any() &&
                         distance(slide(world, at, stride_of(buttons, world.player.angle)), at) > kMoveSpeed / 5;
    ticks_halted_ = gets_on || turns || sideways != 0 ? 0 : std::min(kLongestHalt, ticks_halted_ + 1);
    if (ticks_halted_ == kLongestHalt) is_cruising_ = false;
    return buttons;
}

} // namespace halflight
