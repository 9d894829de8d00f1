#pragma once

#include "halflight/app/flags/request.hpp"

namespace halflight {

// Each returns the exit status, or throws a UserError for status 2.
int play_command(const Request& request);
int run_command(const Request& request);
int replay_command(const Request& request);
int check_command(const Request& request);
int solve_command(const Request& request);
int generate_command(const Request& request);
int import_command(const Request& request);
int schema_command(const Request& request);
int list_command(const Request& request);
int completions_command(const Request& request);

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

/// Playing comes first.
const std::vector<Subcommand>& all_commands();

/// Parses the command line and runs its command.
int run_command_line(int argc, char** argv);

} // namespace halflight
