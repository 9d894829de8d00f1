#pragma once

#include "halflight/app/flags/request.hpp"
#include "halflight/app/live/session.hpp"

namespace halflight {

/// How the flags say to draw, with what they leave open filled in from the terminal's type.
DisplayOptions display_options(const Request& request, TerminalType type);
/// How to play in this process's terminal, which must be there.
SessionOptions this_terminal(const Request& request);

} // namespace halflight
