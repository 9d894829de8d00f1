#pragma once

#include "halflight/formats/level/diagnostics.hpp"
#include "halflight/world/level/level.hpp"

#include <functional>
#include <map>

namespace halflight {

inline constexpr int kLevelFormat = 1;
inline constexpr std::size_t kMaxLevelBytes = 2 << 20;
inline constexpr std::size_t kMaxMapBytes = 8 << 20; ///< Of another tool's map.
inline constexpr int kMaxThings = 8192;              ///< Of each kind.
inline constexpr int kMaxCampaignLevels = 256;

/// Where each part of a level stands in its file. The lists run beside the level's own.
struct LevelPlaces {
    TextPlace spawn;
    TextPlace exit;
    TextPlace proof;
    std::map<std::string_view, std::vector<TextPlace>> things; ///< By the name of their kind.

    TextPlace of(auto kind, int index) const { return things.at(kind.kName)[index]; }
    /// Of a barrier or a trigger.
    TextPlace of(const auto& part) const { return things.at(part.kind)[part.index]; }
};

/// What a campaign gives to each of its levels.
struct SharedParts {
    std::vector<Sprite> textures;
    Music music; ///< For a level that has none of its own.
};

/// Gives the bytes of a file that a level names, and at most one past `limit`. Throws a UserError if it may not.
using ReadNamedFile = std::function<std::string(const std::string& name, std::size_t limit)>;

struct CampaignFile {
    struct Entry {
        std::string level; ///< A built-in name, or a path from the campaign file's folder.
        TextPlace place;
    };

    std::string name;
    std::string author;
    std::vector<Entry> levels;
    SharedParts shared;
};

/// What a TOML file turned out to hold: a level, a campaign or neither.
struct LevelFile {
    /// Present whenever it is safe to walk about in, even with refusals, so that `check` can go on to find more.
    std::optional<Level> level;
    std::optional<CampaignFile> campaign;
    LevelPlaces places;
    Diagnostics diagnostics;
    bool may_need_campaign = false; ///< It names a texture or a file that a campaign might give it.
    ReadNamedFile read_named;       ///< For the level's proof, which only `check` reads. May be empty.
};

/// TOML, or a Tiled map, which is named after `file_name` unless it has a name. Without `read_named`, no other file can
/// be used.
LevelFile read_level_file(std::string_view text, const ReadNamedFile& read_named = {}, const SharedParts& shared = {},
                          std::string_view file_name = {});
/// Whether it begins as XML or as a JSON object, which TOML never does.
bool is_tiled_map(std::string_view text);
/// Whether it is meant as one, whatever its faults.
bool is_campaign_file(std::string_view text);
std::string write_level_file(const Level& level);
/// A JSON Schema of level and campaign files, for editors.
std::string level_schema();

} // namespace halflight
