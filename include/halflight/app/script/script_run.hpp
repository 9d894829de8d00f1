#pragma once

#include "halflight/app/script/run_outputs.hpp"
#include "halflight/app/script/script_source.hpp"
#include "halflight/term/layout/compose.hpp"

namespace halflight {

/// One script under `run`. Making it reads the script and its levels through, and throws for any fault in them.
class ScriptRun {
public:
    ScriptRun(const Path& path, const Assignments& flags, Capabilities capabilities, bool updates_pictures);

    /// The levels and pictures that the script reads. The caller adds the scripts, the faulty ones too.
    void list_inputs(FileGuard& guard) const;
    void check_outputs(FileGuard& guard) const;
    /// Returns a message for each failed `expect`.
    std::vector<std::string> play(RunOutputs& outputs);

private:
    // Each returns what went wrong, if it is an `expect` that failed.
    std::string perform(const ExpectField& test) const;
    std::string perform(const ExpectText& test) const;
    std::string perform(const ExpectFrame& test) const;
    std::string perform(const PictureShot& shot) const;
    std::string perform(const TerminalShot& shot) const;
    std::string perform(const ProfileChange& change);
    std::string perform(const LevelMark& mark) const;
    std::unique_ptr<Frame> drawn() const;

    ScriptSource source_;
    Capabilities capabilities_;
    bool updates_pictures_;
    std::optional<Game> game_;
    Ticks total_ticks_ = 0;
    std::vector<Path> level_files_;
    std::set<std::string> shots_;
    std::set<std::string> pictures_;
    std::set<std::string> stored_pictures_; ///< Those that no shot before them has made.
};

} // namespace halflight
