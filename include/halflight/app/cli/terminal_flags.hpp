#pragma once

#include "halflight/app/cli/request.hpp"
#include "halflight/term/link/display.hpp"

namespace halflight {

/// How the flags say to draw, with what they leave open filled in from the terminal's type.
DisplayOptions display_options(const Request& request, TerminalType type);
/// The same for this process's terminal, which must be there.
DisplayOptions this_terminal(const Request& request);

} // namespace halflight
