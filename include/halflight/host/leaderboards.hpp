#pragma once

#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/catalog.hpp"
#include "halflight/host/database_worker.hpp"
#include "halflight/host/lobby.hpp"

namespace halflight {

/// Why a win of the level in play would enter no board, in the player's terms. Empty if it would enter one.
std::string_view why_unranked(const Game& game, std::chrono::system_clock::time_point now);

/// Enters a hosted player's wins on the leaderboards, and fetches those, the latest records and any record's tape.
class Leaderboards final : public SessionHook {
public:
    /// A guest has no `player`, and can only look.
    Leaderboards(DatabaseWorker& worker, const Catalog& catalog, const std::optional<Player>& player, Lobby& lobby)
        : worker_(worker), catalog_(catalog), player_(player), lobby_(lobby) {}

    void after_tick(const Game& game, Input input, Events events) override;
    bool on_wake(Game& game, Seconds now) override;
    Seconds wake_at() const override;

private:
    /// Tells the player, if the run will not count.
    bool check_ranked(const Game& game);
    void submit(const Game& game);
    std::optional<Attempt> level_attempt(const Game& game) const;
    void fetch_boards(const Game& game);
    void fetch_record(const Game& game, const RecordRequest& request);

    DatabaseWorker& worker_;
    const Catalog& catalog_;
    const std::optional<Player>& player_;
    Lobby& lobby_;
    std::shared_ptr<const Library> offered_;
    bool was_playing_ = false;
    bool wants_boards_ = true;
    Seconds may_request_at_ = 0;
    Seconds fetched_at_ = -kForever;
};

} // namespace halflight
