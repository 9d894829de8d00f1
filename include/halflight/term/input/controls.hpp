#pragma once

#include "halflight/base/actions.hpp"
#include "halflight/term/input/key_decoder.hpp"
#include "halflight/term/input/typed_keys.hpp"

#include <deque>
#include <map>

namespace halflight {

/// Turns keys and the mouse, as they come, into one Intent for each tick.
///
/// Some terminals promise releases and send none. So a key that fails to repeat is let go, and if no release has ever
/// come, presses are taken as typed from then until one does. Any key that falls silent is let go in the end.
class Controls {
public:
    /// While `steering`, moves are held; otherwise each press or repeat is one step in a menu.
    void on_key(const Action& action, KeyEvent event, bool steering, Seconds now);
    /// See `Intent::pointer`. Nothing once the button is let go.
    void on_pointer(std::optional<double> place, Seconds now);
    void tap(Button button);
    void release_all();

    Intent next_tick(Seconds now);
    /// Whether coming ticks may ask for something.
    bool is_active(Seconds now) const;
    bool has_releases() const { return has_releases_; }

private:
    bool trusts_presses() const { return has_releases_ || !missed_release_; }
    void on_release(int key);
    void let_go_of_stuck_keys(Seconds now);

    std::map<int, Buttons> down_; ///< The keys that are down, and what each of them holds.
    Intent waiting_;              ///< For the next tick. A press and release within one tick still counts.
    std::optional<double> pointer_;
    std::deque<Button> taps_;
    TypedKeys typed_;
    bool has_releases_ = false;
    bool missed_release_ = false;
    bool has_repeats_ = false;
    bool is_held_from_level_ = false;
    KeyEvent last_event_;
    Seconds last_heard_ = -kForever;
};

} // namespace halflight
