#pragma once

#include "halflight/app/cli/terminal_flags.hpp"
#include "halflight/app/live/session.hpp"
#include "halflight/formats/script/settings.hpp"

namespace halflight {

/// What a client of a host may ask for.
struct ClientCommand {
    Assignments settings;
    TerminalFlags terminal;
    std::optional<std::string> name;
};

/// Matches the client's raw text against a fixed list of flags. Throws a UserError for anything else.
ClientCommand parse_client_command(std::string_view text);
std::string client_usage(const std::vector<std::string>& level_names);

} // namespace halflight
