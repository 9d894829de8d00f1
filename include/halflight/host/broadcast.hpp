#pragma once

#include "halflight/app/live/session.hpp"
#include "halflight/host/feed.hpp"

#include <tuple>

namespace halflight {

/// Keeps a hosted player's feed up to date, and tells them when it is watched. Only then does it ask to be woken.
class Broadcast final : public SessionHook {
public:
    /// With nowhere to write, the player is not listed.
    Broadcast(const Path& state, std::function<std::string()> name);

    std::uint64_t visit() const { return feed_ ? feed_->visit() : 0; }

    void after_tick(const Game& game, Input input, Events events) override;
    bool on_wake(Game& game, Seconds now) override;
    Seconds wake_at() const override { return look_at_; }
    std::string status() const override { return is_watched_ ? "You are being watched" : ""; }

private:
    /// What a take holds fixed: the playthrough, the level in it and the danger.
    using Subject = std::tuple<std::uint64_t, int, Danger>;

    static Subject subject_of(const Game& game);
    void begin_take(const Game& game);

    std::optional<FeedWriter> feed_;
    std::function<std::string()> name_;
    std::optional<Subject> subject_;
    Ticks first_tick_ = 0;
    Ticks last_tick_ = 0;
    Seconds flush_at_ = 0;
    Seconds look_at_ = kForever;
    bool is_watched_ = false;
};

} // namespace halflight
