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

/// By MapTile. They are quiet, so that the map does not draw the eye from the picture.
std::array<TermColor, 3> tile_colors(const Canvas& canvas) {
    return {TermColor::black, canvas.color_of(Rgb{48, 48, 48}, color::black),
            canvas.color_of(Rgb{95, 95, 135}, color::slate)};
}

/// Where a character would cover two tiles, what bars the way is a dot instead, so that the way through is exact.
bool is_dot(const MapMark& mark, int scale) {
    return scale == 1 && mark.fills_tile();
}

/// `corner` is the tile at the top left of the area.
void draw_ground(Canvas& canvas, const Area& area, const MapView& map, int scale, Tile corner) {
    Grid<TermColor> ground(area.columns / scale, 2 * area.rows / scale);
    const auto colors = tile_colors(canvas);
    const TermColor water = canvas.color_of(Rgb{0, 95, 135}, color::navy); // Darker than a blue door.
    ground.each_place([&](Tile tile) {
        if (map.tiles.contains(corner + tile)) ground[tile] = colors.at(static_cast<int>(map.tiles[corner + tile]));
    });
    for (const MapMark& mark : map.marks) {
        const Tile tile = tile_at(mark.at) + Tile{-corner.x, -corner.y};
        if (!is_dot(mark, scale) || !ground.contains(tile)) continue;
        ground[tile] = mark.kind == MarkKind::water ? water : canvas.color_of(mark.color);
    }
    const bool is_mono = canvas.capabilities.colors == ColorDepth::mono;
    for (int y = 0; y < area.rows; ++y) {
        for (int x = 0; x < area.columns; ++x) {
            const Tile upper{x / scale, 2 * y / scale};
            canvas.put(area.left + x, area.top + y,
                       is_mono && map.tiles[corner + upper] == MapTile::wall
                           ? Cell{U'#'}
                           : Cell::halves(ground[upper], ground.at(upper.x, (2 * y + 1) / scale)));
        }
    }
}

/// Fills the area, which must be no larger than the map. A tile is `scale` columns wide, and half as many rows high.
void draw_tiles(Canvas& canvas, const Area& area, const MapView& map, int scale) {
    const int width = area.columns / scale;
    const int height = std::min(2 * area.rows / scale, map.tiles.height());
    const Tile player = tile_at(map.player);
    const Tile corner{std::clamp(player.x - width / 2, 0, map.tiles.width() - width),
                      std::clamp(player.y - height / 2, 0, map.tiles.height() - height)};
    draw_ground(canvas, area, map, scale, corner);

    // `x` and `y` count columns and half rows from the corner of the whole map.
    const auto put = [&](int x, int y, Cell cell) {
        x -= scale * corner.x;
        y -= scale * corner.y;
        if (x < 0 || y < 0 || x >= area.columns || y >= 2 * area.rows) return;
        canvas.put(area.left + x, area.top + y / 2, cell);
    };
    const auto fill = [&](Tile tile, Cell cell) {
        for (int i = 0; i < scale * scale; ++i) put(scale * tile.x + i % scale, scale * tile.y + i / scale, cell);
    };
    const TermColor floor = tile_colors(canvas).at(static_cast<int>(MapTile::floor));
    const bool unicode = canvas.capabilities.unicode;
    for (const MapMark& mark : map.marks) {
        if (is_dot(mark, scale)) continue;
        const char32_t glyph = mark_glyph(mark, unicode);
        if (mark.kind == MarkKind::door) {
            fill(tile_at(mark.at), Cell::text(glyph, TermColor::black, canvas.color_of(mark.color)));
        } else if (mark.fills_tile()) {
            fill(tile_at(mark.at), Cell::text(glyph, canvas.color_of(mark.color), TermColor::black));
        } else {
            // The middle of a tile is its left cell.
            const int x = std::max(scale * tile_at(mark.at).x, static_cast<int>(std::ceil(mark.at.x * scale)) - 1);
            put(x, static_cast<int>(mark.at.y * scale), Cell::text(glyph, canvas.color_of(mark.color), floor));
        }
    }
    std::u32string_view glyphs = player_glyphs(map.angle, unicode);
    // Where a tile has room for only the arrow, the @ would hide what the player is next to.
    if (scale == 1) glyphs = glyphs.substr(glyphs.find_first_not_of(U'@'), 1);
    const Tile at = tile_at(map.player * scale);
    int x = at.x - at.x % count(glyphs);
    for (const char32_t glyph : glyphs) put(x++, at.y, Cell::text(glyph, canvas.color_of(color::white), floor));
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
