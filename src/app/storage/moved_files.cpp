#include "halflight/app/storage/moved_files.hpp"

#include "halflight/app/storage/level_source.hpp"
#include "halflight/world/level/fingerprint.hpp"

namespace halflight {
namespace {

constexpr int kAllAlike = 3;
constexpr int kAlikeIfGone = 2;

bool is_gone(const std::string& id) {
    std::error_code error;
    return is_file_id(id) && !std::filesystem::exists(id, error) && !error;
}

bool have_one_file_name(const Path& a, const Path& b) {
    return a.filename() == b.filename();
}

int likeness(bool same_file_name, const LevelTraits& a, const LevelTraits& b) {
    return (same_file_name ? 1 : 0) + (a.name == b.name ? 1 : 0) + (a.fingerprint == b.fingerprint ? 1 : 0);
}

LevelTraits traits_of(const Level& level) {
    return {level.name, fingerprint(level)};
}

LevelTraits traits_on_disk(const Path& path) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) return {};
    try {
        const LevelFile file = load_level_file(path).file;
        return file.level ? traits_of(*file.level) : LevelTraits{};
    } catch (const UserError&) {
        return {};
    }
}

int likeness_to_stored(const Profile& profile, const std::string& old_id, const std::string& id,
                       const LevelTraits& traits) {
    const bool same_file_name = have_one_file_name(old_id, id);
    if (const auto old = profile.files.find(old_id); old != profile.files.end()) {
        return likeness(same_file_name, old->second, traits);
    }
    // A save of format 1 kept only the path.
    if (!same_file_name) return 0;
    return is_gone(old_id) ? kAlikeIfGone : likeness(true, traits_on_disk(old_id), traits);
}

void take_stars(Profile& profile, const std::string& id, const LevelTraits& traits, int least_likeness) {
    const auto old = std::ranges::find_if(profile.progress, [&](const auto& entry) {
        return is_file_id(entry.first) && likeness_to_stored(profile, entry.first, id, traits) >= least_likeness &&
               (least_likeness == kAllAlike || is_gone(entry.first));
    });
    if (old == profile.progress.end()) return;
    profile.progress[id] = old->second;
    if (!is_gone(old->first)) return;
    profile.files.erase(old->first);
    profile.progress.erase(old);
}

bool has_moved_to(const SavedGame& saved, const Campaign& campaign) {
    const auto could_have_become = [](const std::string& old_word, const std::string& word) {
        return old_word == word || (is_file_id(word) && is_gone(old_word));
    };
    const std::vector<std::string>& words = campaign.source.levels;
    if (saved.source.levels == words || !std::ranges::equal(saved.source.levels, words, could_have_become)) {
        return false;
    }
    const bool same_file_names = std::ranges::equal(saved.source.levels, words, have_one_file_name);
    return std::ranges::any_of(campaign.levels, [&](const CampaignLevel& each) {
        const std::array alike{same_file_names, saved.level_name == each.level->name,
                               each.with_fingerprint(saved.level_fingerprint) != nullptr};
        return std::ranges::count(alike, true) >= kAlikeIfGone;
    });
}

} // namespace

void follow_moved_files(Profile& profile, const Campaign& campaign) {
    std::map<std::string, LevelTraits> files;
    for (const CampaignLevel& each : campaign.levels) {
        if (is_file_id(each.id)) files[each.id] = traits_of(*each.level);
    }
    // The surest first, so that a level does not take the stars of one that is merely like it.
    for (const int least_likeness : {kAllAlike, kAlikeIfGone}) {
        for (const auto& [id, traits] : files) {
            if (!profile.progress.contains(id)) take_stars(profile, id, traits, least_likeness);
            if (profile.progress.contains(id)) profile.files[id] = traits;
        }
    }
    for (SavedGame& saved : profile.games) {
        if (!has_moved_to(saved, campaign)) continue;
        saved.source.levels = campaign.source.levels;
        saved.level_id.clear(); // It was a path in the old place.
    }
}

} // namespace halflight
