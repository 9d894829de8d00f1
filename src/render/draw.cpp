#include "halflight/render/draw.hpp"

#include "halflight/base/words.hpp"
#include "halflight/render/map.hpp"
#include "halflight/render/menu_screen.hpp"
#include "halflight/render/pages.hpp"
#include "halflight/render/scene/view.hpp"
#include "halflight/render/text_runs.hpp"
#include "playing_screen.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

std::vector<TextRun> title_text(const Game& game) {
    std::vector<TextRun> runs{centred_run(20, color::orange, "H A L F L I G H T"),
                              {20, 40, color::white, "DUNGEON CRAWL", TextRole::centred},
                              {12, 56, color::silver, "PRESS Z TO START", TextRole::centred},
                              centred_run(72, color::lavender, "M LEVEL SELECT MENU"),
                              centred_run(80, color::lavender, "? CONTROLS  Q QUIT")};
    if (const SavedGame* saved = game_to_continue(game)) {
        runs.push_back(centred_run(98, color::yellow, "C TO CONTINUE"));
        runs.push_back(centred_run(106, color::yellow, saved->level_name));
    }
    return runs;
}

std::vector<TextRun> victory_text(const Game& game) {
    std::vector<TextRun> runs{{4, 40, color::green, "ALL LEVELS COMPLETE!", TextRole::centred},
                              {8, 56, color::silver, "PRESS Z FOR TITLE", TextRole::centred}};
    constexpr int kRows = 7;
    const std::vector<Win>& scores = game.playthrough.scores;
    const int shown = std::min(kRows, count(scores));
    Score total;
    for (const Score& score : scores) total = {total.ticks + score.ticks, total.stars + score.stars};
    runs.insert(runs.begin(),
                centred_run(20, color::yellow,
                            fmt::format("{}/{} stars {}", total.stars, 3 * scores.size(), format_time(total.ticks))));
    for (int row = 0; row < shown; ++row) {
        const Win& win = scores[count(scores) - shown + row];
        add_row(runs, 70 + row * kGlyphHeight, color::white, win.level_name, format_stars(win.stars), color::yellow);
    }
    return runs;
}

} // namespace

std::vector<TextRun> screen_text(const Game& game, bool has_color) {
    switch (game.screen()) {
    case Screen::title: return title_text(game);
    case Screen::victory: return game.playthrough.descent ? menu_text(page_of(game).value()) : victory_text(game);
    case Screen::menu: return menu_text(page_of(game).value());
    case Screen::intro:
    case Screen::outro: return story_text(game);
    case Screen::playing: break;
    }
    return hud_text(game, has_color);
}

void draw(const Game& game, Frame& frame, int rows, bool has_color) {
    frame.curtain = game.curtain.share_of(kHorizon);
    frame.page = page_of(game);
    frame.text = game.screen() == Screen::menu ? menu_text(frame.page.value()) : screen_text(game, has_color);
    frame.hud.reset();
    frame.minimap = {};
    frame.map.reset();
    frame.hint.clear();
    if (game.screen() == Screen::playing) {
        draw_view(game.world, game.world.player, frame, ghost_pose(game), rows);
        frame.hint = game.world.level().hint;
        frame.hud = hud_of(game);
        if (game.world.level().minimap != MinimapMode::hidden) {
            frame.map = map_view(game.world);
            if (rows == kScreenSize) frame.minimap = minimap_pixels(*frame.map);
        }
    } else if (game.screen() == Screen::menu) {
        draw_thumbnail(frame.page.value(), frame);
    } else {
        frame.scene = {};
    }
}

} // namespace halflight
