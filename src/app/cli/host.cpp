#include "halflight/app/cli/commands.hpp"
#include "halflight/app/cli/launch.hpp"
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

struct HostLimits {
    explicit HostLimits(const HostArguments& arguments)
        : idle(require_number("--idle-limit", arguments.idle_limit, 1, 604'800)),
          players(static_cast<int>(require_integer("--max-players", arguments.max_players, 1, 10'000))),
          saves(static_cast<int>(require_integer("--max-saves", arguments.max_saves, 0, 1'000'000))),
          fps(static_cast<int>(require_integer("--max-fps", arguments.max_fps, 1, kTicksPerSecond))) {
        const std::string size = lower_case(arguments.max_size);
        const std::vector<std::string_view> sides = split(size, 'x');
        if (sides.size() != 2) throw UserError(fmt::format("--max-size must be like 160x64, not {}", in_quotes(size)));
        window = {static_cast<int>(
                      require_integer("--max-size's columns", sides[0], kSmallestWindow.columns, window.columns)),
                  static_cast<int>(require_integer("--max-size's rows", sides[1], kSmallestWindow.rows, window.rows))};
    }

    Seconds idle;
    int players;
    int saves;
    int fps;
    WindowSize window = SessionOptions{}.largest_window;
};

/// For the operator. The player's screen never shows the server's paths.
void log_problem(const std::string& problem) {
    syslog(LOG_WARNING, "%s", printable(problem).c_str());
}

SessionOptions session_options(const ClientCommand& command, const HostLimits& limits) {
    // These steer which files ncurses reads, and a careless AcceptEnv would let the client set them.
    for (const char* name : {"TERMINFO", "TERMINFO_DIRS", "TERMCAP", "TERMPATH", "HOME"}) unsetenv(name);
    constexpr Seconds kAnimateFor = 20;
    constexpr double kInputRate = 8000;
    SessionOptions options{
        this_terminal(command.terminal), limits.window, limits.idle, kAnimateFor, kInputRate, false, {}};
    options.display.most_frames_per_second = std::min(options.display.most_frames_per_second, limits.fps);
    return options;
}

/// Throws, with the reason in the player's terms, if they are to play as a guest.
Player sign_in(const HostArguments& arguments, const ClientCommand& command, const HostLimits& limits) {
    const auto id = player_id(environment("SSH_USER_AUTH"));
    if (!id) throw UserError("guests have no saves; connect with a key");
    std::optional<Player> player;
    try {
        player = HostDatabase(arguments.state, HostDatabase::Access::write)
                     .sign_in(*id, command.name, limits.saves, std::time(nullptr));
    } catch (const UserError& error) {
        log_problem(error.what());
        throw UserError("this host keeps no saves");
    }
    if (!player) throw UserError("this host has no room for more saves");
    return *player;
}

} // namespace

int host_command(const HostArguments& arguments) {
    const HostLimits limits(arguments);
    umask(S_IRWXG | S_IRWXO);
    Catalog catalog;
    if (!arguments.levels.empty()) std::ranges::for_each(catalog.add_folder(arguments.levels), log_problem);
    catalog.forbid_files();

    ClientCommand command;
    std::optional<Launch> launch;
    try {
        command = parse_client_command(environment("SSH_ORIGINAL_COMMAND"));
        launch.emplace(catalog, with_live_defaults(command.settings));
    } catch (const UserError& error) {
        warn(error.what());
        std::fputs(client_usage(catalog.names()).c_str(), stderr);
        return 2;
    }
    const SessionOptions options = session_options(command, limits);
    const Seat seat(arguments.state, limits.players);
    if (!seat.is_held()) {
        print("Sorry, this host is full just now. Please try again in a few minutes.\n");
        return 1;
    }

    std::optional<Player> player;
    Autosaver saver([&] { return (player = sign_in(arguments, command, limits))->folder; });
    Game game =
        launch->start({.profile = saver.loaded(), .first_playthrough_id = random_playthrough_id(), .has_boards = true});
    Leaderboards leaderboards(arguments.state, catalog, player, log_problem);
    const Ending ending = play_session(game, options, {&saver, &leaderboards});
    if (ending.reason == Ending::Reason::idle) {
        // A client that has stopped reading would block this write, and so keep its seat.
        alarm(2);
        print(fmt::format("Idle for {} seconds, so the game has ended.{}\n", limits.idle,
                          player ? " C on the title continues it." : ""));
    }
    return exit_status(ending);
}

} // namespace halflight
