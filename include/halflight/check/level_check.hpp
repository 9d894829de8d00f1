#pragma once

#include "halflight/base/preferences.hpp"
#include "halflight/formats/level/level_file.hpp"
#include "halflight/solver/solver.hpp"

namespace halflight {

/// All that `check` finds out about one file.
struct CheckReport {
    std::string file;
    std::string name;
    Diagnostics diagnostics;
    std::optional<Verdict> verdict; ///< None for a level too broken to try, or a campaign whose levels were all won.
    Ticks proof_ticks = 0;          ///< If the level's own proof won it, where the solver could not.
    Ticks solver_ticks = 0;
    int solver_throws = 0;
    int solver_caught = 0;
    Ticks par = 0;
    std::string drawing; ///< The level from above.
    std::string legend;

    bool is_ok() const { return diagnostics.count_from(Severity::fault) == 0; }
};

struct CheckOptions {
    Danger danger = Danger::normal;
    Effort effort;
    /// Gives the presses that the level's proof makes in it, or throws a UserError. Without it no proof is tried.
    std::function<Tape(const LevelFile& file, const CheckOptions& options)> play_proof;
};

/// Adds to the reader's findings what only playing shows.
CheckReport check_level(std::string file, LevelFile parsed, const CheckOptions& options = {});

std::string report_text(const CheckReport& report, bool with_drawing);
std::string report_json(const std::vector<CheckReport>& reports, bool with_drawing);

} // namespace halflight
