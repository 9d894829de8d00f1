#pragma once

#include "halflight/term/paint/presenter.hpp"

namespace halflight {

/// Why a frame is wanted.
enum class FrameReason {
    ambient, ///< Only animation that the player did not cause. It must never hold up anything else.
    settled, ///< Something changed, and the view is now still.
    moving,
};

/// Fits frames to the link: softer and then coarser in motion if it is narrow, and animation in small pieces.
/// Each `rate` is the link's, in bytes a second.
class QualityControl {
public:
    explicit QualityControl(int most_frames_per_second)
        : most_frames_(most_frames_per_second), wanted_frames_(std::min(21, most_frames_per_second)) {}

    Quality choose(FrameReason reason, double rate, Seconds now);
    /// Learns from what a frame of the chosen quality came to.
    void record(FrameReason reason, Quality quality, const Presented& frame, double rate, Seconds now);
    /// The screen, which is now of this size, is to be painted afresh.
    void restart(WindowSize size);

    /// Whether the screen is not yet what the last frame should look like: it is coarse, unfinished or cleared.
    std::optional<FrameReason> owed() const { return owed_; }
    bool is_coarse() const { return shown_coarseness_ > 0 || is_soft_; }
    Seconds ready_at(FrameReason reason) const { return reason == FrameReason::ambient ? ambient_ready_at_ : 0; }

private:
    void adapt_coarseness(double bytes, double rate);

    double most_frames_; ///< A second, as is the next.
    double wanted_frames_;
    WindowSize size_;
    std::optional<FrameReason> owed_ = FrameReason::settled;
    bool is_blank_ = true;
    int coarseness_in_motion_ = 0;
    int shown_coarseness_ = 0;
    bool is_soft_ = false;
    bool hurries_ = false;
    double frames_owed_ = 0; ///< How far this motion has fallen behind the frame rate that is wanted.
    Seconds moving_since_ = kForever;
    double usual_bytes_ = 0;  ///< Of a moving frame at this coarseness.
    double latest_bytes_ = 0; ///< The same, of only the last few.
    int frames_measured_ = 0;
    Seconds ambient_ready_at_ = 0;
};

} // namespace halflight
