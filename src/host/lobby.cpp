#include "halflight/host/lobby.hpp"

#include "halflight/base/text.hpp"
#include "halflight/host/feed.hpp"
#include "halflight/host/shows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace halflight {
namespace {

/// The file's first few lines that are not blank, as plain text.
std::string message_of_the_day(const Path& path) {
    constexpr std::size_t kMostBytes = 4096;
    constexpr int kMostLines = 3;
    constexpr int kWidth = 76;
    std::string text;
    try {
        std::error_code error;
        if (std::filesystem::is_regular_file(path, error)) text = read_file(path, kMostBytes);
    } catch (const UserError&) {
        return {};
    }
    std::ranges::replace(text, '\r', '\n');
    std::ranges::replace(text, '\t', ' ');
    std::string message;
    int lines = 0;
    for (const std::string_view paragraph : split(without_byte_order_mark(text), '\n')) {
        for (const std::string& line : wrap(printable(trim(paragraph)), kWidth)) {
            if (!line.empty() && ++lines <= kMostLines) message += (message.empty() ? "" : "\n") + line;
        }
    }
    return message;
}

} // namespace

Lobby::Lobby(Path state, Catalog& catalog, std::uint64_t own_visit)
    : state_(std::move(state)), catalog_(catalog), own_visit_(own_visit),
      message_(message_of_the_day(state_ / "motd")) {}

void Lobby::show_boards(Boards boards, std::vector<std::string> records) {
    boards_ = std::move(boards);
    records_ = std::move(records);
}

void Lobby::take_record(Game& game, const RecordRequest& request, const Tape& tape) {
    if (list_ != List::records) return; // The player has not waited for it.
    if (request.races) {
        list_ = List::none;
        return begin_race(game, request.level, tape);
    }
    show_ = show_record(game, request.level, tape, fmt::format("Watching {}'s record. M leaves", request.entry.name));
}

void Lobby::only_watch(const Game& game, const LivePlayer& player) {
    only_watches_ = true;
    show_ = show_player(game, catalog_, state_, player);
}

void Lobby::say(std::string line) {
    line_ = std::move(line);
    has_new_line_ = true;
}

void Lobby::after_tick(const Game& /*game*/, Input /*input*/, Events events) {
    if (events.has(Event::menu_opened)) shows_board_ = false;
    if (events.has(Event::decided)) list_at_ = std::min(list_at_, now_);
}

bool Lobby::list_players() {
    std::vector<LivePlayer> players = live_players(state_);
    std::erase_if(players, [&](const LivePlayer& player) { return player.visit == own_visit_; });
    if (players == players_) return false;
    if (list_ == List::players) {
        // The highlight stays on its player as others come and go.
        const std::uint64_t chosen = entry_ < count(players_) ? players_[entry_].visit : 0;
        const auto found = std::ranges::find(players, chosen, &LivePlayer::visit);
        entry_ = found == players.end() ? 0 : static_cast<int>(found - players.begin());
    }
    players_ = std::move(players);
    return true;
}

bool Lobby::on_wake(Game& game, Seconds now) {
    constexpr Seconds kListEvery = 1;
    constexpr Seconds kListFor = 18; // After the last key, so that an idle player costs nothing.
    constexpr Seconds kSayFor = 6;
    now_ = now;
    if (std::exchange(has_new_key_, false)) key_at_ = now;
    if (std::exchange(is_racing_, game.race.has_value()) && !game.race && game.screen() == Screen::menu) {
        list_ = List::records;
    }
    if (show_ && show_->is_over()) {
        say(show_->caption());
        show_.reset();
        key_at_ = now;
    }
    if (std::exchange(has_new_line_, false)) line_until_ = now + kSayFor;
    holds_line_ =
        (holds_line_ || now < line_until_) && (game.screen() == Screen::outro || game.screen() == Screen::victory);
    const bool is_on_list = !show_ && list_ == List::players;
    keeps_listing_ = is_on_list && now < key_at_ + kListFor;
    if (now < list_at_ || show_ || (!is_on_list && game.screen() != Screen::title)) return false;
    list_at_ = now + kListEvery;
    return list_players();
}

Seconds Lobby::wake_at() const {
    if (has_new_line_) return now_;
    return std::min(keeps_listing_ ? list_at_ : kForever, now_ < line_until_ ? line_until_ : kForever);
}

std::string Lobby::status() const {
    if (show_) return show_->caption();
    return holds_line_ || now_ < line_until_ ? line_ : "";
}

std::string who_text(const Path& state) {
    std::string text;
    for (const LivePlayer& player : live_players(state)) {
        const std::string place = player.level.empty()
                                      ? "in the menus"
                                      : fmt::format("{:<24} {:>7}", player.level, format_time(player.ticks));
        text += fmt::format("{:<13} {}{}\n", player.name, place, player.may_be_watched ? "" : "  (no watchers)");
    }
    return text.empty() ? "Nobody is playing just now.\n" : text;
}

LivePlayer player_to_watch(const Path& state, std::string_view name) {
    std::optional<LivePlayer> found;
    for (const LivePlayer& player : live_players(state)) {
        // Guests share a name, so one who is in a level and allows it comes first.
        const bool is_better = !found || (player.may_be_watched && (!found->may_be_watched || found->level.empty()));
        if (lower_case(player.name) == lower_case(name) && is_better) found = player;
    }
    if (!found) throw UserError(fmt::format("{} is not playing just now; `who` lists those who are", in_quotes(name)));
    if (!found->may_be_watched) throw UserError(found->name + " does not wish to be watched");
    return *found;
}

} // namespace halflight
