#include "halflight/app/storage/level_source.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr int kMostFolderEntries = 4096;

bool is_under(const Path& file, const Path& folder) {
    return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first == folder.end();
}

/// Nothing for standard input or a pipe, which are in no folder of the author's.
std::optional<Path> folder_of(const Path& file) {
    std::error_code error;
    if (file == "-" || !std::filesystem::is_regular_file(file, error)) return std::nullopt;
    return Path(absolute_name(file)).parent_path();
}

/// The files that a level may name: those in or under its own folder or its campaign's, wherever links lead.
struct Neighbours {
    Path own;
    std::optional<Path> campaigns;

    /// Throws for a place outside, whether or not a file is there, so that a level cannot learn that.
    Path path_of(const std::string& name) const {
        if (name.find('\0') != std::string::npos) throw UserError("that is not the name of a file");
        const Path place = Path(absolute_name(own / name)).lexically_normal();
        if (is_under(place, own) || (campaigns && is_under(place, *campaigns))) return own / name;
        throw UserError(
            campaigns
                ? "it is outside the level's folder, and its campaign's"
                : "it is outside this file's folder; move it in, or list the level in a campaign whose folder has it");
    }

    std::string operator()(const std::string& name, std::size_t limit) const {
        std::error_code error;
        const Path real = std::filesystem::canonical(path_of(name), error);
        if (error) throw UserError(error.message());
        if (!std::filesystem::is_regular_file(real, error)) throw UserError("it is not a regular file");
        return read_file(real, limit);
    }
};

/// In lower case, with each number padded to one length.
std::string sort_key(const Path& path) {
    constexpr std::size_t kWidth = 20;
    std::string key;
    std::string digits;
    for (const char each : lower_case(path.stem().string()) + '\0') {
        if (each >= '0' && each <= '9') {
            digits += each;
            continue;
        }
        if (!digits.empty()) key += std::string(kWidth - std::min(kWidth, digits.size()), '0') + digits;
        digits.clear();
        key += each;
    }
    return key + path.filename().string();
}

} // namespace

LoadedFile load_level_file(const Path& path, const Parent* parent) {
    const std::string text = read_file(path, kMaxMapBytes);
    LoadedFile loaded{.bytes = text.size()};
    const SharedParts nothing;
    const SharedParts& shared = parent == nullptr ? nothing : parent->shared;
    const std::optional<Path> own = folder_of(path);
    if (!own) return {read_level_file(text, {}, shared), {}, loaded.bytes};

    const Neighbours files{*own, parent == nullptr ? std::nullopt : folder_of(parent->file)};
    std::size_t asked = 0;
    const auto read_picture = [&](const std::string& name, std::size_t limit) {
        ++asked;
        loaded.named.push_back(files.path_of(name));
        std::string bytes = files(name, limit);
        loaded.bytes += bytes.size();
        return bytes;
    };
    loaded.file = read_level_file(text, read_picture, shared, path.filename().string());
    loaded.file.read_named = files;
    loaded.file.may_need_campaign |= asked > loaded.named.size(); // Some were out of bounds.
    return loaded;
}

LoadedFile load_level_alone(const Path& path) {
    LoadedFile alone = load_level_file(path);
    std::optional<Path> folder = folder_of(path);
    if (!folder || alone.file.campaign || !alone.file.may_need_campaign) return alone;
    for (int above = 0; above <= 2; ++above, folder = folder->parent_path()) {
        try {
            for (const Path& campaign : list_folder(*folder).campaigns) {
                LoadedFile whole = load_level_file(campaign);
                const auto is_it = [&](const CampaignFile::Entry& entry) {
                    return absolute_name(*folder / entry.level) == absolute_name(path);
                };
                if (!whole.file.campaign || std::ranges::none_of(whole.file.campaign->levels, is_it)) continue;
                const Parent parent{campaign, whole.file.campaign->shared};
                LoadedFile part = load_level_file(path, &parent);
                part.named.insert(part.named.end(), whole.named.begin(), whole.named.end());
                part.named.push_back(campaign);
                return part;
            }
        } catch (const UserError&) {
            continue; // A folder that cannot be listed has no campaign to offer.
        }
    }
    return alone;
}

ReadNamedFile files_beside(const Path& path) {
    const std::optional<Path> own = folder_of(path);
    return own ? ReadNamedFile(Neighbours{*own}) : nullptr;
}

FolderContents list_folder(const Path& folder) {
    std::map<std::string, Path> paths;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (!entry->path().filename().string().starts_with('.')) paths[sort_key(entry->path())] = entry->path();
        if (count(paths) > kMostFolderEntries) {
            throw UserError(
                fmt::format("{} holds more than the limit of {} files", folder.string(), kMostFolderEntries));
        }
    }
    if (error) throw UserError(fmt::format("cannot read {}: {}", folder.string(), error.message()));
    FolderContents contents;
    for (const auto& [key, path] : paths) {
        const std::string ending =
            std::filesystem::is_regular_file(path, error) ? lower_case(path.extension().string()) : "";
        if (std::filesystem::is_directory(path, error)) contents.folders.push_back(path);
        if (ending == ".tmx" || ending == ".tmj") contents.maps.push_back(path);
        if (ending == ".toml") {
            (is_campaign_file(read_file(path, kMaxLevelBytes)) ? contents.campaigns : contents.levels).push_back(path);
        }
    }
    return contents;
}

std::vector<Path> files_to_play(const Path& folder) {
    const FolderContents contents = list_folder(folder);
    if (contents.campaigns.size() > 1) {
        throw UserError(fmt::format("{} holds several campaigns; name one, such as {}", folder.string(),
                                    contents.campaigns.front().string()));
    }
    if (!contents.campaigns.empty()) return contents.campaigns;
    const std::vector<Path>& levels = contents.levels.empty() ? contents.maps : contents.levels;
    if (levels.empty()) throw UserError(folder.string() + " holds no level: no file in it ends in .toml, .tmx or .tmj");
    if (count(levels) > kMaxCampaignLevels) {
        throw UserError(fmt::format("{} holds more than the limit of {} levels", folder.string(), kMaxCampaignLevels));
    }
    return levels;
}

} // namespace halflight
