#include "toml_slips.hpp"

#include "halflight/base/geometry.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr std::string_view kDigits = "0123456789";

struct Line {
    std::string code; ///< Without its comment, and with each string emptied.
    std::string open; ///< A string that is never closed.
    bool has_backslash = false;
};

Line take_apart(std::string_view text) {
    Line line;
    for (std::size_t i = 0; i < text.size() && text[i] != '#'; ++i) {
        line.code += text[i];
        if (text[i] != '"' && text[i] != '\'') continue;
        const std::size_t end = text.find(text[i], i + 1);
        if (end == std::string_view::npos) {
            line.open = text.substr(i);
            break;
        }
        line.has_backslash |= text[i] == '"' && text.substr(i, end - i).find('\\') != std::string_view::npos;
        line.code += text[i];
        i = end;
    }
    return line;
}

bool has_any(std::string_view text, std::u32string_view characters) {
    return decode_utf8(text).find_first_of(characters) != std::string_view::npos;
}

/// `value` runs from after an equals sign to the next, or to the end of the line.
std::optional<std::string> slip_in_value(std::string_view value) {
    if (value.empty()) return std::nullopt;
    const std::size_t comma = value.find_first_not_of(kDigits, value[0] == '-' ? 1 : 0);
    if (comma != std::string_view::npos && comma > 0 && value[comma] == ',' &&
        value.find_first_of(kDigits, comma) == comma + 1) {
        const std::string_view number = value.substr(0, value.find_first_not_of(kDigits, comma + 1));
        return fmt::format("a number takes a decimal point, not a comma; write {:.20}.{:.20}", number.substr(0, comma),
                           number.substr(comma + 1));
    }
    if (value[0] == '.' && value.find_first_of(kDigits) == 1) {
        return "a number needs a digit before its point, as in 0.5";
    }
    const std::string_view word = trim(value.substr(0, value.find_first_of(",}]")));
    const std::string lowered = lower_case(word);
    if (lowered.empty() || lowered[0] < 'a' || lowered[0] > 'z' ||
        word.find_first_of("\"'") != std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view first = split(lowered, ' ').front();
    if (first == "true" || first == "false") {
        return word.starts_with(first) ? std::nullopt : std::optional(fmt::format("write {} in small letters", first));
    }
    return fmt::format("a word needs double quotes round it; write {}", in_quotes(word));
}

} // namespace

std::optional<std::string> find_toml_slip(std::string_view text, int line_number, std::string_view complaint) {
    const std::vector<std::string_view> lines = split(text, '\n');
    if (line_number > count(lines)) return std::nullopt;
    const std::string_view typed = trim(lines[line_number - 1]);
    if (typed.starts_with("```")) return "this line is a code fence from a web page or a chat; take it out";
    if (typed.find('\r') != std::string_view::npos) return "its lines end in CR alone; save it with LF or CRLF";
    const Line line = take_apart(lines[line_number - 1]);
    if (has_any(line.code + line.open, U"\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb")) {
        return "this line has curly quotes, as a word processor makes them; use straight ones (\")";
    }
    if (has_any(line.code, U"\u00a0")) return "this line has a no-break space, as web pages do; use a plain space";
    const std::vector<std::string_view> parts = split(line.code, '=');
    for (int i = 1; i < count(parts); ++i) {
        if (auto slip = slip_in_value(trim(parts[i]))) return slip;
    }
    if (line.has_backslash && lower_case(lines[line_number - 1]).find(".png") != std::string_view::npos) {
        return "a path takes / between its folders, not \\";
    }
    if (has_any(line.code, U":")) return "a field takes = before its value, not a colon";
    if (complaint.find("inline table") != std::string_view::npos && complaint.ends_with("saw '\\n'")) {
        return "a table in { } must end on the line where it starts";
    }
    return std::nullopt;
}

} // namespace halflight
