#include "halflight/app/cli/commands.hpp"
#include "halflight/app/cli/launch.hpp"
#include "halflight/app/live/autosaver.hpp"
#include "halflight/app/live/recorder.hpp"
#include "halflight/app/live/speaker.hpp"
#include "halflight/app/live/watcher.hpp"

namespace halflight {

int play_command(const PlayArguments& arguments) {
    const Assignments settings = with_live_defaults(arguments.settings);
    if (arguments.watch && !arguments.record.empty()) {
        throw UserError("--record cannot follow a level that --watch reloads; give one or the other");
    }

    // Every fault of usage comes out before the save is touched.
    Catalog catalog;
    const Launch launch(catalog, settings);
    const std::vector<Path> level_files = catalog.files();
    if (arguments.watch && level_files.empty()) throw UserError("--watch needs a file to watch: give --level FILE");
    const SessionOptions options{.display = this_terminal(arguments.terminal)};

    Autosaver saver(SaveStore::default_folder);
    Game game = launch.start({.profile = saver.loaded(), .first_playthrough_id = random_playthrough_id()});
    std::optional<Recorder> recorder;
    std::optional<Watcher> watcher;
    Speaker speaker(arguments.program, arguments.mute);
    std::vector<SessionHook*> hooks{&saver, &speaker};
    if (!arguments.record.empty()) {
        hooks.push_back(&recorder.emplace(arguments.record, catalog, settings, saver.loaded(), game));
    }
    if (arguments.watch) hooks.push_back(&watcher.emplace(launch.source(), level_files));

    const Ending ending = play_session(game, options, hooks);
    saver.report();
    if (recorder) recorder->close();
    return exit_status(ending);
}

} // namespace halflight
