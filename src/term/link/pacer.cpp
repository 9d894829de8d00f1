#include "halflight/term/link/pacer.hpp"

#include <algorithm>
#include <utility>

namespace halflight {
namespace {

// For a terminal that does not answer.
constexpr double kSafeRate = 24'000;
constexpr Seconds kSafeGap = 1.0 / 20;

constexpr Seconds kNudgeGap = 1;
constexpr Seconds kLostAfter = 2;
constexpr Seconds kProbeEvery = 2;
constexpr int kMostInFlight = 128;
constexpr double kSlowestRate = 1000;
constexpr double kMemoryBytes = 8000;

} // namespace

double Pacer::rate() const {
    return is_answered() ? delivered_ / busy_ : kSafeRate;
}

Seconds Pacer::reply_time(const Flight& flight, Seconds earlier) const {
    return std::max(earlier, flight.sent + round_trip_) + flight.bytes / rate();
}

Seconds Pacer::all_replied_at() const {
    Seconds due = last_reply_;
    for (const Flight& flight : in_flight_) due = reply_time(flight, due);
    return due;
}

const Pacer::Flight* Pacer::oldest_awaited() const {
    const auto oldest = std::ranges::find(in_flight_, false, &Flight::is_fence);
    return is_answered() && oldest != in_flight_.end() ? &*oldest : nullptr;
}

Seconds Pacer::overdue_at() const {
    const Flight* oldest = oldest_awaited();
    return oldest == nullptr ? kForever : reply_time(*oldest, last_reply_) + std::max(0.06, round_trip_ / 3);
}

Seconds Pacer::lost_at() const {
    // A large frame gets longer, in case the link has only narrowed.
    return is_caught_up() ? kForever : overdue_at() + kLostAfter + oldest_awaited()->bytes / (4 * kSlowestRate);
}

bool Pacer::is_full() const {
    return std::ssize(in_flight_) - fences_owed() >= kMostInFlight;
}

Seconds Pacer::nudge_at() const {
    const Seconds overdue = overdue_at();
    if (last_nudge_ < overdue) return overdue + kNudgeGap;
    // The gaps double, so that even days of silence leave only a few bytes in the link.
    return last_nudge_ + (heard_key_ && fences_owed() < kMostInFlight ? kNudgeGap : last_nudge_ - overdue);
}

std::string_view Pacer::nudge(Seconds now) {
    last_nudge_ = now;
    heard_key_ = false;
    return fence(now);
}

Seconds Pacer::ready_at(Seconds now) const {
    if (!is_answered()) return std::max(next_slot_, last_.sent + std::max(kSafeGap, last_.bytes / kSafeRate));
    if (now > overdue_at() || is_full()) return kForever;
    // A little queue keeps the link busy, and stops jitter on a long link from being taken for a full one.
    const Seconds queue_allowed = std::max(0.02, round_trip_ / 6);
    return std::max(next_slot_, all_replied_at() - round_trip_ - queue_allowed);
}

std::string Pacer::stamp(std::string frame, Seconds now, bool is_moving) {
    // Slots are counted from the last slot, not from now, so that waking late does not lower the frame rate.
    next_slot_ = std::max(next_slot_, now - shortest_gap_ / 2) + shortest_gap_;
    last_ = {.sent = now, .bytes = static_cast<double>(frame.size()), .is_moving = is_moving};
    first_sent_ = std::min(first_sent_, now);
    if (!asks_ || is_full()) return frame;
    // Now and then a bare query goes ahead of the frame, to time the round trip alone.
    if ((in_flight_.empty() || is_answered()) && now >= last_probe_ + kProbeEvery) {
        last_probe_ = now;
        in_flight_.push_back({now});
        frame.insert(0, kStatusQuery);
    }
    in_flight_.push_back(last_);
    return frame += kStatusQuery;
}

std::string_view Pacer::fence(Seconds now) {
    first_sent_ = std::min(first_sent_, now);
    in_flight_.push_back({now, 0, true});
    return kFenceQuery;
}

bool Pacer::tells_rate(const Flight& flight, Seconds took, Seconds now) {
    constexpr double kSmallestSample = 150; // Bytes. The time of anything smaller is mostly jitter.
    constexpr double kLargestBurst = 3000;  // Two packets.
    constexpr Seconds kUsualJitter = 0.03;
    constexpr Seconds kRare = 2; // A narrow link may also bring its replies in bursts, each of which begins late.
    if (flight.bytes < kSmallestSample || took > kLostAfter + flight.bytes / kSlowestRate) return false;
    // One reply that is far too late tells of a busy machine or a lost packet. It takes two to tell of a narrow link.
    if (took > 4 * flight.bytes / rate() + kUsualJitter) return now <= std::exchange(last_late_, now) + kRare;
    // A link that is shaped to a rate lets a short burst through at once, so the frames of a still view seem quick.
    // They tell of the rate only when they are slower than was thought.
    return flight.is_moving || flight.bytes >= kLargestBurst || took > std::max(kUsualJitter, flight.bytes / rate());
}

void Pacer::on_status(Seconds now) {
    const auto answered = std::ranges::find(in_flight_, false, &Flight::is_fence);
    if (answered == in_flight_.end()) return;
    const Flight flight = *answered;
    in_flight_.erase(in_flight_.begin(), answered + 1);

    const Seconds trip = now - flight.sent;
    // One that arrives on the heels of a frame has waited behind it, and would make the queue look like distance.
    const bool was_queued = last_reply_ > flight.sent && now - last_reply_ < 0.01;
    if (flight.bytes == 0 && !was_queued) {
        // The better of two probes: one may be unlucky, but a longer route must be believed in the end.
        round_trip_ = std::min(trip, last_probe_trip_);
        last_probe_trip_ = trip;
    } else if (!is_answered() || trip < round_trip_) {
        round_trip_ = trip;
    }
    const Seconds took = now - std::max(last_reply_, flight.sent + round_trip_);
    if (tells_rate(flight, took, now)) {
        const double kept = 1 - std::min(0.6, flight.bytes / kMemoryBytes);
        delivered_ = delivered_ * kept + flight.bytes;
        busy_ = busy_ * kept + std::clamp(took, 1e-5, flight.bytes / kSlowestRate);
    }
    last_reply_ = now;
}

void Pacer::on_fence() {
    const auto fence = std::ranges::find(in_flight_, true, &Flight::is_fence);
    if (fence != in_flight_.end()) in_flight_.erase(in_flight_.begin(), fence + 1);
}

int Pacer::fences_owed() const {
    return static_cast<int>(std::ranges::count(in_flight_, true, &Flight::is_fence));
}

Seconds Pacer::patience(Seconds now) const {
    constexpr Seconds kLongestRoundTrip = 1.2;
    if (is_answered()) return std::min(5.0, 1 + std::max(0.0, all_replied_at() - now) + 2 * round_trip_);
    const bool is_mute = fences_owed() > 0 && now - first_sent_ > 1.5 * kLongestRoundTrip;
    return is_mute ? 0.1 : kLongestRoundTrip;
}

} // namespace halflight
