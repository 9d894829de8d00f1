#include "halflight/app/cli/terminal_flags.hpp"
#include "halflight/app/storage/files.hpp"
#include "halflight/term/link/tty.hpp"

namespace halflight {

DisplayOptions display_options(const Request& request, TerminalType type) {
    const int colors = request.choice("colors");
    const Capabilities capabilities{colors == 0 ? type.colors : static_cast<ColorDepth>(colors - 1),
                                    !request.has("ascii")};
    return {std::move(type), capabilities, request.choice("painter") != 0, request.integer("fps")};
}

DisplayOptions this_terminal(const Request& request) {
    if (!Tty::is_present()) {
        throw UserError(is_over_ssh()
                            ? "playing needs a terminal; connect with `ssh -t`"
                            : "playing needs a terminal (over SSH, `ssh -t`); without one, use `halflight run SCRIPT`");
    }
    TerminalType type = look_up_terminal(environment("TERM"), !environment("STY").empty());
    if (!environment("NO_COLOR").empty()) type.colors = ColorDepth::mono;
    DisplayOptions options = display_options(request, std::move(type));
    if (!may_be_utf8(environment("LC_ALL"), environment("LC_CTYPE"), environment("LANG")))
        options.capabilities.unicode = false;
    return options;
}

} // namespace halflight
