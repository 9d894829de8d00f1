#include "halflight/host/client_command.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"
#include "halflight/host/names.hpp"

#include <fmt/ranges.h>

namespace halflight {
namespace {

constexpr std::size_t kLongestCommand = 512;

} // namespace

std::vector<std::string_view> client_words(std::string_view text) {
    if (text.size() > kLongestCommand) throw UserError("the command is too long");
    std::vector<std::string_view> words = split(text, ' ');
    std::erase(words, "");
    if (!words.empty() && words[0] == "--") words.erase(words.begin());
    return words;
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
