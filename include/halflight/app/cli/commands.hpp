#pragma once

#include "halflight/app/cli/terminal_flags.hpp"
#include "halflight/app/live/session.hpp"
#include "halflight/formats/script/settings.hpp"

// One function for each command. Each returns the exit status, or throws a UserError for status 2.
// Values come as they were typed, so that each is checked, and its fault worded, in one place.

namespace halflight {

struct PlayArguments {
    Assignments settings;
    TerminalFlags terminal;
    std::string program;
    std::string record;
    bool watch = false;
    bool mute = false;
};
int play_command(const PlayArguments& arguments);
int replay_command(const std::string& script, const PlayArguments& arguments);

struct RunArguments {
    std::vector<std::string> scripts;
    std::string trace;
    std::string frames;
    std::string gif;
    std::string gif_scale = "3";
    std::string wav;
    std::string junit;
    bool update = false;
};
int run_command(const RunArguments& arguments, const Assignments& settings, const TerminalFlags& terminal);

struct CheckArguments {
    std::vector<std::string> levels;
    bool json = false;
    bool draw = false;
};
int check_command(const CheckArguments& arguments);

int solve_command(const Assignments& settings, const std::string& depth);
int generate_command(const Assignments& settings, const std::string& size);
int list_command(bool names_only);

struct HostArguments {
    std::string state = "/var/lib/halflight";
    std::string levels;
    std::string idle_limit = "600";
    std::string max_players = "128";
    std::string max_saves = "2000";
    std::string max_fps = "20";
    std::string max_size = "160x64";
};
int host_command(const HostArguments& arguments);

struct ScoresArguments {
    std::string level;
    std::string rank;
};
int scores_command(const ScoresArguments& arguments, const std::string& state);

/// What the shells need to know of the command line.
struct FlagInfo {
    std::string name; ///< Without the dashes.
    std::string help;
    std::string value_name; ///< Empty for a switch.
    std::vector<std::string> choices;
};
struct CommandInfo {
    std::string name; ///< Empty for playing.
    std::string help;
    std::vector<FlagInfo> flags;
};
inline constexpr std::array<std::string_view, 3> kShellNames{"bash", "zsh", "fish"};
int completions_command(const std::string& shell, const std::vector<CommandInfo>& commands);

/// Parses the command line and runs its command.
int run_command_line(int argc, char** argv);

} // namespace halflight
