#pragma once

#include "halflight/formats/script/settings.hpp"

namespace halflight {

struct Flag;

/// What a flag takes. With none of these set, it is a switch or takes any text.
struct FlagValue {
    std::string_view preset; ///< The value if the flag is not given.
    Words choices;
    std::int64_t lowest = 0; ///< If they differ, the value is a number between the two.
    std::int64_t highest = 0;
    bool whole = true;
    /// Only a setting has this, which lets a script `set` it and a recording keep it. It throws for a bad value.
    void (*apply)(Setup& setup, const Flag& flag, std::string_view value) = nullptr;
};

/// A row of the one table from which come the command line, a script's `set`, what a host's client may ask for,
/// the completions and the man page.
struct Flag {
    std::string_view name;       ///< Without the dashes.
    std::string_view value_name; ///< Empty for a switch.
    std::string_view commands;   ///< Those that take it, with spaces between. Playing is `play`.
    bool open_to_clients = false;
    std::string_view help;
    FlagValue value;

    bool is_for(std::string_view command) const;
    std::string dashed() const { return "--" + std::string(name); }
    /// The help, with the choices, or the range and the default.
    std::string description() const;
    /// The index among the choices, or a UserError.
    int choice(std::string_view text) const;
};

std::span<const Flag> all_flags();
/// Throws a UserError if there is none.
const Flag& find_setting(std::string_view name);

} // namespace halflight
