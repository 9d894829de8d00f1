#include "halflight/app/storage/save_store.hpp"

#include "halflight/app/storage/state_folder.hpp"
#include "halflight/formats/save/save_file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

namespace halflight {
namespace {

constexpr std::string_view kSaveName = "save.json";

/// Nothing if there is no save yet.
std::optional<std::string> read_save_text(const Path& folder) {
    return read_state_file(folder / kSaveName, kMaxSaveBytes, "the save");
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
        const StateLock lock(folder_);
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
    const std::string name = set_aside(folder_ / kSaveName, is_newer ? "newer" : "damaged");
    notice_ = fmt::format("the save {}; it is kept aside as {}", is_newer ? "is from a newer halflight" : "was damaged",
                          name);
    return {};
}

// The mark is a time of zero. A full disk may have no room for even an empty file.
void SaveStore::mark_as_behind() const {
    const utimbuf never{};
    utime((folder_ / kSaveName).c_str(), &never);
}

bool SaveStore::may_be_behind() const {
    struct stat status {};
    return stat((folder_ / kSaveName).c_str(), &status) == 0 &&
           (status.st_mtime == 0 || access(folder_.c_str(), W_OK) != 0);
}

void SaveStore::save(const Profile& profile) {
    const StateLock lock(folder_);
    if (profile == known_) return;
    const Profile stored = read_or_set_aside();
    const bool has_news = stored != Profile{} && stored != known_;
    const std::string text = write_save_file(has_news ? merge(stored, known_, profile) : profile);
    if (text.size() > kMaxSaveBytes) throw UserError("the save has grown too large");
    replace_durably(folder_ / kSaveName, text);
    known_ = profile;
}

} // namespace halflight
