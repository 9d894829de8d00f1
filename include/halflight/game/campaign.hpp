#pragma once

#include "halflight/generator/generator.hpp"

#include <memory>

namespace halflight {

using LevelRef = std::shared_ptr<const Level>;

/// What a user says to get a campaign. Saves and recordings keep this, and so can get the same one again.
struct CampaignSource {
    std::vector<std::string> levels; ///< Names, numbers and paths, as `--level` takes them.
    std::uint64_t seed = 1;
    Difficulty difficulty = Difficulty::normal;
    std::string date; ///< YYYY-MM-DD, of a level of the day.
    bool operator==(const CampaignSource&) const = default;
};

/// Whether a level's id, or a word of a `CampaignSource`, is a file's path. Only a script holds relative ones.
inline bool is_file_id(std::string_view id) {
    return id.starts_with('/') || id.starts_with("./") || id.starts_with("../");
}

/// A released level never changes, since saves, ghosts and boards depend on it. It is mended in a new edition.
inline constexpr int kNewestEdition = 2;

struct CampaignLevel {
    std::string id;                ///< What progress is kept under.
    LevelRef level;                ///< The newest edition.
    std::vector<LevelRef> earlier; ///< From edition 1, up to the last one that differs from the newest.

    const LevelRef& in_edition(int edition) const { return edition <= count(earlier) ? earlier[edition - 1] : level; }
    /// The newest edition that has this fingerprint. May be null.
    LevelRef with_fingerprint(std::string_view stored) const;
    /// The same, but `edition` if none has it.
    LevelRef as_stored(std::string_view fingerprint, int edition) const;
};

/// One edition of a level, and its place in a campaign.
struct PlacedLevel {
    int index = 0;
    LevelRef level;
};

inline constexpr std::string_view kEndless = "endless";
inline constexpr std::string_view kDaily = "daily";
inline constexpr std::string_view kNightfall = "nightfall";
inline constexpr std::string_view kAbyss = "abyss";
inline constexpr std::string_view kTonight = "tonight";
inline constexpr std::array kGeneratedCampaigns{kEndless, kAbyss, kDaily, kTonight};

/// Whether a campaign's id is that of a level of the day.
inline bool is_dated(std::string_view id) {
    return id == kDaily || id == kTonight;
}

struct Campaign {
    std::string id;
    std::string name;
    CampaignSource source;
    std::vector<CampaignLevel> levels; ///< Empty in an endless campaign, which generates each as it is needed.
    std::string author;

    bool is_endless() const { return levels.empty(); }
    int size() const;
    std::string level_id(int index) const;
    /// What a best time is kept under: the level's id, and the seed too where that chooses the map.
    std::string map_id(int index) const;
    std::string level_name(int index) const;
    CampaignLevel at(int index) const;
    LevelRef level(int index, int edition = kNewestEdition) const { return at(index).in_edition(edition); }
    /// The level with this fingerprint, in any edition. `index` is where it was, but files may have come or gone.
    std::optional<PlacedLevel> find(std::string_view fingerprint, int index) const;
};
using CampaignRef = std::shared_ptr<const Campaign>;

/// `daily` or `tonight`, if the level is a level of the day. It is then that of the campaign's date.
std::optional<std::string> dated_series(const Campaign& campaign, int index);

Campaign endless_campaign(std::uint64_t seed, Difficulty difficulty);
Campaign abyss_campaign(std::uint64_t seed);
/// `date` is YYYY-MM-DD.
Campaign daily_campaign(const std::string& date);
Campaign tonight_campaign(const std::string& date);

} // namespace halflight
