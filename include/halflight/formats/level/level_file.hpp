#pragma once

#include "halflight/formats/level/diagnostics.hpp"
#include "halflight/world/level/level.hpp"

#include <map>

namespace halflight {

inline constexpr int kLevelFormat = 1;
inline constexpr std::size_t kMaxLevelBytes = 2 << 20;
inline constexpr int kMaxThings = 8192; ///< Of each kind.
inline constexpr int kMaxCampaignLevels = 256;

/// Where each part of a level stands in its file. The lists run beside the level's own.
struct LevelPlaces {
    TextPlace spawn;
    TextPlace exit;
    std::map<std::string_view, std::vector<TextPlace>> things; ///< By the name of their kind.

    TextPlace of(auto kind, int index) const { return things.at(kind.kName)[index]; }
};

struct CampaignFile {
    struct Entry {
        std::string level; ///< A built-in name, or a path from the campaign file's folder.
        TextPlace place;
    };

    std::string name;
    std::vector<Entry> levels;
};

/// What a TOML file turned out to hold: a level, a campaign or neither.
struct LevelFile {
    /// Present whenever it is safe to walk about in, even with refusals, so that `check` can go on to find more.
    std::optional<Level> level;
    std::optional<CampaignFile> campaign;
    LevelPlaces places;
    Diagnostics diagnostics;
};

LevelFile read_level_file(std::string_view text);
std::string write_level_file(const Level& level);

} // namespace halflight
