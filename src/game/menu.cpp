#include "halflight/game/menu.hpp"

namespace halflight {
namespace {

using MenuRows = std::vector<MenuRow>;

int pressed_axis(Input input, Button less, Button more) {
    return (input.pressed(more) ? 1 : 0) - (input.pressed(less) ? 1 : 0);
}

int stepped(int place, int by, int size) {
    return (place + by + size) % size;
}

void update_preview(Game& game) {
    const MenuRow row = menu_rows(game)[game.menu.row];
    const auto load = [&](const LevelRef& level) -> World& {
        return game.menu.preview.emplace(with_overrides(*level, game.overrides));
    };
    game.menu.preview.reset();
    if (row.kind == RowKind::restart) {
        game.menu.preview.emplace(game.world.level());
    } else if (!row.is_listed()) {
        game.menu.preview = game.world;
    } else if (row.kind == RowKind::level) {
        load(campaign_of(game, row.decision)->level(row.decision.index, game.edition));
    } else if (!row.locked) {
        const SavedGame& saved = game.profile.games[row.decision.index];
        const CampaignLevel level = game.library->find(saved)->at(saved.playthrough.index);
        restore(load(level.as_stored(saved.level_fingerprint, game.edition)), saved.world);
    }
}

int top_of_page(const MenuRows& rows, int page, bool listed_only) {
    const auto top = std::ranges::find_if(
        rows, [&](const MenuRow& row) { return row.page == page && (!listed_only || row.is_listed()); });
    return static_cast<int>(top - rows.begin());
}

/// Release 1.0.0 showed one campaign at a time, and went round at its ends.
int step_in_page(const MenuRows& rows, int from, int by) {
    int row = stepped(from, by, count(rows));
    while (row != from && (rows[row].page != rows[from].page || !rows[row].is_released())) {
        row = stepped(row, by, count(rows));
    }
    return row;
}

Events take_row(Game& game, const MenuRow& row) {
    if (row.locked) return {};
    const bool is_from_title = game.screen == Screen::title;
    const Events events = decide(game, row.decision);
    if (row.kind == RowKind::options) {
        game.menu.option = 0;
        game.menu.is_only_options = is_from_title;
    }
    if (row.kind == RowKind::players) game.menu.list = Menu::List::players;
    return events;
}

void wish_for_record(Game& game, Wish::Kind kind) {
    const MenuRow row = menu_rows(game)[game.menu.row];
    if (kind == Wish::Kind::race_record && row.locked) return;
    const bool is_in_play = row.kind != RowKind::level;
    game.lobby->wish = {kind, is_in_play ? game.campaign : campaign_of(game, row.decision),
                        is_in_play ? game.playthrough.index : row.decision.index, game.menu.entry + 1};
}

Events tick_hosts_list(Game& game, Input input) {
    Menu& menu = game.menu;
    const bool is_of_players = menu.list == Menu::List::players;
    if (input.pressed(Button::menu)) {
        menu.list = Menu::List::none;
        return is_of_players ? decide(game, {Decision::Kind::title}) : Events{};
    }
    if (entry_count(game) == 0) return {};
    menu.entry = stepped(menu.entry, pressed_axis(input, Button::up, Button::down), entry_count(game));
    const bool takes = input.pressed(Button::confirm) || input.pressed(Button::strike);
    if (is_of_players) {
        if (takes) {
            game.lobby->wish = {.kind = Wish::Kind::watch_player, .visit = game.lobby->players[menu.entry].visit};
        }
    } else if (takes || input.pressed(Button::throw_torch)) {
        wish_for_record(game, takes ? Wish::Kind::watch_record : Wish::Kind::race_record);
    }
    return {};
}

Events tick_options(Game& game, int& option, Input input) {
    if (input.pressed(Button::menu)) {
        game.menu.option.reset();
        return game.menu.is_only_options ? decide(game, {Decision::Kind::title}) : Events{};
    }
    const bool takes = input.pressed(Button::confirm) || input.pressed(Button::strike);
    const Danger before = game.preferences.danger();
    kPreferences.at(option).step(game.preferences, takes ? 1 : pressed_axis(input, Button::left, Button::right));
    option = stepped(option, pressed_axis(input, Button::up, Button::down), count(kPreferences));
    const Danger danger = game.preferences.danger();
    return danger == before ? Events{}
                            : decide(game, {.kind = Decision::Kind::creatures, .index = static_cast<int>(danger)});
}

Events tick_list(Game& game, const MenuRows& rows, Input input) {
    Menu& menu = game.menu;
    if (input.pressed(Button::menu)) {
        return decide(game, {game.has_level ? Decision::Kind::resume : Decision::Kind::title});
    }
    if (input.pressed(Button::confirm) && game.lobby && menu.shows_board && !chosen_board(game).empty()) {
        menu.list = Menu::List::records;
        menu.entry = 0;
        return {};
    }
    if (input.pressed(Button::confirm) || input.pressed(Button::strike)) return take_row(game, rows[menu.row]);
    if (input.pressed(Button::throw_torch)) menu.shows_board = game.boards && !menu.shows_board;

    const int down = pressed_axis(input, Button::up, Button::down);
    if (const int across = pressed_axis(input, Button::left, Button::right); across != 0) {
        menu.row = top_of_page(rows, stepped(rows[menu.row].page, across, page_count(game)), !game.is_format_1);
    } else {
        menu.row = game.is_format_1 ? step_in_page(rows, menu.row, down) : stepped(menu.row, down, count(rows));
    }
    update_preview(game);
    return {};
}

/// On the title and the victory screen Z means what the spec says, whichever row is highlighted.
Events tick_title_or_victory(Game& game, const MenuRows& rows, Input input) {
    const bool is_title = game.screen == Screen::title;
    if (input.pressed(Button::menu)) return decide(game, {Decision::Kind::menu});
    if (input.pressed(Button::strike)) return decide(game, {is_title ? Decision::Kind::start : Decision::Kind::title});
    if (const auto saved = is_title && input.pressed(Button::resume) ? continuation(game) : std::nullopt) {
        return decide(game, *saved);
    }
    if (input.pressed(Button::confirm)) return take_row(game, rows[game.menu.row]);
    game.menu.row = stepped(game.menu.row, pressed_axis(input, Button::up, Button::down), count(rows));
    return {};
}

} // namespace

std::vector<BoardEntry> chosen_board(const Game& game) {
    if (!game.boards) return {};
    const auto board = game.boards->find(menu_rows(game)[game.menu.row].level_id);
    return board == game.boards->end() ? std::vector<BoardEntry>{} : board->second;
}

int entry_count(const Game& game) {
    return game.menu.list == Menu::List::players ? count(game.lobby->players) : count(chosen_board(game));
}

void open_menu(Game& game) {
    const std::vector<CampaignRef> pages = listed_pages(game);
    // After a victory, what is wanted first is the board of the levels just won.
    const bool is_at_home = !game.has_level && (game.screen != Screen::victory || game.is_format_1);
    const auto page = std::ranges::find(pages, (is_at_home ? game.library->home : game.campaign)->id, &Campaign::id);
    game.screen = Screen::menu;
    game.menu = {
        .row = top_of_page(menu_rows(game), page == pages.end() ? 0 : static_cast<int>(page - pages.begin()), false)};
    update_preview(game);
}

void refresh_menu(Game& game) {
    game.menu.row = std::min(game.menu.row, count(menu_rows(game)) - 1);
    if (game.screen == Screen::menu) update_preview(game);
}

Events tick_menu(Game& game, Input input) {
    if (!input.fresh || !input.held.any()) return {};
    if (game.menu.option) return tick_options(game, *game.menu.option, input);
    if (game.menu.list != Menu::List::none) return tick_hosts_list(game, input);
    const MenuRows rows = menu_rows(game);
    return game.screen == Screen::menu ? tick_list(game, rows, input) : tick_title_or_victory(game, rows, input);
}

} // namespace halflight
