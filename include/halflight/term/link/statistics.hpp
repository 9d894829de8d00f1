#pragma once

#include "halflight/base/time.hpp"

#include <deque>
#include <optional>

namespace halflight {

struct LinkFigures {
    double frames_per_second = 0;
    double bytes_per_second = 0;
    std::optional<Seconds> round_trip;
};

/// Counts the frames of the last second.
class Statistics {
public:
    void add_frame(std::size_t bytes, Seconds now) {
        frames_.emplace_back(now, bytes);
        while (frames_.front().first < now - 1) frames_.pop_front();
    }

    LinkFigures figures(std::optional<Seconds> round_trip, Seconds now) const {
        LinkFigures figures{.round_trip = round_trip};
        for (const auto& [sent, bytes] : frames_) {
            if (sent < now - 1) continue;
            ++figures.frames_per_second;
            figures.bytes_per_second += static_cast<double>(bytes);
        }
        return figures;
    }

private:
    std::deque<std::pair<Seconds, std::size_t>> frames_;
};

} // namespace halflight
