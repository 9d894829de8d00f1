#include "halflight/formats/migrations.hpp"

#include "halflight/formats/script/script.hpp"
#include "halflight/world/level/fingerprint.hpp"

namespace halflight {
namespace {

bool is_untouched(const SavedGame& saved, const Level& level) {
    const WorldState& world = saved.world;
    return saved.playthrough.scores.empty() && world.player == level.spawn && world.torch == Torch{} &&
           world.blow == Blow{};
}

/// The levels that were won are those just before.
void name_wins(SavedGame& saved, const Campaign& campaign) {
    int index = saved.playthrough.index + (saved.world.won ? 1 : 0) - count(saved.playthrough.scores);
    for (Win& win : saved.playthrough.scores) {
        if (win.level_name.empty() && index >= 0) win.level_name = campaign.level_name(index);
        ++index;
    }
}

/// The rows of each page of release 1.0.0's menu, as places in today's. It showed one campaign at a time.
std::vector<std::vector<int>> pages_of_format_1(const Game& game) {
    const auto is_newer = [](const CampaignRef& campaign) {
        return campaign->id == kNightfall || campaign->id == kAbyss || campaign->id == kTonight;
    };
    const std::vector<CampaignRef> campaigns = menu_pages(game);
    const std::vector<MenuRow> rows = menu_rows(game);
    std::vector<std::vector<int>> pages(campaigns.size() + 1);
    for (int i = 0; i < count(rows); ++i) {
        const int page = rows[i].page;
        const bool is_later_row = rows[i].kind == RowKind::options || rows[i].kind == RowKind::title;
        const bool is_hidden = page < count(campaigns) && is_newer(campaigns[page]) && !is_newer(game.campaign) &&
                               !is_newer(game.library->home);
        // A file that was continued from the title had no page.
        const bool is_off_shelf = page < count(campaigns) - count(game.library->shelf);
        if (!is_later_row && !is_hidden && !is_off_shelf) pages[page].push_back(i);
    }
    std::erase(pages, std::vector<int>{});
    return pages;
}

/// It went round at the ends of a page.
int row_of_format_1(const Game& game, Input input) {
    const std::vector<std::vector<int>> pages = pages_of_format_1(game);
    int page = 0;
    int row = 0;
    for (int i = 0; i < count(pages); ++i) {
        const auto found = std::ranges::find(pages[i], chosen_row(game));
        if (found != pages[i].end()) std::tie(page, row) = std::pair(i, static_cast<int>(found - pages[i].begin()));
    }
    const int across = input.pressed_axis(Button::left, Button::right);
    if (across != 0 && !takes_row(input)) return pages[(page + across + count(pages)) % count(pages)].front();
    return pages[page][moved_row(row, count(pages[page]), input)];
}

} // namespace

void migrate_saved_games(Game& game, bool keeps_untouched) {
    std::vector<SavedGame> kept;
    for (SavedGame& saved : game.profile.games) {
        if (const CampaignRef campaign = game.library->find(saved)) {
            name_wins(saved, *campaign);
            const LevelRef level =
                is_fingerprint_1(saved.level_fingerprint) ? campaign->level(saved.playthrough.index, 1) : nullptr;
            if (level && saved.level_fingerprint == fingerprint_1(*level)) {
                if (!keeps_untouched && is_untouched(saved, *level)) continue;
                saved.level_fingerprint = fingerprint(*level);
            }
        }
        kept.push_back(std::move(saved));
    }
    game.profile.games = std::move(kept);
}

std::string migrate_attempt(std::string script) {
    const std::size_t mark = script.find("\nfingerprint ");
    return mark == std::string::npos
               ? script
               : script.insert(script.find('\n', mark + 1) + 1, script_line(Choose{Decision::Kind::resume}));
}

Input migrate_input(Game& game, Input input) {
    game.has_moved = game.has_level; // Every game was kept, and none was offered in a level.
    if (game.curtain.is_moving() || !input.fresh) return input;
    if (game.screen() == Screen::title && input.pressed(Button::resume) && !input.pressed(Button::menu) &&
        !input.pressed(Button::strike)) {
        // C put campaigns before games that were begun with --level.
        const std::vector<SavedGame>& games = game.profile.games;
        const auto found = std::ranges::find_if(games, [&](const SavedGame& saved) {
            return !saved.playthrough.from_level_flag && game.library->find(saved);
        });
        if (found != games.end()) {
            input.decision = {.kind = Decision::Kind::saved, .index = static_cast<int>(found - games.begin())};
        }
    }
    // The menu opened at the home campaign after a victory too.
    if (game.screen() == Screen::victory && input.pressed(Button::menu)) game.view = TitleView{};
    if (!std::holds_alternative<MenuView>(game.view)) return input;
    input.pointed = row_of_format_1(game, input);
    input.held.remove({Button::up, Button::down, Button::left, Button::right});
    return input;
}

} // namespace halflight
