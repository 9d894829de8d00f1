#include "halflight/term/input/typed_keys.hpp"

#include "halflight/term/input/key_decoder.hpp"

#include <algorithm>
#include <utility>

namespace halflight {
namespace {

constexpr Seconds kSameRead = 0.005;      // Keys that come together were held up, or sent by a program.
constexpr Seconds kQuickestTap = 0.055;   // No finger keeps up more than this.
constexpr Seconds kSlowestRepeat = 0.095; // macOS, the slowest, repeats about every 0.09 s.
constexpr Seconds kLatestRepeat = 0.2;    // A repeat that the network has held up.
constexpr Seconds kLongestDelay = 0.85;
constexpr Seconds kDelayMargin = 0.06;
constexpr int kGlideSprintTicks = 6; // At full speed, so that a press is felt at once.

} // namespace

bool TypedKeys::note_arrival(std::optional<Button> move, Seconds now) {
    const Seconds gap = now - last_time_;
    const bool same = move && last_ == move;
    // Quick keys are repeats if a delay came before them, or if they are too quick for a finger.
    if (!same || gap >= kSameRead) quick_gaps_ = same && gap < kQuickestTap ? quick_gaps_ + 1 : 0;
    const bool starts = (first_gap_ && gap < kSlowestRepeat) || quick_gaps_ >= 3;
    const bool repeats = same && (last_repeated_ ? gap < std::min(kLatestRepeat, 2 * patience()) : starts);
    if (repeats) {
        // Only now is it known that the key before this was the first repeat.
        if (first_gap_) delay_ = *first_gap_;
        interval_ += (gap - interval_) / 8;
        longest_interval_ = std::max(gap, longest_interval_ * 0.97);
    }
    const bool may_be_first = same && !last_repeated_ && gap > kShortestRepeatDelay && gap < kLongestDelay;
    first_gap_ = may_be_first ? std::optional(gap) : std::nullopt;
    last_ = move;
    last_time_ = now;
    last_repeated_ = repeats;
    return repeats;
}

Seconds TypedKeys::patience() const {
    return std::clamp(std::max(2 * interval_, 1.25 * longest_interval_), 0.07, kLatestRepeat);
}

void TypedKeys::type(std::optional<Button> move, Seconds now, bool keeps_walk) {
    // A glide may be the start of a hold, unless the player walks by taps, or has stepped up to something to use it.
    const bool is_a_tap = walks_by_taps_ >= 2 || (first_gap_ && now >= last_time_ + kSlowestRepeat);
    const bool may_be_held = (move || keeps_walk) && now < glide_until_ && !is_a_tap;
    if (last_ == Button::up && !last_repeated_ && (move == Button::up || now >= glide_until_)) ++walks_by_taps_;
    const bool was_walking = last_ == Button::up && (now < held_until_ || may_be_held);
    if (std::exchange(quarter_due_, kForever) != kForever) waiting_.quarter_turns += last_quarter_;
    last_quarter_ = 0;
    const bool repeats = note_arrival(move, now);
    const bool walks = move == Button::up || move == Button::down;
    held_until_ = repeats ? now + patience() : -kForever;
    if (was_walking && !walks) waiting_.walk_silenced = true;
    if (!move) return;
    if (repeats) {
        if (walks) press_due_ = kForever;
        if (walks) glide_until_ = -kForever;
        if (walks) walks_by_taps_ = 0;
        sidestep_ticks_ = 0;
    } else if (walks) {
        tap_walk(*move, first_gap_.has_value(), now);
        // Down straight after a held Up only stops, as it does a glide.
        if (was_walking && move == Button::down) glide_until_ = -kForever;
    } else if (move == Button::left || move == Button::right) {
        waiting_.turn_taps += move == Button::right ? 1 : -1;
    } else {
        sidestep_ticks_ = std::min(4 * kSidestepTicks, (move == sidestep_ ? sidestep_ticks_ : 0) + kSidestepTicks);
        sidestep_ = *move;
    }
}

void TypedKeys::type_quarter_turn(int sense, Seconds now) {
    const Seconds gap = sense == last_quarter_ ? now - last_time_ : kForever;
    quarter_repeats_ = quarter_repeats_ ? gap < kLatestRepeat : quarter_due_ != kForever && gap < kSlowestRepeat;
    if (quarter_repeats_) quarter_due_ = kForever;
    type(std::nullopt, now, true);
    last_quarter_ = sense;
    if (quarter_repeats_) return;
    if (gap > kShortestRepeatDelay && gap < kLongestDelay) {
        quarter_due_ = now + kSlowestRepeat;
    } else {
        waiting_.quarter_turns += sense;
    }
}

void TypedKeys::tap_walk(Button button, bool may_be_repeat, Seconds now) {
    const bool brakes = button != walk_ && now < glide_until_;
    walk_ = button;
    press_due_ = may_be_repeat ? now + kSlowestRepeat : -kForever;
    glide_until_ = brakes ? -kForever : now + delay_ + kDelayMargin;
    glide_age_ = 0;
    glide_credit_ = 0.5;
}

void TypedKeys::add_to(Intent& intent, Seconds now) {
    const Intent waiting = std::exchange(waiting_, {});
    intent.turn_taps += waiting.turn_taps;
    intent.quarter_turns += waiting.quarter_turns;
    intent.walk_silenced = intent.walk_silenced || waiting.walk_silenced;
    if (now >= quarter_due_) {
        intent.quarter_turns += last_quarter_;
        quarter_due_ = kForever;
    }
    if (last_ && now < held_until_) intent.held.add(*last_);
    if (now >= press_due_) {
        intent.pressed.add(walk_);
        press_due_ = kForever;
    }
    if (sidestep_ticks_ > 0) intent.nudged.add(sidestep_);
    sidestep_ticks_ = std::max(0, sidestep_ticks_ - 1);
    if (now >= glide_until_) return;
    const double coasting_ticks = (delay_ + kDelayMargin) * kTicksPerSecond - kGlideSprintTicks;
    glide_credit_ +=
        glide_age_++ < kGlideSprintTicks ? 1 : std::min(1.0, (kGlideTicks - kGlideSprintTicks) / coasting_ticks);
    if (glide_credit_ < 1) return;
    glide_credit_ -= 1;
    intent.nudged.add(walk_);
}

bool TypedKeys::is_active(Seconds now) const {
    return waiting_.turn_taps != 0 || waiting_.quarter_turns != 0 || quarter_due_ != kForever ||
           waiting_.walk_silenced || press_due_ != kForever || sidestep_ticks_ > 0 ||
           now < std::max(held_until_, glide_until_);
}

void TypedKeys::release_all() {
    waiting_ = {};
    held_until_ = glide_until_ = -kForever;
    press_due_ = quarter_due_ = kForever;
    sidestep_ticks_ = 0;
}

} // namespace halflight
