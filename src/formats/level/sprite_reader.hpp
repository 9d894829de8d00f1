#pragma once

#include "fields.hpp"
#include "halflight/formats/level/level_file.hpp"
#include "halflight/formats/media/sheet.hpp"

namespace halflight {

/// The pictures that one file names, each decoded once.
class Sheets {
public:
    explicit Sheets(const ReadNamedFile& read_named) : read_named_(read_named) {}

    /// If it cannot be had, this throws a UserError the first time, and is empty after that.
    const Sheet& operator[](const std::string& file);

private:
    const ReadNamedFile& read_named_;
    std::map<std::string, Sheet> sheets_;
    std::size_t pixels_ = 0;
};

/// Throws a UserError if the file cannot be had, or is larger than `limit`.
std::string read_within(const ReadNamedFile& read_named, const std::string& file, std::size_t limit);

/// Reads `[textures]`. `shared` is how many the level's campaign has, since the limit is on both together.
std::vector<Sprite> read_textures(const Field& textures, const ReadNamedFile& read_named, int shared);

/// The sprites that a level may name: its own, then its campaign's, then the built-in ones.
struct SpriteBook {
    std::vector<Sprite> own;
    const std::vector<Sprite>& shared;
    bool has_missed = false; ///< Some name was unknown.

    /// Null if there is none of that name.
    const Sprite* find(std::string_view name) const;
    /// Adds the sprite that `field` names to the level, or the fallback if it is missing or unknown.
    SpriteId use(Level& level, const Field& field, std::string_view fallback);
};

} // namespace halflight
