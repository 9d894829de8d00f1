#pragma once

#include "halflight/app/storage/files.hpp"
#include "halflight/formats/save/preferences_file.hpp"

#include <functional>
#include <optional>

namespace halflight {

/// One player's file of preferences, beside their save. With no folder, choices last only as long as this does.
class PreferenceStore {
public:
    PreferenceStore() = default;
    /// `find_folder` may throw a UserError if there is nowhere to keep the file.
    explicit PreferenceStore(const std::function<Path()>& find_folder);

    const RememberedChoices& remembered() const { return remembered_; }
    /// Makes the change on top of whatever another game has stored meanwhile.
    void change(const std::function<void(RememberedChoices&)>& edit);
    /// Why the file could not be read or written the last time, if it could not. It names no path.
    const std::string& problem() const { return problem_; }

private:
    std::optional<Path> folder_;
    RememberedChoices remembered_;
    std::string problem_;
};

} // namespace halflight
