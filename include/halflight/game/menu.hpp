#pragma once

#include "halflight/game/game.hpp"

// The title, the menu and the victory screen. Each is a list of rows, and taking a row makes a Decision.

namespace halflight {

enum class RowKind { resume, restart, level, saved_game, next, daily, levels, options, title, players, ware };

struct MenuRow {
    RowKind kind = RowKind::level;
    Decision decision;
    std::string label;
    int page = -1; ///< In the menu, its campaign's place in `menu_pages`, or one past them for a saved game.
    std::string level_id;
    bool locked = false;

    /// Whether it is in the list of campaigns and saved games, rather than above it.
    bool is_listed() const { return kind == RowKind::level || kind == RowKind::saved_game; }
};

/// The campaigns in the menu: the shelf, and before it the one being played if that is not there.
std::vector<CampaignRef> menu_pages(const Game& game);
int page_count(const Game& game);
/// Of a decision to start.
CampaignRef campaign_of(const Game& game, Decision decision);
/// What C decides, if there is anything to continue.
std::optional<Decision> continuation(const Game& game);
/// Those of the screen that is showing.
std::vector<MenuRow> menu_rows(const Game& game);
/// The preferences that can make a difference where the game is being played.
std::vector<Preference> option_rows(const Game& game);

/// The highlighted one of them, or of the options.
int chosen_row(const Game& game);
/// Where the mouse and the arrows take the highlight, in a list of so many rows.
int moved_row(int row, int rows, Input input);
/// Whether the input takes the highlighted row.
inline bool takes_row(Input input) {
    return input.pressed(Button::confirm) || input.pressed(Button::strike);
}

void open_menu(Game& game);
/// After the profile has changed.
void refresh_menu(Game& game);
Events tick_menu(Game& game, Input input);

} // namespace halflight
