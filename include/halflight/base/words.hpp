#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace halflight {

/// The words that may stand in some place. For an enum they are its names, in order.
using Words = std::span<const std::string_view>;

/// In any letter case.
std::optional<int> find_word(Words words, std::string_view word);
/// "1 key" or "2 keys"
std::string counted(std::int64_t number, std::string_view noun);
/// "a, b or c"
std::string list_words(Words words);
/// The word that this one is probably a slip for.
std::optional<std::string_view> likely_word(std::string_view word, Words words);
/// `unknown <what> "word"; ` and then the likely word or all of them.
std::string unknown_word(std::string_view what, std::string_view word, Words words);
/// The word's index, or a UserError that says what would be right.
int require_word(std::string_view what, std::string_view word, Words words);

template <class Enum>
constexpr std::string_view name_of(Enum value, Words names) {
    return names[static_cast<std::size_t>(value)];
}

/// A finite number, with nothing before or after it.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);
/// These throw a UserError that names `what` and the range.
double require_number(std::string_view what, std::string_view text, double low, double high);
std::int64_t require_integer(std::string_view what, std::string_view text, std::int64_t low, std::int64_t high);
/// Throws a UserError if `what` has more bytes than a limit of whole MiB.
void require_within(std::string_view what, std::size_t size, std::size_t limit);

} // namespace halflight
