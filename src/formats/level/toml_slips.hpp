#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace halflight {

/// The cause and the cure, if the line at which the TOML parser stopped has one of the usual mistakes.
/// `complaint` is what the parser said.
std::optional<std::string> find_toml_slip(std::string_view text, int line_number, std::string_view complaint);

} // namespace halflight
