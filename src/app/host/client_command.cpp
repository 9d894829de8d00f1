#include "halflight/app/host/client_command.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"

#include <fmt/ranges.h>

namespace halflight {
namespace {

// Spelt out, so that a setting added to the game is not open to strangers until it is added here.
constexpr std::array<std::string_view, 17> kClientFlags{
    "level",      "fog",    "fog-start",  "fog-max", "fog-color", "torch", "flicker", "day-length", "no-lamps",
    "no-minimap", "steady", "difficulty", "seed",    "colors",    "ascii", "fps",     "name"};
constexpr std::size_t kLongestCommand = 512;
constexpr std::size_t kLongestPlayerName = 12;

std::string checked_name(std::string_view name) {
    const bool plain =
        lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") == std::string::npos &&
        std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; });
    if (plain && !name.empty() && name.size() <= kLongestPlayerName) return std::string(name);
    throw UserError(fmt::format("--name is 1 to {} of a-z, A-Z, 0-9, '.', '_' and '-', not {}", kLongestPlayerName,
                                in_quotes(name)));
}

bool takes_value(std::string_view flag) {
    if (flag == "colors" || flag == "fps" || flag == "name") return true;
    return flag != "ascii" && !find_setting(flag).value_name.empty();
}

void apply_flag(ClientCommand& command, std::string_view flag, std::string_view value) {
    if (flag == "colors") {
        command.terminal.colors = value;
    } else if (flag == "fps") {
        command.terminal.fps = value;
    } else if (flag == "ascii") {
        command.terminal.ascii = true;
    } else if (flag == "name") {
        command.name = checked_name(value);
    } else {
        command.settings.push_back({std::string(flag), std::string(value), {}});
    }
}

} // namespace

ClientCommand parse_client_command(std::string_view text) {
    if (text.size() > kLongestCommand) throw UserError("the command is too long");
    std::vector<std::string_view> words = split(text, ' ');
    std::erase(words, "");
    ClientCommand command;
    for (std::size_t i = !words.empty() && words[0] == "--" ? 1 : 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        const std::size_t equals = word.find('=');
        const std::string_view flag = word.starts_with("--") ? word.substr(2, equals - 2) : "";
        const bool has_value = equals != std::string_view::npos;
        if (std::ranges::count(kClientFlags, flag) == 0 || (has_value && !takes_value(flag))) {
            throw UserError(fmt::format("this host only plays the game, and does not take {}", in_quotes(word)));
        }
        if (takes_value(flag) && !has_value && ++i == words.size()) {
            throw UserError(fmt::format("--{} needs a value", flag));
        }
        apply_flag(command, flag, has_value ? word.substr(equals + 1) : takes_value(flag) ? words[i] : "");
    }
    make_setup(command.settings);
    display_options(command.terminal, {});
    return command;
}

std::string client_usage(const std::vector<std::string>& level_names) {
    const std::string flags = fmt::format("flags: --{}", fmt::join(kClientFlags, " --"));
    const std::string levels = fmt::format("levels: {}", fmt::join(level_names, " "));
    std::string text = "usage: ssh -t USER@HOST -- [--level NAME] [--fog off|bands|dither] [--name NAME] ...\n";
    for (const std::string& paragraph : {flags, levels}) {
        for (const std::string& line : wrap(paragraph, 79)) text += line + '\n';
    }
    return text;
}

} // namespace halflight
