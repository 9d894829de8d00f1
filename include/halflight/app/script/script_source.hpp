#pragma once

#include "halflight/app/flags/launch.hpp"
#include "halflight/formats/script/script.hpp"

#include <streambuf>

namespace halflight {

inline constexpr const char* kPipedName = "<stdin>";

/// A path that a script in this folder names.
Path named_from(const Path& folder, const std::string& named);
/// Opens the files that a script in this folder includes, and tells `guard` of each unless that is null.
OpenInclude includes_from(const Path& folder, FileGuard* guard = nullptr);
/// The game that a script's header and the flags ask for.
Game start_game(Catalog& catalog, const ScriptHeader& header, const Path& folder, const Assignments& flags);

/// A script that can be read more than once: first to find its faults before anything is written, then to play it.
/// A file is read again from disk; only a pipe has to be kept in memory.
class ScriptSource {
public:
    explicit ScriptSource(Path path);

    const Path& path() const { return path_; }
    /// From the start. The reader before it must not be used again.
    ScriptReader read();
    /// The same, but without repeating anything.
    ScriptReader read_once(FileGuard* guard = nullptr);
    /// Closes the file, so that many scripts can wait their turn.
    void rest() { buffer_.reset(); }
    /// Paths in a script count from its own folder or, if it is piped, from the working one.
    Path folder() const { return piped_ ? Path() : path_.parent_path(); }
    Game start(Catalog& catalog, const ScriptHeader& header, const Assignments& flags) const {
        return start_game(catalog, header, folder(), flags);
    }

private:
    ScriptReader open(bool repeats, FileGuard* guard);

    Path path_;
    std::optional<std::string> piped_;
    std::unique_ptr<std::streambuf> buffer_;
};

} // namespace halflight
