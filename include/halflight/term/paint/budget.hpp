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
        constexpr double kSlight = 5; // Below this, doubling it saves few bytes, so it moves by larger steps.
        constexpr int kTries = 4;
        for (int tries = 1; tries <= kTries; ++tries) {
            const bool is_exact = value_ <= kLeast;
            const double excess = bytes_at(is_exact ? 0 : value_) / budget;
            // A lean frame leaves more for the next, so bytes swing even at one tolerance, and chasing them would widen
            // the swing. The pacer makes up for a frame that is off, and an even quality leaves the least error.
            const bool is_near = excess < 1.7 && (excess > 0.4 || is_exact);
            const double step = std::clamp(std::pow(excess, is_near ? 0.38 : 1.2), 0.1, 30.0);
            value_ = std::clamp((value_ + kSlight) * step - kSlight, kLeast, kMost);
            if (is_near) return;
        }
    }

private:
    static constexpr double kLeast = 0.5;

    double value_ = kLeast;
};

} // namespace halflight
