#include "halflight/world/level/level.hpp"

#include <fmt/format.h>
#include <utility>

namespace halflight {

std::optional<std::string> inside_wall(const Level& level, std::string_view what, Vec2 at) {
    if (!level.is_wall(tile_at(at))) return std::nullopt;
    return fmt::format("the {} at {},{} is inside a wall", what, at.x, at.y);
}

bool check_tiles(const Level& level, std::string_view what, const std::vector<Tile>& tiles, bool on_wall,
                 const ReportFault& report) {
    Grid<std::uint8_t> taken(level.walls.width(), level.walls.height());
    for (const Door& door : level.doors) taken[door.tile] = 1;
    bool safe = true;
    for (int i = 0; i < count(tiles); ++i) {
        const Tile tile = tiles[i];
        const auto refuse = [&](std::string_view why) {
            report(Severity::refusal, i, fmt::format("the {} at {},{} {}", what, tile.x, tile.y, why));
            safe = false;
        };
        if (level.is_wall(tile) != on_wall) {
            refuse(on_wall                 ? "must be on a wall"
                   : level.is_border(tile) ? "cannot be in the map's border"
                                           : "is inside a wall");
        } else if (std::exchange(taken[tile], 1) != 0) {
            refuse(fmt::format("shares its tile with a door or another {}", what));
        }
    }
    return safe;
}

bool Level::is_night() const {
    return night || fog.burn > 0 || !creatures.empty();
}

SpriteId Level::use(const Sprite& sprite) {
    const auto found = std::ranges::find(sprites, sprite.name, &Sprite::name);
    if (found != sprites.end()) return static_cast<SpriteId>(found - sprites.begin());
    sprites.push_back(sprite);
    return count(sprites) - 1;
}

} // namespace halflight
