#include "halflight/term/link/quality.hpp"

#include <algorithm>

namespace halflight {
namespace {

constexpr Seconds kShortestMotion = 0.08; // A tap is over before going coarse, and sharp again, could pay.
constexpr int kFramesToJudge = 48;        // About half a turn on the spot.
constexpr double kMostFramesOwed = 1.5;
constexpr Seconds kAmbientGap = 0.1;
constexpr double kAmbientRate = 6000; // Bytes a second, for each 80x24 cells.
constexpr Seconds kAmbientLinkTime = 0.015;

} // namespace

Quality QualityControl::choose(FrameReason reason, double rate, Seconds now) {
    moving_since_ = reason == FrameReason::moving ? std::min(moving_since_, now) : kForever;
    const bool is_under_way = now - moving_since_ > kShortestMotion;
    if (!is_under_way) return {.most_bytes = reason == FrameReason::ambient ? rate * kAmbientLinkTime : kForever};
    return {.detail = {coarseness_in_motion_, frames_owed_ / kMostFramesOwed}, .hurries = hurries_};
}

void QualityControl::record(FrameReason reason, Quality quality, const Presented& frame, double rate, Seconds now) {
    const auto bytes = static_cast<double>(frame.bytes.size());
    // A frame that changes the coarseness repaints everything, and says nothing about the ones to come.
    const bool is_typical = reason == FrameReason::moving && quality.detail.coarseness == coarseness_in_motion_ &&
                            quality.detail.coarseness == shown_coarseness_;
    if (is_typical && bytes > 0 && !is_blank_) adapt_coarseness(bytes, rate);
    // One dear view lasts only a few frames, so each frame's excess is made up for at once by softer ones.
    const double excess = bytes * (wanted_frames_ + 1) / rate - 1;
    frames_owed_ = reason == FrameReason::moving ? std::clamp(frames_owed_ + excess, 0.0, kMostFramesOwed) : 0;
    is_soft_ = quality.detail.softness > 0;
    is_blank_ = false;
    shown_coarseness_ = quality.detail.coarseness;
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
    ++frames_measured_;
    latest_bytes_ += (bytes - latest_bytes_) / std::min(frames_measured_, 6);
    usual_bytes_ += (bytes - usual_bytes_) / std::min(frames_measured_, 2 * kFramesToJudge);
    // Some views cost twice what others do. Detail is given up for a lasting shortfall, or at once for a bad one.
    const double carried = rate / usual_bytes_;
    const double lately = rate / latest_bytes_;
    const bool too_slow = (frames_measured_ >= kFramesToJudge && carried < wanted_frames_) ||
                          lately < wanted_frames_ * (frames_measured_ >= 3 ? 0.55 : 0.4);
    // A busy host delays replies just as a narrow link does, and needs haste the most. So that is slow to end.
    hurries_ = lately > (hurries_ ? 1.3 : 3) * most_frames_;
    // One step changes the bytes up to twofold, so going back needs more than that to spare.
    const bool has_room = frames_measured_ >= kFramesToJudge / 2 && std::min(carried, lately) > 2.5 * wanted_frames_;
    const int next = std::clamp(coarseness_in_motion_ + (too_slow ? 1 : 0) - (has_room ? 1 : 0), 0, kCoarsest);
    if (next != coarseness_in_motion_) frames_measured_ = 0;
    coarseness_in_motion_ = next;
}

} // namespace halflight
