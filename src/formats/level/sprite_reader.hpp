#pragma once

#include "fields.hpp"
#include "halflight/formats/level/level_file.hpp"

namespace halflight {

/// Reads `[textures]`. `shared` is how many the level's campaign has, since the limit is on both together.
std::vector<Sprite> read_textures(const Field& textures, const ReadNamedFile& read_named, int shared);

/// The sprites that a level may name: its own, then its campaign's, then the built-in ones.
struct SpriteBook {
    std::vector<Sprite> own;
    const std::vector<Sprite>& shared;

    /// Null if there is none of that name.
    const Sprite* find(std::string_view name) const;
    /// Adds the sprite that `field` names to the level, or the fallback if it is missing or unknown.
    SpriteId use(Level& level, const Field& field, std::string_view fallback) const;
};

} // namespace halflight
