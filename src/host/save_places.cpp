#include "halflight/host/save_places.hpp"

#include "halflight/app/storage/state_folder.hpp"
#include "halflight/formats/save/save_file.hpp"
#include "halflight/host/log.hpp"

#include <sys/stat.h>
#include <utime.h>

#include <algorithm>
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

/// The save itself, or one that was copied or set aside.
bool is_save_file(const Path& file) {
    return file.filename().string().starts_with("save.") && file.extension() == ".json";
}

/// False too if any of it cannot be read, since that part may hold a win.
bool is_save_without_win(const Path& file) {
    try {
        const Profile profile = read_save_file(read_file(file, kMaxSaveBytes));
        return profile.progress.empty() && profile.runs.empty() &&
               std::ranges::all_of(profile.games, [](const SavedGame& game) {
                   return game.playthrough.scores.empty() && !game.world.won;
               });
    } catch (const UserError&) {
        return false;
    }
}

/// Deletes a player's folder, but only if each file in it is known to hold no win.
bool give_up_folder(const Path& folder) {
    std::error_code error;
    for (const Path& file : std::filesystem::directory_iterator(folder, error)) {
        const bool is_spare =
            is_save_file(file) ? is_save_without_win(file)
                               : file.filename() == "save.lock" || file.filename().string().starts_with("preferences.");
        if (!is_spare) return false;
    }
    if (!error) std::filesystem::remove_all(folder, error);
    return !error;
}

/// `taken` has the longest unseen first.
bool free_a_place(const std::vector<std::pair<std::int64_t, Path>>& taken, std::int64_t unix_time) {
    // The player's game waits while these are read. It asks again at its next save, and then gets further.
    constexpr int kMostRead = 32;
    for (int i = 0; i < std::min(count(taken), kMostRead) && taken[i].first < unix_time - kLongGone; ++i) {
        const Path& folder = taken[i].second;
        if (give_up_folder(folder)) {
            log_event("gave up the save in " + folder.string());
            return true;
        }
        note_seen(folder, unix_time); // So that it goes to the back of the queue.
    }
    return false;
}

} // namespace

Path player_folder(const Path& state, const std::string& player_id) {
    return state / "players" / player_id;
}

bool has_save(const Path& folder) {
    std::error_code error;
    if (std::filesystem::exists(folder / "save.json", error)) return true;
    // One that was set aside still holds its place.
    return std::any_of(std::filesystem::directory_iterator(folder, error), {}, is_save_file);
}

void note_seen(const Path& folder, std::int64_t unix_time) {
    const utimbuf times{unix_time, unix_time};
    if (last_seen(folder) < unix_time) utime(folder.c_str(), &times);
}

void claim_save_place(const Path& folder, int most_saves, std::int64_t unix_time) {
    if (has_save(folder)) return;
    const StateLock all(folder.parent_path().parent_path());
    const auto taken = folders_by_age(folder.parent_path(), true);
    if (count(taken) >= most_saves && !free_a_place(taken, unix_time)) {
        throw UserError("this host has no room for more saves");
    }
    const StateLock own(folder);
    replace_durably(folder / "save.json", write_save_file({}));
}

void trim_unplayed(const Path& state, int most_kept) {
    const StateLock all(state);
    const auto unplayed = folders_by_age(state / "players", false);
    for (int i = 0; i < count(unplayed) - most_kept; ++i) give_up_folder(unplayed[i].second);
}

} // namespace halflight
