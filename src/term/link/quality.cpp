#include "halflight/term/link/quality.hpp"

#include <algorithm>

namespace halflight {
namespace {

constexpr Seconds kShortestMotion = 0.08; // A tap is over before going coarse, and sharp again, could pay.
constexpr Seconds kAmbientGap = 0.1;
constexpr double kAmbientRate = 6000; // Bytes a second, for each 80x24 cells.
constexpr Seconds kAmbientLinkTime = 0.015;

} // namespace

Quality QualityControl::choose(FrameReason reason, double rate, Seconds now) {
    moving_since_ = reason == FrameReason::moving ? std::min(moving_since_, now) : kForever;
    return {now - moving_since_ > kShortestMotion ? coarseness_in_motion_ : 0,
            reason == FrameReason::ambient ? rate * kAmbientLinkTime : kForever};
}

void QualityControl::record(FrameReason reason, Quality quality, const Presented& frame, double rate, Seconds now) {
    const auto bytes = static_cast<double>(frame.bytes.size());
    // A frame that changes the coarseness repaints everything, and says nothing about the ones to come.
    const bool is_typical = reason == FrameReason::moving && quality.coarseness == coarseness_in_motion_ &&
                            quality.coarseness == shown_coarseness_;
    if (is_typical && bytes > 0 && !is_blank_) adapt_coarseness(bytes, rate);
    is_blank_ = false;
    shown_coarseness_ = quality.coarseness;
    owed_ = is_coarse()         ? std::optional(FrameReason::settled)
            : frame.is_complete ? std::nullopt
                                : std::optional(FrameReason::ambient);
    const double area = std::max(1.0, size_.columns * size_.rows / (80.0 * 24));
    const Seconds paid_off =
        reason == FrameReason::ambient ? (bytes + 30) / std::min(kAmbientRate * area, rate / 4) : 0;
    ambient_ready_at_ = now + std::max(frame.is_complete ? kAmbientGap : 0, paid_off);
}

void QualityControl::restart(WindowSize size) {
    if (size != size_) coarseness_in_motion_ = frames_measured_ = 0;
    size_ = size;
    is_blank_ = true;
    owed_ = FrameReason::settled;
}

void QualityControl::adapt_coarseness(double bytes, double rate) {
    usual_bytes_ += (bytes - usual_bytes_) / std::min(++frames_measured_, 8);
    const double carried = rate / usual_bytes_;
    // One step changes the bytes up to threefold, so going back needs that much to spare.
    const bool too_slow = carried < wanted_frames_ && (frames_measured_ >= 3 || carried < wanted_frames_ / 1.5);
    const bool has_room = carried > 4 * wanted_frames_ && frames_measured_ >= 20;
    const int next = std::clamp(coarseness_in_motion_ + (too_slow ? 1 : 0) - (has_room ? 1 : 0), 0, kCoarsest);
    if (next != coarseness_in_motion_) frames_measured_ = 0;
    coarseness_in_motion_ = next;
}

} // namespace halflight
