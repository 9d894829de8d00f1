#pragma once

#include "halflight/app/flags/request.hpp"

namespace halflight {

/// A word of the command line that is neither the command nor a flag.
struct Operand {
    enum class Count { one, optional, many, any };                ///< `many` is at least one.
    enum class Kind { other, file, level, level_or_file, shell }; ///< For the shells to complete.

    std::string name;
    Count count = Count::one;
    Kind kind = Kind::other;
    std::string help;

    bool repeats() const { return count == Count::many || count == Count::any; }
    bool is_required() const { return count == Count::one || count == Count::many; }
};

struct Subcommand {
    std::string name;
    int (*run)(const Request&);
    std::string help;
    std::vector<Operand> operands;

    /// Playing is what happens when no command is named.
    bool plays() const { return name == "play"; }
};

/// Parses the command line and runs its command. The first of the commands is playing.
int run_command_line(std::span<const Subcommand> commands, int argc, char** argv);

/// The words of a host's client, who may give only the flags that are open to clients, `also`, and so many operands.
/// Throws a UserError for anything else.
Request parse_client_flags(const std::vector<std::string_view>& words, int most_operands = 0,
                           std::string_view also = {});

} // namespace halflight
