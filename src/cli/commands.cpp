#include "halflight/cli/commands.hpp"
#include "halflight/host/commands.hpp"

namespace halflight {

const std::vector<Subcommand>& all_commands() {
    using Count = Operand::Count;
    using Kind = Operand::Kind;
    // clang-format off
    static const std::vector<Subcommand> commands{
        {"play", play_command, "Halflight: a first-person game for the terminal. With no command, it plays.",
         {{"file", Count::any, Kind::level_or_file, "Levels, campaigns or folders to play, as for --level"}}},
        {"run", run_command, "Run scripts, with no terminal and no clock",
         {{"script", Count::many, Kind::file, "Script files, or folders of them; - is standard input"}}},
        {"replay", replay_command, "Watch a script in the terminal, at game speed",
         {{"script", Count::one, Kind::file, "A script or a recording"}}},
        {"check", check_command, "Find the faults of levels, and prove that they can be won",
         {{"level", Count::many, Kind::level_or_file, "Level files, campaign files, folders or built-in names"}}},
        {"solve", solve_command, "Print a script that wins"},
        {"generate", generate_command, "Print a generated level"},
        {"import", import_command, "Print a level made from a grid, a cub3D file or a Tiled map",
         {{"map", Count::one, Kind::file, "The other tool's file; - is standard input"}}},
        {"install", install_command, "Check a level, a campaign or a folder, and copy it to where the menu finds it",
         {{"path", Count::one, Kind::file, "--level then takes its name, less any ending"}}},
        {"schema", schema_command, "Print the JSON Schema of level files, for editors"},
        {"list", list_command, "List the levels and campaigns"},
        {"host", host_command, "Serve one player, as OpenSSH's ForceCommand"},
        {"scores", scores_command, "Print a host's leaderboards, or an entry's recording",
         {{"level", Count::optional, Kind::level, "Only this level's board"},
          {"rank", Count::optional, Kind::other, "Print this entry's recording, for run to verify"}}},
        {"players", players_command, "List a host's players, or ban, unban, rename, release or erase one",
         {{"action", Count::optional, Kind::other, "list, ban, unban, rename, release or erase"},
          {"player", Count::optional, Kind::other, "A name, or a key as SHA256:..."},
          {"name", Count::optional, Kind::other, "The new name, for rename"}}},
        {"backup", backup_command, "Make a whole, checked copy of a host's state",
         {{"dir", Count::one, Kind::file, "A new or empty folder, or an earlier backup to replace"}}},
        {"completions", completions_command, "Print a shell's completion script",
         {{"shell", Count::one, Kind::shell, "bash, zsh or fish"}}},
    };
    // clang-format on
    return commands;
}

} // namespace halflight
