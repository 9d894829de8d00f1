#pragma once

#include "halflight/app/host/database_worker.hpp"
#include "halflight/app/host/gallery.hpp"
#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/catalog.hpp"

namespace halflight {

/// Enters a hosted player's wins on the leaderboards, and fetches those, the latest records and any record's tape.
class Leaderboards final : public SessionHook {
public:
    /// A guest has no `player`, and can only look.
    Leaderboards(DatabaseWorker& worker, const Catalog& catalog, const std::optional<Player>& player, Gallery& gallery)
        : worker_(worker), catalog_(catalog), player_(player), gallery_(gallery) {}

    void after_tick(const Game& game, Input input, Events events) override;
    bool on_wake(Game& game, Seconds now) override;
    Seconds wake_at() const override;

private:
    void fetch_boards(const Game& game);
    void fetch_record(const Game& game, const Wish& wish);

    DatabaseWorker& worker_;
    const Catalog& catalog_;
    const std::optional<Player>& player_;
    Gallery& gallery_;
    std::shared_ptr<const Library> offered_;
    bool wants_boards_ = true;
    Seconds may_wish_at_ = 0;
    Seconds fetched_at_ = -kForever;
};

} // namespace halflight
