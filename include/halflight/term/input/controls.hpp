#pragma once

#include "halflight/term/input/key_decoder.hpp"
#include "halflight/term/input/typed_keys.hpp"

#include <deque>
#include <map>

namespace halflight {

/// Turns keys, as they come, into one Input for each tick.
class Controls {
public:
    /// While `steering`, the arrows are held; otherwise each press or repeat is one step in a menu.
    void on_key(KeyEvent event, bool steering, Seconds now);
    void release_all();
    /// `fresh` is set exactly where a script would start a new line, so a recording replays as it was played.
    Input next_tick(Seconds now);
    /// Whether coming ticks may have a button down.
    bool is_active(Seconds now) const;

private:
    std::map<int, Buttons> down_; ///< The keys that are down, and what each of them holds.
    Buttons pressed_;             ///< Since the last tick. A press and release within one tick still counts.
    std::deque<Button> taps_;
    TypedKeys typed_;
    Buttons last_;
};

} // namespace halflight
