// The part of Lobby that adds to the game's pages, and takes the keys that are meant for what it adds.

#include "halflight/game/menu.hpp"
#include "halflight/host/lobby.hpp"
#include "halflight/host/shows.hpp"

#include <fmt/format.h>

namespace halflight {

namespace {

/// Any floor of the abyss stands for the board of whole runs, which ranks by score and has nothing to watch.
bool is_of_run(const Game& game, const MenuRow& shown) {
    if (shown.level_id.empty()) return false;
    const CampaignRef campaign = shown.kind == RowKind::level ? campaign_of(game, shown.decision) : game.campaign;
    return campaign->id == kAbyss && campaign->is_endless();
}

} // namespace

std::vector<BoardEntry> Lobby::board_of(const Game& game, int row) const {
    const MenuRow shown = menu_rows(game).at(row);
    const auto board = boards_.find(is_of_run(game, shown) ? std::string(kAbyss) : shown.level_id);
    return board == boards_.end() ? std::vector<BoardEntry>{} : board->second;
}

void Lobby::choose_in_list(Game& game, Input input) {
    const std::vector<BoardEntry> board = board_of(game, chosen_row(game));
    const int entries = list_ == List::players ? count(players_) : count(board);
    if (input.pressed(Button::menu)) list_ = List::none;
    if (list_ == List::none || entries == 0) return;
    entry_ = moved_row(entry_, entries, input);
    if (list_ == List::players) {
        if (takes_row(input)) show_ = show_player(game, catalog_, state_, players_[entry_]);
        return;
    }
    const MenuRow row = menu_rows(game)[chosen_row(game)];
    const bool races = input.pressed(Button::throw_torch) && !row.locked;
    if (!races && !takes_row(input)) return;
    const StartAt level = row.kind == RowKind::level ? StartAt{campaign_of(game, row.decision), row.decision.index}
                                                     : StartAt{game.campaign, game.playthrough.index};
    request_ = {level, entry_ + 1, board[entry_], races};
}

Input Lobby::filter(Game& game, Input input) {
    has_new_key_ = has_new_key_ || input.held.any();
    const bool is_in_menu = std::holds_alternative<MenuView>(game.view);
    if ((!is_in_menu && game.screen() != Screen::title) || game.curtain.is_moving() || input == Input{}) return input;
    if (list_ != List::none) {
        choose_in_list(game, input);
        return {};
    }
    if (input.pressed(Button::throw_torch) && is_in_menu) shows_board_ = !shows_board_;
    if (!input.pressed(Button::confirm)) return input;
    const std::vector<MenuRow> rows = menu_rows(game);
    const int row = moved_row(chosen_row(game), count(rows), input);
    if (rows[row].kind == RowKind::players) list_ = List::players;
    if (is_in_menu && shows_board_ && !board_of(game, row).empty() && !is_of_run(game, rows[row])) {
        list_ = List::records;
    }
    entry_ = 0;
    return list_ == List::none ? input : Input{.pointed = row};
}

void Lobby::add_board(Page& page, const Game& game) const {
    const MenuRow chosen = menu_rows(game)[chosen_row(game)];
    const bool is_locked = chosen.locked;
    const bool is_run = is_of_run(game, chosen);
    std::vector<PageRow> entries;
    for (const BoardEntry& entry : board_of(game, chosen_row(game))) {
        entries.push_back({.label = fmt::format("{} {}", entries.size() + 1, entry.name),
                           .value = format_result(entry.ticks),
                           .index = count(entries)});
    }
    if (list_ == List::records) {
        page.heading.text = "BEST TIMES";
        page.rows = entries;
        page.chosen = entry_;
        page.keys = {{"↑↓", "move"}, {"Enter", "watch"}};
        if (!is_locked) page.keys.push_back({"X", "race its ghost"});
        return;
    }
    if (shows_board_ && !entries.empty() && !is_run) {
        if (!is_locked) page.keys.back().keys = "Z";
        page.keys.insert(page.keys.end() - (is_locked ? 0 : 1), {"Enter", "watch or race"});
    }
    page.keys.push_back({"X", shows_board_ ? "picture" : "ranks"});
    if (!shows_board_) return;
    page.table = {{PageRow::Kind::heading, is_run ? "Whole runs" : page.texts.front().text,
                   is_run ? "best scores" : "best times"}};
    for (const PageRow& entry : entries) page.table.push_back({PageRow::Kind::item, entry.label, entry.value});
    if (entries.empty()) page.table.push_back({PageRow::Kind::item, is_run ? "no runs yet" : "no times yet"});
}

void Lobby::add_players(Page& page) const {
    page.kind = Page::Kind::list;
    page.heading = {"WHO IS PLAYING", color::orange};
    page.chosen = entry_;
    page.has_way_back = true;
    page.rows.clear();
    page.keys.clear();
    page.texts = {{"Nobody else is on just now", color::white}, {"Watch a record: X in Levels shows the boards"}};
    for (const LivePlayer& player : players_) {
        const std::string place =
            player.level.empty() ? "in the menus" : player.level + " " + format_time(player.ticks);
        if (count(page.rows) == page.chosen) {
            page.texts = {{player.name, color::white}, {player.may_be_watched ? place : "Does not wish to be watched"}};
        }
        page.rows.push_back({.kind = player.may_be_watched ? PageRow::Kind::item : PageRow::Kind::locked,
                             .label = player.name,
                             .value = place,
                             .index = count(page.rows)});
    }
    if (!page.rows.empty()) page.keys = {{"↑↓", "move"}, {"Enter", "watch"}};
}

void Lobby::add_to(Page& page, const Game& game) const {
    if (list_ == List::players) return add_players(page);
    if (std::holds_alternative<MenuView>(game.view)) return add_board(page, game);
    if (game.screen() != Screen::title) return;
    if (!message_.empty()) page.texts.push_back({message_, color::white});
    for (const std::string& record : records_) page.texts.push_back({record, color::yellow});
    const std::vector<MenuRow> rows = menu_rows(game);
    for (int i = 0; i < count(rows) && !players_.empty(); ++i) {
        if (rows[i].kind == RowKind::players) page.rows[i].value = fmt::format("{} on", players_.size());
    }
}

} // namespace halflight
