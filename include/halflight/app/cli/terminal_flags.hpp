#pragma once

#include "halflight/term/link/display.hpp"

namespace halflight {

/// The flags that say how to draw.
struct TerminalFlags {
    std::string colors = "auto";
    std::string fps = "60";
    std::string painter = "auto";
    bool ascii = false;
};
inline constexpr std::array<std::string_view, 5> kColorsChoices{"auto", "256", "truecolor", "16", "mono"};
inline constexpr std::array<std::string_view, 2> kPainterChoices{"auto", "ncurses"};

/// Checks the flags, and fills in what they leave to the terminal's type.
DisplayOptions display_options(const TerminalFlags& flags, TerminalType type);
/// The same for this process's terminal, which must be there.
DisplayOptions this_terminal(const TerminalFlags& flags);

} // namespace halflight
