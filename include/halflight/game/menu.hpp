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

int page_count(const Game& game);
/// Null on the page of saved games.
CampaignRef page_campaign(const Game& game);
std::vector<MenuRow> menu_rows(const Game& game);

void open_menu(Game& game);
void tick_menu(Game& game, Input input);

} // namespace halflight
