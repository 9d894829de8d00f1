#pragma once

#include "halflight/base/time.hpp"

#include <deque>

namespace halflight {

/// The connection between a multiplexer, such as tmux, and the player, as it is at one moment.
struct OuterLink {
    enum class State {
        none,   ///< There is no multiplexer, or the player is at this machine.
        hidden, ///< There is a connection, and no way to look at it.
        seen,
        closed,
    };

    State state = State::none;
    int id = 0;           ///< Tells one connection from the next.
    double delivered = 0; ///< Bytes, since it was made.
    double backlog = 0;   ///< Bytes written and not yet delivered.
    Seconds round_trip = 0;
};

/// Holds frames back for the link beyond a multiplexer, which `Pacer` cannot see since the multiplexer answers for it.
///
/// A frame may go while the backlog is no more than the link delivers in a little over a round trip. That amount grows
/// with what is delivered, so a fast link soon has no limit. It shrinks only when bytes are seen to wait for longer.
class OuterPacer {
public:
    void observe(const OuterLink& link, Seconds now);
    void add_frame(std::size_t bytes, Seconds now);

    /// While the backlog is too long, this is when to observe again.
    Seconds ready_at() const;
    /// When to observe again although no frame is wanted, so that a stall is noticed.
    Seconds check_at() const;
    /// In bytes of frames a second. Without limit until the link has been seen to be full.
    double rate() const;
    bool is_lost() const;

private:
    struct Sample {
        Seconds time = 0;
        double delivered = 0;
        double written = 0;
    };

    OuterLink link_;
    std::deque<Sample> samples_; ///< Reaching just over one span back.
    Seconds observed_at_ = 0;
    Seconds progress_at_ = 0;
    Seconds last_sent_ = -kForever;
    double last_bytes_ = 0;
    double allowed_ = 0;
    double rate_ = kForever;
    // Fading sums of the frames' bytes, and of what they came to on the link. A multiplexer adds about a quarter, and
    // compression takes away two thirds.
    double given_ = 4000;
    double written_ = 5000;
};

} // namespace halflight
