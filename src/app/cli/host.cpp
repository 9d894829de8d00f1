#include "halflight/app/cli/commands.hpp"
#include "halflight/app/cli/launch.hpp"
#include "halflight/app/cli/terminal_flags.hpp"
#include "halflight/app/host/client_command.hpp"
#include "halflight/app/host/leaderboards.hpp"
#include "halflight/app/host/visitor.hpp"
#include "halflight/app/live/autosaver.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <syslog.h>
#include <unistd.h>

#include <ctime>

namespace halflight {
namespace {

WindowSize largest_window(const Request& host) {
    const std::string size = lower_case(host.text("max-size"));
    const std::vector<std::string_view> sides = split(size, 'x');
    if (sides.size() != 2) throw UserError(fmt::format("--max-size must be like 160x64, not {}", in_quotes(size)));
    const WindowSize most = SessionOptions{}.largest_window;
    return {static_cast<int>(require_integer("--max-size's columns", sides[0], kSmallestWindow.columns, most.columns)),
            static_cast<int>(require_integer("--max-size's rows", sides[1], kSmallestWindow.rows, most.rows))};
}

/// For the operator. The player's screen never shows the server's paths.
void log_problem(const std::string& problem) {
    syslog(LOG_WARNING, "%s", printable(problem).c_str());
}

SessionOptions session_options(const Request& host, const Request& client, WindowSize window) {
    // These steer which files ncurses reads, and a careless AcceptEnv would let the client set them.
    for (const char* name : {"TERMINFO", "TERMINFO_DIRS", "TERMCAP", "TERMPATH", "HOME"}) unsetenv(name);
    constexpr Seconds kAnimateFor = 20;
    constexpr double kInputRate = 8000;
    SessionOptions options = this_terminal(client);
    options.largest_window = window;
    options.idle_limit = host.number("idle-limit");
    options.animate_for = kAnimateFor;
    options.input_rate = kInputRate;
    options.may_suspend = false;
    options.display.most_frames_per_second = std::min(options.display.most_frames_per_second, host.integer("max-fps"));
    return options;
}

/// Throws, with the reason in the player's terms, if they are to play as a guest.
Player sign_in(const Request& host, const Request& client) {
    const auto id = player_id(environment("SSH_USER_AUTH"));
    if (!id) throw UserError("guests have no saves; connect with a key");
    const auto name = client.has("name") ? std::optional(client.text("name")) : std::nullopt;
    std::optional<Player> player;
    try {
        player = HostDatabase(host.text("state"), HostDatabase::Access::write)
                     .sign_in(*id, name, host.integer("max-saves"), std::time(nullptr));
    } catch (const UserError& error) {
        log_problem(error.what());
        throw UserError("this host keeps no saves");
    }
    if (!player) throw UserError("this host has no room for more saves");
    return *player;
}

} // namespace

int host_command(const Request& request) {
    const WindowSize window = largest_window(request);
    umask(S_IRWXG | S_IRWXO);
    Catalog catalog;
    if (request.has("levels")) std::ranges::for_each(catalog.add_folder(request.text("levels")), log_problem);
    catalog.forbid_files();

    Request client;
    std::optional<Launch> launch;
    try {
        client = parse_client_command(environment("SSH_ORIGINAL_COMMAND"));
        launch.emplace(catalog, with_live_defaults(client.settings()));
    } catch (const UserError& error) {
        warn(error.what());
        std::fputs(client_usage(catalog.names()).c_str(), stderr);
        return 2;
    }
    SessionOptions options = session_options(request, client, window);
    const Seat seat(request.text("state"), request.integer("max-players"));
    if (!seat.is_held()) {
        print("Sorry, this host is full just now. Please try again in a few minutes.\n");
        return 1;
    }

    std::optional<Player> player;
    Autosaver saver([&] { return (player = sign_in(request, client))->folder; });
    if (player) options.preferences = PreferenceStore([&] { return player->folder; });
    Game game = launch->start({.profile = saver.loaded(),
                               .first_playthrough_id = random_playthrough_id(),
                               .has_boards = true,
                               .is_live = true});
    Leaderboards leaderboards(request.text("state"), catalog, player, log_problem);
    const Ending ending = play_session(game, options, {&saver, &leaderboards});
    if (ending.reason == Ending::Reason::idle) {
        // A client that has stopped reading would block this write, and so keep its seat.
        alarm(2);
        print(fmt::format("Idle for {} seconds, so the game has ended.{}\n", request.number("idle-limit"),
                          player && game.has_level && game.is_touched() ? " C on the title continues it." : ""));
    }
    if (ending.reason == Ending::Reason::quit && !game.to_share.empty()) {
        alarm(2);
        print(game.to_share + '\n');
    }
    return exit_status(ending);
}

} // namespace halflight
