#include "halflight/term/link/terminal_type.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"

#include <fmt/format.h>

#include <curses.h>
#include <term.h> // Last, since it turns hundreds of plain words into macros.

namespace halflight {
namespace {

constexpr std::string_view kUsualTerm = "xterm-256color";

/// TERM comes from the client, and terminfo makes a path of it.
bool is_plain_name(std::string_view term) {
    constexpr std::size_t kLongestTerm = 64;
    return !term.empty() && term.size() <= kLongestTerm && term[0] != '.' &&
           lower_case(term).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-._") == std::string::npos;
}

/// The entry that tigetstr and its kin read, for as long as this lives.
class Terminfo {
public:
    Terminfo() = default;
    Terminfo(const Terminfo&) = delete;
    Terminfo& operator=(const Terminfo&) = delete;
    ~Terminfo() {
        if (loaded_) del_curterm(cur_term);
    }

    bool load(const std::string& term) {
        if (loaded_) del_curterm(cur_term);
        int error = 0;
        return loaded_ = setupterm(term.c_str(), -1, &error) == OK;
    }

private:
    bool loaded_ = false;
};

/// Without the delays, "$<5>", that old entries ask for.
std::string capability(const char* name) {
    const char* value = tigetstr(name);
    const std::string text = value == nullptr ? "" : value;
    return text.substr(0, text.find("$<"));
}

Erasing erasing_of(std::string_view term, bool inside_screen, bool inside_tmux) {
    // GNU screen erases with its own background, whatever TERM claims.
    if (inside_screen) return Erasing::never;
    // tmux erases with the current one, though its entries do not say so. It often goes by screen's name.
    if (term.starts_with("screen")) return inside_tmux ? Erasing::apart : Erasing::never;
    const auto has = [](const char* name) { return !capability(name).empty(); };
    const bool is_able = term.starts_with("tmux") || (tigetflag("bce") > 0 && has("ech") && has("ich") && has("dch"));
    return !is_able ? Erasing::never : inside_tmux ? Erasing::apart : Erasing::freely;
}

} // namespace

TerminalType look_up_terminal(std::string_view term, bool inside_screen, bool inside_tmux) {
    TerminalType type{.name = std::string(term), .term = plain_terminal_name(term)};
    Terminfo entry;
    if (!is_plain_name(term) || !entry.load(type.name)) {
        type.name = kUsualTerm;
        if (!entry.load(type.name)) return type;
    }
    if (capability("cup").empty()) {
        throw UserError(fmt::format("the terminal {} cannot move its cursor; set TERM to one that can, such as {}",
                                    in_quotes(term), kUsualTerm));
    }
    type.is_ansi = capability("cup") == "\x1b[%i%p1%d;%p2%dH";
    type.erasing = erasing_of(term, inside_screen, inside_tmux);
    // Terminfo gives these 8 colours, and the terminals that use them have 256. PuTTY calls itself xterm.
    constexpr std::array<std::string_view, 7> kUnderstated{"xterm",   "putty", "mlterm", "mlterm3",
                                                           "konsole", "vte",   "gnome"};
    const bool understates = std::ranges::count(kUnderstated, term) > 0 || is_multiplexer(term);
    const int colors = understates ? 256 : tigetnum("colors");
    type.colors = colors >= 256 ? ColorDepth::indexed : colors >= 8 ? ColorDepth::sixteen : ColorDepth::mono;
    type.enter = capability("smcup") + capability("civis");
    type.leave =
        capability("sgr0") + capability("op") + capability("clear") + capability("cnorm") + capability("rmcup");
    if (understates && tigetnum("colors") < 256) {
        // ncurses believes terminfo, so it is given the entry of the same family that tells the truth.
        const std::string fuller = type.name.substr(0, type.name.find_first_of(".-")) + "-256color";
        if (entry.load(fuller)) type.name = fuller;
    }
    return type;
}

ColorDepth chosen_colors(int choice, const TerminalType& type) {
    return choice == 0 ? type.colors : static_cast<ColorDepth>(choice - 1);
}

std::string plain_terminal_name(std::string_view text) {
    constexpr std::size_t kLongestName = 32;
    const std::string name = lower_case(text.substr(0, kLongestName));
    return name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-._"));
}

bool is_multiplexer(std::string_view name) {
    return name.starts_with("tmux") || name.starts_with("screen");
}

bool mishandles_palette(std::string_view name) {
    return is_multiplexer(name) || name.starts_with("konsole") || name.starts_with("zellij") ||
           name.starts_with("linux");
}

KnownTerminal known_terminal(std::string_view name) {
    constexpr auto kKnown = std::to_array<KnownTerminal>({
        {"foot", true, true},
        {"ghostty", true, true},
        {"iterm2", true, true, true},
        {"kitty", true, true},
        {"konsole", true, false},
        {"vte", true, true},
        {"wezterm", true, true},
        {"xterm", false, true},
    });
    if (name.starts_with("xterm-")) name.remove_prefix(name.find('-') + 1);
    const auto* found = std::ranges::find(kKnown, name, &KnownTerminal::name);
    return found == kKnown.end() ? KnownTerminal{} : *found;
}

bool may_be_utf8(std::string_view lc_all, std::string_view lc_ctype, std::string_view lang) {
    // LANG=C is many a server's default, and says nothing of the terminal. LC_ALL=C is somebody's wish.
    if (lc_all == "C" || lc_all == "POSIX") return false;
    const std::string locale = lower_case(!lc_all.empty() ? lc_all : !lc_ctype.empty() ? lc_ctype : lang);
    const std::size_t dot = locale.find('.');
    return dot == std::string::npos || locale.find("utf", dot) != std::string::npos;
}

} // namespace halflight
