#pragma once

#include "halflight/base/words.hpp"
#include "halflight/game/campaign.hpp"
#include "halflight/generator/generator.hpp"
#include "halflight/world/level/overrides.hpp"

namespace halflight {

/// What the settings choose: which game is played, and how it looks.
struct Setup {
    std::vector<std::string> levels;
    std::optional<std::uint64_t> seed;
    Difficulty difficulty = Difficulty::normal;
    std::optional<std::string> date;
    int edition = kNewestEdition;
    Overrides overrides;
};

struct Assignment {
    std::string name;
    std::string value;
    std::string origin;      ///< "script:line", or empty for a flag.
    std::string folder;      ///< Of the included file that has the line, from the script's folder.
    bool is_default = false; ///< It counts only if nothing else sets that name.
};
using Assignments = std::vector<Assignment>;

/// Later assignments win, except that levels add up.
Setup make_setup(const Assignments& assignments);

} // namespace halflight
