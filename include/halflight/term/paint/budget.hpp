#pragma once

#include "halflight/base/time.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace halflight {

/// What a frame may cost.
struct Budget {
    double bytes = kForever; ///< Roughly.
    /// In motion a cell may be painted nearly right. Otherwise it is painted exactly, or left for a later frame.
    bool is_moving = false;
};

struct Presented {
    std::string bytes; ///< Empty if nothing has changed.
    /// The root mean square distance of the picture on the screen from the exact one, in Oklab x 100.
    double error = 0;
    bool is_final = true; ///< The screen is all that this frame could make of it.
};

/// The one knob: how much squared error a byte is worth. It is kept from frame to frame, since the next is much alike.
class Tolerance {
public:
    /// Calls `bytes_at(tolerance)` until that is near the budget. The last call stands. 0 asks for an exact frame.
    void fit(double budget, auto bytes_at) {
        constexpr double kMost = 1e6;
        constexpr int kTries = 4;
        double last_value = 0;
        double last_excess = 0;
        for (int tries = 1; tries <= kTries; ++tries) {
            const bool is_exact = value_ <= kLeast;
            const double excess = bytes_at(is_exact ? 0 : value_) / budget;
            // The pacer makes up for a frame that is somewhat off, and an even quality leaves the least error.
            const bool is_near = excess < 1.4 && (excess > 0.6 || is_exact);
            // Bytes fall with about the cube root of the tolerance, but far faster once little is left to paint. So
            // from the second try on the power is measured, or the tries would swing from one side to the other.
            const bool has_fallen = last_value > kLeast && (value_ - last_value) * (last_excess - excess) > 0;
            const double measured = has_fallen ? std::log(value_ / last_value) / std::log(last_excess / excess) : 2.5;
            const double step = std::clamp(std::pow(excess, std::min(measured, is_near ? 1 : 2.5)), 0.1, 30.0);
            last_value = value_;
            last_excess = excess;
            value_ = std::clamp(value_ * step * (is_exact && excess > 1 ? 4 : 1), kLeast, kMost);
            if (is_near) return;
        }
    }

private:
    static constexpr double kLeast = 0.5;

    double value_ = kLeast;
};

} // namespace halflight
