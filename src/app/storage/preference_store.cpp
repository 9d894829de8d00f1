#include "halflight/app/storage/preference_store.hpp"

#include "halflight/app/storage/state_folder.hpp"

namespace halflight {
namespace {

constexpr std::string_view kPreferencesName = "preferences.json";

RememberedChoices read_or_replace_damaged(const Path& folder) {
    const auto text = read_state_file(folder / kPreferencesName, kMaxPreferencesBytes, "the file");
    try {
        return text ? read_preferences_file(*text) : RememberedChoices{};
    } catch (const NewerPreferences&) {
        throw;
    } catch (const UserError&) {
        set_aside(folder / kPreferencesName, "damaged");
        return {};
    }
}

} // namespace

PreferenceStore::PreferenceStore(const std::function<Path()>& find_folder) {
    try {
        folder_ = find_folder();
        const auto text = read_state_file(*folder_ / kPreferencesName, kMaxPreferencesBytes, "the file");
        if (text) remembered_ = read_preferences_file(*text);
    } catch (const UserError& error) {
        // A player with nowhere to save is told so already.
        if (folder_) problem_ = std::string(kPreferencesName) + " is not used: " + error.what();
    }
}

void PreferenceStore::change(const std::function<void(RememberedChoices&)>& edit) {
    edit(remembered_);
    if (!folder_) return;
    try {
        const StateLock lock(*folder_);
        RememberedChoices stored = read_or_replace_damaged(*folder_);
        edit(stored);
        const std::string text = write_preferences_file(stored);
        if (text.size() > kMaxPreferencesBytes) throw UserError("it has grown too large");
        replace_durably(*folder_ / kPreferencesName, text);
        problem_.clear();
    } catch (const UserError& error) {
        problem_ = std::string(kPreferencesName) + " is not written: " + error.what();
    }
}

} // namespace halflight
