#pragma once

#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/catalog.hpp"

#include <chrono>

namespace halflight {

/// Changes the levels of the day at midnight UTC.
class Calendar final : public SessionHook {
public:
    using WallClock = std::function<std::chrono::system_clock::time_point()>;

    explicit Calendar(WallClock clock = std::chrono::system_clock::now) : clock_(std::move(clock)) {}

    bool on_wake(Game& game, Seconds now) override {
        // At every wake, since the session's clock stops while the machine sleeps.
        const auto moment = clock_();
        const auto day = std::chrono::floor<std::chrono::days>(moment);
        midnight_ = now + std::chrono::duration<double>(day + std::chrono::days(1) - moment).count();
        if (day == day_ && game.library == library_) return false;
        change_date(game, today_in_utc(moment));
        day_ = day;
        library_ = game.library;
        return true;
    }
    Seconds wake_at() const override { return midnight_; }

private:
    WallClock clock_;
    std::chrono::sys_days day_;
    std::shared_ptr<const Library> library_; ///< One that --watch or the end of a race brings may be of an older day.
    Seconds midnight_ = kForever;
};

} // namespace halflight
