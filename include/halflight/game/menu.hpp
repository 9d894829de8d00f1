#pragma once

#include "halflight/game/game.hpp"

// The title, the menu and the victory screen. Each is a list of rows, and taking a row makes a Decision.

namespace halflight {

enum class RowKind { resume, restart, level, saved_game, next, daily, levels, options, title, players };

struct MenuRow {
    RowKind kind = RowKind::level;
    Decision decision;
    std::string label;
    int page = -1; ///< In the menu, its campaign's place in `menu_pages`, or one past them for a saved game.
    std::string level_id;
    bool locked = false;

    /// Whether it is in the list of campaigns and saved games, rather than above it.
    bool is_listed() const { return kind == RowKind::level || kind == RowKind::saved_game; }
    /// Whether the menu of release 1.0.0 had it.
    bool is_released() const { return kind <= RowKind::saved_game; }
};

/// The campaigns in the menu: the shelf, and before it the one being played if that is not there.
std::vector<CampaignRef> menu_pages(const Game& game);
/// The first of those, which have pages in the list. A script of format 1 sees only the campaigns of release 1.0.0.
std::vector<CampaignRef> listed_pages(const Game& game);
int page_count(const Game& game);
/// Of a decision to start.
CampaignRef campaign_of(const Game& game, Decision decision);
/// What C decides, if there is anything to continue.
std::optional<Decision> continuation(const Game& game);
/// Those of the screen that is showing.
std::vector<MenuRow> menu_rows(const Game& game);

/// The board of the chosen row's level; empty if it has none.
std::vector<BoardEntry> chosen_board(const Game& game);
/// Of the host's list that is open.
int entry_count(const Game& game);

void open_menu(Game& game);
/// After the profile has changed.
void refresh_menu(Game& game);
Events tick_menu(Game& game, Input input);

} // namespace halflight
