#include "halflight/term/input/controls.hpp"

#include <algorithm>
#include <utility>

namespace halflight {
namespace {

// A key that another has silenced sends nothing however long it is held, so this must be generous.
constexpr Seconds kLongestSilence = 14.5;
constexpr Seconds kLatestFirstRepeat = 0.95;

} // namespace

void Controls::on_key(const Action& action, KeyEvent event, bool steering, Seconds now) {
    // A key that was held into the exit must not go on to move through the page that follows.
    constexpr Seconds kLongestRepeatGap = 0.2;
    const bool repeats =
        event.key == last_event_.key && (event.action == KeyAction::repeated ||
                                         (event.action == last_event_.action && now < last_heard_ + kLongestRepeatGap));
    last_event_ = event;
    last_heard_ = now;
    if (event.action == KeyAction::released) return on_release(event.key);
    is_held_from_level_ = action.is_held && (steering || (is_held_from_level_ && repeats));
    if (is_held_from_level_ && !steering) return;
    const Button* button = std::get_if<Button>(&action.does);
    const auto move = action.is_held && button != nullptr ? std::optional(*button) : std::nullopt;
    const bool is_typed = event.action == KeyAction::typed;
    // Windows reports a repeat as another press.
    const bool was_up = is_typed || down_.emplace(event.key, move && steering ? Buttons{*move} : Buttons{}).second;
    const bool is_new = event.action != KeyAction::repeated && (was_up || !trusts_presses());
    has_repeats_ = has_repeats_ || !is_new;

    // The mouse's release may have been lost, so Down stops its walk as it does any other that has no key.
    if (move == Button::down && std::exchange(pointer_, std::nullopt)) waiting_.walk_silenced = true;

    const auto* turn = std::get_if<QuarterTurn>(&action.does);
    // The key that ends an idle spell is typed, and what follows it is pressed or repeated.
    if (!is_typed && trusts_presses()) {
        if (!is_new) typed_.release_all();
        typed_.type(std::nullopt, now, true);
    }
    if (steering && (is_typed || !trusts_presses())) {
        if (turn != nullptr) return typed_.type_quarter_turn(static_cast<int>(*turn), now);
        typed_.type(move, now);
    } else if (steering && turn != nullptr && is_new) {
        waiting_.quarter_turns += static_cast<int>(*turn);
    } else if (steering && move && is_new) {
        waiting_.pressed.add(*move);
        waiting_.held.add(*move);
        waiting_.turn_taps += (move == Button::right ? 1 : 0) - (move == Button::left ? 1 : 0);
    }
    if (button == nullptr || (move ? steering : !is_new)) return;
    if (*button == Button::menu) {
        release_all();
        if (!is_typed) down_.emplace(event.key, Buttons{});
    }
    tap(*button);
}

void Controls::on_release(int key) {
    // From here on, `down_` tells what is held. A key that is not in it was typed before the terminal changed its way
    // of reporting.
    const bool was_held = down_.erase(key) > 0 && has_releases_;
    has_releases_ = true;
    if (was_held) return;
    Intent typed;
    typed_.add_to(typed, last_heard_);
    waiting_.turn_taps += typed.turn_taps;
    waiting_.quarter_turns += typed.quarter_turns;
    waiting_.finds_releases = true;
    typed_.release_all();
}

void Controls::on_pointer(std::optional<double> place, Seconds now) {
    if (place && !pointer_) waiting_.pressed.add(Button::up);
    pointer_ = place;
    last_event_ = {};
    last_heard_ = now;
}

void Controls::tap(Button button) {
    constexpr std::size_t kMostWaitingTaps = 16;
    if (taps_.size() < kMostWaitingTaps) taps_.push_back(button);
}

void Controls::release_all() {
    down_.clear();
    waiting_ = {};
    pointer_.reset();
    typed_.release_all();
}

void Controls::let_go_of_stuck_keys(Seconds now) {
    // Nothing has silenced the key that went down last, so if it were really held it would be repeating.
    const bool should_repeat = last_event_.action != KeyAction::released && (has_repeats_ || !has_releases_);
    const bool is_overdue = should_repeat && now > last_heard_ + kLatestFirstRepeat;
    // A terminal that sends some keys as plain text is not keeping its promise either.
    if (!down_.empty() && (is_overdue || last_event_.action == KeyAction::typed)) missed_release_ = true;
    if (is_overdue) down_.erase(last_event_.key);
    if (now > last_heard_ + kLongestSilence) release_all();
}

Intent Controls::next_tick(Seconds now) {
    let_go_of_stuck_keys(now);
    Intent intent = std::exchange(waiting_, {});
    typed_.add_to(intent, now);
    for (const auto& [key, holds] : down_) intent.held.add(trusts_presses() ? holds : Buttons{});
    intent.pointer = pointer_;
    intent.is_stale = now > last_heard_ + kLongestSilence;
    if (!taps_.empty()) {
        intent.tapped.add(taps_.front());
        taps_.pop_front();
    }
    return intent;
}

bool Controls::is_active(Seconds now) const {
    const auto moves = [](const auto& entry) { return entry.second.any(); };
    return waiting_.pressed.any() || waiting_.turn_taps != 0 || waiting_.quarter_turns != 0 || pointer_ ||
           !taps_.empty() || typed_.is_active(now) || (trusts_presses() && std::ranges::any_of(down_, moves));
}

} // namespace halflight
