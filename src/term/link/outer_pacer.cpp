#include "halflight/term/link/outer_pacer.hpp"

#include <algorithm>

namespace halflight {
namespace {

// For a hidden link. A multiplexer sends up to half as much again as it is given, and this still fits in 32 KB/s.
constexpr double kCautiousRate = 18'000;
constexpr Seconds kCautiousGap = 1.0 / 20;

constexpr double kLeastAllowed = 2000; // Bytes.
constexpr double kSlowestOuterRate = 1000;
constexpr Seconds kOuterLostAfter = 2.5;

} // namespace

void OuterPacer::observe(const OuterLink& link, Seconds now) {
    if (link.state != link_.state || link.id != link_.id) *this = {};
    if (samples_.empty() || link_.backlog == 0 || link.delivered > link_.delivered) progress_at_ = now;
    const Seconds step = now - observed_at_;
    if (!samples_.empty()) written_ += link.delivered + link.backlog - samples_.back().written;
    link_ = link;
    observed_at_ = now;
    if (link.state != OuterLink::State::seen) return;

    const Seconds span = 1.5 * link.round_trip + 0.08; // With room for a delayed acknowledgement.
    samples_.push_back({now, link.delivered, link.delivered + link.backlog});
    while (samples_.size() > 1 && samples_[1].time <= now - span) samples_.pop_front();
    const Sample& past = samples_.front();
    const double recent_rate = (link.delivered - past.delivered) / std::max(span, now - past.time);
    if (past.time <= now - span && past.written > link.delivered) {
        // The link has been busy all that time, so this is as fast as it goes.
        allowed_ = recent_rate * span;
        rate_ = rate_ == kForever ? recent_rate : rate_ + (recent_rate - rate_) * std::min(1.0, 3 * step);
    } else {
        allowed_ = std::max(allowed_, recent_rate * span);
        rate_ = std::max(rate_, recent_rate);
    }
}

void OuterPacer::add_frame(std::size_t bytes, Seconds now) {
    last_sent_ = now;
    last_bytes_ = static_cast<double>(bytes);
    constexpr double kMemoryBytes = 30'000;
    const double kept = kMemoryBytes / (kMemoryBytes + last_bytes_);
    given_ = (given_ + last_bytes_) * kept;
    written_ *= kept;
    rate_ *= 1.01; // Or a link that has widened would never be found out.
}

Seconds OuterPacer::ready_at() const {
    if (link_.state == OuterLink::State::none) return 0;
    if (link_.state != OuterLink::State::seen) return last_sent_ + std::max(kCautiousGap, last_bytes_ / kCautiousRate);
    if (link_.backlog <= std::max(kLeastAllowed, allowed_) && !is_lost()) return 0;
    return observed_at_ + (is_lost() ? 0.2 : 0.01);
}

Seconds OuterPacer::check_at() const {
    const bool may_wait = link_.state == OuterLink::State::seen && (link_.backlog > 0 || last_sent_ >= observed_at_);
    return may_wait ? observed_at_ + 0.2 : kForever;
}

double OuterPacer::rate() const {
    if (link_.state == OuterLink::State::none) return kForever;
    return link_.state == OuterLink::State::seen ? std::max(kSlowestOuterRate, rate_ * given_ / written_)
                                                 : kCautiousRate;
}

bool OuterPacer::is_lost() const {
    return link_.state == OuterLink::State::closed || observed_at_ - progress_at_ > kOuterLostAfter + link_.round_trip;
}

} // namespace halflight
