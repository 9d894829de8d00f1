#pragma once

#include "halflight/term/layout/cells.hpp"
#include "halflight/term/paint/budget.hpp"

namespace halflight {

/// Why a frame is wanted, the least pressing first.
enum class FrameReason {
    ambient, ///< Only animation that the player did not cause. It must never hold up anything else.
    clock,   ///< A second has passed. It gets only the bytes of animation, but does not wait for them.
    settled, ///< Something changed, and the view is now still.
    moving,
};

/// Says how many bytes each frame may have. Each `rate` is the link's, in bytes a second.
class QualityControl {
public:
    explicit QualityControl(int most_frames_per_second) : most_frames_(most_frames_per_second) {}

    Budget budget(FrameReason reason, double rate) const;
    /// Learns from what a frame came to.
    void record(FrameReason reason, const Presented& frame, double rate, Seconds now);
    /// The screen, which is now of this size, is to be painted afresh.
    void restart(WindowSize size);

    /// Whether the screen is not yet what the last frame should look like: it is rough, unfinished or cleared.
    std::optional<FrameReason> owed() const { return owed_; }
    /// Whether that is because the view was moving.
    bool is_rough() const { return is_rough_; }
    Seconds ready_at(FrameReason reason) const { return reason == FrameReason::ambient ? ambient_ready_at_ : 0; }
    /// Whether much of the motion so far has been rough.
    bool is_held_back() const;

private:
    double most_frames_;
    double frames_ = 30; ///< That motion is to have in a second.
    WindowSize size_;
    std::optional<FrameReason> owed_ = FrameReason::settled;
    bool is_rough_ = false;
    Seconds ambient_ready_at_ = 0;
    int moving_frames_ = 0;
    int rough_frames_ = 0;
};

} // namespace halflight
