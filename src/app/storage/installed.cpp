#include "halflight/app/storage/installed.hpp"

#include "halflight/app/storage/catalog.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr std::string_view kPrefix = "installed/";
constexpr int kMostInstalled = 64;

std::optional<Path> installed_folder() {
    // The XDG specification has a relative path ignored.
    if (const Path data = environment("XDG_DATA_HOME"); data.is_absolute()) return data / "halflight/levels";
    if (const Path home = environment("HOME"); home.is_absolute()) return home / ".local/share/halflight/levels";
    return std::nullopt;
}

/// One word of a script, and different for each file name.
std::string id_for(const Path& path) {
    std::string id(kPrefix);
    for (const char each : path.filename().string()) {
        const bool is_plain =
            (each >= 'a' && each <= 'z') || (each >= '0' && each <= '9') || each == '.' || each == '-' || each == '_';
        id += is_plain ? std::string(1, each) : fmt::format("%{:02x}", static_cast<unsigned char>(each));
    }
    return id;
}

class Finder {
public:
    void add(const Path& path) {
        // A campaign's own levels may lie beside it, or in a folder beside it.
        const std::string name = absolute_name(path);
        const auto inside = used_.lower_bound(name + '/');
        if (used_.contains(name) || (inside != used_.end() && inside->starts_with(name + '/'))) return;
        Catalog catalog;
        try {
            if (count(found.campaigns) == kMostInstalled) {
                throw UserError(fmt::format("{}: the menu has room for {} campaigns", path.string(), kMostInstalled));
            }
            Campaign campaign = *catalog.choose({.levels = {path.string()}}).campaign;
            if (campaign.size() == 1 && campaign.id == campaign.levels[0].id) campaign.name = campaign.level_name(0);
            campaign.id = id_for(path);
            found.campaigns.push_back(std::make_shared<const Campaign>(std::move(campaign)));
        } catch (const UserError& problem) {
            found.problems.push_back(fmt::format("left out of the menu: {}", problem.what()));
        }
        for (const Path& file : catalog.files()) used_.insert(absolute_name(file));
    }

    Installed found;

private:
    std::set<std::string> used_;
};

} // namespace

Installed find_installed() {
    const std::optional<Path> folder = installed_folder();
    if (std::error_code error; !folder || !std::filesystem::is_directory(*folder, error)) return {};
    Finder finder;
    try {
        const FolderContents contents = list_folder(*folder);
        for (const auto* paths : {&contents.campaigns, &contents.folders, &contents.levels}) {
            for (const Path& path : *paths) finder.add(path);
        }
    } catch (const UserError& problem) {
        finder.found.problems.emplace_back(problem.what());
    }
    return std::move(finder.found);
}

void offer_installed(Game& game, std::string_view campaign_id) {
    if (!campaign_id.starts_with(kPrefix) || std::ranges::count(game.library->shelf, campaign_id, &Campaign::id) > 0) {
        return;
    }
    Library library = *game.library;
    for (const CampaignRef& campaign : find_installed().campaigns) {
        if (campaign->id == campaign_id) library.shelf.push_back(campaign);
    }
    game.library = std::make_shared<const Library>(std::move(library));
}

} // namespace halflight
