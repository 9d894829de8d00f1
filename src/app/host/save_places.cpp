#include "halflight/app/host/save_places.hpp"

#include "halflight/app/host/log.hpp"
#include "halflight/app/storage/state_folder.hpp"
#include "halflight/formats/save/save_file.hpp"

#include <sys/stat.h>
#include <utime.h>

#include <algorithm>
#include <array>
#include <vector>

namespace halflight {
namespace {

constexpr std::int64_t kLongGone = std::int64_t{90} * 86'400;

std::int64_t last_seen(const Path& folder) {
    struct stat status {};
    return stat(folder.c_str(), &status) == 0 ? status.st_mtime : 0;
}

/// The longest unseen first.
std::vector<std::pair<std::int64_t, Path>> folders_by_age(const Path& players, bool with_save) {
    std::vector<std::pair<std::int64_t, Path>> folders;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(players, error)) {
        if (entry.is_directory(error) && has_save(entry.path()) == with_save) {
            folders.emplace_back(last_seen(entry.path()), entry.path());
        }
    }
    std::ranges::sort(folders);
    return folders;
}

} // namespace

Path player_folder(const Path& state, const std::string& player_id) {
    return state / "players" / player_id;
}

bool has_save(const Path& folder) {
    std::error_code error;
    // One that was set aside still holds its place.
    return std::ranges::any_of(std::array{"save.json", "save.damaged-1.json", "save.newer-1.json"},
                               [&](const char* name) { return std::filesystem::exists(folder / name, error); });
}

void note_seen(const Path& folder, std::int64_t unix_time) {
    const utimbuf times{unix_time, unix_time};
    if (last_seen(folder) < unix_time) utime(folder.c_str(), &times);
}

void claim_save_place(const Path& folder, int most_saves, std::int64_t unix_time) {
    if (has_save(folder)) return;
    const StateLock all(folder.parent_path().parent_path());
    const auto taken = folders_by_age(folder.parent_path(), true);
    if (std::ssize(taken) >= most_saves) {
        if (taken.empty() || taken.front().first >= unix_time - kLongGone) {
            throw UserError("this host has no room for more saves");
        }
        log_event("gave up the save in " + taken.front().second.string());
        std::error_code error;
        std::filesystem::remove_all(taken.front().second, error);
    }
    const StateLock own(folder);
    replace_durably(folder / "save.json", write_save_file({}));
}

void trim_unplayed(const Path& state, int most_kept) {
    const StateLock all(state);
    const auto unplayed = folders_by_age(state / "players", false);
    std::error_code error;
    for (int i = 0; i < std::ssize(unplayed) - most_kept; ++i) std::filesystem::remove_all(unplayed[i].second, error);
}

} // namespace halflight
