#pragma once

#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/catalog.hpp"

namespace halflight {

/// Shows a hosted player the message of the day, who else is on, and the play that they ask to watch.
class Lobby final : public SessionHook {
public:
    /// `own_visit` is left out of the list.
    Lobby(Path state, Catalog& catalog, Game& game, std::uint64_t own_visit);

    /// Carries out a wish for a record.
    void take_record(Game& game, const Wish& wish, std::string_view holder, const Tape& tape);
    /// The session is for this alone, and ends with it.
    void only_watch(const Game& game, const LivePlayer& player);
    /// A line for the player, for a few seconds, or for as long as the end of a level stays on the screen.
    void say(std::string line);
    /// The last such line.
    const std::string& said() const { return line_; }

    void after_tick(const Game& game, Input input, Events events) override;
    bool on_wake(Game& game, Seconds now) override;
    Seconds wake_at() const override;
    std::string status() const override;
    Show* show() override { return show_.get(); }
    bool ends_session() const override { return only_watches_ && !show_; }

private:
    bool list_players(Game& game);

    Path state_;
    Catalog& catalog_;
    std::uint64_t own_visit_;
    std::unique_ptr<Show> show_;
    std::string line_;
    Seconds now_ = 0;
    Seconds line_until_ = 0;
    Seconds list_at_ = 0;
    Seconds key_at_ = 0;
    bool has_new_key_ = false;
    bool has_new_line_ = false;
    bool holds_line_ = false;
    bool keeps_listing_ = false;
    bool only_watches_ = false;
};

/// What `who` prints.
std::string who_text(const Path& state);
/// Throws a UserError unless someone of that name is on and may be watched.
LivePlayer player_to_watch(const Path& state, std::string_view name);

} // namespace halflight
