#include "halflight/app/host/client_command.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"

#include <fmt/ranges.h>

namespace halflight {
namespace {

constexpr std::size_t kLongestCommand = 512;
constexpr std::size_t kLongestPlayerName = 12;

void check_name(std::string_view name) {
    const bool plain =
        lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") == std::string::npos &&
        std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; });
    if (plain && !name.empty() && name.size() <= kLongestPlayerName) return;
    throw UserError(fmt::format("--name is 1 to {} of a-z, A-Z, 0-9, '.', '_' and '-', not {}", kLongestPlayerName,
                                in_quotes(name)));
}

const Flag* find_open_flag(std::string_view dashed) {
    for (const Flag& flag : all_flags()) {
        if (flag.open_to_clients && flag.dashed() == dashed) return &flag;
    }
    return nullptr;
}

} // namespace

Request parse_client_command(std::string_view text) {
    if (text.size() > kLongestCommand) throw UserError("the command is too long");
    std::vector<std::string_view> words = split(text, ' ');
    std::erase(words, "");
    Request request;
    for (std::size_t i = !words.empty() && words[0] == "--" ? 1 : 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        const std::size_t equals = word.find('=');
        const bool has_value = equals != std::string_view::npos;
        const Flag* flag = find_open_flag(word.substr(0, equals));
        if (flag == nullptr || (has_value && flag->value_name.empty())) {
            throw UserError(fmt::format("this host only plays the game, and does not take {}", in_quotes(word)));
        }
        const bool takes_next = !flag->value_name.empty() && !has_value;
        if (takes_next && ++i == words.size()) throw UserError(flag->dashed() + " needs a value");
        request.add(*flag, has_value ? word.substr(equals + 1) : takes_next ? words[i] : "");
    }
    if (request.has("name")) check_name(request.text("name"));
    request.check();
    return request;
}

std::string client_usage(const std::vector<std::string>& level_names) {
    std::string flags = "flags:";
    for (const Flag& flag : all_flags()) {
        if (flag.open_to_clients) flags += " " + flag.dashed();
    }
    const std::string levels = fmt::format("levels: {}", fmt::join(level_names, " "));
    std::string text = "usage: ssh -t USER@HOST -- [--level NAME] [--fog off|bands|dither] [--name NAME] ...\n";
    for (const std::string& paragraph : {flags, levels}) {
        for (const std::string& line : wrap(paragraph, 79)) text += line + '\n';
    }
    return text;
}

} // namespace halflight
