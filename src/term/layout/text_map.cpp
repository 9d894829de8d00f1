#include "halflight/term/layout/canvas.hpp"

#include <numbers>

namespace halflight {
namespace {

char32_t mark_glyph(const MapMark& mark, bool unicode) {
    switch (mark.kind) {
    case MarkKind::lamp: return U'\'';
    case MarkKind::prop: return U'o';
    case MarkKind::breakable: return U'x';
    case MarkKind::torch: return U'!';
    case MarkKind::exit: return U'E';
    case MarkKind::door:
    case MarkKind::key: break;
    }
    return std::u32string_view(unicode ? U"◆▲■+○" : U"*A=+O")[static_cast<int>(mark.emblem)];
}

std::u32string_view player_glyphs(double angle, bool unicode) {
    constexpr double kEighth = std::numbers::pi / 4;
    const auto eighth = static_cast<std::size_t>(std::lround(std::remainder(angle, 8 * kEighth) / kEighth) + 8) % 8;
    return std::u32string_view(unicode ? U"@→@↘@↓↙@←@↖@@↑@↗" : U"@>@\\@v/@<@\\@@^@/").substr(2 * eighth, 2);
}

} // namespace

int draw_map(Canvas& canvas, const Area& area, const MapView& map) {
    const int width = std::min(map.tiles.width(), area.columns / 2);
    const int height = std::min(map.tiles.height(), area.rows);
    if (width <= 0 || height <= 0) return 0;
    const Tile player = tile_at(map.player);
    const Tile corner{std::clamp(player.x - width / 2, 0, map.tiles.width() - width),
                      std::clamp(player.y - height / 2, 0, map.tiles.height() - height)};
    const auto put = [&](Tile tile, int half, Cell cell) {
        const int x = tile.x - corner.x;
        const int y = tile.y - corner.y;
        if (x >= 0 && y >= 0 && x < width && y < height) canvas.put(area.left + 2 * x + half, area.top + y, cell);
    };

    const bool mono = canvas.capabilities.colors == ColorDepth::mono;
    const std::array tile_cells{Cell{}, Cell::solid(color::navy), mono ? Cell{U'#'} : Cell::solid(color::lavender)};
    for (int i = 0; i < width * height; ++i) {
        const Tile tile = corner + Tile{i % width, i / width};
        for (const int half : {0, 1}) put(tile, half, tile_cells[static_cast<int>(map.tiles[tile])]);
    }
    for (const MapMark& mark : map.marks) {
        const Tile tile = tile_at(mark.at);
        const char32_t glyph = mark_glyph(mark, canvas.capabilities.unicode);
        if (mark.kind == MarkKind::door) {
            for (const int half : {0, 1}) put(tile, half, Cell::text(glyph, color::black, mark.color));
        } else {
            put(tile, mark.at.x - tile.x > 0.5 ? 1 : 0, Cell::text(glyph, mark.color, color::navy));
        }
    }
    const std::u32string_view arrow = player_glyphs(map.angle, canvas.capabilities.unicode);
    for (const int half : {0, 1}) put(player, half, Cell::text(arrow[half], color::white, color::navy));
    return height;
}

} // namespace halflight
