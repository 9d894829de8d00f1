#include "halflight/app/storage/save_store.hpp"

#include "halflight/app/storage/state_folder.hpp"
#include "halflight/formats/save/save_file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>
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
        if (const auto text = read_save_text(folder_)) {
            SalvagedSave save = salvage_save_file(*text);
            known_ = std::move(save.profile);
            is_damaged_ = !save.damage.empty();
        }
    } catch (const UserError&) {
        const StateLock lock(folder_);
        known_ = read_to_replace();
    }
    return with_saves_set_aside(known_);
}

Profile SaveStore::with_saves_set_aside(Profile profile) {
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, error)) {
        const std::string name = entry.path().filename().string();
        if (!(name.starts_with("save.newer-") || name.starts_with("save.damaged-")) || !name.ends_with(".json")) {
            continue;
        }
        try {
            const std::string text = read_state_file(entry.path(), kMaxSaveBytes, name).value_or("");
            profile = merge(salvage_save_file(text).profile, {}, profile);
            taken_back_.push_back(entry.path());
        } catch (const UserError&) {
            continue; // It stays where it is, for a later release or for its owner.
        }
    }
    return profile;
}

Profile SaveStore::read_to_replace() {
    const Path path = folder_ / kSaveName;
    const auto text = read_save_text(folder_);
    if (!text) return {};
    SalvagedSave save;
    try {
        save = salvage_save_file(*text);
    } catch (const UserError& error) {
        const bool is_newer = dynamic_cast<const NewerSave*>(&error) != nullptr;
        notice_ =
            fmt::format("the save {}; it is kept aside as {}", is_newer ? "is from a newer halflight" : "was damaged",
                        set_aside(path, is_newer ? "newer" : "damaged"));
        return {};
    }
    if ((save.format < kSaveFormat || !save.damage.empty()) && *text != copied_) {
        const Path copy = numbered_beside(path, "copy");
        replace_durably(copy, *text);
        copied_ = *text;
        if (!save.damage.empty()) notice_ = "part of the save was damaged; it is kept as " + copy.filename().string();
    }
    return std::move(save.profile);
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
    if (profile == known_ && !is_damaged_ && taken_back_.empty()) return;
    const Profile stored = read_to_replace();
    const bool has_news = stored != Profile{} && stored != known_;
    const std::string text = write_save_file(has_news ? merge(stored, known_, profile) : profile);
    if (text.size() > kMaxSaveBytes) throw UserError("the save has grown too large");
    replace_durably(folder_ / kSaveName, text);
    known_ = profile;
    is_damaged_ = false;
    for (const Path& aside : std::exchange(taken_back_, {})) {
        std::error_code gone; // Another game may have taken it back too.
        std::filesystem::rename(aside, numbered_beside(folder_ / kSaveName, "copy"), gone);
    }
}

} // namespace halflight
