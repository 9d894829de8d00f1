#include "halflight/app/cli/terminal_flags.hpp"
#include "halflight/app/storage/files.hpp"
#include "halflight/base/input.hpp"
#include "halflight/base/words.hpp"
#include "halflight/term/link/tty.hpp"

namespace halflight {

DisplayOptions display_options(const TerminalFlags& flags, TerminalType type) {
    const int colors = require_word("--colors value", flags.colors, kColorsChoices);
    const Capabilities capabilities{colors == 0 ? type.colors : static_cast<ColorDepth>(colors - 1), !flags.ascii};
    return {std::move(type), capabilities, require_word("--painter value", flags.painter, kPainterChoices) != 0,
            static_cast<int>(require_integer("--fps", flags.fps, 1, kTicksPerSecond))};
}

DisplayOptions this_terminal(const TerminalFlags& flags) {
    display_options(flags, {}); // A bad flag is worth more to hear of than the lack of a terminal.
    if (!Tty::is_present()) {
        throw UserError(is_over_ssh()
                            ? "playing needs a terminal; connect with `ssh -t`"
                            : "playing needs a terminal (over SSH, `ssh -t`); without one, use `halflight run SCRIPT`");
    }
    TerminalType type = look_up_terminal(environment("TERM"), !environment("STY").empty());
    if (!environment("NO_COLOR").empty()) type.colors = ColorDepth::mono;
    DisplayOptions options = display_options(flags, std::move(type));
    if (!may_be_utf8(environment("LC_ALL"), environment("LC_CTYPE"), environment("LANG")))
        options.capabilities.unicode = false;
    return options;
}

} // namespace halflight
