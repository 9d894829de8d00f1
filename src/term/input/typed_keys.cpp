#include "halflight/term/input/typed_keys.hpp"

#include <algorithm>

namespace halflight {
namespace {

constexpr Seconds kQuickestTap = 0.11; // Nobody taps faster; macOS, the slowest, repeats about every 0.09 s.
constexpr Seconds kLatestRepeat = 0.2; // A repeat that the network has held up.
constexpr Seconds kLongestDelay = 1;
constexpr Seconds kDelayMargin = 0.06;
constexpr int kTurnStepTicks = 3;
constexpr int kGlideTicks = 18;
constexpr int kGlideSprintTicks = 6; // At full speed, so that a press is felt at once.

} // namespace

bool TypedKeys::note_arrival(Button button, Seconds now) {
    const Seconds gap = now - last_time_;
    const bool same = last_ == button;
    const bool repeats = same && gap < (last_repeated_ ? kLatestRepeat : kQuickestTap);
    if (repeats) {
        // Only now is it known that the key before this was the first repeat.
        if (first_gap_ && *first_gap_ > kLatestRepeat / 2 && *first_gap_ < kLongestDelay) delay_ = *first_gap_;
        interval_ += (gap - interval_) / 8;
        longest_interval_ = std::max(gap, longest_interval_ * 0.97);
    }
    first_gap_ = same && !repeats && !last_repeated_ ? std::optional(gap) : std::nullopt;
    last_ = button;
    last_time_ = now;
    last_repeated_ = repeats;
    return repeats;
}

Seconds TypedKeys::patience() const {
    return std::clamp(std::max(2 * interval_, 1.25 * longest_interval_), 0.07, kLatestRepeat);
}

void TypedKeys::type(Button button, Seconds now) {
    const bool goes_on = last_ == button && !last_repeated_ && now - last_time_ < delay_ + 2 * kDelayMargin;
    const bool repeats = note_arrival(button, now);
    if (button == Button::up || button == Button::down) return type_walk(button, repeats, now);
    carry_walk(repeats, goes_on, now);
    if (button != Button::left && button != Button::right) return;
    if (button != turn_) turn_ticks_ = 0;
    turn_ = button;
    turn_until_ = repeats ? now + patience() : -kForever;
    turn_ticks_ = repeats ? 1 : turn_ticks_ + kTurnStepTicks;
}

void TypedKeys::type_walk(Button button, bool repeats, Seconds now) {
    const bool brakes = button != walk_ && now < glide_until_;
    walk_ = button;
    carry_ = Carry::none;
    walk_until_ = repeats ? now + patience() : -kForever;
    glide_until_ = -kForever;
    if (!repeats && !brakes) start_glide(now);
}

void TypedKeys::carry_walk(bool repeats, bool goes_on, Seconds now) {
    if (repeats) {
        if (carry_ == Carry::none) return;
        carry_ = Carry::likely;
        walk_until_ = now + patience();
        glide_until_ = -kForever;
    } else if (now < walk_until_ || (carry_ == Carry::likely && now < glide_until_)) {
        carry_ = Carry::likely;
        start_glide(now);
    } else if (now < glide_until_) {
        carry_ = Carry::possible;
    } else if (!goes_on) {
        carry_ = Carry::none;
    }
}

void TypedKeys::start_glide(Seconds now) {
    glide_until_ = now + delay_ + kDelayMargin;
    glide_age_ = 0;
    glide_credit_ = 0.5;
}

Buttons TypedKeys::next_tick(Seconds now) {
    Buttons buttons;
    if (now < turn_until_ || turn_ticks_ > 0) buttons.add(turn_);
    turn_ticks_ = std::max(0, turn_ticks_ - 1);
    if (now < walk_until_) buttons.add(walk_);
    if (now < glide_until_) {
        const double coasting_ticks = (delay_ + kDelayMargin) * kTicksPerSecond - kGlideSprintTicks;
        glide_credit_ +=
            glide_age_++ < kGlideSprintTicks ? 1 : std::min(1.0, (kGlideTicks - kGlideSprintTicks) / coasting_ticks);
        if (glide_credit_ >= 1) {
            glide_credit_ -= 1;
            buttons.add(walk_);
        }
    }
    return buttons;
}

bool TypedKeys::is_active(Seconds now) const {
    return turn_ticks_ > 0 || now < std::max({turn_until_, walk_until_, glide_until_});
}

void TypedKeys::release_all() {
    walk_until_ = glide_until_ = turn_until_ = -kForever;
    turn_ticks_ = 0;
    carry_ = Carry::none;
}

} // namespace halflight
