#include "halflight/game/menu.hpp"

namespace halflight {
namespace {

void update_preview(Game& game) {
    const MenuRow row = menu_rows(game)[game.menu.row];
    const auto load = [&](const Campaign& campaign, int index) {
        game.menu.preview.emplace(with_overrides(*campaign.level(index), game.overrides));
    };
    game.menu.preview.reset();
    if (row.kind == RowKind::resume) {
        game.menu.preview = game.world;
    } else if (row.kind == RowKind::restart) {
        game.menu.preview.emplace(game.world.level());
    } else if (row.kind == RowKind::level) {
        load(*page_campaign(game), row.index);
    } else if (!row.locked) {
        const SavedGame& saved = game.profile.games[row.index];
        const CampaignRef campaign = game.library->find(saved.source);
        load(*campaign, std::min(saved.playthrough.index, campaign->size() - 1));
        if (game.menu.preview) restore(*game.menu.preview, saved.world);
    }
}

void close_menu(Game& game) {
    game.screen = game.has_level ? Screen::playing : Screen::title;
    game.menu = {};
}

void choose(Game& game, const MenuRow& row) {
    if (row.locked) return;
    switch (row.kind) {
    case RowKind::resume: close_menu(game); break;
    case RowKind::restart: game.curtain.closing_for = RestartLevel{}; break;
    case RowKind::level: game.curtain.closing_for = StartAt{page_campaign(game), row.index}; break;
    case RowKind::saved_game:
        game.curtain.closing_for = ContinueGame{game.profile.games[row.index].playthrough.id};
        break;
    }
}

} // namespace

std::vector<CampaignRef> menu_pages(const Game& game) {
    std::vector<CampaignRef> pages = game.library->shelf;
    if (game.has_level && !game.is_format_1 && std::ranges::count(pages, game.campaign->id, &Campaign::id) == 0) {
        pages.insert(pages.begin(), game.campaign);
    }
    return pages;
}

int page_count(const Game& game) {
    return count(menu_pages(game)) + (game.profile.games.empty() ? 0 : 1);
}

CampaignRef page_campaign(const Game& game) {
    const std::vector<CampaignRef> pages = menu_pages(game);
    return game.menu.page < count(pages) ? pages[game.menu.page] : nullptr;
}

std::vector<MenuRow> menu_rows(const Game& game) {
    std::vector<MenuRow> rows;
    const CampaignRef campaign = page_campaign(game);
    if (!campaign) {
        for (const SavedGame& saved : game.profile.games) {
            rows.push_back({RowKind::saved_game, count(rows), saved.level_name, {}, !game.library->find(saved.source)});
        }
        return rows;
    }
    if (game.has_level && campaign->id == game.campaign->id) {
        const std::string level_id = game.campaign->level_id(game.playthrough.index);
        rows.push_back({RowKind::resume, 0, "resume", level_id, false});
        rows.push_back({RowKind::restart, 0, "restart level", level_id, false});
    }
    for (int index = 0; index < campaign->size(); ++index) {
        const bool locked = !is_unlocked(game.profile.progress, *campaign, index);
        rows.push_back({RowKind::level, index, campaign->level_name(index), campaign->level_id(index), locked});
        if (locked && campaign->is_endless()) break;
    }
    return rows;
}

void open_menu(Game& game) {
    const std::vector<CampaignRef> pages = menu_pages(game);
    const auto page =
        std::ranges::find(pages, (game.has_level ? game.campaign : game.library->home)->id, &Campaign::id);
    game.screen = Screen::menu;
    game.menu = {.page = page == pages.end() ? 0 : static_cast<int>(page - pages.begin())};
    update_preview(game);
}

void refresh_menu(Game& game) {
    game.menu.page = std::min(game.menu.page, page_count(game) - 1);
    game.menu.row = std::min(game.menu.row, count(menu_rows(game)) - 1);
    update_preview(game);
}

void tick_menu(Game& game, Input input) {
    if (!input.fresh || !input.held.any()) return;
    if (input.pressed(Button::menu)) return close_menu(game);
    Menu& menu = game.menu;
    const std::vector<MenuRow> rows = menu_rows(game);
    if (input.pressed(Button::strike)) return choose(game, rows[menu.row]);
    if (input.pressed(Button::throw_torch)) menu.shows_board = game.boards && !menu.shows_board;

    const auto axis = [&](Button less, Button more) {
        return (input.pressed(more) ? 1 : 0) - (input.pressed(less) ? 1 : 0);
    };
    if (const int across = axis(Button::left, Button::right); across != 0) {
        menu.page = (menu.page + across + page_count(game)) % page_count(game);
        menu.row = 0;
    } else {
        menu.row = (menu.row + axis(Button::up, Button::down) + count(rows)) % count(rows);
    }
    update_preview(game);
}

} // namespace halflight
