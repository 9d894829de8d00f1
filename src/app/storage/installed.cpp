#include "halflight/app/storage/installed.hpp"

#include "halflight/app/storage/catalog.hpp"
#include "halflight/app/storage/state_folder.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

#include <set>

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

std::string installed_name(const Path& path) {
    std::error_code error;
    return lower_case((std::filesystem::is_directory(path, error) ? path.filename() : path.stem()).string());
}

/// In the order in which they claim the files that they use.
std::vector<Path> installed_paths() {
    const std::optional<Path> folder = installed_folder();
    if (std::error_code error; !folder || !std::filesystem::is_directory(*folder, error)) return {};
    const FolderContents contents = list_folder(*folder);
    std::vector<Path> paths;
    for (const auto* some : {&contents.campaigns, &contents.folders, &contents.levels, &contents.maps}) {
        paths.insert(paths.end(), some->begin(), some->end());
    }
    return paths;
}

/// Each file as it is named from `home`. One that is missing was only worth a warning.
std::set<Path> places_in(const Path& home, const std::vector<Path>& files) {
    std::set<Path> places;
    for (const Path& file : files) {
        if (!std::filesystem::is_regular_file(file)) continue;
        const Path place = (Path(absolute_name(std::filesystem::absolute(file).parent_path())) / file.filename())
                               .lexically_relative(home);
        if (*place.begin() == "..") {
            throw UserError(fmt::format(
                "it needs {}, which is outside its folder; install its campaign, or move that file", file.string()));
        }
        places.insert(place);
    }
    return places;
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
            const Path first = std::filesystem::is_directory(path) ? files_to_play(path).front() : path;
            if (campaign.size() == 1 && !is_campaign_file(read_file(first, kMaxLevelBytes))) {
                campaign.name = campaign.level_name(0);
                campaign.author = campaign.level(0)->author;
            }
            campaign.id = id_for(path);
            found.campaigns.push_back(std::make_shared<const Campaign>(std::move(campaign)));
            found.names.push_back(installed_name(path));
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
    Finder finder;
    try {
        for (const Path& path : installed_paths()) finder.add(path);
    } catch (const UserError& problem) {
        finder.found.problems.emplace_back(problem.what());
    }
    return std::move(finder.found);
}

Path own_or_installed(const Path& folder, const std::string& word) {
    if (std::error_code error;
        std::filesystem::exists(folder / word, error) || word.find('/') != std::string::npos || word == "-") {
        return folder / word;
    }
    const std::vector<Path> paths = installed_paths();
    const auto found = std::ranges::find(paths, lower_case(word), installed_name);
    return found == paths.end() ? folder / word : *found;
}

std::string install(const Path& path, const std::vector<Path>& files) {
    namespace fs = std::filesystem;
    const std::optional<Path> folder = installed_folder();
    if (!folder) throw UserError("there is no home folder to install in");
    const bool is_folder = fs::is_directory(path);
    const Path home = absolute_name(is_folder ? path : fs::absolute(path).parent_path());
    const std::string name = installed_name(is_folder ? home : path);
    if (Catalog().is_name(name) || name.empty() || name.starts_with('.')) {
        throw UserError(fmt::format("the name {} is the game's own, or would be hidden; rename it", in_quotes(name)));
    }
    if (*home.lexically_relative(absolute_name(*folder)).begin() != "..") throw UserError("it is installed already");
    const std::set<Path> places = places_in(home, files);

    // It is put together out of the menu's sight, so that a failure leaves the earlier one as it was.
    const Path draft = *folder / ('.' + name + ".new");
    fs::remove_all(draft);
    for (const Path& place : places) {
        fs::create_directories((draft / place).parent_path());
        fs::copy_file(home / place, draft / place);
    }
    const Path entry = is_folder ? draft : draft / path.filename();
    if (!is_folder && files_to_play(draft) != std::vector{entry}) {
        throw UserError("its name must end in .toml, .tmx or .tmj");
    }
    Catalog().choose({.levels = {entry.string()}});
    std::string report;
    for (const Path& earlier : installed_paths()) {
        if (installed_name(earlier) != name) continue;
        const Path aside = numbered_beside(*folder / ('.' + earlier.filename().string()), "earlier");
        fs::rename(earlier, aside);
        report += fmt::format("the earlier one is kept as {}\n", printable(aside.string()));
    }
    const bool is_alone = !is_folder && places.size() == 1;
    fs::rename(is_alone ? entry : draft, *folder / (is_alone ? path.filename() : Path(name)));
    fs::remove(draft);
    return report + fmt::format("installed {}; it is in the menu, and --level takes that name\n", in_quotes(name));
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
