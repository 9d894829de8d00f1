#pragma once

#include "emulator.hpp"
#include "halflight/app/live/session.hpp"
#include "ssh_stream.hpp"

#include <cmath>
#include <deque>
#include <map>
#include <utility>

namespace halflight::testing {

/// A terminal at the far end of a link, and a clock that moves only while the live loop waits for them.
class SimulatedTty final : public Tty {
public:
    /// Plays until the game ends, or hangs up at `end`.
    Ending play(Game& game, Seconds end, const SessionOptions& options = {},
                const std::vector<SessionHook*>& hooks = {}) {
        at(end, [this] { wake_.hung_up = true; });
        return play_session(
            game, options, hooks, *this, [this] { return now; }, [this](bool, Seconds) { return outer_link(); });
    }

    void at(Seconds time, std::function<void()> event) { events_.emplace(time, std::move(event)); }
    void type(Seconds time, std::string_view bytes) {
        at(unstalled(time), [this, text = std::string(bytes)] { wake_.input += text; });
    }
    /// As a keyboard without releases does it.
    void hold(std::string_view key, Seconds from, Seconds to) {
        type(from, key);
        for (int repeat = 15; from + repeat / 30.0 < to; ++repeat) type(from + repeat / 30.0, key);
    }

    /// Answers the probes as a terminal of this name would, which has REP or has not.
    void pose_as(const std::string& name, bool has_repeat) {
        replies["\x1b[>0q"] = "\x1bP>|" + name + "\x1b\\";
        replies["▀\x1b[6n"] = replies["é\x1b[6n"] = "\x1b[1;2R";
        replies["b\x1b[6n"] = has_repeat ? "\x1b[1;4R" : "\x1b[1;2R";
    }

    /// Nothing gets through, either way, between these times. Call it before playing.
    void stall(Seconds from, Seconds to) { stall_ = {from, to}; }

    void set_reset_sequence(const ResetSequence& reset) override { leaving = reset.bytes; }
    WindowSize size() const override { return window; }
    bool is_backed_up() const override { return false; }
    void suspend() override {}
    void make_raw() override {}

    void write(std::string_view bytes) override {
        if (bytes.empty()) return;
        const double size = ssh ? ssh->size_of(bytes) : static_cast<double>(bytes.size());
        const double share = size / static_cast<double>(bytes.size());
        sent += static_cast<std::size_t>(size);
        for (std::size_t end = 1; end <= bytes.size(); ++end) {
            free_at = unstalled(std::max(free_at, now)) + share / rate;
            if (outer != OuterLink::State::none) {
                const auto on_link = [&](std::size_t part) {
                    return static_cast<std::size_t>(size) * part / bytes.size();
                };
                arrivals_.insert(arrivals_.end(), on_link(end) - on_link(end - 1), free_at + round_trip);
            }
            for (const auto& [query, reply] : replies) {
                if (bytes.substr(0, end).ends_with(query)) answer(reply);
            }
            if (const std::string told = theme ? theme->obey(bytes.substr(0, end)) : ""; !told.empty()) answer(told);
            if (bytes[end - 1] != 'n' && bytes[end - 1] != 'c') continue;
            if (bytes.substr(0, end).ends_with(kStatusQuery)) answer("\x1b[0n");
            if (bytes.substr(0, end).ends_with(kFenceQuery)) answer("\x1b[?1c");
        }
        if (on_write) on_write(bytes);
    }

    Wake wait(Seconds timeout, bool /*listen*/) override {
        ++waits;
        // As with poll, time passes in whole milliseconds.
        const Seconds end = now + std::max(0.001, std::ceil(timeout * 1000) / 1000);
        while (wake_.input.empty() && !wake_.hung_up && events_.begin()->first <= end) {
            const auto event = events_.extract(events_.begin());
            now = std::max(now, event.key());
            event.mapped()();
        }
        if (wake_.input.empty() && !wake_.hung_up) now = end;
        return std::exchange(wake_, {});
    }

    WindowSize window;
    double rate = kForever; ///< Bytes a second towards the terminal. What waits its turn is queued, as SSH would.
    Seconds round_trip = 0;
    OuterLink::State outer = OuterLink::State::none; ///< Otherwise a multiplexer stands before the link.
    std::map<std::string, std::string> replies;      ///< To queries other than the status and the fence.
    std::optional<Theme> theme;                      ///< Without one, OSC 4 is ignored.
    std::optional<SshStream> ssh;                    ///< Without one, the link carries just the bytes that are written.
    bool loses_replies = false;
    std::function<void(std::string_view)> on_write;

    Seconds now = 0;
    Seconds free_at = 0; ///< When all that has been written will have got through.
    std::size_t sent = 0;
    int waits = 0;
    std::string leaving;

private:
    Seconds unstalled(Seconds time) const {
        return time >= stall_.first && time < stall_.second ? stall_.second : time;
    }

    void answer(std::string_view reply) {
        if (loses_replies) return;
        if (outer == OuterLink::State::none) return type(free_at + round_trip, reply);
        wake_.input += reply;
    }

    OuterLink outer_link() {
        while (!arrivals_.empty() && arrivals_.front() <= now) arrivals_.pop_front();
        if (outer != OuterLink::State::seen) return {outer};
        return {outer, 0, static_cast<double>(sent - arrivals_.size()), static_cast<double>(arrivals_.size()),
                round_trip};
    }

    std::pair<Seconds, Seconds> stall_;
    std::deque<Seconds> arrivals_; ///< For each byte that is beyond the multiplexer, when its delivery will be known.
    std::multimap<Seconds, std::function<void()>> events_;
    Wake wake_;
};

} // namespace halflight::testing
