#include "halflight/render/menu_screen.hpp"

#include "halflight/game/menu.hpp"
#include "halflight/render/art/art.hpp"
#include "halflight/render/map.hpp"
#include "halflight/render/scene/view.hpp"
#include "halflight/render/text_runs.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr int kThumbnail = 43;
constexpr int kThumbnailTop = 10;
constexpr int kViewLeft = 16;
constexpr int kMapLeft = 69;
constexpr int kDetailsY = 54;
constexpr int kListY = 63;
constexpr int kListRows = 7;
constexpr int kFooterY = 120;

template <class PixelAt>
void draw_thumbnail(Frame& frame, int left, PixelAt pixel_at) {
    for (int x = 0; x < kThumbnail; ++x) {
        for (int y = 0; y < kThumbnail; ++y) frame.scene[left + x][kThumbnailTop + y] = pixel_at(x, y);
    }
}

void draw_padlock(Frame& frame) {
    draw_thumbnail(frame, kMapLeft, [](int x, int y) {
        const Texel texel = padlock_art()[y * kTextureSize / kThumbnail * kTextureSize + x * kTextureSize / kThumbnail];
        return ScenePixel{.color = texel == kClear ? color::black : static_cast<Color>(texel)};
    });
}

void draw_map_thumbnail(const World& world, Frame& frame) {
    const MapView map = map_view(world);
    const int side = std::max(map.tiles.width(), map.tiles.height());
    draw_thumbnail(frame, kMapLeft, [&](int x, int y) {
        const Tile tile{x * side / kThumbnail, y * side / kThumbnail};
        if (!map.tiles.contains(tile)) return ScenePixel{};
        if (tile == tile_at(map.player)) return ScenePixel{.color = color::white, .is_goal = true};
        constexpr std::array kTileColors{color::black, color::navy, color::lavender};
        return ScenePixel{.color = kTileColors[static_cast<int>(map.tiles[tile])]};
    });
}

std::string details(const Game& game, const MenuRow& row) {
    if (row.kind == RowKind::saved_game) return row.locked ? "its level is missing" : "continue this game";
    if (row.kind != RowKind::level) return "time " + format_time(game.world.ticks);
    if (row.locked) return "win the one before";
    const auto best = game.profile.progress.find(campaign_of(game, row.decision)->map_id(row.decision.index));
    if (best != game.profile.progress.end()) return "best " + format_time(best->second.ticks);
    const Ticks par = game.menu.preview ? game.menu.preview->level().par : 0;
    return par > 0 ? "par " + format_time(par) : "not won yet";
}

std::string row_value(const Game& game, const MenuRow& row) {
    if (row.kind == RowKind::saved_game) return format_time(game.profile.games[row.decision.index].world.ticks);
    if (row.kind != RowKind::level) return {};
    if (row.locked) return "lock";
    const auto best = game.profile.progress.find(row.level_id);
    return format_stars(best == game.profile.progress.end() ? 0 : best->second.stars);
}

/// The buffer has room for one campaign at a time.
void add_list(std::vector<TextRun>& runs, const Game& game, const std::vector<MenuRow>& all) {
    std::vector<MenuRow> rows;
    int place = 0;
    for (int i = 0; i < count(all); ++i) {
        if (i != game.menu.row && (all[i].page != all[game.menu.row].page || !all[i].is_released())) continue;
        if (i == game.menu.row) place = count(rows);
        rows.push_back(all[i]);
        if (!all[i].is_listed()) rows.back().label = lower_case(all[i].label);
    }
    const int first = std::clamp(place - kListRows / 2, 0, std::max(0, count(rows) - kListRows));
    for (int i = first; i < std::min(count(rows), first + kListRows); ++i) {
        const bool chosen = i == place;
        const Color label_color = chosen ? color::white : rows[i].locked ? color::slate : color::silver;
        add_row(runs, kListY + (i - first) * kGlyphHeight, label_color, (chosen ? "> " : "  ") + rows[i].label,
                row_value(game, rows[i]), rows[i].locked ? color::slate : color::yellow);
    }
}

void add_board(std::vector<TextRun>& runs, const Boards& boards, const MenuRow& row) {
    const auto board = boards.find(row.level_id);
    if (board == boards.end() || board->second.empty()) {
        return runs.push_back(centred_run(kListY, color::silver, "no times yet"));
    }
    for (int i = 0; i < std::min(kListRows, count(board->second)); ++i) {
        const BoardEntry& entry = board->second[i];
        add_row(runs, kListY + i * kGlyphHeight, color::white, fmt::format("{} {}", i + 1, entry.name),
                format_time(entry.ticks), color::yellow);
    }
}

} // namespace

void draw_thumbnails(const Game& game, Frame& frame) {
    const bool locked = menu_rows(game)[game.menu.row].locked;
    Grid<ScenePixel, Pixel> view(kThumbnail, kThumbnail);
    if (game.menu.preview) {
        draw_view(*game.menu.preview, game.menu.preview->player, frame);
        view.each_place([&](Pixel at) {
            view[at] = frame.scene[at.x * kScreenSize / kThumbnail][at.y * kScreenSize / kThumbnail];
            if (locked && !view[at].is_swatch()) view[at] = {.color = kDarken[view[at].color]};
        });
    }
    frame.scene = {};
    draw_thumbnail(frame, kViewLeft, [&](int x, int y) { return view.at(x, y); });
    if (locked) {
        draw_padlock(frame);
    } else if (game.menu.preview && game.menu.preview->level().minimap != MinimapMode::hidden) {
        draw_map_thumbnail(*game.menu.preview, frame);
    }
}

std::vector<TextRun> menu_text(const Game& game) {
    const std::vector<MenuRow> rows = menu_rows(game);
    const MenuRow& row = rows[game.menu.row];
    const std::vector<CampaignRef> pages = listed_pages(game);
    const std::string heading = fmt::format(
        "< {} {}/{} >", row.page < count(pages) ? pages.at(row.page)->name : "SAVED", row.page + 1, page_count(game));
    std::vector<TextRun> runs{centred_run(0, color::yellow, heading)};
    if (game.boards && game.menu.shows_board) {
        runs.push_back(centred_run(kDetailsY, color::blue, row.kind == RowKind::level ? row.label : "leaderboard"));
        add_board(runs, *game.boards, row);
    } else {
        runs.push_back(centred_run(kDetailsY, color::blue, details(game, row)));
        add_list(runs, game, rows);
    }
    runs.push_back(centred_run(kFooterY, color::lavender, game.boards ? "Z play X ranks M back" : "Z play  M back"));
    return runs;
}

} // namespace halflight
