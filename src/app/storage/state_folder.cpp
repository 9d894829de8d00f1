#include "halflight/app/storage/state_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <thread>

namespace halflight {
namespace {

void check(bool succeeded) {
    if (!succeeded) throw UserError(std::strerror(errno));
}

/// Makes the folder, and any that are missing above it, for the user alone. Those that exist keep their modes.
const Path& created(const Path& folder) {
    Path part;
    for (const Path& name : folder) {
        part /= name;
        std::error_code error;
        if (!std::filesystem::is_directory(part, error)) check(mkdir(part.c_str(), S_IRWXU) == 0 || errno == EEXIST);
    }
    return folder;
}

} // namespace

StateLock::StateLock(const Path& folder) : file_(created(folder) / "save.lock", O_RDWR | O_CREAT) {
    constexpr int kAttempts = 400;
    for (int attempt = 0; flock(file_.get(), LOCK_EX | LOCK_NB) != 0; ++attempt) {
        check(errno == EWOULDBLOCK);
        if (attempt == kAttempts) throw UserError("another game holds the save");
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

std::optional<std::string> read_state_file(const Path& path, std::size_t limit, std::string_view what) {
    if (access(path.c_str(), R_OK) != 0) {
        check(errno == ENOENT || errno == ENOTDIR);
        return std::nullopt;
    }
    try {
        return read_file(no_pipe(path), limit);
    } catch (const UserError&) {
        throw UserError(fmt::format("{} cannot be read", what));
    }
}

void replace_durably(const Path& path, std::string_view bytes) {
    const Path draft = Path(path).replace_extension("new");
    try {
        const FileHandle file(draft, O_WRONLY | O_CREAT | O_TRUNC);
        while (!bytes.empty()) {
            const ssize_t written = write(file.get(), bytes.data(), bytes.size());
            check(written > 0);
            bytes.remove_prefix(written);
        }
        check(fsync(file.get()) == 0);
        check(std::rename(draft.c_str(), path.c_str()) == 0);
    } catch (const UserError&) {
        unlink(draft.c_str());
        throw;
    }
    // Some file systems cannot, and the file is in place either way.
    fsync(FileHandle(path.parent_path(), O_RDONLY).get());
}

Path numbered_beside(const Path& path, std::string_view why) {
    for (int number = 1;; ++number) {
        Path other = Path(path).replace_extension(fmt::format("{}-{}{}", why, number, path.extension().string()));
        if (access(other.c_str(), F_OK) != 0) return other;
    }
}

std::string set_aside(const Path& path, std::string_view why) {
    const Path aside = numbered_beside(path, why);
    check(std::rename(path.c_str(), aside.c_str()) == 0);
    return aside.filename().string();
}

} // namespace halflight
