#pragma once

#include "halflight/game/game.hpp"

namespace halflight {

enum class RowKind { resume, restart, level, saved_game };

struct MenuRow {
    RowKind kind = RowKind::level;
    int index = 0; ///< Of the level in its campaign, or of the saved game.
    std::string label;
    std::string level_id;
    bool locked = false;
};

/// The campaigns that have a page: the shelf, and before it the one being played if that is not there.
std::vector<CampaignRef> menu_pages(const Game& game);
int page_count(const Game& game);
/// Null on the page of saved games.
CampaignRef page_campaign(const Game& game);
std::vector<MenuRow> menu_rows(const Game& game);

void open_menu(Game& game);
/// After the profile has changed under an open menu.
void refresh_menu(Game& game);
void tick_menu(Game& game, Input input);

} // namespace halflight
