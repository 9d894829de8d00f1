#pragma once

#include "halflight/app/script/run_outputs.hpp"
#include "halflight/app/script/script_source.hpp"
#include "halflight/app/script/script_tests.hpp"

namespace halflight {

/// One script under `run`. Making it reads the script and its levels through, and throws for any fault in them.
class ScriptRun {
public:
    /// Tells `guard` of the levels, pictures and included files that the script reads.
    ScriptRun(const Path& path, const Assignments& flags, TestOptions options, FileGuard& guard);

    void check_outputs(FileGuard& guard) const { tests_.value().check_outputs(guard); }
    /// Returns a message for each failure.
    std::vector<std::string> play(RunOutputs& outputs);

private:
    ScriptSource source_;
    std::optional<Game> game_;
    std::optional<ScriptTests> tests_;
    Ticks counted_ticks_ = 0;
};

} // namespace halflight
