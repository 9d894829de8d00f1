#include "halflight/formats/script/recording.hpp"

#include "halflight/base/actions.hpp"
#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

#include <utility>

namespace halflight {
namespace {

constexpr std::string_view kFirstLine =
    "# A game of Halflight. `halflight replay` shows it, and `halflight run` checks it.";

/// A line presses its buttons anew, so one that carries on from before must leave out those that act on a press.
Buttons without_taps(Buttons held) {
    Buttons kept;
    for (int i = 0; i < count(button_names()); ++i) {
        const auto button = static_cast<Button>(i);
        if (held.has(button) && !kTappedButtons.has(button)) kept.add(button);
    }
    return kept;
}

} // namespace

Recording::Recording(const Assignments& settings, const Game& game, RenameFile name_file)
    : name_file_(std::move(name_file)), text_(fmt::format("{}\n{}", kFirstLine, script_header(settings))),
      last_screen_(game.screen()), date_(date_on_offer(*game.library)) {
    if (game.has_level) text_ += script_line(LevelMark{game.level_fingerprint});
}

void Recording::add_decision(const Game& game) {
    end_line();
    Choose choice = step_for(game.decided, game);
    if (choice.kind == Decision::Kind::saved) {
        // Nothing else of the save is needed, and the rest of it is private.
        Profile needed{.games = {game.profile.games.at(std::exchange(choice.index, 0))}};
        needed.games.front().playthrough.tape.reset();
        text_ += script_line(ProfileChange{with_files_renamed(needed, name_file_)});
    }
    text_ += script_line(choice);
}

void Recording::add(const Game& game, Input input, Events events) {
    if (const std::string date = date_on_offer(*game.library); std::exchange(date_, date) != date) {
        end_line();
        text_ += script_line(Assignment{"date", date});
    }
    // Outside a level, keys matter only for what they decide.
    const Screen before = std::exchange(last_screen_, game.screen());
    if (before != Screen::playing) input = {};
    if (events.has(Event::decided)) return add_decision(game);
    if (!input.fresh && (open_.ticks == 0 || input.held != open_.buttons)) input.held = without_taps(input.held);
    if (!open_.is_continued_by(input)) end_line();
    open_ = {input.held, open_.ticks + 1};
    if (events.has(Event::level_started)) {
        end_line();
        text_ += fmt::format("# {}\n{}", game.world.level().name, script_line(LevelMark{game.level_fingerprint}));
    } else if (game.screen() == Screen::victory && before != Screen::victory) {
        end_line();
        text_ += script_line(LevelMark{std::string(LevelMark::kEnd)});
    }
}

void Recording::end_line() {
    if (open_.ticks > 0) text_ += script_line(open_);
    open_.ticks = 0;
}

void Recording::finish(const Game& game) {
    end_line();
    text_ += fmt::format("expect screen == {}\n", name_of(game.screen(), kScreenNames));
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
    constexpr std::array<std::string_view, 12> kStarts{
        "#",     "format ", "set ",    "profile ",          "fingerprint ", "tap ",
        "hold ", "wait ",   "choose ", "expect screen == ", "expect x == ", "expect y == "};
    return std::ranges::all_of(lines, [&](std::string_view line) {
        const bool is_test = !line.starts_with('#') && !line.starts_with("set ") && !line.starts_with("profile ") &&
                             lower_case(line).find("until") != std::string::npos;
        if (is_test) return false;
        return trim(line).empty() ||
               std::ranges::any_of(kStarts, [&](std::string_view start) { return line.starts_with(start); });
    });
}

std::string attempt_script(const Assignments& settings, const std::string& level_fingerprint, const Tape& tape) {
    return fmt::format("{}{}{}{}expect won == true\nexpect time == {}\n", script_header(settings),
                       script_line(LevelMark{level_fingerprint}), script_line(Choose{Decision::Kind::resume}),
                       script_text(tape), length_of(tape));
}

std::string descent_script(const Game& game) {
    const std::string curtain = script_line(Hold{{}, Ticks{2} * Curtain::kTicksToClose});
    std::string script = script_header({{"level", std::string(kAbyss)},
                                        {"seed", std::to_string(game.campaign->source.seed)},
                                        {"edition", std::to_string(game.edition)}});
    const std::vector<Descent::Floor>& floors = game.playthrough.descent.value().floors.value();
    for (int i = 0; i < count(floors); ++i) {
        script += script_text(floors[i].tape) + curtain;
        for (const int ware : floors[i].wares) {
            script += script_line(Choose{.kind = Decision::Kind::buy, .index = ware});
        }
        if (i < count(game.playthrough.scores)) script += script_line(Choose{Decision::Kind::resume}) + curtain;
    }
    return script + "expect screen == victory\n";
}

void verify(const LevelMark& mark, Game& game) {
    if (mark.fingerprint == LevelMark::kEnd) {
        if (game.screen() == Screen::victory) return;
        // The campaign has since gained a level, which has just been loaded.
        if (game.has_level && game.world.ticks == 0 && !game.playthrough.scores.empty()) return end_campaign(game);
        throw UserError("the campaign had ended here when this was recorded");
    }
    if (!game.has_level) {
        throw UserError(
            "a level was being played here when this was recorded; its file may be missing or have changed");
    }
    if (!switch_to_level(game, mark.fingerprint)) {
        throw UserError(
            fmt::format("the level {} has changed since this was recorded", in_quotes(game.world.level().name)));
    }
}

} // namespace halflight
