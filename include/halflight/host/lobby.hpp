#pragma once

#include "halflight/app/live/session.hpp"
#include "halflight/app/storage/catalog.hpp"
#include "halflight/host/database.hpp"
#include "halflight/host/feed.hpp"

#include <utility>

namespace halflight {

/// An entry of a board that the player has asked to watch or to race.
struct RecordRequest {
    StartAt level;
    int rank = 0;
    BoardEntry entry;
    bool races = false;
};

/// What a host adds to the title and the menu: the message of the day, the boards, who else is on, and the play that
/// the player asks to watch.
class Lobby final : public SessionHook {
public:
    /// `own_visit` is left out of the list.
    Lobby(Path state, Catalog& catalog, std::uint64_t own_visit);

    /// `records` are lines for the title, the latest first.
    void show_boards(Boards boards, std::vector<std::string> records);
    /// Whoever takes it answers with `take_record`.
    std::optional<RecordRequest> take_request() { return std::exchange(request_, std::nullopt); }
    void take_record(Game& game, const RecordRequest& request, const Tape& tape);
    /// The session is for this alone, and ends with it.
    void only_watch(const Game& game, const LivePlayer& player);
    /// A line for the player, for a few seconds, or for as long as the end of a level stays on the screen.
    void say(std::string line);
    /// The last such line.
    const std::string& said() const { return line_; }

    Input filter(Game& game, Input input) override;
    void add_to(Page& page, const Game& game) const override;
    void after_tick(const Game& game, Input input, Events events) override;
    bool on_wake(Game& game, Seconds now) override;
    Seconds wake_at() const override;
    std::string status() const override;
    Show* show() override { return show_.get(); }
    bool ends_session() const override { return only_watches_ && !show_; }

private:
    /// The lists that open over the menu and the title.
    enum class List { none, records, players };

    bool list_players();
    /// That of the menu's row; empty if it has none.
    std::vector<BoardEntry> board_of(const Game& game, int row) const;
    void choose_in_list(Game& game, Input input);
    void add_board(Page& page, const Game& game) const;
    void add_players(Page& page) const;

    Path state_;
    Catalog& catalog_;
    std::uint64_t own_visit_;
    std::string message_; ///< Of the day.
    Boards boards_;
    std::vector<std::string> records_;
    std::vector<LivePlayer> players_;
    bool shows_board_ = false;
    List list_ = List::none;
    int entry_ = 0; ///< In that list.
    std::optional<RecordRequest> request_;
    std::unique_ptr<Show> show_;
    std::string line_;
    Seconds now_ = 0;
    Seconds line_until_ = 0;
    Seconds list_at_ = 0;
    Seconds key_at_ = 0;
    bool is_racing_ = false;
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
