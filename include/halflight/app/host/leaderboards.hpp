#pragma once

#include "halflight/app/host/database.hpp"
#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/catalog.hpp"

namespace halflight {

/// Enters a hosted player's wins on the leaderboards, and fetches those for the menu.
class Leaderboards final : public SessionHook {
public:
    using Log = void (*)(const std::string&);

    /// A guest has no `player`, and can only look.
    Leaderboards(Path state, const Catalog& catalog, std::optional<Player> player, Log log)
        : state_(std::move(state)), catalog_(catalog), player_(std::move(player)), log_(log) {}

    void after_tick(const Game& game, Input input, Events events) override;
    bool on_wake(Game& game, Seconds now) override;
    Seconds wake_at() const override { return waiting_.empty() ? kForever : retry_at_; }
    void flush(const Game& /*game*/) override { submit(); }

private:
    void offer_levels(const Game& game);
    void submit();
    void fetch_boards(Game& game);

    Path state_;
    const Catalog& catalog_;
    std::optional<Player> player_;
    Log log_;
    std::map<std::string, Attempt> waiting_; ///< By level.
    bool has_offered_ = false;
    bool wants_boards_ = false;
    Seconds retry_at_ = 0;
    Seconds fetched_at_ = -kForever;
};

} // namespace halflight
