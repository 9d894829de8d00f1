#include "halflight/formats/script/recording.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

#include <utility>

namespace halflight {

Recording::Recording(const Assignments& settings, Profile profile, const Game& game) {
    for (SavedGame& saved : profile.games) saved.playthrough.tape.reset();
    text_ = "# A game of Halflight. `halflight replay` shows it, and `halflight run` checks it.\n" +
            script_header(settings, profile);
    if (game.has_level) text_ += script_line(LevelMark{game.level_fingerprint});
}

void Recording::add(const Game& game, Input input, Events events) {
    if (!open_.is_continued_by(input)) end_line();
    open_ = {input.held, open_.ticks + 1};
    if (!events.has(Event::level_started)) return;
    // The next line starts with a press that nobody made, but the curtain is shut, so the game ignores it.
    end_line();
    text_ += fmt::format("# {}\n{}", game.world.level().name, script_line(LevelMark{game.level_fingerprint}));
}

void Recording::end_line() {
    if (open_.ticks > 0) text_ += script_line(open_);
    open_.ticks = 0;
}

void Recording::finish(const Game& game) {
    end_line();
    text_ += fmt::format("expect screen == {}\n", name_of(game.screen, kScreenNames));
    if (game.has_level) {
        text_ += fmt::format("expect x == {}\nexpect y == {}\n", game.world.player.at.x, game.world.player.at.y);
    }
}

std::string Recording::take_text() {
    return std::exchange(text_, {});
}

std::string attempt_script(const Assignments& settings, const std::string& level_fingerprint, const Tape& tape) {
    Ticks ticks = 0;
    for (const Hold hold : tape) ticks += hold.ticks;
    return fmt::format("{}{}{}expect won == true\nexpect time == {}\n", script_header(settings, {}),
                       script_line(LevelMark{level_fingerprint}), script_text(tape), ticks);
}

void verify(const LevelMark& mark, const Game& game) {
    if (!game.has_level) {
        throw UserError(
            "a level was being played here when this was recorded; its file may be missing or have changed");
    }
    if (mark.fingerprint != game.level_fingerprint) {
        throw UserError(
            fmt::format("the level {} has changed since this was recorded", in_quotes(game.world.level().name)));
    }
}

} // namespace halflight
