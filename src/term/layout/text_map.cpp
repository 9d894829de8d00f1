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

/// Fills the area, which must be no larger than the map. A tile is `scale` columns wide, and half as many rows high.
void draw_tiles(Canvas& canvas, const Area& area, const MapView& map, int scale) {
    const int width = area.columns / scale;
    const int height = std::min(2 * area.rows / scale, map.tiles.height());
    const Tile player = tile_at(map.player);
    const Tile corner{std::clamp(player.x - width / 2, 0, map.tiles.width() - width),
                      std::clamp(player.y - height / 2, 0, map.tiles.height() - height)};
    // Quiet colours, so that the map does not draw the eye from the picture.
    const TermColor floor = canvas.color_of(Rgb{48, 48, 48}, color::black);
    const TermColor wall = canvas.color_of(Rgb{95, 95, 135}, color::slate);
    // `x` and `y` count columns and half rows from the corner of the area.
    const auto ground = [&](int x, int y) {
        const Tile tile = corner + Tile{x / scale, y / scale};
        const MapTile seen = map.tiles.contains(tile) ? map.tiles[tile] : MapTile::unseen;
        return std::array{TermColor::black, floor, wall}.at(static_cast<int>(seen));
    };
    const auto put = [&](int x, int y, char32_t glyph, TermColor fg, std::optional<TermColor> bg = std::nullopt) {
        x -= scale * corner.x;
        y -= scale * corner.y;
        if (x < 0 || y < 0 || x >= area.columns || y >= 2 * area.rows) return;
        // A mark that shares its cell with a wall must not seem to be a way through.
        const bool has_wall = ground(x, y / 2 * 2) == wall || ground(x, y / 2 * 2 + 1) == wall;
        canvas.put(area.left + x, area.top + y / 2, Cell::text(glyph, fg, bg.value_or(has_wall ? wall : floor)));
    };

    for (int i = 0; i < area.columns * area.rows; ++i) {
        const int x = i % area.columns;
        const int y = i / area.columns;
        const bool is_hatched = canvas.capabilities.colors == ColorDepth::mono && ground(x, 2 * y) == wall;
        canvas.put(area.left + x, area.top + y,
                   is_hatched ? Cell{U'#'} : Cell::halves(ground(x, 2 * y), ground(x, 2 * y + 1)));
    }
    const bool unicode = canvas.capabilities.unicode;
    for (const MapMark& mark : map.marks) {
        const char32_t glyph = mark_glyph(mark, unicode);
        const TermColor own = canvas.color_of(mark.color);
        const Tile tile = tile_at(mark.at);
        if (!mark.fills_tile()) {
            // The middle of a tile is its left cell.
            const int x = std::max(scale * tile.x, static_cast<int>(std::ceil(mark.at.x * scale)) - 1);
            put(x, static_cast<int>(mark.at.y * scale), glyph, own);
            continue;
        }
        const auto [fg, bg] =
            mark.kind == MarkKind::door ? std::pair(TermColor::black, own) : std::pair(own, TermColor::black);
        for (int i = 0; i < scale * scale; ++i) {
            put(scale * tile.x + i % scale, scale * tile.y + i / scale, glyph, fg, bg);
        }
    }
    std::u32string_view glyphs = player_glyphs(map.angle, unicode);
    // Where a tile has room for only the arrow, the @ would hide what the player is next to.
    if (scale == 1) glyphs = glyphs.substr(glyphs.find_first_not_of(U'@'), 1);
    const Tile at = tile_at(map.player * scale);
    int x = at.x - at.x % count(glyphs);
    for (const char32_t glyph : glyphs) put(x++, at.y, glyph, canvas.color_of(color::white), floor);
}

} // namespace

Area draw_map(Canvas& canvas, const Area& area, const MapView& map) {
    constexpr int kEnoughTiles = 10;
    const int scale = map.is_roomy && area.rows < kEnoughTiles && canvas.capabilities.has_blocks() ? 1 : 2;
    const int columns = scale * std::min(map.tiles.width(), area.columns / scale);
    const Area taken{area.right() - columns, area.top, columns,
                     std::min((scale * map.tiles.height() + 1) / 2, area.rows)};
    draw_tiles(canvas, taken, map, scale);
    return taken;
}

void draw_large_map(Canvas& canvas, const Area& area, const MapView& map) {
    const std::vector<std::string> legend = legend_of(map.marks, canvas.capabilities.unicode, area.columns, 2);
    const int room = area.rows - count(legend);
    const int scale = std::clamp(std::min(area.columns / 2 / map.tiles.width(), room / map.tiles.height()), 1, 3);
    const int columns = 2 * scale * std::min(map.tiles.width(), area.columns / 2);
    const int rows = scale * std::min(map.tiles.height(), room);
    const Area tiles{area.left + (area.columns - columns) / 2, area.top + (room - rows) / 2, columns, rows};
    draw_tiles(canvas, tiles, map, 2 * scale);
    for (int i = 0; i < count(legend); ++i) {
        canvas.write_centred(area, tiles.bottom() + i, " " + legend[i] + " ", color::silver);
    }
}

} // namespace halflight
