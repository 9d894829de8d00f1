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

    /// All that can be read of the save, and of any that a release which could not read them has set aside.
    Profile load();
    /// Stores what has changed since the last load or save, on top of whatever another game has stored meanwhile.
    /// The file is at every moment the old save or the new one, whole.
    void save(const Profile& profile);

    /// Notes that play has gone on past what the file holds, until it is next replaced. It needs no room on the disk.
    void mark_as_behind() const;
    /// Whether it has that mark, or is where it could not have been given one.
    bool may_be_behind() const;

    /// What to tell the player about a save that could not be read whole, and where it is kept. Usually empty.
    const std::string& set_aside_notice() const { return notice_; }

private:
    /// Whatever would be lost by writing over the file is first moved or copied.
    Profile read_to_replace();
    Profile with_saves_set_aside(Profile profile);

    Path folder_;
    Profile known_;
    bool is_damaged_ = false;      ///< In part, so it is to be replaced even if nothing has changed.
    std::vector<Path> taken_back_; ///< They count as copies once the save holds what they do.
    std::string copied_;           ///< So that a save which keeps failing does not copy the same file again.
    std::string notice_;
};

} // namespace halflight
