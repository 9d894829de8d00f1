#pragma once

#include "halflight/base/time.hpp"

#include <deque>
#include <string>

namespace halflight {

inline constexpr std::string_view kStatusQuery = "\x1b[5n";
/// DA1. Every terminal answers it, and in order, so its reply shows that all before it has been dealt with.
inline constexpr std::string_view kFenceQuery = "\x1b[c";

/// Decides when the next frame may go, so that frames never queue up in the link.
///
/// SSH takes a megabyte before a write blocks, so only the terminal can tell how far behind it is. Each frame ends
/// with a query. The replies give the link's round trip and rate, and a frame is sent when, by those, the ones before
/// it will have got through. A long link thus has many frames in flight, and a narrow one few.
///
/// Replies come in order, so each is matched to the oldest query in flight. A query with no frame before it measures
/// the round trip. The rest of a frame's delay is the time that its bytes took, which gives the rate. From those two,
/// `all_replied_at` works out when the link will be empty, and the next frame is timed to arrive just then.
///
/// Once a reply is overdue no frame goes at all, however long that lasts, so there is nothing old to sit through after.
class Pacer {
public:
    /// `asks` is false for a terminal that would print the queries.
    Pacer(int most_frames_per_second, bool asks) : shortest_gap_(1.0 / most_frames_per_second), asks_(asks) {}

    /// The earliest time for another frame, if no reply comes first.
    Seconds ready_at(Seconds now) const;
    /// The frame with its queries, to be sent now.
    std::string stamp(std::string frame, Seconds now, bool is_moving = false);
    /// A fence query that follows all that has been stamped.
    std::string_view fence(Seconds now);
    /// When to send `nudge`, a fence that finds out whether overdue replies were held up or lost.
    Seconds nudge_at() const;
    std::string_view nudge(Seconds now);
    /// A key shows that somebody is there, so the next nudge comes soon.
    void on_key() { heard_key_ = true; }
    void on_status(Seconds now);
    void on_fence();
    /// For when the replies to all that was sent have been thrown away.
    void forget_in_flight() { in_flight_.clear(); }

    /// Whether replies set the pace, rather than the safe fixed rate.
    bool is_answered() const { return last_reply_ != -kForever; }
    /// In bytes a second.
    double rate() const;
    Seconds round_trip() const { return round_trip_; }
    /// When the link is to be taken for lost, if no reply comes first.
    Seconds lost_at() const;
    /// Whether the terminal has shown every frame, as far as can be told.
    bool is_caught_up() const { return oldest_awaited() == nullptr; }
    int fences_owed() const;
    /// How long to wait on leaving for the replies that are still to come.
    Seconds patience(Seconds now) const;

private:
    struct Flight {
        Seconds sent = 0;
        double bytes = 0; ///< 0 for a bare query.
        bool is_fence = false;
        bool is_moving = false;
    };

    /// When the reply to a frame is due, after one that is due at `earlier`.
    Seconds reply_time(const Flight& flight, Seconds earlier) const;
    Seconds all_replied_at() const;
    /// Null if no status reply is expected.
    const Flight* oldest_awaited() const;
    Seconds overdue_at() const;
    bool is_full() const;
    /// Whether the time that a frame took says what the link's rate is.
    bool tells_rate(const Flight& flight, Seconds took, Seconds now);

    Seconds shortest_gap_;
    bool asks_;
    std::deque<Flight> in_flight_;
    Seconds next_slot_ = 0;
    Flight last_{-kForever};
    Seconds first_sent_ = kForever;
    Seconds last_reply_ = -kForever;
    Seconds last_probe_ = -kForever;
    Seconds last_nudge_ = -kForever;
    Seconds last_late_ = -kForever;
    bool heard_key_ = false;
    Seconds round_trip_ = 0;
    Seconds last_probe_trip_ = kForever;
    // Fading sums of bytes delivered and of the time that they kept the link busy. They start at a modest guess.
    double delivered_ = 500;
    Seconds busy_ = 500.0 / 32'000;
};

} // namespace halflight
