#include "halflight/term/input/controls.hpp"

#include <algorithm>
#include <utility>

namespace halflight {

void Controls::on_key(KeyEvent event, bool steering, Seconds now) {
    const Action* action = action_for(event.key);
    const Button* button = action == nullptr ? nullptr : std::get_if<Button>(&action->does);
    if (button == nullptr) return;
    if (event.action == KeyAction::released) {
        // Typed before the terminal was known to report releases.
        if (down_.erase(event.key) == 0) typed_.release_all();
        return;
    }
    const bool is_typed = event.action == KeyAction::typed;
    const bool moves = action->is_held;
    const Buttons holds = moves ? Buttons{*button} : Buttons{};
    // Windows reports a repeat as another press.
    const bool is_new = is_typed || (down_.emplace(event.key, holds).second && event.action == KeyAction::pressed);
    if (steering && is_typed) typed_.type(*button, now);
    if (steering && moves) {
        if (!is_typed) pressed_.add(*button);
        return;
    }
    constexpr std::size_t kMostWaitingTaps = 16;
    if ((is_new || moves) && taps_.size() < kMostWaitingTaps) taps_.push_back(*button);
    if (moves) down_.erase(event.key);
    if (is_new && *button == Button::menu) {
        release_all();
        if (!is_typed) down_.emplace(event.key, holds);
    }
}

void Controls::release_all() {
    down_.clear();
    pressed_ = {};
    typed_.release_all();
}

Input Controls::next_tick(Seconds now) {
    Buttons held = std::exchange(pressed_, {});
    held.add(typed_.next_tick(now));
    for (const auto& [key, holds] : down_) held.add(holds);
    const bool tapped = !taps_.empty();
    if (tapped) {
        held.add(taps_.front());
        taps_.pop_front();
    }
    return {held, std::exchange(last_, held) != held || tapped};
}

bool Controls::is_active(Seconds now) const {
    const auto moves = [](const auto& entry) { return entry.second.any(); };
    return pressed_.any() || !taps_.empty() || typed_.is_active(now) || std::ranges::any_of(down_, moves);
}

} // namespace halflight
