#include "halflight/app/storage/save_store.hpp"

#include "halflight/formats/save/save_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <thread>

namespace halflight {
namespace {

constexpr std::string_view kSaveName = "save.json";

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

/// Held from reading the save until it is replaced. It gives up in the end, as the holder may have been stopped.
class SaveLock {
public:
    explicit SaveLock(const Path& folder) : file_(created(folder) / "save.lock", O_RDWR | O_CREAT) {
        constexpr int kAttempts = 400;
        for (int attempt = 0; flock(file_.get(), LOCK_EX | LOCK_NB) != 0; ++attempt) {
            check(errno == EWOULDBLOCK);
            if (attempt == kAttempts) throw UserError("another game holds the save");
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
    }

private:
    FileHandle file_;
};

void replace_durably(const Path& folder, std::string_view bytes) {
    const Path draft = folder / "save.new";
    try {
        const FileHandle file(draft, O_WRONLY | O_CREAT | O_TRUNC);
        while (!bytes.empty()) {
            const ssize_t written = write(file.get(), bytes.data(), bytes.size());
            check(written > 0);
            bytes.remove_prefix(written);
        }
        check(fsync(file.get()) == 0);
        check(std::rename(draft.c_str(), (folder / kSaveName).c_str()) == 0);
    } catch (const UserError&) {
        unlink(draft.c_str());
        throw;
    }
    fsync(FileHandle(folder, O_RDONLY).get()); // Some file systems cannot, and the save is in place either way.
}

/// Nothing if there is no save yet.
std::optional<std::string> read_save_text(const Path& folder) {
    const Path path = folder / kSaveName;
    if (access(path.c_str(), R_OK) != 0) {
        check(errno == ENOENT || errno == ENOTDIR);
        return std::nullopt;
    }
    try {
        return read_file(path, kMaxSaveBytes);
    } catch (const UserError&) {
        throw UserError("the save cannot be read");
    }
}

} // namespace

Path SaveStore::default_folder() {
    // The XDG specification has a relative path ignored.
    if (const Path state = environment("XDG_STATE_HOME"); state.is_absolute()) return state / "halflight";
    std::error_code error;
    const Path home = environment("HOME");
    if (!std::filesystem::is_directory(home, error)) throw UserError("there is no home folder");
    return home / ".local/state/halflight";
}

Profile SaveStore::load() {
    try {
        // No lock, so that a save in a read-only home can still be played on from.
        if (const auto text = read_save_text(folder_)) known_ = read_save_file(*text);
    } catch (const UserError&) {
        const SaveLock lock(folder_);
        known_ = read_or_set_aside();
    }
    return known_;
}

Profile SaveStore::read_or_set_aside() {
    const auto text = read_save_text(folder_);
    if (!text) return {};
    bool is_newer = false;
    try {
        return read_save_file(*text);
    } catch (const UserError& error) {
        is_newer = dynamic_cast<const NewerSave*>(&error) != nullptr;
    }
    std::string name;
    for (int number = 1; name.empty() || access((folder_ / name).c_str(), F_OK) == 0; ++number) {
        name = fmt::format("save.{}-{}.json", is_newer ? "newer" : "damaged", number);
    }
    check(std::rename((folder_ / kSaveName).c_str(), (folder_ / name).c_str()) == 0);
    notice_ = fmt::format("the save {}; it is kept aside as {}", is_newer ? "is from a newer halflight" : "was damaged",
                          name);
    return {};
}

void SaveStore::save(const Profile& profile) {
    const SaveLock lock(folder_);
    if (profile == known_) return;
    const Profile stored = read_or_set_aside();
    const bool has_news = stored != Profile{} && stored != known_;
    const std::string text = write_save_file(has_news ? merge(stored, known_, profile) : profile);
    if (text.size() > kMaxSaveBytes) throw UserError("the save has grown too large");
    replace_durably(folder_, text);
    known_ = profile;
}

} // namespace halflight
