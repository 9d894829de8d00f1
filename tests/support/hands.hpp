#pragma once

#include "halflight/steering/steering.hpp"
#include "halflight/term/input/controls.hpp"

#include <map>

namespace halflight::testing {

/// A player's hands on a keyboard, and the world that they steer in. Plan the keys, then `run_until` a time.
class Hands {
public:
    /// `repeat_delay` is the keyboard's. With `reports_releases`, it is one that the game has seen a release from.
    Hands(const Level& level, Seconds repeat_delay, bool reports_releases, bool assists = true)
        : world(level), steering(assists), delay_(repeat_delay), reports_releases_(reports_releases) {
        if (reports_releases) arrive(0, {'z', KeyAction::released});
    }

    /// As on a real keyboard, a key stops repeating for good once another goes down. Plan keys in the order of
    /// pressing.
    void hold(int key, Seconds from, Seconds to) {
        std::erase_if(arrivals_,
                      [&](const auto& arrival) { return arrival.first >= from && arrival.second.is_repeat; });
        arrive(from, {key, reports_releases_ ? KeyAction::pressed : KeyAction::typed});
        for (int i = 0; from + delay_ + i / 30.0 < to; ++i) {
            arrivals_.emplace(from + delay_ + i / 30.0,
                              Arrival{{key, reports_releases_ ? KeyAction::repeated : KeyAction::typed}, true});
        }
        if (reports_releases_) arrive(to, {key, KeyAction::released});
    }
    void tap(int key, Seconds at) { hold(key, at, at + 0.04); }
    void arrive(Seconds at, KeyEvent event) { arrivals_.emplace(at, Arrival{event, false}); }

    /// Returns one character for each tick: '#' if it pressed `watched`.
    std::string run_until(Seconds end, Button watched = Button::up) {
        std::string trace;
        while (now() + 1e-9 < end) {
            ++ticks_;
            for (; !arrivals_.empty() && arrivals_.begin()->first < now(); arrivals_.erase(arrivals_.begin())) {
                const auto& [time, arrival] = *arrivals_.begin();
                controls.on_key(*action_for(arrival.event.key), arrival.event, true, time);
            }
            const Input input = steering.next_tick(controls.next_tick(now()), &world);
            step(world, input);
            trace += input.held.has(watched) ? '#' : '.';
        }
        return trace;
    }
    Seconds now() const { return static_cast<double>(ticks_) / kTicksPerSecond; }

    World world;
    Controls controls;
    Steering steering;

private:
    struct Arrival {
        KeyEvent event;
        bool is_repeat = false;
    };

    Seconds delay_;
    bool reports_releases_;
    Ticks ticks_ = 0;
    std::multimap<Seconds, Arrival> arrivals_;
};

} // namespace halflight::testing
