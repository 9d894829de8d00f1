#include "halflight/base/actions.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/save/save_file.hpp"
#include "halflight/formats/script/script.hpp"

#include <cctype>
#include <fmt/ranges.h>

namespace halflight {

std::string script_line(const Assignment& setting) {
    const auto is_plain = [](unsigned char byte) {
        return (byte < 0x80 && std::isalnum(byte) != 0) ||
               std::string_view("./-_").find(static_cast<char>(byte)) != std::string::npos;
    };
    const std::string line = (setting.is_default ? "default " : "set ") + setting.name;
    if (setting.value.empty()) return line + '\n';
    if (std::ranges::all_of(setting.value, is_plain)) return fmt::format("{} {}\n", line, setting.value);
    // A file's name may hold any bytes, and none of them may end the line or reach a terminal.
    const bool is_text = printable(setting.value) == setting.value;
    std::string escaped;
    for (const char letter : setting.value) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += !is_text && (byte < ' ' || byte > '~') ? fmt::format("\\x{:02x}", byte) : std::string(1, letter);
    }
    return fmt::format("{} \"{}\"\n", line, escaped);
}

std::string script_line(Hold hold) {
    std::vector<std::string_view> names;
    for (int i = 0; i < count(button_names()); ++i) {
        if (hold.buttons.has(static_cast<Button>(i))) names.push_back(button_names()[i]);
    }
    const std::string buttons = fmt::to_string(fmt::join(names, "+"));
    if (buttons.empty()) return fmt::format("wait {}\n", hold.ticks);
    return hold.ticks == 1 ? fmt::format("tap {}\n", buttons) : fmt::format("hold {} {}\n", buttons, hold.ticks);
}

std::string script_line(const LevelMark& mark) {
    return fmt::format("fingerprint {}\n", mark.fingerprint);
}

std::string script_line(const ProfileChange& change) {
    return "profile " + write_save_file(change.profile);
}

std::string script_text(const Tape& tape) {
    std::string text;
    for (const Hold hold : tape) text += script_line(hold);
    return text;
}

std::string script_header(const Assignments& settings) {
    std::string text = fmt::format("format {}\n", kScriptFormat);
    for (const Assignment& setting : settings) text += script_line(setting);
    return text;
}

} // namespace halflight
