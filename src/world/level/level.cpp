#include "halflight/world/level/level.hpp"

#include <fmt/format.h>

namespace halflight {

std::optional<std::string> inside_wall(const Level& level, std::string_view what, Vec2 at) {
    if (!level.is_wall(tile_at(at))) return std::nullopt;
    return fmt::format("the {} at {},{} is inside a wall", what, at.x, at.y);
}

SpriteId Level::use(const Sprite& sprite) {
    const auto found = std::ranges::find(sprites, sprite.name, &Sprite::name);
    if (found != sprites.end()) return static_cast<SpriteId>(found - sprites.begin());
    sprites.push_back(sprite);
    return count(sprites) - 1;
}

} // namespace halflight
