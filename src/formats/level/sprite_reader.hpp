#pragma once

#include "fields.hpp"
#include "halflight/world/level/level.hpp"

namespace halflight {

/// The sprites that a level may name: its own from `[textures]`, then the built-in ones.
class SpriteBook {
public:
    explicit SpriteBook(const Field& textures);

    /// Adds the sprite that `field` names to the level, or the fallback if it is missing or unknown.
    SpriteId use(Level& level, const Field& field, std::string_view fallback) const;

private:
    const Sprite* find(std::string_view name) const;

    std::vector<Sprite> own_;
};

} // namespace halflight
