#include "halflight/app/flags/launch.hpp"
#include "halflight/app/flags/terminal_flags.hpp"
#include "halflight/app/live/autosaver.hpp"
#include "halflight/app/live/calendar.hpp"
#include "halflight/app/live/par_finder.hpp"
#include "halflight/app/live/recorder.hpp"
#include "halflight/app/live/reloader.hpp"
#include "halflight/app/live/speaker.hpp"
#include "halflight/app/storage/installed.hpp"
#include "halflight/cli/commands.hpp"

namespace halflight {

int play_command(const Request& request) {
    const Assignments settings = with_live_defaults(request.settings());
    if (request.has("watch") && request.has("record")) {
        throw UserError("--record cannot follow a level that --watch reloads; give one or the other");
    }

    // Every fault of usage comes out before the save is touched.
    Catalog catalog;
    const Launch launch(catalog, settings);
    const std::vector<Path> level_files = catalog.files();
    if (request.has("watch") && level_files.empty()) {
        throw UserError("--watch needs a file to watch: give --level FILE");
    }
    SessionOptions options = this_terminal(request);
    Installed installed = find_installed();
    std::ranges::for_each(installed.problems, warn);
    catalog.shelve(std::move(installed.campaigns));

    Autosaver saver(SaveStore::default_folder);
    options.preferences = PreferenceStore(SaveStore::default_folder);
    Game game = launch.start({.profile = saver.loaded(),
                              .first_playthrough_id = random_playthrough_id(),
                              .is_live = true,
                              .is_over_ssh = is_over_ssh()});
    std::optional<Recorder> recorder;
    std::optional<Reloader> reloader;
    Speaker speaker(request.program);
    ParFinder par_finder;
    Calendar calendar;
    std::vector<SessionHook*> hooks{&par_finder, &saver, &speaker};
    if (request.has("record")) {
        hooks.push_back(&recorder.emplace(request.text("record"), catalog, settings, game));
    }
    if (request.has("watch")) hooks.push_back(&reloader.emplace(launch.source(), level_files));

    if (!request.has("date")) hooks.push_back(&calendar);
    const Ending ending = play_session(game, options, hooks);
    if (ending.reason == Ending::Reason::quit && !game.to_share.empty()) print(game.to_share + '\n');
    std::fputs(link_advice(ending).c_str(), stderr);
    saver.report();
    if (recorder) recorder->close();
    return exit_status(ending);
}

} // namespace halflight
