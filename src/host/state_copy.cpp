#include "halflight/host/state_copy.hpp"

#include "halflight/host/database.hpp"

#include <SQLiteCpp/Backup.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>

namespace halflight {
namespace {

constexpr std::string_view kDatabaseName = "halflight.db";

/// The database, with its journal, is copied through SQLite. The rest mean nothing outside the running host.
bool is_passed_over(const std::string& name) {
    return name == kDatabaseName || name.starts_with("halflight.db-") || name == "live" || name == "seats" ||
           name == "lost+found" || name == kBackupMark;
}

/// A file or a folder of the state, as its owner sees it.
struct Original {
    Original(const Path& path, const std::optional<SystemAccount>& owner) {
        const ActingAs acting(owner);
        try {
            type = std::filesystem::symlink_status(path).type();
            if (type != std::filesystem::file_type::regular && type != std::filesystem::file_type::directory) return;
            time = std::filesystem::last_write_time(path);
            // It may have become a link or a pipe since that look.
            file.emplace(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
            if (type != std::filesystem::file_type::directory) return;
            for (const Path& entry : std::filesystem::directory_iterator(path)) names.push_back(entry.filename());
        } catch (const std::runtime_error&) {
            if (errno != ENOENT) throw file_error("read", path);
            type = std::filesystem::file_type::not_found;
        }
    }

    std::filesystem::file_type type = std::filesystem::file_type::none;
    std::filesystem::file_time_type time;
    std::optional<FileHandle> file;
    std::vector<std::string> names;
};

void copy_bytes(const FileHandle& file, const Path& from, const Path& to) {
    OutputFile copy(to);
    std::array<char, 1 << 16> block{};
    while (const ssize_t size = read(file.get(), block.data(), block.size())) {
        if (size < 0) throw file_error("read", from);
        copy.write({block.data(), static_cast<std::size_t>(size)});
    }
    copy.close();
}

/// False if it has gone since it was listed.
bool copy_entry(const Path& from, const Path& to, const std::optional<SystemAccount>& owner, bool is_top = false) {
    const Original original(from, owner);
    if (original.type == std::filesystem::file_type::not_found) return false;
    if (original.type == std::filesystem::file_type::directory) {
        std::filesystem::create_directory(to);
        std::set<std::string> tried;
        for (std::vector<std::string> names = original.names; !names.empty();) {
            bool has_all = true;
            for (const std::string& name : names) {
                if ((is_top && is_passed_over(name)) || !tried.insert(name).second) continue;
                has_all = copy_entry(from / name, to / name, owner) && has_all;
            }
            // What has gone may be there under a new name, as when a save is set aside.
            names = has_all ? std::vector<std::string>() : Original(from, owner).names;
        }
        std::filesystem::last_write_time(to, original.time);
    } else if (original.file) {
        copy_bytes(*original.file, from, to);
        settle_copy(to, original.time);
    } else {
        warn(fmt::format("left out {}, which is neither a plain file nor a folder", from.string()));
    }
    return true;
}

/// Page for page. The games' writes wait meanwhile.
void copy_database(const Path& from, const Path& to, const std::optional<SystemAccount>& owner) try {
    constexpr int kPatienceMs = 10'000;
    SQLite::Database copy(to.c_str(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    // The sync at the end is the only one that a new file needs.
    copy.exec("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF");
    const ActingAs acting(owner);
    SQLite::Database original(from.c_str(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOFOLLOW, kPatienceMs);
    // A first read takes the lock, after rolling back the journal of any game that was killed.
    original.exec("BEGIN; SELECT 1 FROM sqlite_master");
    SQLite::Backup(copy, original).executeStep();
} catch (const SQLite::Exception& error) {
    throw UserError(fmt::format("cannot copy {}: {}", from.string(), error.what()));
}

} // namespace

void settle_copy(const Path& path, std::filesystem::file_time_type time) {
    std::filesystem::last_write_time(path, time);
    // EINVAL is from a file system that cannot sync a folder.
    if (fsync(FileHandle(path, O_RDONLY).get()) != 0 && errno != EINVAL) throw file_error("write", path);
}

void copy_state(const Path& state, const Path& copy, const std::optional<SystemAccount>& owner) {
    if (std::filesystem::is_symlink(state / "players")) {
        throw UserError(fmt::format("{} is a link, and a backup follows none", (state / "players").string()));
    }
    if (!copy_entry(state, copy, owner, true)) throw file_error("read", state);
    // A kept win's file goes only once the database has it, so copying the database last misses none.
    if (!std::filesystem::exists(std::filesystem::symlink_status(state / kDatabaseName))) return;
    copy_database(state / kDatabaseName, copy / kDatabaseName, owner);
    try {
        HostDatabase(copy, HostDatabase::Access::read).check_integrity();
    } catch (const UserError& error) {
        throw UserError(
            fmt::format("the copy of {} fails its check: {}", (state / kDatabaseName).string(), error.what()));
    }
    settle_copy(copy / kDatabaseName, std::filesystem::last_write_time(state / kDatabaseName));
}

} // namespace halflight
