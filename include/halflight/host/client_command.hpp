#pragma once

#include "halflight/app/flags/request.hpp"

namespace halflight {

/// The client's raw text, split at spaces. Throws a UserError if it is too long.
std::vector<std::string_view> client_words(std::string_view text);
/// Matches the words against the flags that are open to clients. Throws a UserError for anything else.
Request parse_client_flags(const std::vector<std::string_view>& words);
/// Those flags and the levels, for the usage.
std::string client_choices(const std::vector<std::string>& level_names);

} // namespace halflight
