#pragma once

#include "halflight/term/layout/cells.hpp"

namespace halflight {

/// What terminfo, and knowledge of where it misleads, say about a TERM.
struct TerminalType {
    std::string name;       ///< An entry that terminfo has, if it has any.
    bool is_ansi = true;    ///< It takes the tuned painter, the private modes and the queries.
    bool can_erase = false; ///< ECH paints with the current background.
    ColorDepth colors = ColorDepth::indexed;
    std::string enter; ///< For a terminal that is not ANSI: its own way to take and to give back the screen.
    std::string leave;
};

/// Throws a UserError for a terminal that cannot move its cursor.
TerminalType look_up_terminal(std::string_view term, bool inside_screen);

/// False only if the locale's name insists on something else; an unset or uninstalled one proves nothing.
bool may_be_utf8(std::string_view lc_all, std::string_view lc_ctype, std::string_view lang);

} // namespace halflight
