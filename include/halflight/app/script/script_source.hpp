#pragma once

#include "halflight/app/cli/launch.hpp"
#include "halflight/formats/script/script.hpp"

#include <streambuf>

namespace halflight {

/// A script that can be read more than once: first to find its faults before anything is written, then to play it.
/// A file is read again from disk; only a pipe has to be kept in memory.
class ScriptSource {
public:
    explicit ScriptSource(Path path);

    const Path& path() const { return path_; }
    /// From the start. The reader before it must not be used again.
    ScriptReader read();
    /// Closes the file, so that many scripts can wait their turn.
    void rest() { buffer_.reset(); }
    /// Paths in a script count from its own folder or, if it is piped, from the working one.
    Path folder() const { return piped_ ? Path() : path_.parent_path(); }
    Path resolve(const std::string& named) const { return folder() / (named == "-" ? "./-" : named); }
    /// The game that the script's header and the flags ask for.
    Game start(Catalog& catalog, const ScriptHeader& header, const Assignments& flags) const;

private:
    Path path_;
    std::optional<std::string> piped_;
    std::unique_ptr<std::streambuf> buffer_;
};

} // namespace halflight
