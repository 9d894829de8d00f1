#include "halflight/base/text.hpp"
#include "halflight/base/error.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <fmt/format.h>
#include <memory>

namespace halflight {
namespace {

constexpr char32_t kReplacement = 0xfffd;

const utf8proc_uint8_t* as_bytes(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_plain_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

bool is_command(char32_t character) {
    const bool joiner = character == 0x200c || character == 0x200d; // Persian and emoji are spelt with these.
    switch (utf8proc_category(static_cast<utf8proc_int32_t>(character))) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return true;
    case UTF8PROC_CATEGORY_CF: return !joiner;
    default: return character == kReplacement || character == 0xfffe || character == 0xffff;
    }
}

} // namespace

std::u32string decode_utf8(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const auto length = utf8proc_iterate(as_bytes(text), static_cast<utf8proc_ssize_t>(text.size()), &character);
        characters += length > 0 ? static_cast<char32_t>(character) : kReplacement;
        text.remove_prefix(length > 0 ? length : 1);
    }
    return characters;
}

void append_utf8(std::string& text, char32_t character) {
    if (character < 0x80) return text.push_back(static_cast<char>(character));
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
    text.append(reinterpret_cast<const char*>(bytes.data()), length);
}

std::string utf8_of(char32_t character) {
    std::string text;
    append_utf8(text, character);
    return text;
}

std::string printable(std::string_view text) {
    std::string safe;
    for (const char32_t character : decode_utf8(text)) append_utf8(safe, is_command(character) ? U'?' : character);
    return safe;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    std::string shown = printable(text.substr(0, kLongest));
    // It comes with text copied from a web page, and would look like a plain space that was refused for no reason.
    for (std::size_t at = 0; (at = shown.find("\u00a0", at)) != std::string::npos;) {
        shown.replace(at, 2, "<no-break space>");
    }
    return '"' + shown + (text.size() > kLongest ? "...\"" : "\"");
}

std::u32string glyphs(std::string_view text) {
    if (is_plain_ascii(text)) return {text.begin(), text.end()};
    const std::string safe = printable(text);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> joined(utf8proc_NFC(as_bytes(safe)), std::free);
    if (!joined) throw std::bad_alloc();
    std::u32string characters = decode_utf8(reinterpret_cast<const char*>(joined.get()));
    std::erase_if(characters, [](char32_t character) { return columns(character) == 0; });
    return characters;
}

int columns(char32_t glyph) {
    return glyph < 0x7f ? 1 : utf8proc_charwidth(static_cast<utf8proc_int32_t>(glyph));
}

int columns(std::string_view text) {
    if (is_plain_ascii(text)) return static_cast<int>(text.size());
    int total = 0;
    for (const char32_t glyph : glyphs(text)) total += columns(glyph);
    return total;
}

char to_ascii(char32_t glyph) {
    std::array<utf8proc_int32_t, 8> parts{};
    int boundary = 0;
    utf8proc_decompose_char(static_cast<utf8proc_int32_t>(glyph), parts.data(), parts.size(), UTF8PROC_DECOMPOSE,
                            &boundary);
    return parts[0] >= ' ' && parts[0] <= '~' ? static_cast<char>(parts[0]) : '?';
}

std::string lower_case(std::string_view text) {
    std::string lowered;
    for (const char32_t character : decode_utf8(text)) {
        append_utf8(lowered, static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(character))));
    }
    return lowered;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view kMark = "\xef\xbb\xbf";
    return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        parts.push_back(text.substr(0, end));
    }
    return parts;
}

std::vector<std::string> wrap(std::string_view text, int width) {
    std::vector<std::string> lines;
    if (text.find('\n') != std::string_view::npos) {
        for (const std::string_view line : split(text, '\n')) {
            for (std::string& part : wrap(trim(line), width)) lines.push_back(std::move(part));
        }
        return lines;
    }
    const bool is_plain = is_plain_ascii(text);
    if (is_plain && !text.empty() && std::ssize(text) <= width) return {std::string(text)};
    const std::u32string all = glyphs(text);
    for (std::size_t start = 0; start < all.size();) {
        std::size_t end = start + 1;
        int used = columns(all[start]);
        while (end < all.size() && used + columns(all[end]) <= width) used += columns(all[end++]);
        const std::size_t space = all.rfind(U' ', end);
        if (end < all.size() && space != std::u32string::npos && space > start) end = space;
        lines.emplace_back(is_plain ? text.substr(start, end - start) : "");
        for (; !is_plain && start < end; ++start) append_utf8(lines.back(), all[start]);
        start = all.find_first_not_of(U' ', end);
    }
    return lines;
}

std::string percent_encoded(std::string_view bytes) {
    const bool is_text = printable(bytes) == bytes;
    std::string text;
    for (const char letter : bytes) {
        const auto byte = static_cast<unsigned char>(letter);
        text += letter == '%' || (!is_text && byte >= 0x80) ? fmt::format("%{:02X}", byte) : std::string(1, letter);
    }
    return text;
}

std::string percent_decoded(std::string_view text) {
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        auto byte = static_cast<unsigned char>(text[i]);
        if (byte == '%') {
            const char* digits = text.data() + i + 1;
            i += 2;
            if (i >= text.size() || std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) {
                throw UserError("a % in a path needs two hex digits");
            }
        }
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

} // namespace halflight
