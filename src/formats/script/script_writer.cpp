#include "halflight/base/actions.hpp"
#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/save/save_file.hpp"
#include "halflight/formats/script/script.hpp"

#include <fmt/ranges.h>

#include <iomanip>
#include <sstream>

namespace halflight {

std::string script_line(const Assignment& setting) {
    if (setting.value.find_first_of("\r\n") != std::string::npos) {
        throw UserError(fmt::format("a script cannot name {}, which has a line break", in_quotes(setting.value)));
    }
    std::ostringstream line;
    line << (setting.is_default ? "default " : "set ") << setting.name;
    if (setting.value.find_first_of(" \t#\"'") != std::string::npos) {
        line << ' ' << std::quoted(setting.value);
    } else if (!setting.value.empty()) {
        line << ' ' << setting.value;
    }
    return line.str() + '\n';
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
