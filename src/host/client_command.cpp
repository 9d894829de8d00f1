#include "halflight/host/client_command.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"
#include "halflight/host/names.hpp"

#include <fmt/ranges.h>

namespace halflight {
namespace {

constexpr std::size_t kLongestCommand = 512;

const Flag* find_open_flag(std::string_view dashed) {
    for (const Flag& flag : all_flags()) {
        if (flag.open_to_clients && flag.dashed() == dashed) return &flag;
    }
    return nullptr;
}

} // namespace

std::vector<std::string_view> client_words(std::string_view text) {
    if (text.size() > kLongestCommand) throw UserError("the command is too long");
    std::vector<std::string_view> words = split(text, ' ');
    std::erase(words, "");
    if (!words.empty() && words[0] == "--") words.erase(words.begin());
    return words;
}

Request parse_client_flags(const std::vector<std::string_view>& words) {
    Request request;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        const std::size_t equals = word.find('=');
        const bool has_value = equals != std::string_view::npos;
        const Flag* flag = find_open_flag(word.substr(0, equals));
        if (flag == nullptr || (has_value && flag->value_name.empty())) {
            throw UserError(fmt::format("this host does not take {}", in_quotes(word)));
        }
        const bool takes_next = !flag->value_name.empty() && !has_value;
        if (takes_next && ++i == words.size()) throw UserError(flag->dashed() + " needs a value");
        request.add(*flag, has_value ? word.substr(equals + 1) : takes_next ? words[i] : "");
    }
    if (request.has("name")) check_player_name("--name", request.text("name"));
    request.check();
    return request;
}

std::string client_choices(const std::vector<std::string>& level_names) {
    std::string flags = "flags:";
    for (const Flag& flag : all_flags()) {
        if (flag.open_to_clients) flags += " " + flag.dashed();
    }
    const std::string levels = printable(fmt::format("levels: {}", fmt::join(level_names, " ")));
    std::string text;
    for (const std::string& paragraph : {flags, levels}) {
        for (const std::string& line : wrap(paragraph, 79)) text += line + '\n';
    }
    return text;
}

} // namespace halflight
