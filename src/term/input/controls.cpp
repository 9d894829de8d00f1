#include "halflight/term/input/controls.hpp"

#include <algorithm>
#include <utility>

namespace halflight {

std::optional<Button> button_for(int key) {
    switch (key) {
    case key::up:
    case 'w': return Button::up;
    case key::down:
    case 's': return Button::down;
    case key::left:
    case 'a': return Button::left;
    case key::right:
    case 'd': return Button::right;
    case key::enter:
    case ' ':
    case 'z': return Button::strike;
    case 'x': return Button::throw_torch;
    case 'm': return Button::menu;
    case 'c': return Button::resume;
    default: return std::nullopt;
    }
}

void Controls::on_key(KeyEvent event, bool steering, Seconds now) {
    const auto button = button_for(event.key);
    if (!button) return;
    if (event.action == KeyAction::released) {
        // Typed before the terminal was known to report releases.
        if (down_.erase(event.key) == 0) typed_.release_all();
        return;
    }
    const bool is_typed = event.action == KeyAction::typed;
    // Windows reports a repeat as another press.
    const bool is_new = is_typed || (down_.insert(event.key).second && event.action == KeyAction::pressed);
    const bool moves = *button <= Button::right;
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
        if (!is_typed) down_.insert(event.key);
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
    for (const int key : down_) {
        if (const auto button = button_for(key); button && *button <= Button::right) held.add(*button);
    }
    const bool tapped = !taps_.empty();
    if (tapped) {
        held.add(taps_.front());
        taps_.pop_front();
    }
    return {held, std::exchange(last_, held) != held || tapped};
}

bool Controls::is_active(Seconds now) const {
    const auto moves = [](int key) { return button_for(key) <= Button::right; };
    return pressed_.any() || !taps_.empty() || typed_.is_active(now) || std::ranges::any_of(down_, moves);
}

} // namespace halflight
