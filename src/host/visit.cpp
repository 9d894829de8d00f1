#include "halflight/host/visit.hpp"

#include "halflight/app/flags/terminal_flags.hpp"
#include "halflight/base/text.hpp"
#include "halflight/host/bans.hpp"
#include "halflight/host/log.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace halflight {

Catalog hosted_catalog(const Request& host) {
    Catalog catalog;
    if (host.has("levels")) std::ranges::for_each(catalog.add_folder(host.text("levels")), log_problem);
    catalog.forbid_files();
    return catalog;
}

WindowSize largest_window(const Request& host) {
    const std::string size = lower_case(host.text("max-size"));
    const std::vector<std::string_view> sides = split(size, 'x');
    if (sides.size() != 2) throw UserError(fmt::format("--max-size must be like 160x64, not {}", in_quotes(size)));
    const WindowSize most = SessionOptions{}.largest_window;
    return {static_cast<int>(require_integer("--max-size's columns", sides[0], kSmallestWindow.columns, most.columns)),
            static_cast<int>(require_integer("--max-size's rows", sides[1], kSmallestWindow.rows, most.rows))};
}

SessionOptions hosted_session_options(const Request& host, const Request& client) {
    // These steer which files ncurses reads, and a careless AcceptEnv would let the client set them.
    for (const char* name : {"TERMINFO", "TERMINFO_DIRS", "TERMCAP", "TERMPATH", "HOME"}) unsetenv(name);
    constexpr Seconds kAnimateFor = 20;
    constexpr double kInputRate = 8000;
    SessionOptions options = this_terminal(client);
    options.largest_window = largest_window(host);
    options.idle_limit = host.number("idle-limit");
    options.animate_for = kAnimateFor;
    options.input_rate = kInputRate;
    options.may_suspend = false;
    options.display.most_frames_per_second = std::min(options.display.most_frames_per_second, host.integer("max-fps"));
    return options;
}

Ending play_hosted(Game& game, const SessionOptions& options, const std::vector<SessionHook*>& hooks) {
    try {
        return play_session(game, options, hooks);
    } catch (const std::exception& error) {
        log_problem(error.what());
        throw UserError("the game has ended with a fault, which is in the host's log");
    }
}

int refuse(const Visit& visit, const std::string& why) {
    log_event(fmt::format("refused: {}: {}", visit.visitor.describe(), why));
    print(why + '\n');
    return 1;
}

std::optional<std::string> find_ban(const Visit& visit) {
    if (!is_banned(visit.state(), visit.visitor.key) && !is_banned(visit.state(), visit.visitor.id)) {
        return std::nullopt;
    }
    return "Sorry, this key is banned from this host.";
}

std::optional<std::string> find_seat(const Visit& visit, Seats& seats, SeatFor purpose) {
    if (!visit.visitor.is_guest()) {
        const bool has_joined = seats.join(visit.visitor.key) && seats.join(visit.visitor.id);
        // A ban is written before connections are ended, so either it is seen here or it finds this one joined.
        if (auto ban = find_ban(visit)) return ban;
        if (!has_joined) return "Sorry, the operator is working on your account. Please try again.";
        if (purpose == SeatFor::playing && !seats.take_over(visit.visitor.id)) {
            return "Sorry, your other game has not ended yet. Please try again.";
        }
    }
    const std::string network = network_of(visit.visitor.address);
    // Behind a proxy on the same machine, everybody comes from there.
    const bool is_limited =
        !network.empty() && (!is_loopback(visit.visitor.address) || visit.host.has("max-per-address"));
    if (is_limited && !seats.take_share(network, visit.host.integer("max-per-address"))) {
        return "Sorry, too many are connected from your address. Close one of those games, or try again later.";
    }
    // A key plays one game, but could watch from any number of addresses.
    if (is_limited && !visit.visitor.is_guest() &&
        !seats.take_share(visit.visitor.key, visit.host.integer("max-per-address"))) {
        return "Sorry, your key has too many connections. Close one of them first.";
    }
    if (!seats.take_one_of(visit.host.integer("max-players"))) {
        return "Sorry, this host is full just now. Please try again in a few minutes.";
    }
    return std::nullopt;
}

} // namespace halflight
