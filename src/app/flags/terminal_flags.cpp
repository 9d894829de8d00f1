#include "halflight/app/flags/terminal_flags.hpp"
#include "halflight/app/storage/files.hpp"
#include "halflight/term/link/tty.hpp"

#include <algorithm>

namespace halflight {
namespace {

Choices preferences_from_flags(const Request& request) {
    Choices choices;
    for (const Preference& row : kPreferences) {
        const bool is_flag = std::ranges::count(all_flags(), row.name, &Flag::name) > 0;
        if (is_flag && request.has(row.name)) choices.emplace(row.name, request.text(row.name));
    }
    if (request.has("no-creatures")) choices["creatures"] = "off";
    if (request.has("no-ghost")) choices["ghost"] = "off";
    if (request.has("mute")) choices["sound"] = "off";
    return choices;
}

} // namespace

DisplayOptions display_options(const Request& request, TerminalType type) {
    const Capabilities capabilities{chosen_colors(request.choice("colors"), type), !request.has("ascii"),
                                    static_cast<PictureKind>(request.choice("picture")),
                                    static_cast<ViewMode>(request.choice("view"))};
    return {.type = std::move(type),
            .capabilities = capabilities,
            .use_curses = request.choice("painter") != 0,
            .most_frames_per_second = request.integer("fps"),
            .loads_palette = request.choice("colors") == 0};
}

SessionOptions this_terminal(const Request& request) {
    if (!Tty::is_present()) {
        throw UserError(is_over_ssh()
                            ? "playing needs a terminal; connect with `ssh -t`"
                            : "playing needs a terminal (over SSH, `ssh -t`); without one, use `halflight run SCRIPT`");
    }
    TerminalType type =
        look_up_terminal(environment("TERM"), !environment("STY").empty(), !environment("TMUX").empty());
    if (!environment("NO_COLOR").empty()) type.colors = ColorDepth::mono;
    DisplayOptions options = display_options(request, std::move(type));
    if (!may_be_utf8(environment("LC_ALL"), environment("LC_CTYPE"), environment("LANG"))) {
        options.capabilities.unicode = false;
    }
    options.input = {.releases = request.choice("keyboard") == 0, .mouse = !request.has("no-mouse")};
    return {.display = std::move(options),
            .flags = preferences_from_flags(request),
            .assists = !request.has("no-assist"),
            .teaches = true};
}

} // namespace halflight
