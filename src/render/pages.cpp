#include "halflight/render/pages.hpp"

#include "halflight/base/words.hpp"
#include "halflight/game/descent.hpp"
#include "halflight/game/menu.hpp"
#include "halflight/game/streak.hpp"
#include "halflight/render/scene/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace halflight {
namespace {

std::shared_ptr<const Frame> scene_of(const World& world, Pose camera, bool is_dimmed = false) {
    auto frame = std::make_shared<Frame>();
    draw_view(world, camera, *frame);
    if (!is_dimmed || world.stage->is_firelit) return frame;
    frame->palette = {};
    for (Frame::Column& column : frame->scene) {
        for (ScenePixel& pixel : column) pixel = {.color = pixel.color, .shade = kNearBand};
    }
    return frame;
}

/// Looking up a little, which makes room for the logo.
std::shared_ptr<const Frame> hall_scene(Ticks tick = 0) {
    constexpr int kTilt = 6;
    auto frame = std::make_shared<Frame>();
    const World hall = title_hall(tick);
    draw_view(hall, hall.player, *frame);
    for (Frame::Column& column : frame->scene) std::shift_right(column.begin(), column.end(), kTilt);
    return frame;
}

const Score* best_in(const Game& game, const std::string& id) {
    const auto best = game.profile.progress.find(id);
    return best == game.profile.progress.end() ? nullptr : &best->second;
}

PageRow level_row(const Game& game, const MenuRow& row) {
    if (row.locked) return {PageRow::Kind::locked, row.label, "locked"};
    const Score* stars = best_in(game, row.level_id);
    const Score* time = best_in(game, campaign_of(game, row.decision)->map_id(row.decision.index));
    return {PageRow::Kind::item, row.label, time == nullptr ? "" : format_time(time->ticks),
            stars == nullptr ? 0 : stars->stars};
}

PageRow shown_row(const Game& game, const MenuRow& row) {
    const auto with_value = [&](std::string value) {
        return PageRow{row.locked ? PageRow::Kind::locked : PageRow::Kind::item, row.label, std::move(value)};
    };
    switch (row.kind) {
    case RowKind::level: return level_row(game, row);
    case RowKind::next: return with_value(campaign_of(game, row.decision)->level_name(row.decision.index));
    case RowKind::daily: {
        const Score* best = best_in(game, row.level_id);
        const CampaignRef campaign = campaign_of(game, row.decision);
        const int streak = streak_on(game.profile.progress, campaign->id, campaign->source.date);
        if (best == nullptr) return with_value(streak > 0 ? fmt::format("streak {}", streak) : campaign->source.date);
        return {PageRow::Kind::item, row.label, fmt::format("streak {}, {}", streak, format_time(best->ticks)),
                best->stars};
    }
    case RowKind::ware: return with_value(fmt::format("${}", kPrices.at(row.decision.index)));
    case RowKind::saved_game: {
        const SavedGame& saved = game.profile.games[row.decision.index];
        return with_value(game.screen() == Screen::title ? saved.level_name : format_time(saved.world.ticks));
    }
    default: return with_value({});
    }
}

PageRow campaign_heading(const Game& game, const Campaign& campaign) {
    int won = 0;
    for (int index = 0; index < campaign.size(); ++index) {
        if (best_in(game, campaign.level_id(index)) != nullptr) {
            ++won;
        } else if (campaign.is_endless()) {
            break;
        }
    }
    if (campaign.is_endless()) return {PageRow::Kind::heading, campaign.name, fmt::format("{} won", won)};
    return {PageRow::Kind::heading, campaign.author.empty() ? campaign.name : campaign.name + " by " + campaign.author,
            fmt::format("{}/{} won", won, campaign.size())};
}

Page page_with_rows(const Game& game, Page::Kind kind, PageText heading) {
    Page page{.kind = kind, .heading = std::move(heading), .chosen = chosen_row(game)};
    const std::vector<MenuRow> rows = menu_rows(game);
    const std::vector<CampaignRef> campaigns = menu_pages(game);
    int section = -1;
    for (int i = 0; i < count(rows); ++i) {
        if (kind == Page::Kind::list && rows[i].is_listed() && section != rows[i].page) {
            section = rows[i].page;
            if (i > 0) page.rows.push_back({PageRow::Kind::gap});
            page.rows.push_back(section < count(campaigns) ? campaign_heading(game, *campaigns[section])
                                                           : PageRow{PageRow::Kind::heading, "SAVED GAMES"});
        }
        page.rows.emplace_back(shown_row(game, rows[i])).index = i;
    }
    return page;
}

Page title_page(const Game& game) {
    Page page = page_with_rows(game, Page::Kind::title, {"DUNGEON CRAWL", color::lavender});
    // The spec's line is not given as a key, so that it is dimmer than Enter.
    page.keys = {{"Enter", "start"}, {"↑↓", "choose"}, {"", "PRESS Z TO START classic"}, {"?", "help"}};
    if (continuation(game)) page.keys.insert(page.keys.begin() + 2, {"C TO CONTINUE", ""});
    page.scene = hall_scene(game.overrides.steady ? 0 : game.tick);
    return page;
}

int levels_not_won(const Game& game) {
    int left = 0;
    for (const CampaignRef& campaign : game.library->shelf) {
        if (is_dated(campaign->id)) continue;
        for (const CampaignLevel& level : campaign->levels) left += best_in(game, level.id) == nullptr ? 1 : 0;
    }
    return left;
}

/// Between two floors of a run, or at its end.
Page descent_page(const Game& game) {
    const Descent& run = game.playthrough.descent.value();
    const bool is_over = game.screen() == Screen::victory;
    const std::string heading = !is_over        ? game.level->name + " IS BEHIND YOU"
                                : run.lives > 0 ? "THE BOTTOM OF THE ABYSS"
                                                : "THE ABYSS HAS YOU";
    Page page = page_with_rows(game, Page::Kind::panel, {heading, color::orange});
    page.texts = {{fmt::format("Depth {} of {}   Score {}   Lives {}   Treasure ${}", game.playthrough.index + 1,
                               kDeepestFloor, score_of(game.playthrough), run.lives, run.purse),
                   color::white},
                  is_over ? PageText{game.to_share, color::green} : PageText{"Each treasure that you keep scores 40"}};
    for (const std::string& loss : is_over ? run.losses : std::vector<std::string>{}) {
        page.table.push_back({PageRow::Kind::item, loss});
    }
    page.keys = {{"↑↓ Enter", "choose"}};
    page.scene = scene_of(game.world, game.world.level().spawn);
    return page;
}

Page victory_page(const Game& game) {
    Page page = page_with_rows(game, Page::Kind::panel, {"ALL LEVELS COMPLETE!", color::green});
    const std::vector<Win>& scores = game.playthrough.scores;
    Score total;
    for (const Win& win : scores) {
        total = {total.ticks + win.ticks, total.stars + win.stars};
        page.table.push_back({PageRow::Kind::item, win.level_name, format_time(win.ticks), win.stars});
    }
    page.texts = {{fmt::format("{}: {}/{} stars in {}", game.campaign->name, total.stars, 3 * scores.size(),
                               format_time(total.ticks)),
                   color::white}};
    if (const int left = levels_not_won(game); left > 0) {
        page.texts.push_back({counted(left, "more level") + " to win under Levels", color::peach});
    }
    if (is_dated(game.campaign->id) && !game.to_share.empty()) page.texts.push_back({game.to_share, color::green});
    page.stars = total.stars / std::max(1, count(scores));
    page.keys = {{"PRESS Z FOR TITLE", ""}, {"↑↓ Enter", "choose"}};
    page.scene = hall_scene();
    return page;
}

Page options_page(const Game& game, int chosen) {
    Page page{.kind = Page::Kind::panel, .heading = {"OPTIONS", color::orange}, .chosen = chosen};
    const std::vector<Preference> rows = option_rows(game);
    for (const Preference& preference : rows) {
        const std::string_view choice = preference.choice_in(game.preferences);
        const bool is_chosen = count(page.rows) == chosen;
        page.rows.push_back({.label = std::string(preference.label),
                             .value = is_chosen ? fmt::format("< {} >", choice) : fmt::format("{}  ", choice),
                             .index = count(page.rows)});
    }
    page.texts = {{std::string(rows.at(chosen).about), color::silver}};
    if (game.has_level && game.has_creatures()) {
        // A continued game keeps the danger that it was saved with, whatever the rows say.
        const Danger danger = game.playthrough.danger;
        page.texts.push_back({fmt::format("Creatures here: {}{}", name_of(danger, kDangerNames),
                                          danger == Danger::normal ? "" : ", unranked")});
    }
    page.keys = {{"↑↓", "choose"}, {"←→", "change"}};
    page.has_way_back = true;
    page.scene = game.has_level ? scene_of(game.world, game.world.player) : hall_scene();
    return page;
}

/// The level's name, the line that matters most about the row, and the level's hint.
std::vector<PageText> row_texts(const Game& game, const MenuRow& row, const std::optional<World>& preview) {
    const bool is_saved = row.kind == RowKind::saved_game;
    if (row.locked || !preview) {
        return {{row.label, color::white}, {is_saved ? "Its level is missing" : "Win the one before"}};
    }
    const Level& level = preview->level();
    std::string facts = "Time " + format_time((is_saved ? *preview : game.world).ticks);
    if (row.kind == RowKind::level) {
        const Score* best = best_in(game, campaign_of(game, row.decision)->map_id(row.decision.index));
        facts = best == nullptr ? "Not won yet" : "Best " + format_time(best->ticks);
    }
    if (const Ticks par = row.is_listed() ? level.par : game.par.value_or(0); par > 0) {
        facts += ", par " + format_time(par);
    }
    return {{level.name, color::white}, {facts, color::silver}, {level.hint, color::peach}};
}

Page list_page(const Game& game, const MenuView& menu) {
    Page page = page_with_rows(game, Page::Kind::list, {game.has_level ? "PAUSED" : "LEVELS", color::orange});
    const MenuRow row = menu_rows(game)[menu.row];
    page.texts = row_texts(game, row, menu.preview);
    if (menu.preview) page.scene = scene_of(*menu.preview, menu.preview->player, row.locked);
    page.keys = {{"↑↓", "move"}};
    if (page_count(game) > 1) page.keys.push_back({"←→", "campaign"});
    if (!row.locked) page.keys.push_back({"Enter", row.is_listed() ? "play" : "choose"});
    page.has_way_back = true;
    return page;
}

} // namespace

std::optional<Page> page_of(const Game& game) {
    switch (game.screen()) {
    case Screen::title: return title_page(game);
    case Screen::victory: return game.playthrough.descent ? descent_page(game) : victory_page(game);
    case Screen::menu:
        if (const auto* menu = std::get_if<MenuView>(&game.view)) return list_page(game, *menu);
        return options_page(game, chosen_row(game));
    case Screen::intro:
    case Screen::outro: {
        const auto* outro = std::get_if<OutroView>(&game.view);
        if (is_shopping(game)) return descent_page(game);
        Page page = story_page(game);
        if (outro != nullptr && game.level->finale) {
            page.scene = valley_scene(game.overrides.steady ? 60 * kTicksPerSecond : game.tick - outro->since);
            return page;
        }
        // The exit is often against a wall, so the end looks back the way that the player came.
        const Pose looking_back{game.world.player.at, game.world.player.angle + std::numbers::pi};
        page.scene = scene_of(game.world, outro != nullptr ? looking_back : game.world.level().spawn);
        return page;
    }
    case Screen::playing: break;
    }
    return std::nullopt;
}

} // namespace halflight
