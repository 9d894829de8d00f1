// The new copy is made and checked inside the backup's own folder, and only then moved over the old one, file by file.
// So a kill leaves each file whole, old or new. No portable call swaps two folders, and this one may be a mount point.

#include "halflight/app/storage/state_folder.hpp"
#include "halflight/base/text.hpp"
#include "halflight/host/commands.hpp"
#include "halflight/host/log.hpp"
#include "halflight/host/state_copy.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace halflight {
namespace {

bool is_real_folder(const Path& path) {
    return std::filesystem::is_directory(std::filesystem::symlink_status(path));
}

/// Under any name, link or mount. `inner` need not exist.
bool lies_within(const Path& inner, const Path& outer) {
    std::error_code error;
    for (Path part = std::filesystem::weakly_canonical(inner);; part = part.parent_path()) {
        if (std::filesystem::equivalent(part, outer, error)) return true;
        if (!part.has_relative_path()) return false;
    }
}

/// Or root would read, as its owner, whichever folder another account's link had been pointed at.
void check_links_to_state(const Path& state, const std::optional<SystemAccount>& owner) {
    for (Path part = std::filesystem::absolute(state); getuid() == 0 && part.has_relative_path();
         part = part.parent_path()) {
        struct stat status {};
        if (lstat(part.c_str(), &status) != 0 || !S_ISLNK(status.st_mode)) continue;
        if (status.st_uid != 0 && (!owner || status.st_uid != owner->user)) {
            throw UserError(fmt::format("{} is another account's link; give --state the folder itself", part.string()));
        }
    }
}

bool holds_players(const Path& folder) {
    return std::filesystem::exists(folder / "players") || std::filesystem::exists(folder / "halflight.db");
}

void check_replaceable(const Path& backup, const Path& state) {
    // Games have run in a folder that has `live`, whatever it was copied from.
    const bool is_backup = is_real_folder(backup / kBackupMark) && !std::filesystem::exists(backup / "live");
    if (!is_backup && !std::filesystem::is_empty(backup)) {
        throw UserError(fmt::format("{} is neither empty nor made by `halflight backup`; name another folder, or move "
                                    "that one away",
                                    backup.string()));
    }
    // As when --state is wrong, or its disk is not mounted.
    if (holds_players(backup) && !holds_players(state)) {
        throw UserError(fmt::format("{} has neither saves nor scores, so the backup is kept as it is", state.string()));
    }
}

/// Makes `folder` the same as `draft`, whose files it takes. Nothing is deleted from it until all that is new is in.
void take_draft(const Path& draft, const Path& folder) {
    const auto time = std::filesystem::last_write_time(draft);
    const auto entries_of = [](const Path& path) {
        return std::vector<Path>(std::filesystem::directory_iterator(path), {});
    };
    std::set<Path> kept{kBackupMark};
    for (const Path& entry : entries_of(draft)) {
        const Path place = folder / *kept.insert(entry.filename()).first;
        if (is_real_folder(entry) != is_real_folder(place)) std::filesystem::remove_all(place);
        if (is_real_folder(entry)) {
            std::filesystem::create_directory(place);
            take_draft(entry, place);
        } else {
            std::filesystem::rename(entry, place);
        }
    }
    for (const Path& entry : entries_of(folder)) {
        if (!kept.contains(entry.filename())) std::filesystem::remove_all(entry);
    }
    settle_copy(folder, time);
}

void replace_backup(const Path& backup, const Path& state, const std::optional<SystemAccount>& owner) {
    std::filesystem::create_directory(backup / kBackupMark);
    const FileHandle lock(backup / kBackupMark / "lock", O_RDWR | O_CREAT | O_NOFOLLOW);
    if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        throw errno == EWOULDBLOCK ? UserError("another backup is under way in " + backup.string())
                                   : file_error("lock", backup);
    }
    const Path draft = backup / kBackupMark / "draft";
    std::filesystem::remove_all(draft);
    try {
        copy_state(state, draft, owner);
    } catch (const std::exception&) {
        std::error_code error;
        std::filesystem::remove_all(draft, error); // The disk may be full.
        throw;
    }
    take_draft(draft, backup);
    // The guide's steps for restoring look for this, since a first backup that was killed is not whole.
    replace_durably(backup / kBackupMark / "whole", "");
    std::filesystem::remove_all(draft);
}

} // namespace

int backup_command(const Request& request) {
    std::error_code error;
    if (!std::filesystem::is_directory(request.text("state"), error)) throw file_error("open", request.text("state"));
    const Path state = std::filesystem::canonical(request.text("state"));
    if (request.operands.front().empty()) throw UserError("the backup's folder needs a name");
    const Path backup = std::filesystem::absolute(request.operands.front());
    if (lies_within(backup, state) || lies_within(state, backup)) {
        throw UserError(fmt::format("{} and the state in {} overlap", backup.string(), state.string()));
    }
    umask(S_IRWXG | S_IRWXO);
    std::optional<SystemAccount> owner = owner_to_act_as(state);
    check_links_to_state(request.text("state"), owner);
    // Root keeps the backup out of the account's reach. Where that cannot be, it must not write as root.
    if (owner && can_redirect(*owner, backup)) {
        become_account(*owner);
        owner.reset();
    }
    std::filesystem::create_directories(backup, error);
    if (error) throw UserError(fmt::format("cannot make {}: {}", backup.string(), error.message()));
    check_replaceable(backup, state);
    replace_backup(backup, state, owner);
    const std::string done = printable(fmt::format("Backed up {} to {}", state.string(), backup.string()));
    log_event("operator: " + done);
    print(done + ".\n");
    return 0;
}

} // namespace halflight
