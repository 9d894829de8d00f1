#pragma once

#include "halflight/base/words.hpp"
#include "halflight/generator/generator.hpp"
#include "halflight/world/level/overrides.hpp"

namespace halflight {

/// What the settings choose: which game is played, and how it looks.
struct Setup {
    std::vector<std::string> levels;
    std::optional<std::uint64_t> seed;
    Difficulty difficulty = Difficulty::normal;
    std::optional<std::string> date;
    Overrides overrides;
};

/// One of the game's settings. The command line, a script's `set` and a host's client all go through this table.
struct Setting {
    std::string_view name;
    std::string_view value_name; ///< Empty for a switch.
    std::string_view help;
    Words choices;
    /// Throws a UserError that says what would be right.
    void (*apply)(Setup& setup, const Setting& setting, std::string_view value);
};

std::span<const Setting> all_settings();
/// Throws a UserError if there is none.
const Setting& find_setting(std::string_view name);

struct Assignment {
    std::string name;
    std::string value;
    std::string origin; ///< "script:line", or empty for a flag.
};
using Assignments = std::vector<Assignment>;

/// Later assignments win, except that levels add up.
Setup make_setup(const Assignments& assignments);

} // namespace halflight
