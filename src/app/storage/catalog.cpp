#include "halflight/app/storage/catalog.hpp"

#include "halflight/app/storage/installed.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/level/builtin_files.hpp"
#include "halflight/game/dates.hpp"

#include <fmt/format.h>

#include <chrono>

namespace halflight {
namespace {

constexpr std::size_t kMostCampaignBytes = 8 * kMaxLevelBytes;

LevelFile read_builtin(const BuiltinFile& builtin) {
    LevelFile file = read_level_file(builtin.text);
    file.diagnostics.throw_if_refused(builtin.name);
    return file;
}

CampaignLevel with_editions(const std::string& name) {
    const auto level_in = [](const BuiltinFile* file) {
        return std::make_shared<const Level>(read_builtin(*file).level.value());
    };
    const BuiltinFile* newest = find_builtin_level_file(name, kNewestEdition);
    if (newest == nullptr) throw std::logic_error(name + " is not listed in levels/meson.build");
    CampaignLevel level{name, level_in(newest)};
    for (int edition = 1; find_builtin_level_file(name, edition) != newest; ++edition) {
        level.earlier.push_back(level_in(find_builtin_level_file(name, edition)));
    }
    return level;
}

CampaignRef builtin_campaign(const BuiltinFile& builtin) {
    const CampaignFile file = read_builtin(builtin).campaign.value();
    Campaign campaign{std::string(builtin.name), file.name, {{std::string(builtin.name)}}, {}};
    for (const CampaignFile::Entry& entry : file.levels) campaign.levels.push_back(with_editions(entry.level));
    return std::make_shared<const Campaign>(std::move(campaign));
}

} // namespace

Catalog::Catalog() {
    // Read once, since `run` makes a catalog for each of its scripts.
    static const std::vector<CampaignRef> builtin = [] {
        std::vector<CampaignRef> all;
        std::ranges::transform(builtin_campaign_files(), std::back_inserter(all), builtin_campaign);
        return all;
    }();
    campaigns_ = builtin;
}

std::optional<Choice> Catalog::find_level(std::string_view word) const {
    const std::string name = lower_case(trim(word));
    const auto wanted = parse_integer(name);
    int number = 0;
    for (const CampaignRef& campaign : campaigns_) {
        for (int i = 0; i < campaign->size(); ++i) {
            if (++number == wanted || campaign->levels[i].id == name || lower_case(campaign->level_name(i)) == name) {
                return Choice{campaign, i};
            }
        }
    }
    return std::nullopt;
}

CampaignRef Catalog::find_campaign(std::string_view word, const CampaignSource& source) const {
    const std::string name = lower_case(trim(word));
    if (name == kEndless) return std::make_shared<const Campaign>(endless_campaign(source.seed, source.difficulty));
    if (name == kDaily) return std::make_shared<const Campaign>(daily_campaign(source.date));
    if (name == kAbyss) return std::make_shared<const Campaign>(abyss_campaign(source.seed));
    if (name == kTonight) return std::make_shared<const Campaign>(tonight_campaign(source.date));
    const auto found = std::ranges::find(campaigns_, name, &Campaign::id);
    return found == campaigns_.end() ? nullptr : *found;
}

std::vector<std::string> Catalog::names() const {
    std::vector<std::string> names;
    for (const CampaignRef& campaign : campaigns_) {
        for (const CampaignLevel& level : campaign->levels) {
            if (std::ranges::count(names, level.id) == 0) names.push_back(level.id);
        }
    }
    for (const CampaignRef& campaign : campaigns_) names.push_back(campaign->id);
    names.insert(names.end(), kGeneratedCampaigns.begin(), kGeneratedCampaigns.end());
    return names;
}

bool Catalog::is_name(std::string_view word) const {
    return find_level(word) || std::ranges::count(names(), lower_case(trim(word))) > 0;
}

LoadedFile Catalog::load(const Path& path, const Parent* parent) const {
    // On a host, a level that needs its campaign is offered only there.
    return parent != nullptr || is_hosted_ ? load_level_file(path, parent) : load_level_alone(path);
}

LevelFile Catalog::read(const Path& path, const std::shared_ptr<const Parent>& parent) {
    files_.push_back(path);
    parents_[path] = parent;
    LoadedFile loaded = load(path, parent.get());
    files_.insert(files_.end(), loaded.named.begin(), loaded.named.end());
    bytes_read_ += loaded.bytes;
    require_within(path.string() + ": the campaign, with all its levels,", bytes_read_, kMostCampaignBytes);
    loaded.file.diagnostics.throw_if_refused(path.string());
    return std::move(loaded.file);
}

LevelFile Catalog::reread(const Path& path) const {
    const auto parent = parents_.find(path);
    return parent == parents_.end() ? LevelFile{} : load(path, parent->second.get()).file;
}

CampaignLevel Catalog::level_of(const Path& path, LevelFile file) {
    if (!file.level) throw UserError(fmt::format("{} is a campaign, but a level is needed here", path.string()));
    return {absolute_name(path), std::make_shared<const Level>(std::move(*file.level))};
}

Campaign Catalog::campaign_from(const Path& path) {
    std::error_code error;
    if (!allows_files_ || (!path.has_extension() && !std::filesystem::exists(path, error))) {
        const std::vector<std::string> known = names();
        throw UserError(fmt::format("unknown level {}; expected {}, or a number{}", in_quotes(path.string()),
                                    list_words(std::vector<std::string_view>(known.begin(), known.end())),
                                    allows_files_ ? " from `halflight list`, or a file" : ""));
    }
    if (std::filesystem::is_directory(path, error)) return campaign_in(path);
    LevelFile file = read(path);
    const std::string id = absolute_name(path);
    if (!file.campaign) return {id, "YOUR LEVEL", {{id}}, {level_of(path, std::move(file))}};

    Campaign campaign{id, file.campaign->name, {{id}}, {}, file.campaign->author};
    const auto parent = std::make_shared<const Parent>(Parent{path, file.campaign->shared});
    for (const CampaignFile::Entry& entry : file.campaign->levels) {
        if (const auto builtin = find_level(entry.level)) {
            campaign.levels.push_back(builtin->campaign->levels[builtin->start]);
            continue;
        }
        try {
            const Path level = path.parent_path() / entry.level;
            campaign.levels.push_back(level_of(level, read(no_pipe(level), parent)));
        } catch (const UserError& problem) {
            throw UserError(
                fmt::format("{}:{}:{}: {}", path.string(), entry.place.line, entry.place.column, problem.what()));
        }
    }
    return campaign;
}

Campaign Catalog::campaign_in(const Path& folder) {
    const std::vector<Path> paths = files_to_play(folder);
    if (is_campaign_file(read_file(paths.front(), kMaxLevelBytes))) return campaign_from(paths.front());
    files_.push_back(folder); // For --watch: its time changes when a level is added.
    const Path whole = absolute_name(folder);
    Campaign campaign{whole.string(), printable(whole.filename().string()), {{whole.string()}}, {}};
    std::ranges::transform(campaign.name, campaign.name.begin(), [](char each) {
        return each >= 'a' && each <= 'z' ? static_cast<char>(each - 'a' + 'A') : each;
    });
    for (const Path& path : paths) campaign.levels.push_back(level_of(path, read(path)));
    return campaign;
}

Choice Catalog::choose(const CampaignSource& source) {
    if (source.levels.empty()) return {campaigns_.front(), 0};
    if (source.levels.size() == 1) {
        const std::string& word = source.levels.front();
        if (const auto level = find_level(word)) return *level;
        const CampaignRef named = find_campaign(word, source);
        return {named ? named
                      : std::make_shared<const Campaign>(
                            campaign_from(allows_files_ ? own_or_installed({}, word) : Path(word))),
                0};
    }
    Campaign custom{"custom", "YOUR LEVELS", {.date = source.date}, {}};
    for (const std::string& word : source.levels) {
        const Choice part = choose({.levels = {word}, .date = source.date});
        if (part.campaign->is_endless()) {
            throw UserError(part.campaign->id + " has no end, so it cannot be one --level among several");
        }
        const std::vector<CampaignLevel>& levels = part.campaign->levels;
        const bool is_one_level = find_level(word).has_value();
        custom.source.levels.push_back(is_one_level ? levels[part.start].id : part.campaign->id);
        custom.levels.insert(custom.levels.end(), levels.begin() + part.start,
                             is_one_level ? levels.begin() + part.start + 1 : levels.end());
        if (custom.size() > kMaxCampaignLevels) {
            throw UserError(fmt::format("a campaign has at most {} levels", kMaxCampaignLevels));
        }
    }
    return {std::make_shared<const Campaign>(std::move(custom)), 0};
}

std::shared_ptr<const Library> Catalog::library(const CampaignRef& home, const CampaignSource& source,
                                                const Profile& profile) {
    Library library{home, campaigns_, {}};
    for (const std::string_view name : kGeneratedCampaigns) library.shelf.push_back(find_campaign(name, source));
    std::ranges::copy_if(shelved_, std::back_inserter(library.shelf),
                         [&](const CampaignRef& campaign) { return campaign->source != home->source; });
    if (!library.find(home->source)) library.shelf.insert(library.shelf.begin(), home);
    return with_saved_campaigns(std::move(library), profile);
}

std::shared_ptr<const Library> Catalog::with_saved_campaigns(Library library, const Profile& profile) {
    library.others.clear();
    for (const SavedGame& saved : profile.games) {
        if (saved.source.levels.empty()) continue;
        // What was once a pipe, such as /dev/stdin, could block for ever now.
        const auto can_be_read = [&](const std::string& word) {
            std::error_code error;
            return is_name(word) || std::filesystem::is_regular_file(word, error) ||
                   std::filesystem::is_directory(word, error);
        };
        if (library.find(saved.source) || !std::ranges::all_of(saved.source.levels, can_be_read)) continue;
        try {
            // On a host, one of the operator's levels may have the campaign's name.
            const CampaignRef named =
                saved.source.levels.size() == 1 ? find_campaign(saved.source.levels.front(), saved.source) : nullptr;
            library.others.push_back(named ? named : choose(saved.source).campaign);
        } catch (const UserError&) {
            continue; // The menu shows such a game as missing its level, and the save keeps it.
        }
    }
    return std::make_shared<const Library>(std::move(library));
}

std::string today_in_utc(std::chrono::system_clock::time_point now) {
    return date_of(std::chrono::floor<std::chrono::days>(now));
}

} // namespace halflight
