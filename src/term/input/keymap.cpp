#include "halflight/term/input/keymap.hpp"

#include <algorithm>

namespace halflight {
namespace {

constexpr MoveLetters kAzerty{'z', 's', 'q', 'd'};
constexpr MoveLetters kVi{'k', 'j', 'h', 'l'};
constexpr Action kNoAction;

} // namespace

void Keymap::learn(const KeyEvent& event) {
    if (event.place == 0 || event.action == KeyAction::released) return;
    // One of these gives the layout away, so the help is right before every key has been tried.
    const auto is_swap = [&](int one, int other) {
        return std::minmax(event.key, event.place) == std::minmax(one, other);
    };
    if (is_swap('a', 'q') || is_swap('w', 'z')) seen_ = kAzerty;
    for (std::size_t i = 0; i < kWasd.size(); ++i) {
        if (event.place != kWasd[i]) continue;
        if (event.key == event.place && seen_[i] != 0 && seen_[i] != event.key) seen_ = {}; // The layout was switched.
        if (event.key != event.place) seen_[i] = event.key;
    }
}

MoveLetters Keymap::letters(KeyLayout layout) const {
    if (layout == KeyLayout::vi) return kVi;
    MoveLetters letters = layout == KeyLayout::azerty ? kAzerty : kWasd;
    for (std::size_t i = 0; i < letters.size(); ++i) {
        if (seen_[i] != 0) letters[i] = seen_[i];
    }
    return letters;
}

const Action& Keymap::action_of(const KeyEvent& event, KeyLayout layout, bool z_starts, Seconds now) {
    learn(event);
    const MoveLetters labels = letters(layout);
    const bool goes_by_place = layout != KeyLayout::vi && event.place != 0 && event.place != event.key;
    // On AZERTY the full stop needs Shift, so its key sidesteps without.
    const int typed = labels == kAzerty && event.key == ';' ? '.' : event.key;
    const Action* action = action_for(typed, goes_by_place ? MoveLetters{} : labels);
    const bool is_spare_letter = action == nullptr && typed >= 'a' && typed <= 'z';
    if (goes_by_place && (std::ranges::count(kWasd, event.place) > 0 || (is_spare_letter && event.place == ','))) {
        action = action_for(event.place); // Dvorak's comma walks, so the key in its usual place stands in.
    }
    if (action == nullptr) return kNoAction;
    if (event.key != 'z' || !action->is_held) return *action;

    // A Z that is still held from walking into the exit must not dismiss the victory.
    constexpr Seconds kRepeatGap = 0.25;
    if (z_starts && now > z_moved_at_ + kRepeatGap) return *action_for('z');
    z_moved_at_ = now;
    return z_starts ? kNoAction : *action;
}

} // namespace halflight
