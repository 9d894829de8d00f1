#include "halflight/host/broadcast.hpp"

#include <utility>

namespace halflight {

Broadcast::Broadcast(const Path& state, std::function<std::string()> name) : name_(std::move(name)) {
    try {
        feed_.emplace(state);
    } catch (const UserError&) {
        return; // The player is told already that this host keeps nothing.
    }
}

Broadcast::Subject Broadcast::subject_of(const Game& game) {
    return {game.playthrough.id, game.playthrough.index, game.playthrough.danger};
}

void Broadcast::begin_take(const Game& game) {
    feed_->begin_take(game);
    subject_ = subject_of(game);
    first_tick_ = last_tick_ = game.world.ticks;
}

void Broadcast::after_tick(const Game& game, Input input, Events events) {
    // This bounds the file, and what a new watcher has to catch up with.
    constexpr Ticks kLongestTake = 60 * kTicksPerSecond;
    if (!feed_ || !game.has_level) return;
    if (subject_ != subject_of(game) || events.has(Event::level_started)) return begin_take(game);
    if (std::exchange(last_tick_, game.world.ticks) == game.world.ticks) return;
    // With no watchers a take is only the level's clock, which `who` shows to the second. A watcher runs the level's
    // own rules, so where a flag may have changed them they need a fresh snapshot as often.
    const bool lasts = game.preferences.allows_watchers() && !game.overrides.torch && !game.overrides.no_lamps;
    if (last_tick_ - first_tick_ >= (lasts ? kLongestTake : kTicksPerSecond)) {
        return begin_take(game);
    }
    feed_->add(input);
}

bool Broadcast::on_wake(Game& game, Seconds now) {
    constexpr Seconds kUnwatchedFlushEvery = 0.5;
    constexpr Seconds kLookForWatchersEvery = 2;
    if (!feed_) return false;
    if (game.has_level && subject_ != subject_of(game)) begin_take(game);
    feed_->describe(name_(), game);
    is_watched_ = feed_->is_watched();
    // A watcher who is killed cannot wake the player to say so.
    look_at_ = is_watched_ ? now + kLookForWatchersEvery : kForever;
    // A player whom nobody watches is spared a write for every frame.
    if (is_watched_ || now >= flush_at_) {
        feed_->flush();
        flush_at_ = now + kUnwatchedFlushEvery;
    }
    return false;
}

} // namespace halflight
