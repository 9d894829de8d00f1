#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace halflight {

/// Bytes that are not UTF-8 become U+FFFD.
std::u32string decode_utf8(std::string_view text);
void append_utf8(std::string& text, char32_t character);
std::string utf8_of(char32_t character);

/// The text with '?' for whatever a terminal could take as a command: controls, direction marks and broken UTF-8.
std::string printable(std::string_view text);
/// User's text for a message: printable, cut to a readable length, in double quotes.
std::string in_quotes(std::string_view text);

/// JSON holds only UTF-8, and a path may be any bytes. This writes those of such a text as %XX, and a % anywhere.
std::string percent_encoded(std::string_view bytes);
/// Throws a UserError for a % without two hex digits.
std::string percent_decoded(std::string_view text);

/// The characters that take up room, with accents joined to their letters.
std::u32string glyphs(std::string_view text);
/// Terminal columns: 1 or 2 for anything that `glyphs` gives.
int columns(char32_t glyph);
int columns(std::string_view text);
/// The letter without its accent, or '?' where ASCII has nothing like it.
char to_ascii(char32_t glyph);

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
/// Lines of at most `width` columns, broken at line breaks, and at spaces where there are any.
std::vector<std::string> wrap(std::string_view text, int width);

} // namespace halflight
