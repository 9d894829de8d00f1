#include "halflight/app/flags/terminal_flags.hpp"
#include "halflight/app/live/par_finder.hpp"
#include "halflight/app/live/speaker.hpp"
#include "halflight/app/script/script_player.hpp"
#include "halflight/app/script/script_source.hpp"
#include "halflight/app/storage/save_store.hpp"
#include "halflight/cli/commands.hpp"

namespace halflight {

int replay_command(const Request& request) {
    const std::string& script = request.operands.front();
    if (script == "-") throw UserError("replay needs a file, since the keyboard is on standard input");
    ScriptSource source(script);
    for (ScriptReader whole = source.read_once(); whole.next();) continue; // Faults show now, not halfway through.
    ScriptReader reader = source.read();
    Catalog catalog;
    Game game = source.start(catalog, reader.header(), request.settings());
    SessionOptions options = this_terminal(request);
    ScriptPlayer player(reader, game, source.folder()); // Its tests and shots are left to `run`.
    options.script = [&](const Game& /*game*/) { return player.next(); };
    options.preferences = PreferenceStore(SaveStore::default_folder);
    Speaker speaker(request.program);
    ParFinder par_finder;
    const int status = exit_status(play_session(game, options, {&par_finder, &speaker}));
    for (const std::string& failure : player.failures()) warn(failure);
    return status == 0 && !player.failures().empty() ? 1 : status;
}

} // namespace halflight
