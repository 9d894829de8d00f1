#include "halflight/game/descent.hpp"
#include "halflight/game/menu.hpp"

namespace halflight {
namespace {

int page_of(const std::vector<CampaignRef>& pages, std::string_view id) {
    const auto page = std::ranges::find(pages, id, &Campaign::id);
    return page == pages.end() ? -1 : static_cast<int>(page - pages.begin());
}

std::optional<int> first_not_won(const Progress& progress, const Campaign& campaign, int edition) {
    if (campaign.id == kAbyss && edition > 1) return 0;
    for (int index = 0; index < campaign.size(); ++index) {
        if (!progress.contains(campaign.level_id(index))) return index;
    }
    return std::nullopt;
}

MenuRow start_row(RowKind kind, const std::vector<CampaignRef>& pages, int page, int index, std::string label) {
    return {kind, {Decision::Kind::start, page, index}, std::move(label), page, pages[page]->level_id(index)};
}

/// The first level not yet won, looking through the campaigns from page `from` and leaving endless ones for last.
/// A campaign is passed over if its id is `skipped`.
void add_next(std::vector<MenuRow>& rows, const Game& game, int from, std::string_view skipped, std::string_view verb) {
    const std::vector<CampaignRef> pages = menu_pages(game);
    for (const bool endless : {false, true}) {
        for (int i = 0; i < count(pages); ++i) {
            const int page = (from + i) % count(pages);
            const Campaign& campaign = *pages[page];
            if (campaign.is_endless() != endless || is_dated(campaign.id) || campaign.id == skipped) continue;
            if (const auto index = first_not_won(game.profile.progress, campaign, game.edition)) {
                return rows.push_back(start_row(RowKind::next, pages, page, *index, std::string(verb) + campaign.name));
            }
        }
    }
}

void add_daily(std::vector<MenuRow>& rows, const Game& game) {
    const std::vector<CampaignRef> pages = menu_pages(game);
    if (const int page = page_of(pages, kTonight); page >= 0) {
        rows.push_back(start_row(RowKind::daily, pages, page, 0, "Tonight's level"));
    }
    if (const int page = page_of(pages, kDaily); page >= 0) {
        rows.push_back(start_row(RowKind::daily, pages, page, 0, "Today's daylight level"));
    }
}

std::vector<MenuRow> title_rows(const Game& game) {
    std::vector<MenuRow> rows;
    std::string_view under_way;
    if (const auto saved = continuation(game)) {
        rows.push_back({RowKind::saved_game, *saved, "Continue"});
        under_way = game.library->find(game.profile.games[saved->index].source)->id;
    }
    add_next(rows, game, std::max(0, page_of(menu_pages(game), kNightfall)), under_way, "Play ");
    add_daily(rows, game);
    rows.push_back({RowKind::levels, {Decision::Kind::menu}, "Levels"});
    if (game.is_hosted) rows.push_back({RowKind::players, {}, "Who is playing"});
    rows.push_back({RowKind::options, {Decision::Kind::menu}, "Options"});
    return rows;
}

std::vector<MenuRow> shop_rows(const Game& game) {
    constexpr std::array kLabels{"A life", "A wick: the torch lasts longer", "A map of the next floor"};
    std::vector<MenuRow> rows{{RowKind::resume, {Decision::Kind::resume}, "Go down"}};
    for (int ware = 0; ware < count(kLabels); ++ware) {
        rows.push_back({.kind = RowKind::ware,
                        .decision = {.kind = Decision::Kind::buy, .index = ware},
                        .label = kLabels.at(ware),
                        .locked = !can_buy(game, static_cast<Ware>(ware))});
    }
    return rows;
}

std::vector<MenuRow> victory_rows(const Game& game) {
    std::vector<MenuRow> rows;
    if (const int page = page_of(menu_pages(game), kAbyss); game.playthrough.descent && page >= 0) {
        rows.push_back(start_row(RowKind::next, menu_pages(game), page, 0, "Go down again"));
    }
    add_next(rows, game, page_of(menu_pages(game), game.campaign->id) + 1, {}, "On to ");
    rows.push_back({RowKind::levels, {Decision::Kind::menu}, "Levels"});
    rows.push_back({RowKind::title, {Decision::Kind::title}, "Title"});
    return rows;
}

std::vector<MenuRow> list_rows(const Game& game) {
    const std::vector<CampaignRef> pages = menu_pages(game);
    std::vector<MenuRow> rows;
    if (game.has_level) {
        const int page = page_of(pages, game.campaign->id);
        const std::string level_id = game.campaign->level_id(game.playthrough.index);
        rows = {{RowKind::resume, {Decision::Kind::resume}, "Resume", page, level_id},
                {RowKind::restart,
                 {Decision::Kind::restart},
                 "Restart level",
                 page,
                 level_id,
                 game.playthrough.descent.has_value()},
                {RowKind::options, {}, "Options", page, level_id},
                {RowKind::title, {Decision::Kind::title}, game.race ? "Leave race" : "Title", page, level_id}};
    }
    for (int page = 0; page < count(pages); ++page) {
        const Campaign& campaign = *pages[page];
        for (int index = 0; index < campaign.size(); ++index) {
            rows.push_back(start_row(RowKind::level, pages, page, index, campaign.level_name(index)));
            rows.back().locked = !is_unlocked(game.profile.progress, campaign, index);
            // A run begins at the top.
            if ((rows.back().locked && campaign.is_endless()) || (campaign.id == kAbyss && game.edition > 1)) break;
        }
    }
    for (int index = 0; index < count(game.profile.games); ++index) {
        const SavedGame& saved = game.profile.games[index];
        rows.push_back({.kind = RowKind::saved_game,
                        .decision = {.kind = Decision::Kind::saved, .index = index},
                        .label = saved.level_name,
                        .page = count(pages),
                        .locked = !game.library->find(saved)});
    }
    return rows;
}

} // namespace

std::vector<CampaignRef> menu_pages(const Game& game) {
    std::vector<CampaignRef> pages = game.library->shelf;
    if (game.has_level && page_of(pages, game.campaign->id) < 0) {
        pages.insert(pages.begin(), game.campaign);
    }
    return pages;
}

int page_count(const Game& game) {
    return count(menu_pages(game)) + (game.profile.games.empty() ? 0 : 1);
}

CampaignRef campaign_of(const Game& game, Decision decision) {
    return decision.campaign == Decision::kHome ? game.library->home : menu_pages(game).at(decision.campaign);
}

std::optional<Decision> continuation(const Game& game) {
    const SavedGame* saved = game_to_continue(game);
    if (saved == nullptr) return std::nullopt;
    return Decision{.kind = Decision::Kind::saved, .index = static_cast<int>(saved - game.profile.games.data())};
}

std::vector<MenuRow> menu_rows(const Game& game) {
    if (game.screen() == Screen::title) return title_rows(game);
    if (game.screen() == Screen::outro) return shop_rows(game);
    return game.screen() == Screen::victory ? victory_rows(game) : list_rows(game);
}

std::vector<Preference> option_rows(const Game& game) {
    std::vector<Preference> rows(kPreferences.begin(), kPreferences.end());
    std::erase_if(rows, [&](const Preference& row) {
        return (row.value == &Preferences::sound && game.is_over_ssh) ||
               (row.value == &Preferences::watchers && !game.is_hosted);
    });
    return rows;
}

} // namespace halflight
