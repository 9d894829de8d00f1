#pragma once

#include "halflight/term/layout/cells.hpp"
#include "halflight/term/paint/erasing.hpp"

namespace halflight {

/// What terminfo, and knowledge of where it misleads, say about a TERM.
struct TerminalType {
    std::string name;    ///< An entry that terminfo has, if it has any.
    bool is_ansi = true; ///< It takes the tuned painter, the private modes and the queries.
    Erasing erasing = Erasing::never;
    ColorDepth colors = ColorDepth::indexed;
    std::string enter; ///< For a terminal that is not ANSI: its own way to take and to give back the screen.
    std::string leave;
    std::string term; ///< TERM itself, as a `plain_terminal_name`.

    bool is_linux_console() const { return term.starts_with("linux"); }
};

/// Throws a UserError for a terminal that cannot move its cursor.
TerminalType look_up_terminal(std::string_view term, bool inside_screen, bool inside_tmux = false);

/// What an index in kColorsNames means on this terminal.
ColorDepth chosen_colors(int choice, const TerminalType& type);

/// The first word of a TERM or of a terminal's version, in lower case, and short. Empty if it starts oddly.
std::string plain_terminal_name(std::string_view text);
/// These pass on no image, and would take the question about images for a window's title.
bool is_multiplexer(std::string_view name);
/// These must not be asked about their palette. Konsole and tmux would pass the test, and then draw other colours;
/// zellij passes the question outward; screen and the Linux console may print it.
bool mishandles_palette(std::string_view name);

/// What is known of a terminal by its name, and no query tells.
struct KnownTerminal {
    std::string_view name;
    bool has_sharper_pictures = false;  ///< It draws sextants itself, and has truecolor.
    bool has_shifted_arrows = false;    ///< PuTTY sends them as plain arrows, and Konsole keeps them for its tabs.
    bool may_withhold_releases = false; ///< A setting can have it accept the kitty protocol and send plain keys.
};

/// Takes a `plain_terminal_name`.
KnownTerminal known_terminal(std::string_view name);

/// False only if the locale's name insists on something else; an unset or uninstalled one proves nothing.
bool may_be_utf8(std::string_view lc_all, std::string_view lc_ctype, std::string_view lang);

} // namespace halflight
