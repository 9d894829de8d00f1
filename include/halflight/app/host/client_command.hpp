#pragma once

#include "halflight/app/cli/request.hpp"

namespace halflight {

/// Matches the client's raw text against the flags that are open to clients. Throws a UserError for anything else.
Request parse_client_command(std::string_view text);
std::string client_usage(const std::vector<std::string>& level_names);

} // namespace halflight
