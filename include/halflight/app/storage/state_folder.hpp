#pragma once

#include "halflight/app/storage/files.hpp"

#include <optional>

// The files in a player's own folder. Failures throw a UserError that names the cause but no path.

namespace halflight {

/// Held from reading a file until it is replaced. It makes the folder if need be, and gives up in the end, as the
/// holder may have been stopped.
class StateLock {
public:
    explicit StateLock(const Path& folder);

private:
    FileHandle file_;
};

/// Nothing if there is no such file yet. `what` names it to the player.
std::optional<std::string> read_state_file(const Path& path, std::size_t limit, std::string_view what);
/// The file is at every moment the old one or the new one, whole.
void replace_durably(const Path& path, std::string_view bytes);
/// For "save.json", the first of "save.WHY-1.json" and so on that is not taken.
Path numbered_beside(const Path& path, std::string_view why);
/// Renames the file to that, and returns its new name.
std::string set_aside(const Path& path, std::string_view why);

} // namespace halflight
