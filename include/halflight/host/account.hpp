#pragma once

#include "halflight/host/database_worker.hpp"
#include "halflight/host/visit.hpp"

namespace halflight {

/// Who a visitor plays as. Signs them in without waiting, and tells them if they cannot have the name they asked for.
class Account final : public SessionHook {
public:
    Account(const Visit& visit, const Request& client, DatabaseWorker& worker);

    /// Nothing for a guest. The name is a stand-in until the database has answered.
    const std::optional<Player>& player() const { return player_; }
    /// Throws a UserError, in the player's terms, if they play as a guest.
    Path folder() const;
    /// What to leave on the screen after the game. Usually empty.
    std::string parting_words() const;

    bool on_wake(Game& game, Seconds now) override;
    Seconds wake_at() const override { return shows_news_ ? news_until_ : kForever; }
    std::string status() const override { return shows_news_ ? news_ : ""; }

private:
    void on_signed_in(const std::string& name, const std::optional<std::string>& wanted, bool is_fixed);

    std::optional<Player> player_;
    bool has_key_;
    std::string news_;
    std::string advice_;
    bool shows_news_ = false;
    Seconds news_until_ = kForever;
};

} // namespace halflight
