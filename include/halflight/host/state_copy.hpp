#pragma once

#include "halflight/host/state_owner.hpp"

namespace halflight {

/// The folder by which a backup is known. It is never part of a state.
inline constexpr std::string_view kBackupMark = ".halflight-backup";

/// Copies a host's state into a new folder while people play, with the times of files, and checks the database's copy.
/// It reads as `owner`, if there is one, and follows no link. `state` has no link in its path.
void copy_state(const Path& state, const Path& copy, const std::optional<SystemAccount>& owner);

/// Gives a file or a folder that time, and waits until it is on the disk.
void settle_copy(const Path& path, std::filesystem::file_time_type time);

} // namespace halflight
