#pragma once

#include "halflight/steering/steering.hpp"
#include "halflight/term/input/controls.hpp"

#include <map>
#include <string>

namespace halflight::testing {

/// A player's hands on a keyboard, and the world that they steer in. Plan the keys, then `run_until` a time.
class Hands {
public:
    /// `repeat_delay` is the keyboard's. With `reports_releases`, it is one that the game has seen a release from.
    Hands(const Level& level, Seconds repeat_delay, bool reports_releases, bool assists = true)
        : world(level), steering(assists), delay_(repeat_delay), reports_releases_(reports_releases) {
        if (reports_releases) arrive(0, {'z', KeyAction::released});
    }

    /// As on a real keyboard, a key stops repeating for good once another goes down.
    void put_down(int key, Seconds at) { arrivals_.emplace(at, Arrival{{key, KeyAction::pressed}, true}); }
    void let_go(int key, Seconds at) { arrivals_.emplace(at, Arrival{{key, KeyAction::released}, true}); }
    void hold(int key, Seconds from, Seconds to) {
        put_down(key, from);
        let_go(key, to);
    }
    /// Starts a level with no key down. What the game has learnt of the keyboard stays.
    void enter(const Level& level) {
        if (ticks_ > 0) arrivals_.clear();
        next_repeat_ = kForever;
        world = World(level);
        controls.release_all();
        steering.stop();
    }
    void tap(int key, Seconds at) { hold(key, at, at + 0.04); }
    /// Exactly this event, whatever the keyboard.
    void arrive(Seconds at, KeyEvent event) { arrivals_.emplace(at, Arrival{event, false}); }

    /// Returns one character for each tick: '#' if it pressed `watched`.
    std::string run_until(Seconds end, Button watched = Button::up) {
        std::string trace;
        while (now() + 1e-9 < end) trace += tick().held.has(watched) ? '#' : '.';
        return trace;
    }
    Input tick() {
        ++ticks_;
        while (true) {
            const Seconds next_arrival = arrivals_.empty() ? kForever : arrivals_.begin()->first;
            if (std::min(next_arrival, next_repeat_) >= now()) break;
            if (next_repeat_ < next_arrival) {
                send({repeating_, reports_releases_ ? KeyAction::repeated : KeyAction::typed}, next_repeat_);
                next_repeat_ += 1 / 30.0;
            } else {
                take(arrivals_.extract(arrivals_.begin()).mapped(), next_arrival);
            }
        }
        const Input input = steering.next_tick(controls.next_tick(now()), &world);
        step(world, input);
        return input;
    }
    Seconds now() const { return static_cast<double>(ticks_) / kTicksPerSecond; }

    World world;
    Controls controls;
    Steering steering;

private:
    struct Arrival {
        KeyEvent event;
        bool is_finger = false;
    };

    void send(KeyEvent event, Seconds at) { controls.on_key(*action_for(event.key), event, true, at); }
    void take(Arrival arrival, Seconds at) {
        const int key = arrival.event.key;
        if (arrival.is_finger && arrival.event.action == KeyAction::pressed) {
            repeating_ = key;
            next_repeat_ = at + delay_;
            if (!reports_releases_) arrival.event.action = KeyAction::typed;
        } else if (arrival.is_finger) {
            if (key == repeating_) next_repeat_ = kForever;
            if (!reports_releases_) return;
        }
        send(arrival.event, at);
    }

    Seconds delay_;
    bool reports_releases_;
    Ticks ticks_ = 0;
    int repeating_ = 0;
    Seconds next_repeat_ = kForever;
    std::multimap<Seconds, Arrival> arrivals_;
};

} // namespace halflight::testing
