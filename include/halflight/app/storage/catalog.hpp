#pragma once

#include "halflight/app/storage/level_source.hpp"
#include "halflight/formats/script/settings.hpp"
#include "halflight/game/game.hpp"

#include <chrono>

namespace halflight {

/// The campaign that some `--level` words ask for, and where in it to start.
struct Choice {
    CampaignRef campaign;
    int start = 0;
};

/// Finds levels and campaigns by name, number or path.
class Catalog {
public:
    Catalog();

    /// For a host: offers a folder's levels as one more campaign, and then its own campaigns. Returns why any were
    /// left out.
    std::vector<std::string> add_folder(const Path& folder);
    /// Of the levels that it took.
    const std::set<Path>& hosted_files() const { return hosted_files_; }
    /// For a host: from now on no word is taken as a path.
    void forbid_files() { allows_files_ = false; }

    /// Gives these pages in the menu, after the game's own.
    void shelve(std::vector<CampaignRef> campaigns) { shelved_ = std::move(campaigns); }

    /// The built-in campaigns and the folder's. Their levels are numbered in this order.
    const std::vector<CampaignRef>& campaigns() const { return campaigns_; }
    std::optional<Choice> find_level(std::string_view word) const;
    /// Every name that `--level` takes.
    std::vector<std::string> names() const;
    /// Whether the word is one of those, or a number, rather than a path.
    bool is_name(std::string_view word) const;
    /// What to give `--level` so that `run` can get one of a host's levels: its own file or name, or else its campaign.
    std::string way_to(const std::string& level_id) const;
    Choice choose(const CampaignSource& source);
    /// All that the menu and the saved games can reach.
    std::shared_ptr<const Library> library(const CampaignRef& home, const CampaignSource& source,
                                           const Profile& profile);
    /// The library with just the campaigns of this profile's games as its `others`.
    std::shared_ptr<const Library> with_saved_campaigns(Library library, const Profile& profile);

    /// Every file that has been read, or that was looked for.
    const std::vector<Path>& files() const { return files_; }
    /// One of those again, as part of the same campaign. A picture gives an empty result.
    LevelFile reread(const Path& path) const;

private:
    std::string word_for(const std::string& level_id) const;
    CampaignRef find_campaign(std::string_view word, const CampaignSource& source) const;
    LoadedFile load(const Path& path, const Parent* parent) const;
    LevelFile read(const Path& path, const std::shared_ptr<const Parent>& parent = {});
    static CampaignLevel level_of(const Path& path, LevelFile file);
    Campaign campaign_from(const Path& path);
    Campaign campaign_in(const Path& folder);
    /// Returns why any file was left out.
    std::map<Path, std::string> add_house(const std::set<Path>& paths);
    void add_hosted_campaign(const std::string& id, const Path& path);
    std::string hosted_id(const std::string& campaign_id, const CampaignLevel& level);

    std::vector<CampaignRef> campaigns_;
    std::vector<CampaignRef> shelved_;
    std::map<Path, std::shared_ptr<const Parent>> parents_; ///< Of each TOML file read; null if it has none.
    std::map<std::string, std::string> hosted_words_;   ///< What gets `run` a level that has another id on this host.
    std::map<std::string, std::string> campaign_files_; ///< By id, for each level file of a hosted campaign.
    std::set<Path> hosted_files_;
    std::vector<Path> files_;
    std::size_t bytes_read_ = 0;
    bool allows_files_ = true;
    bool is_hosted_ = false;
};

/// YYYY-MM-DD
std::string today_in_utc(std::chrono::system_clock::time_point now = std::chrono::system_clock::now());

} // namespace halflight
