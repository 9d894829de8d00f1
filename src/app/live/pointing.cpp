#include "halflight/app/live/pointing.hpp"

#include "halflight/game/menu.hpp"
#include "halflight/term/layout/page.hpp"

#include <algorithm>

namespace halflight {

bool point_in_level(const MouseEvent& event, const Area& picture, Controls& controls, Seconds now) {
    using Kind = MouseEvent::Kind;
    if (event.kind == Kind::right_press) controls.tap(Button::strike);
    if (event.kind != Kind::left_press && event.kind != Kind::left_drag) return false;
    controls.on_pointer(std::clamp(2 * (event.x + 0.5 - picture.left) / picture.columns - 1, -1.0, 1.0), now);
    return true;
}

void point_at_page(const MouseEvent& event, const Page& page, WindowSize size, Game& game, Controls& controls) {
    using Kind = MouseEvent::Kind;
    Menu& menu = game.menu;
    const bool is_hosts_list = menu.list != Menu::List::none;
    int& highlight = is_hosts_list ? menu.entry : menu.option.has_value() ? *menu.option : menu.row;
    const auto highlight_row = [&](int row) {
        const int rows = menu.option ? count(kPreferences) : count(menu_rows(game));
        row = std::max(0, std::min(row, (is_hosts_list ? entry_count(game) : rows) - 1));
        if (row == highlight) return;
        highlight = row;
        refresh_menu(game);
    };
    if (event.kind == Kind::wheel_up) highlight_row(highlight - 1);
    if (event.kind == Kind::wheel_down) highlight_row(highlight + 1);
    if (event.kind == Kind::right_press && game.screen == Screen::menu) controls.tap(Button::menu);
    if (event.kind == Kind::left_press && page.kind == Page::Kind::story) return controls.tap(Button::confirm);
    if (const auto row = event.kind == Kind::left_press ? row_at(page, size, {event.x, event.y}) : std::nullopt) {
        highlight_row(*row);
        controls.tap(Button::confirm);
    }
}

} // namespace halflight
