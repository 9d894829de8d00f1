#include "halflight/term/link/quality.hpp"

#include <algorithm>

namespace halflight {
namespace {

constexpr double kFairError = 3.3; // Past this, frames are given up too.
constexpr double kVisibleError = 1;
constexpr Seconds kSettlingLinkTime = 0.1; // A key that is pressed meanwhile waits no longer.
constexpr Seconds kAmbientLinkTime = 0.008;
constexpr Seconds kAmbientGap = 0.1;
constexpr double kAmbientRate = 6500; // Bytes a second, for each 80x24 cells.

/// Fewer would be harder to steer by than any error. It is 16 at 8 KB/s, 24 at 22 KB/s and 29 from 33 KB/s.
double fewest_frames(double rate) {
    return std::min(29.0, 16.3 * std::pow(rate / 8000, 0.41));
}

/// More are not worth their error. It is 46 while the error cannot be seen, and 33 at an error of 3.
double most_frames(double error) {
    return 46 * std::pow(std::max(1.0, error / 0.4), -0.17);
}

} // namespace

Budget QualityControl::budget(FrameReason reason, double rate) const {
    if (reason == FrameReason::moving) return {rate / std::min(most_frames_, frames_), true};
    return {rate * (reason == FrameReason::settled ? kSettlingLinkTime : kAmbientLinkTime)};
}

void QualityControl::record(FrameReason reason, const Presented& frame, double rate, Seconds now) {
    is_rough_ = reason == FrameReason::moving && !frame.is_final;
    if (reason == FrameReason::moving && !frame.bytes.empty()) {
        const double change = std::pow(kFairError / std::max(frame.error, kVisibleError), 0.2);
        frames_ = std::max(std::min(frames_ * change, most_frames(frame.error)), fewest_frames(rate));
        ++moving_frames_;
        rough_frames_ += frame.error > kVisibleError ? 1 : 0;
    }
    // What motion left rough is made exact as fast as the link allows. What animation left waits its turn.
    const bool is_urgent = reason == FrameReason::moving || owed_ == FrameReason::settled;
    owed_ = frame.is_final ? std::nullopt : std::optional(is_urgent ? FrameReason::settled : FrameReason::ambient);
    const double area = std::max(1.0, size_.columns * size_.rows / (80.0 * 24));
    const auto bytes = static_cast<double>(frame.bytes.size());
    const Seconds paid_off = reason < FrameReason::settled ? (bytes + 30) / std::min(kAmbientRate * area, rate / 4) : 0;
    ambient_ready_at_ = now + std::max(frame.is_final ? kAmbientGap : 0, paid_off);
}

void QualityControl::restart(WindowSize size) {
    size_ = size;
    is_rough_ = false;
    owed_ = FrameReason::settled;
}

bool QualityControl::is_held_back() const {
    constexpr int kNoticed = 60; // A few seconds' worth.
    return rough_frames_ > std::max(kNoticed, moving_frames_ / 4);
}

} // namespace halflight
