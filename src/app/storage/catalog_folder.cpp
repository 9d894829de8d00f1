// The part of Catalog that takes in a host's folder of levels.

#include "halflight/app/storage/catalog.hpp"
#include "halflight/base/text.hpp"
#include "halflight/solver/reach.hpp"
#include "halflight/world/level/fingerprint.hpp"

#include <fmt/format.h>
#include <utility>

namespace halflight {
namespace {

constexpr std::string_view kFolderCampaign = "house";

bool holds_campaign(const Path& path) {
    std::error_code error;
    try {
        if (std::filesystem::is_directory(path, error)) return !list_folder(path).campaigns.empty();
        return lower_case(path.extension().string()) == ".toml" && std::filesystem::is_regular_file(path, error) &&
               is_campaign_file(read_file(path, kMaxLevelBytes));
    } catch (const UserError&) {
        return false; // A file is then tried as a level, which gives the reason.
    }
}

bool can_be_read_alone(const Path& level) {
    try {
        return load_level_file(level).file.diagnostics.count_from(Severity::refusal) == 0;
    } catch (const UserError&) {
        return false;
    }
}

/// Only what a flood of the floor proves, since every connection pays for it. `host --check` runs the solver too.
void require_a_way(const CampaignLevel& level) {
    const World world(*level.level);
    if (find_reach(world, FloorPlan(world.stage)).is_everything()) return;
    throw UserError(level.id + ": the level cannot be won; `halflight check` says why");
}

} // namespace

std::vector<std::string> Catalog::add_folder(const Path& folder) {
    is_hosted_ = true;
    std::error_code error;
    std::set<Path> levels;
    std::set<Path> campaigns;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        const std::string ending = lower_case(entry.path().extension().string());
        // A map may be only the source of the level beside it.
        const bool is_own_map = (ending == ".tmx" || ending == ".tmj") &&
                                !std::filesystem::exists(Path(entry.path()).replace_extension("toml"), error);
        if (!entry.path().filename().string().starts_with('.') && holds_campaign(entry.path())) {
            campaigns.insert(entry.path());
        } else if (ending == ".toml" || is_own_map) {
            levels.insert(entry.path());
        }
    }
    if (error) return {fmt::format("cannot read {}: {}", folder.string(), error.message())};
    const std::map<Path, std::string> left_out = add_house(levels);
    std::vector<std::string> problems;
    for (const Path& path : campaigns) {
        try {
            add_hosted_campaign(lower_case(path.stem().string()), path);
        } catch (const UserError& problem) {
            problems.emplace_back(problem.what());
        }
    }
    for (const auto& [path, problem] : left_out) {
        // A level that needs what its campaign shares is offered only there.
        const auto is_same = [name = absolute_name(path)](const Path& file) { return absolute_name(file) == name; };
        if (std::ranges::none_of(hosted_files_, is_same)) problems.push_back(problem);
    }
    return problems;
}

std::map<Path, std::string> Catalog::add_house(const std::set<Path>& paths) {
    // What came after release 1.0.0 gives way, in names and in numbers, to levels that a host may have had then.
    const auto place = std::ranges::find(campaigns_, kNightfall, &Campaign::id);
    const std::vector<CampaignRef> later(place, campaigns_.end());
    campaigns_.erase(place, campaigns_.end());

    std::map<Path, std::string> left_out;
    Campaign house{std::string(kFolderCampaign), "HOUSE", {{std::string(kFolderCampaign)}}, {}};
    for (const Path& path : paths) {
        try {
            const std::string id = lower_case(path.stem().string());
            if ((is_name(id) && id != kAbyss && id != kTonight) || id == kFolderCampaign ||
                hosted_words_.contains(id)) {
                throw UserError(path.string() + ": that name is taken");
            }
            if (count(house.levels) == kMaxCampaignLevels) {
                throw UserError(path.string() + ": the folder has too many levels");
            }
            const CampaignLevel level = level_of(path, read(no_pipe(path)));
            require_a_way(level);
            house.levels.push_back(level);
            hosted_words_[id] = std::exchange(house.levels.back().id, id);
            hosted_files_.insert(path);
        } catch (const UserError& problem) {
            left_out[path] = problem.what();
        }
    }
    if (!house.levels.empty()) campaigns_.push_back(std::make_shared<const Campaign>(std::move(house)));
    for (const CampaignRef& builtin : later) {
        Campaign campaign = *builtin;
        for (CampaignLevel& level : campaign.levels) {
            if (!hosted_words_.contains(level.id)) continue;
            hosted_words_[campaign.id + '-' + level.id] = level.id;
            level.id = campaign.id + '-' + level.id;
        }
        campaigns_.push_back(std::make_shared<const Campaign>(std::move(campaign)));
    }
    return left_out;
}

void Catalog::add_hosted_campaign(const std::string& id, const Path& path) {
    if (is_name(id) || id == kFolderCampaign || id == "custom") throw UserError(path.string() + ": that name is taken");
    const std::size_t first_file = files_.size();
    Campaign campaign = campaign_from(path);
    for (const CampaignLevel& level : campaign.levels) {
        if (is_file_id(level.id)) require_a_way(level);
    }
    const std::string file = std::exchange(campaign.id, id);
    campaign.source = {{id}};
    for (CampaignLevel& level : campaign.levels) {
        if (!is_file_id(level.id)) continue;
        const auto as_read = std::ranges::find(files_.begin() + static_cast<std::ptrdiff_t>(first_file), files_.end(),
                                               level.id, absolute_name);
        if (as_read != files_.end()) hosted_files_.insert(*as_read);
        level.id = hosted_id(id, level);
        campaign_files_.try_emplace(level.id, file);
    }
    campaigns_.push_back(std::make_shared<const Campaign>(std::move(campaign)));
}

std::string Catalog::word_for(const std::string& level_id) const {
    const auto word = hosted_words_.find(level_id);
    return word == hosted_words_.end() ? level_id : word->second;
}

std::string Catalog::way_to(const std::string& level_id) const {
    // Its own file is the first choice, since that outlasts any change to the campaign.
    const auto campaign = campaign_files_.find(level_id);
    const std::string word = word_for(level_id);
    return campaign == campaign_files_.end() || can_be_read_alone(word) ? word : campaign->second;
}

/// A path must never be an id here, since clients are shown ids.
std::string Catalog::hosted_id(const std::string& campaign_id, const CampaignLevel& level) {
    std::string stem = lower_case(Path(level.id).stem().string());
    const auto loose = find_level(stem);
    if (loose && word_for(stem) == level.id &&
        fingerprint(*loose->campaign->level(loose->start)) == fingerprint(*level.level)) {
        return stem; // It is in the house too, and has one board.
    }
    std::string id = campaign_id + '-' + stem;
    for (int number = 2; word_for(id) != level.id && (is_name(id) || hosted_words_.contains(id)); ++number) {
        id = fmt::format("{}-{}-{}", campaign_id, stem, number);
    }
    hosted_words_[id] = level.id;
    return id;
}

} // namespace halflight
