#include "halflight/formats/script/recording.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"
#include "halflight/game/menu.hpp"
#include "halflight/world/level/fingerprint.hpp"

#include <fmt/format.h>

#include <utility>

namespace halflight {
namespace {

constexpr std::string_view kFirstLine =
    "# A game of Halflight. `halflight replay` shows it, and `halflight run` checks it.";

const ContinueGame* being_continued(const Game& game) {
    return game.curtain.closing_for ? std::get_if<ContinueGame>(&*game.curtain.closing_for) : nullptr;
}

/// What keys need of the save to do the same again: the game that they continue and, in the menu, its locks and a
/// blank for each other row of saved games.
Profile needed_profile(const Game& game) {
    const bool in_menu = game.screen == Screen::menu;
    const ContinueGame* continued = being_continued(game);
    Profile needed;
    for (const SavedGame& saved : game.profile.games) {
        if (continued != nullptr && continued->playthrough_id == saved.playthrough.id) {
            needed.games.emplace_back(saved).playthrough.tape.reset();
        } else if (in_menu) {
            needed.games.emplace_back();
        }
    }
    if (!in_menu) return needed;
    for (const CampaignRef& campaign : menu_pages(game)) {
        for (int index = 0; index < campaign->size(); ++index) {
            const auto won = game.profile.progress.find(campaign->level_id(index));
            if (won != game.profile.progress.end()) needed.progress.insert(*won);
        }
    }
    return needed;
}

} // namespace

Recording::Recording(const Assignments& settings, const Game& game, RenameFile name_file)
    : name_file_(std::move(name_file)), text_(fmt::format("{}\n{}", kFirstLine, script_header(settings))) {
    if (game.has_level) text_ += script_line(LevelMark{game.level_fingerprint});
}

void Recording::add_needed_profile(const Game& game) {
    Profile needed = needed_profile(game);
    if (needed == written_) return;
    text_ += script_line(ProfileChange{with_files_renamed(needed, name_file_)});
    written_ = std::move(needed);
}

void Recording::add(const Game& game, Input input, Events events) {
    if (!open_.is_continued_by(input)) end_line();
    // Either takes a press, so its line is still to be written, and neither has changed the profile yet.
    const bool chose_to_continue = being_continued(game) != nullptr && game.curtain.ticks == 0;
    if (events.has(Event::menu_opened) || chose_to_continue) add_needed_profile(game);
    open_ = {input.held, open_.ticks + 1};
    if (!events.has(Event::level_started)) return;
    written_ = {};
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

bool is_plain_recording(std::string_view script) {
    const std::vector<std::string_view> lines = split(script, '\n');
    if (lines.empty() || trim(lines.front()) != kFirstLine) return false;
    constexpr std::array<std::string_view, 11> kStarts{
        "#",     "format ",           "set ",         "profile ",    "fingerprint ", "tap ", "hold ",
        "wait ", "expect screen == ", "expect x == ", "expect y == "};
    return std::ranges::all_of(lines, [&](std::string_view line) {
        return trim(line).empty() ||
               std::ranges::any_of(kStarts, [&](std::string_view start) { return line.starts_with(start); });
    });
}

std::string attempt_script(const Assignments& settings, const std::string& level_fingerprint, const Tape& tape) {
    Ticks ticks = 0;
    for (const Hold hold : tape) ticks += hold.ticks;
    return fmt::format("{}{}{}expect won == true\nexpect time == {}\n", script_header(settings),
                       script_line(LevelMark{level_fingerprint}), script_text(tape), ticks);
}

void verify(const LevelMark& mark, const Game& game) {
    if (!game.has_level) {
        throw UserError(
            "a level was being played here when this was recorded; its file may be missing or have changed");
    }
    if (mark.fingerprint != game.level_fingerprint &&
        !has_fingerprint(*game.campaign->level(game.playthrough.index), mark.fingerprint)) {
        throw UserError(
            fmt::format("the level {} has changed since this was recorded", in_quotes(game.world.level().name)));
    }
}

} // namespace halflight
