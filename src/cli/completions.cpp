#include "halflight/app/storage/catalog.hpp"
#include "halflight/cli/commands.hpp"

#include <fmt/ranges.h>

namespace halflight {
namespace {

constexpr std::array<std::string_view, 3> kShellNames{"bash", "zsh", "fish"};

template <class Range>
std::string joined(const Range& words, std::string_view separator = " ") {
    return fmt::to_string(fmt::join(words, separator));
}

/// With those that CLI11 adds.
std::vector<Flag> flags_of(const Subcommand& command) {
    std::vector<Flag> flags{{.name = "help", .help = "Print this help message and exit"}};
    if (command.plays()) flags.push_back({.name = "version", .help = "Print the version"});
    std::ranges::copy_if(all_flags(), std::back_inserter(flags),
                         [&](const Flag& flag) { return flag.is_for(command.name); });
    return flags;
}

Operand::Kind operand_kind(const Subcommand& command) {
    return command.operands.empty() ? Operand::Kind::other : command.operands.front().kind;
}

bool takes_files(const Flag& flag) {
    return flag.value_name.find("FILE") != std::string::npos || flag.value_name == "DIR";
}

/// Without what would end a quoted string, or a description, in any of the shells.
std::string plain(std::string help) {
    std::ranges::replace(help, ':', ',');
    std::erase_if(help, [](char c) { return std::string_view("'[]:\\").find(c) != std::string_view::npos; });
    return help;
}

/// The same facts, put in each shell's words.
struct Completions {
    std::string levels = joined(Catalog().names());

    std::string words_for(const Flag& flag) const { return flag.name == "level" ? levels : joined(flag.value.choices); }

    std::string operands_of(const Subcommand& command) const {
        if (command.plays()) return command_names(" ");
        const Operand::Kind kind = operand_kind(command);
        if (kind == Operand::Kind::shell) return joined(kShellNames);
        return kind == Operand::Kind::level || kind == Operand::Kind::level_or_file ? levels : "";
    }

    static bool has_file_operands(const Subcommand& command) {
        return operand_kind(command) == Operand::Kind::file || operand_kind(command) == Operand::Kind::level_or_file;
    }

    static std::string command_names(std::string_view separator) {
        std::vector<std::string> names;
        for (const Subcommand& command : all_commands()) {
            if (!command.plays()) names.push_back(command.name);
        }
        return joined(names, separator);
    }

    std::string bash() const {
        std::string cases;
        for (const Subcommand& command : all_commands()) {
            std::vector<std::string> flags;
            for (const Flag& flag : flags_of(command)) {
                flags.push_back(flag.dashed());
                if (flag.value_name.empty()) continue;
                cases += fmt::format("    {}:--{}) words='{}' files={} ;;\n", command.name, flag.name, words_for(flag),
                                     takes_files(flag));
            }
            cases += fmt::format("    {}:*) words='{}' files={} flags='{}' ;;\n", command.name, operands_of(command),
                                 has_file_operands(command), joined(flags));
        }
        return fmt::format(R"sh(# shellcheck shell=bash
_halflight() {{
    local typed=${{COMP_WORDS[COMP_CWORD]}} command=play words='' flags='' files=false
    case $COMP_CWORD:${{COMP_WORDS[1]}} in 1:*) ;; *:{}) command=${{COMP_WORDS[1]}} ;; esac
    case $command:${{COMP_WORDS[COMP_CWORD - 1]}} in
{}    esac
    if [[ $typed == -* ]]; then words=$flags files=false; fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed"; if $files; then compgen -f -- "$typed"; fi)
}}
complete -o filenames -F _halflight halflight
)sh",
                           command_names(" | *:"), cases);
    }

    static std::string zsh_action(const std::string& words, bool files) {
        if (words.empty()) return files ? "_files" : " ";
        return files ? fmt::format("{{compadd {}; _files}}", words) : "(" + words + ")";
    }

    std::string zsh() const {
        std::string cases;
        for (const Subcommand& command : all_commands()) {
            const bool plays = command.plays();
            std::string one = plays ? "*)\n" : command.name + ")\n    shift words\n    (( CURRENT-- ))\n";
            one += "    _arguments \\\n";
            for (const Flag& flag : flags_of(command)) {
                const std::string value =
                    flag.value_name.empty() ? "" : ":value:" + zsh_action(words_for(flag), takes_files(flag));
                one += fmt::format("        '*--{}[{}]{}' \\\n", flag.name, plain(flag.description()), value);
            }
            one += fmt::format("        '{}:argument:{}'\n    ;;\n", plays ? "1" : "*",
                               zsh_action(operands_of(command), has_file_operands(command)));
            cases.insert(0, one); // Playing comes first, and its case matches anything.
        }
        return fmt::format(
            "#compdef halflight\nlocal command\n(( CURRENT > 2 )) && command=$words[2]\ncase $command in\n{}esac\n",
            cases);
    }

    std::string fish() const {
        std::string text = "complete -c halflight -f\n";
        for (const Subcommand& command : all_commands()) {
            const bool plays = command.plays();
            const std::string start = fmt::format("complete -c halflight -n '{}__fish_seen_subcommand_from {}'",
                                                  plays ? "not " : "", plays ? command_names(" ") : command.name);
            text += fmt::format("{} -a '{}'{}\n", start, operands_of(command), has_file_operands(command) ? " -F" : "");
            for (const Flag& flag : flags_of(command)) {
                const std::string value =
                    flag.value_name.empty()
                        ? ""
                        : fmt::format(" {} -a '{}'", takes_files(flag) ? "-r -F" : "-x", words_for(flag));
                text += fmt::format("{} -l {} -d '{}'{}\n", start, flag.name, plain(flag.description()), value);
            }
        }
        return text;
    }
};

} // namespace

int completions_command(const Request& request) {
    constexpr std::array kWriters{&Completions::bash, &Completions::zsh, &Completions::fish};
    print((Completions{}.*kWriters[require_word("shell", request.operands.front(), kShellNames)])());
    return 0;
}

} // namespace halflight
