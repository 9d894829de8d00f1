#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace halflight {

std::string to_base64(std::string_view bytes);
/// Blanks and line breaks are skipped. Nothing if the text is not base64.
std::optional<std::string> from_base64(std::string_view text);
std::string to_hex(std::string_view bytes);
/// 32 bytes.
std::string sha256(std::string_view bytes);

} // namespace halflight
