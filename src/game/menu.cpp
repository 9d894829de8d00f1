#include "halflight/game/menu.hpp"

namespace halflight {
namespace {

using MenuRows = std::vector<MenuRow>;

int stepped(int place, int by, int size) {
    return (place + by + size) % size;
}

void update_preview(Game& game, MenuView& menu) {
    const MenuRow row = menu_rows(game)[menu.row];
    const auto load = [&](const LevelRef& level) -> World& {
        return menu.preview.emplace(with_overrides(*level, game.overrides));
    };
    menu.preview.reset();
    if (row.kind == RowKind::restart) {
        menu.preview.emplace(game.world.level());
    } else if (!row.is_listed()) {
        menu.preview = game.world;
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

Events take_row(Game& game, const MenuRow& row) {
    if (row.kind != RowKind::options) return row.locked ? Events{} : decide(game, row.decision);
    const auto menu_row = game.screen() == Screen::menu ? std::optional(chosen_row(game)) : std::nullopt;
    const Events events = decide(game, row.decision);
    game.view = OptionsView{0, menu_row};
    return events;
}

Events tick_view(Game& game, OptionsView& options, Input input) {
    if (input.pressed(Button::menu)) {
        if (!options.menu_row) return decide(game, {Decision::Kind::title});
        game.view = MenuView{*options.menu_row};
        refresh_menu(game);
        return {};
    }
    const Danger before = game.preferences.danger();
    const std::vector<Preference> rows = option_rows(game);
    options.row = moved_row(options.row, count(rows), input);
    rows.at(options.row).step(game.preferences, takes_row(input) ? 1 : input.pressed_axis(Button::left, Button::right));
    const Danger danger = game.preferences.danger();
    return danger == before ? Events{}
                            : decide(game, {.kind = Decision::Kind::creatures, .index = static_cast<int>(danger)});
}

Events tick_view(Game& game, MenuView& menu, Input input) {
    if (input.pressed(Button::menu)) {
        return decide(game, {game.has_level ? Decision::Kind::resume : Decision::Kind::title});
    }
    const MenuRows rows = menu_rows(game);
    const int across = input.pressed_axis(Button::left, Button::right);
    const int was = menu.row;
    menu.row = across != 0 ? top_of_page(rows, stepped(rows[was].page, across, page_count(game)), true)
                           : moved_row(was, count(rows), input);
    if (menu.row != was) update_preview(game, menu);
    return takes_row(input) ? take_row(game, rows[menu.row]) : Events{};
}

Events tick_view(Game& game, OutroView& shop, Input input) {
    if (game.walked_at == game.tick) return {}; // The key that walked into the exit is still repeating.
    const MenuRows rows = menu_rows(game);
    shop.row = moved_row(shop.row, count(rows), input);
    return takes_row(input) ? take_row(game, rows[shop.row]) : Events{};
}

/// On the title and the victory screen Z means what the spec says, whichever row is highlighted.
Events tick_view(Game& game, auto& view, Input input) {
    const bool is_title = game.screen() == Screen::title;
    if (input.pressed(Button::menu)) return decide(game, {Decision::Kind::menu});
    if (input.pressed(Button::strike)) return decide(game, {is_title ? Decision::Kind::start : Decision::Kind::title});
    if (const auto saved = is_title && input.pressed(Button::resume) ? continuation(game) : std::nullopt) {
        return decide(game, *saved);
    }
    const MenuRows rows = menu_rows(game);
    view.row = moved_row(view.row, count(rows), input);
    return input.pressed(Button::confirm) ? take_row(game, rows[view.row]) : Events{};
}

/// Calls `visit(view)` if the screen has rows.
void with_rows(auto& game, auto visit) {
    std::visit(
        [&](auto& view) {
            if constexpr (requires { view.row; }) visit(view);
        },
        game.view);
}

} // namespace

int chosen_row(const Game& game) {
    int row = 0;
    with_rows(game, [&](const auto& view) { row = view.row; });
    return row;
}

int moved_row(int row, int rows, Input input) {
    row = std::clamp(input.pointed.value_or(row) + input.wheel, 0, rows - 1);
    return takes_row(input) ? row : stepped(row, input.pressed_axis(Button::up, Button::down), rows);
}

void open_menu(Game& game) {
    const std::vector<CampaignRef> pages = menu_pages(game);
    // After a victory, what is wanted first is the board of the levels just won.
    const bool is_at_home = !game.has_level && game.screen() != Screen::victory;
    const auto page = std::ranges::find(pages, (is_at_home ? game.library->home : game.campaign)->id, &Campaign::id);
    MenuView& menu = game.view.emplace<MenuView>();
    menu.row = top_of_page(menu_rows(game), page == pages.end() ? 0 : static_cast<int>(page - pages.begin()), false);
    update_preview(game, menu);
}

void refresh_menu(Game& game) {
    if (std::holds_alternative<OptionsView>(game.view)) return;
    with_rows(game, [&](auto& view) { view.row = std::min(view.row, count(menu_rows(game)) - 1); });
    if (auto* menu = std::get_if<MenuView>(&game.view)) update_preview(game, *menu);
}

Events tick_menu(Game& game, Input input) {
    Events events;
    if ((input.fresh && input.held.any()) || input.pointed || input.wheel != 0) {
        with_rows(game, [&](auto& view) { events = tick_view(game, view, input); });
    }
    return events;
}

} // namespace halflight
