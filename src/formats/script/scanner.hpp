#pragma once

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"

#include <charconv>
#include <fmt/format.h>

namespace halflight {

inline constexpr std::string_view kBlanks = " \t\r";
inline constexpr std::string_view kOperatorSigns = "=!<>";

/// Takes a line of a script apart from the left.
class Scanner {
public:
    explicit Scanner(std::string_view line) : rest_(line) {}

    bool at_end() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(kBlanks), rest_.size()));
        return rest_.empty() || rest_[0] == '#';
    }

    /// A run of operator signs, or of anything else up to a blank.
    std::string_view word() {
        if (at_end()) return {};
        const bool is_operator = kOperatorSigns.find(rest_[0]) != std::string_view::npos;
        return take(is_operator ? rest_.find_first_not_of(kOperatorSigns) : rest_.find_first_of(" \t\r#=!<>"));
    }

    /// All up to the comment.
    std::string_view remainder() { return trim(take(rest_.find('#'))); }
    std::string_view raw_remainder() { return take(rest_.size()); }
    bool at_quote() { return !at_end() && (rest_[0] == '"' || rest_[0] == '\''); }

    /// A text in quotes, or else the rest of the line, so that names and paths may have spaces either way.
    std::string text() {
        if (!at_quote()) return std::string(without_curly_quotes(remainder()));
        const char quote = take(1)[0];
        std::string text;
        while (!rest_.empty() && rest_[0] != quote) {
            text += quote == '"' ? take_escaped() : take(1)[0];
        }
        if (take(1).empty()) {
            without_curly_quotes(trim(text));
            throw UserError("a quote is not closed");
        }
        return text;
    }

    /// Takes the next word if it is this one, in any letter case.
    bool accept(std::string_view wanted) {
        Scanner ahead = *this;
        if (!find_word({&wanted, 1}, ahead.word())) return false;
        *this = ahead;
        return true;
    }

    /// If the line's last two words are `name` and a value, takes them off and returns the value.
    std::optional<std::string_view> take_ending(std::string_view name) {
        for (Scanner ahead = *this; !ahead.at_end();) {
            const std::size_t before = rest_.size() - ahead.rest_.size();
            if (ahead.at_quote()) {
                ahead.text();
            } else if (find_word({&name, 1}, ahead.word())) {
                Scanner after = ahead;
                const std::string_view value = after.word();
                if (value.empty() || !after.at_end()) continue;
                rest_ = rest_.substr(0, before);
                return value;
            }
        }
        return std::nullopt;
    }

    void finish() {
        if (!at_end()) throw UserError(fmt::format("unexpected {} at the end of the line", in_quotes(remainder())));
    }

private:
    /// Word processors put these in. Taken as part of the text, they would make every `lacks` and `!=` pass.
    static std::string_view without_curly_quotes(std::string_view text) {
        for (const std::string_view quote : {"“", "”", "„", "‘", "’", "‚", "«", "»", "‹", "›"}) {
            if (text.starts_with(quote) || text.ends_with(quote)) {
                throw UserError(fmt::format("{} is a curly quote; put the text in straight ones (\")", quote));
            }
        }
        return text;
    }

    /// One byte, which may be written \", \\ or \xNN. Any other backslash stands for itself.
    char take_escaped() {
        unsigned char byte = 0;
        if (rest_.starts_with("\\x") && rest_.size() >= 4 &&
            std::from_chars(rest_.data() + 2, rest_.data() + 4, byte, 16).ptr == rest_.data() + 4 && byte != 0) {
            take(4);
            return static_cast<char>(byte);
        }
        if (rest_.starts_with("\\\"") || rest_.starts_with("\\\\")) take(1);
        return take(1)[0];
    }

    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view rest_;
};

} // namespace halflight
