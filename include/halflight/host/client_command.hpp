#pragma once

#include "halflight/app/flags/parser.hpp"
#include "halflight/app/flags/request.hpp"

namespace halflight {

/// The client's raw text, split at spaces. Throws a UserError if it is too long.
std::vector<std::string_view> client_words(std::string_view text);
/// The flags that are open to clients, and the levels, for the usage.
std::string client_choices(const std::vector<std::string>& level_names);

} // namespace halflight
