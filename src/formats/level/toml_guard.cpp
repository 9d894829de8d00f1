#include "toml_guard.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/words.hpp"
#include "halflight/formats/level/level_file.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

// toml++ limits how deep arrays and inline tables nest, but not the tables that a dotted key makes.
constexpr int kDeepest = 16;
constexpr int kMostValues = 250'000;
// toml++ searches a list for each dotted key and each table header, so these cost their number squared.
constexpr int kMostDotted = 5000;
constexpr int kMostHeaders = 20'000;

/// The length of the string or comment at the start of `text`. A broken one is the parser's to report.
std::size_t length_to_skip(std::string_view text) {
    if (text[0] == '#') return std::min(text.find('\n'), text.size());
    const char quote = text[0];
    const std::string triple(3, quote);
    const std::string_view closer = text.starts_with(triple) ? triple : text.substr(0, 1);
    for (std::size_t i = closer.size(); i < text.size(); ++i) {
        if (quote == '"' && text[i] == '\\') {
            ++i;
        } else if (text.substr(i).starts_with(closer)) {
            // A multi-line string may end in quotes of its own.
            return closer.size() == 1 ? i + 1 : std::min({text.find_first_not_of(quote, i), i + 5, text.size()});
        }
    }
    return text.size();
}

/// Follows the punctuation outside strings and comments.
class Tally {
public:
    /// The limit that this character takes the text past, if any.
    std::optional<std::string> take(char character) {
        if (character == '.') ++dots_;
        if (character == '=' || (character == ']' && in_header_)) dotted_keys_ += dots_;
        if (character == '[' && at_line_start_ && depth_ == 0) {
            in_header_ = true;
            ++headers_;
        }
        if (character == '[' || character == '{') ++depth_;
        if (character == ']' || character == '}') depth_ = std::max(0, depth_ - 1);
        if (std::string_view(follows_field_ ? "=[{" : "=[{,").find(character) != std::string_view::npos) ++values_;
        if (std::string_view("=,[]{}\n").find(character) != std::string_view::npos) {
            dots_ = 0;
            follows_field_ = character == '=';
        }
        if (character == '\n') in_header_ = false;
        if (character != ' ' && character != '\t') at_line_start_ = character == '\n';

        if (dots_ >= kDeepest) {
            return fmt::format("a dotted key has more than {} parts, or a map lacks its quotes", kDeepest);
        }
        if (values_ > kMostValues) return fmt::format("the file has more than {} values", kMostValues);
        if (dotted_keys_ > kMostDotted) return fmt::format("the file has more than {} dotted keys", kMostDotted);
        if (headers_ > kMostHeaders) return fmt::format("the file has more than {} [table] headers", kMostHeaders);
        return std::nullopt;
    }

private:
    int depth_ = 0;
    int dots_ = 0;
    int values_ = 0;
    int dotted_keys_ = 0;
    int headers_ = 0;
    bool at_line_start_ = true;
    bool in_header_ = false;
    bool follows_field_ = false;
};

TextPlace place_after(std::string_view text) {
    return {1 + static_cast<int>(std::ranges::count(text, '\n')), static_cast<int>(text.size() - text.rfind('\n'))};
}

} // namespace

bool is_safe_to_parse(std::string_view text, Diagnostics& diagnostics) try {
    const auto refuse = [&](std::size_t offset, std::string message) {
        diagnostics.refuse(place_after(text.substr(0, offset)), std::move(message));
        return false;
    };
    require_within("the file", text.size(), kMaxLevelBytes);
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
        return refuse(zero, "the file has NUL bytes, as UTF-16 does; save it as UTF-8 text");
    }
    Tally tally;
    for (std::size_t i = 0; i < text.size();) {
        if (text[i] == '#' || text[i] == '"' || text[i] == '\'') {
            i += length_to_skip(text.substr(i));
        } else if (auto limit = tally.take(text[i++])) {
            return refuse(i - 1, std::move(*limit));
        }
    }
    return true;
} catch (const UserError& error) {
    diagnostics.refuse({}, error.what());
    return false;
}

} // namespace halflight
