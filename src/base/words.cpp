#include "halflight/base/words.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/geometry.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <locale>
#include <sstream>

namespace halflight {
namespace {

/// Slips of the finger between two words: a letter added, dropped, changed or swapped with the next.
int slips_between(std::string_view a, std::string_view b) {
    Grid<int> slips(count(a) + 1, count(b) + 1);
    slips.each_place([&](Tile at) {
        const auto [i, j] = at;
        int& best = slips[at];
        best = i + j;
        if (i == 0 || j == 0) return;
        best = std::min(
            {slips.at(i - 1, j) + 1, slips.at(i, j - 1) + 1, slips.at(i - 1, j - 1) + (a[i - 1] == b[j - 1] ? 0 : 1)});
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
            best = std::min(best, slips.at(i - 2, j - 2) + 1);
        }
    });
    return slips.values().back();
}

} // namespace

std::optional<int> find_word(Words words, std::string_view word) {
    auto found = std::ranges::find(words, word);
    if (found == words.end()) found = std::ranges::find(words, lower_case(word));
    if (found == words.end()) return std::nullopt;
    return static_cast<int>(found - words.begin());
}

std::string counted(std::int64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

std::string list_words(Words words) {
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) list += i + 1 == words.size() ? " or " : ", ";
        list += printable(words[i]);
    }
    return list;
}

std::optional<std::string_view> likely_word(std::string_view word, Words words) {
    constexpr std::size_t kLongestWord = 32;
    if (word.size() > kLongestWord) return std::nullopt;
    const std::string typed = lower_case(word);
    std::optional<std::string_view> best;
    int fewest = std::min(count(typed), typed.size() > 4 ? 3 : 2);
    for (const std::string_view candidate : words) {
        const int slips = slips_between(typed, candidate.substr(0, kLongestWord));
        if (slips < fewest) {
            fewest = slips;
            best = candidate;
        }
    }
    return best;
}

std::string unknown_word(std::string_view what, std::string_view word, Words words) {
    if (const auto likely = likely_word(word, words)) {
        return fmt::format("unknown {} {}; did you mean {}?", what, in_quotes(word), in_quotes(*likely));
    }
    return fmt::format("unknown {} {}; expected {}", what, in_quotes(word), list_words(words));
}

int require_word(std::string_view what, std::string_view word, Words words) {
    if (const auto index = find_word(words, word)) return *index;
    constexpr std::size_t kShortList = 6; // That says more than one guess from it.
    if (words.size() > kShortList) throw UserError(unknown_word(what, word, words));
    throw UserError(fmt::format("unknown {} {}; expected {}", what, in_quotes(word), list_words(words)));
}

std::optional<double> parse_number(std::string_view text) {
    // A stream, since macOS has no from_chars for doubles and strtod follows the locale. Streams differ over blanks,
    // hexadecimal and infinity, so none of those gets that far.
    if (text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double value = 0;
    if ((stream >> value).fail() || !stream.eof()) return std::nullopt;
    return value;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

double require_number(std::string_view what, std::string_view text, double low, double high) {
    const auto value = parse_number(text);
    if (value && *value >= low && *value <= high) return *value;
    throw UserError(fmt::format("{} must be a number from {} to {}, not {}", what, low, high, in_quotes(text)));
}

std::int64_t require_integer(std::string_view what, std::string_view text, std::int64_t low, std::int64_t high) {
    const auto value = parse_integer(text);
    if (value && *value >= low && *value <= high) return *value;
    throw UserError(fmt::format("{} must be a whole number from {} to {}, not {}", what, low, high, in_quotes(text)));
}

void require_within(std::string_view what, std::size_t size, std::size_t limit) {
    if (size > limit) throw UserError(fmt::format("{} is larger than the limit of {} MiB", what, limit >> 20U));
}

} // namespace halflight
