#pragma once

#include "halflight/base/time.hpp"

#include <atomic>
#include <functional>
#include <future>
#include <optional>

namespace halflight {

/// Work on a thread of its own, one piece at a time, for a hook that must not keep the game waiting.
template <class Result>
class BackgroundJob {
public:
    /// It should return soon after `stops` is set. It must hold copies of what it reads.
    using Work = std::function<Result(const std::atomic<bool>& stops)>;

    BackgroundJob() = default;
    BackgroundJob(const BackgroundJob&) = delete;
    BackgroundJob& operator=(const BackgroundJob&) = delete;
    ~BackgroundJob() { stop(); }

    /// Until `take` has found it ended.
    bool is_busy() const { return result_.valid(); }
    /// Only while it is not busy.
    void start(Work work) {
        stops_ = false;
        result_ = std::async(std::launch::async, std::move(work), std::cref(stops_));
    }
    /// Does not wait. The work then has no result.
    void stop() { stops_ = true; }

    /// Does not wait either.
    std::optional<Result> take() {
        const bool has_ended = is_busy() && result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        return has_ended ? finish() : std::nullopt;
    }
    std::optional<Result> finish() {
        if (!is_busy()) return std::nullopt;
        Result result = result_.get();
        return stops_ ? std::nullopt : std::optional(std::move(result));
    }
    /// When to try `take` again.
    Seconds look_at(Seconds now) const { return is_busy() ? now + 0.05 : kForever; }

private:
    std::atomic<bool> stops_ = false;
    std::future<Result> result_; ///< Its destructor waits for the thread, so it goes before `stops_` does.
};

} // namespace halflight
