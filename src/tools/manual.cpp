// Prints the man page: its template, with the commands and the flags filled in from their tables.
// usage: make-manual TEMPLATE

#include "halflight/app/storage/files.hpp"
#include "halflight/base/text.hpp"
#include "halflight/cli/commands.hpp"

#include <fmt/ranges.h>

namespace halflight {
namespace {

/// In roff, a dash that is to be typed is written \-.
std::string roff(std::string_view text) {
    return fmt::to_string(fmt::join(split(text, '-'), "\\-"));
}

std::string commands_section() {
    std::string text;
    for (const Subcommand& command : all_commands()) {
        if (command.plays()) continue;
        std::string operands;
        std::string help = command.help + ".\n";
        for (const Operand& operand : command.operands) {
            const std::string name = "\\fI" + operand.name + (operand.repeats() ? "\\fR..." : "\\fR");
            operands += operand.is_required() ? " " + name : " [" + name + "]";
            help += fmt::format(".br\n{}: {}.\n", name, operand.help);
        }
        text += fmt::format(".TP\n\\fBhalflight {}\\fR{}\n{}", command.name, operands, roff(help));
    }
    return text;
}

std::string flags_section() {
    std::string text;
    std::string_view heading;
    for (const Flag& flag : all_flags()) {
        if (flag.commands.empty()) continue;
        if (flag.commands != heading) text += fmt::format(".SS For {}\n", fmt::join(split(flag.commands, ' '), ", "));
        heading = flag.commands;
        text += roff(fmt::format(".TP\n.BI {} \" {}\"\n{}.\n", flag.dashed(), flag.value_name, flag.description()));
    }
    return text;
}

} // namespace
} // namespace halflight

int main(int argc, char** argv) try {
    using namespace halflight;
    if (argc != 2) throw UserError("give the man page's template");
    print(fmt::format(fmt::runtime(read_file(argv[1], 1 << 20)), fmt::arg("version", HALFLIGHT_VERSION),
                      fmt::arg("commands", commands_section()), fmt::arg("flags", flags_section())));
    return 0;
} catch (const std::exception& error) {
    halflight::warn(error.what());
    return 1;
}
