#pragma once

#include "halflight/app/storage/files.hpp"
#include "halflight/game/profile.hpp"

namespace halflight {

/// One player's save file. Failures throw a UserError that names the cause but no path, since a host shows it.
class SaveStore {
public:
    explicit SaveStore(Path folder) : folder_(std::move(folder)) {}

    /// Under XDG_STATE_HOME, or else in the home folder.
    static Path default_folder();

    Profile load();
    /// Stores what has changed since the last load or save, on top of whatever another game has stored meanwhile.
    /// The file is at every moment the old save or the new one, whole.
    void save(const Profile& profile);

    /// Notes that play has gone on past what the file holds, until it is next replaced. It needs no room on the disk.
    void mark_as_behind() const;
    /// Whether it has that mark, or is where it could not have been given one.
    bool may_be_behind() const;

    /// What to tell the player about a save that could not be read and was moved out of harm's way. Usually empty.
    const std::string& set_aside_notice() const { return notice_; }

private:
    Profile read_or_set_aside();

    Path folder_;
    Profile known_;
    std::string notice_;
};

} // namespace halflight
