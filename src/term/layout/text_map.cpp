#include "halflight/base/text.hpp"
#include "halflight/term/layout/compose.hpp"

#include <numbers>

namespace halflight {
namespace {

std::u32string_view player_glyphs(double angle, bool unicode) {
    constexpr double kEighth = std::numbers::pi / 4;
    const auto eighth = static_cast<std::size_t>(std::lround(std::remainder(angle, 8 * kEighth) / kEighth) + 8) % 8;
    return std::u32string_view(unicode ? U"@→@↘@↓↙@←@↖@@↑@↗" : U"@>@\\@v/@<@\\@@^@/").substr(2 * eighth, 2);
}

/// Fills the area, which must be a whole number of tiles, each `scale` rows high and twice as many columns wide.
void draw_tiles(Canvas& canvas, const Area& area, const MapView& map, int scale) {
    const int width = area.columns / (2 * scale);
    const int height = area.rows / scale;
    const Tile player = tile_at(map.player);
    const Tile corner{std::clamp(player.x - width / 2, 0, map.tiles.width() - width),
                      std::clamp(player.y - height / 2, 0, map.tiles.height() - height)};
    // `x` and `y` count cells from the corner of the whole map.
    const auto put = [&](int x, int y, Cell cell) {
        x -= 2 * scale * corner.x;
        y -= scale * corner.y;
        if (x >= 0 && y >= 0 && x < area.columns && y < area.rows) canvas.put(area.left + x, area.top + y, cell);
    };
    const auto fill = [&](Tile tile, Cell cell) {
        for (int i = 0; i < 2 * scale * scale; ++i) {
            put(2 * scale * tile.x + i % (2 * scale), scale * tile.y + i / (2 * scale), cell);
        }
    };

    // Quiet colours, so that the map does not draw the eye from the picture.
    const TermColor floor = canvas.color_of(Rgb{48, 48, 48}, color::black);
    const bool mono = canvas.capabilities.colors == ColorDepth::mono;
    const std::array tile_cells{Cell{}, Cell::solid(floor),
                                mono ? Cell{U'#'} : Cell::solid(canvas.color_of(Rgb{95, 95, 135}, color::slate))};
    for (int i = 0; i < width * height; ++i) {
        const Tile tile = corner + Tile{i % width, i / width};
        fill(tile, tile_cells[static_cast<int>(map.tiles[tile])]);
    }
    const bool unicode = canvas.capabilities.unicode;
    for (const MapMark& mark : map.marks) {
        const char32_t glyph = mark_glyph(mark, unicode);
        if (mark.kind == MarkKind::door) {
            fill(tile_at(mark.at), Cell::text(glyph, TermColor::black, canvas.color_of(mark.color)));
        } else if (mark.fills_tile()) {
            fill(tile_at(mark.at), Cell::text(glyph, canvas.color_of(mark.color), TermColor::black));
        } else {
            // The middle of a tile is its left cell.
            const int x =
                std::max(2 * scale * tile_at(mark.at).x, static_cast<int>(std::ceil(mark.at.x * 2 * scale)) - 1);
            put(x, static_cast<int>(mark.at.y * scale), Cell::text(glyph, canvas.color_of(mark.color), floor));
        }
    }
    const Tile at = tile_at(map.player * scale);
    for (const int half : {0, 1}) {
        put(2 * at.x + half, at.y,
            Cell::text(player_glyphs(map.angle, unicode)[half], canvas.color_of(color::white), floor));
    }
}

} // namespace

Area draw_map(Canvas& canvas, const Area& area, const MapView& map) {
    const int columns = 2 * std::min(map.tiles.width(), area.columns / 2);
    const Area taken{area.right() - columns, area.top, columns, std::min(map.tiles.height(), area.rows)};
    draw_tiles(canvas, taken, map, 1);
    return taken;
}

void draw_large_map(Canvas& canvas, const Area& area, const MapView& map) {
    const std::vector<std::string> legend = legend_of(map.marks, canvas.capabilities.unicode, area.columns, 2);
    const int room = area.rows - count(legend);
    const int scale = std::clamp(std::min(area.columns / 2 / map.tiles.width(), room / map.tiles.height()), 1, 3);
    const int columns = 2 * scale * std::min(map.tiles.width(), area.columns / 2);
    const int rows = scale * std::min(map.tiles.height(), room);
    const Area tiles{area.left + (area.columns - columns) / 2, area.top + (room - rows) / 2, columns, rows};
    draw_tiles(canvas, tiles, map, scale);
    for (int i = 0; i < count(legend); ++i) {
        canvas.write_centred(area, tiles.bottom() + i, " " + legend[i] + " ", color::silver);
    }
}

} // namespace halflight
