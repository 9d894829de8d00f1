#include "halflight/app/cli/commands.hpp"
#include "halflight/app/cli/terminal_flags.hpp"
#include "halflight/app/live/speaker.hpp"
#include "halflight/app/script/script_source.hpp"
#include "halflight/app/storage/installed.hpp"
#include "halflight/app/storage/save_store.hpp"
#include "halflight/app/storage/script_profile.hpp"
#include "halflight/formats/script/recording.hpp"

namespace halflight {
namespace {

/// A script's input, a tick at a time. Its tests and shots are left to `run`.
class ScriptedInput {
public:
    ScriptedInput(ScriptReader& reader, Game& game, Path folder)
        : reader_(reader), game_(game), folder_(std::move(folder)) {}

    std::optional<Input> operator()(const Game& /*game*/) {
        bool fresh = false;
        while (hold_.ticks == 0) {
            const auto step = reader_.next();
            if (!step) return std::nullopt;
            if (const auto* mark = std::get_if<LevelMark>(&*step)) verify(*mark, game_);
            if (const auto* change = std::get_if<ProfileChange>(&*step))
                replace_profile(game_, change->profile, folder_);
            if (const auto* choice = std::get_if<Choose>(&*step)) {
                offer_installed(game_, choice->campaign);
                return input_for(*choice, game_);
            }
            if (const auto* hold = std::get_if<Hold>(&*step)) hold_ = *hold;
            fresh = true;
        }
        --hold_.ticks;
        return Input{hold_.buttons, fresh};
    }

private:
    ScriptReader& reader_;
    Game& game_;
    Path folder_;
    Hold hold_;
};

} // namespace

int replay_command(const Request& request) {
    const std::string& script = request.operands.front();
    if (script == "-") throw UserError("replay needs a file, since the keyboard is on standard input");
    ScriptSource source(script);
    for (ScriptReader whole = source.read(); whole.next();) continue; // Faults show now, not halfway through.
    ScriptReader reader = source.read();
    Catalog catalog;
    Game game = source.start(catalog, reader.header(), request.settings());
    SessionOptions options = this_terminal(request);
    options.script = ScriptedInput(reader, game, source.folder());
    options.preferences = PreferenceStore(SaveStore::default_folder);
    Speaker speaker(request.program);
    return exit_status(play_session(game, options, {&speaker}));
}

} // namespace halflight
