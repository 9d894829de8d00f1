#include "halflight/app/script/stepper.hpp"

#include "halflight/app/script/script_player.hpp"
#include "halflight/app/script/script_source.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/script/answers.hpp"
#include "halflight/game/par.hpp"
#include "halflight/render/draw.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

namespace halflight {
namespace {

constexpr std::array<std::string_view, 7> kStepperCommands{"state", "map",      "things", "frame",
                                                           "reset", "snapshot", "restore"};
constexpr std::size_t kMostSnapshots = 1000;
constexpr std::size_t kLongestSnapshotName = 64;

/// Or a bot that sets a new seed after each reset would soon reach the limit of settings.
void drop_overridden(Assignments& settings) {
    Assignments kept;
    for (Assignment& setting : settings) {
        std::erase_if(kept, [&](const Assignment& made) {
            return made.name == setting.name && made.is_default == setting.is_default && made.name != "level";
        });
        kept.push_back(std::move(setting));
    }
    settings = std::move(kept);
}

} // namespace

Stepper::Stepper(Assignments flags, TestOptions options)
    : flags_(std::move(flags)), options_(options), now_([this] {
          const std::shared_ptr<Opening> opening = open({});
          return Moment{opening, opening->game};
      }()),
      trial_(now_) {
    inputs_.add_input("-");
}

std::shared_ptr<Stepper::Opening> Stepper::open(const ScriptHeader& header) {
    Catalog catalog;
    Game game = start_game(catalog, header, {}, flags_);
    settle_par(game);
    for (const Path& file : catalog.files()) inputs_.add_input(file);
    return std::make_shared<Opening>(Opening{header, game, KnownNames(game)});
}

std::string Stepper::located(std::string_view message) const {
    return fmt::format("{}:{}: {}", kPipedName, lines_, message);
}

std::string Stepper::answer(std::string_view line) {
    ++lines_;
    try {
        return respond(line);
    } catch (const UserError& error) {
        return error_line(error.what());
    }
}

std::string Stepper::respond(std::string_view line) {
    require_within(located("the line"), line.size(), kMaxScriptLine);
    line = without_byte_order_mark(line);
    const auto [command, rest] = split_command(line);
    if (command.empty()) return state();
    if (std::ranges::count(kStepperCommands, command) > 0) return obey(command, rest);
    if (!is_script_command(command) && likely_word(command, kStepperCommands)) {
        throw UserError(located(unknown_word("step", command, kStepperCommands)));
    }
    if (depth_ > 0 || command == "repeat") {
        gather(command, line);
    } else {
        run(std::string(line), lines_ - 1);
    }
    return state();
}

std::string Stepper::obey(std::string_view command, std::string_view name) {
    const bool only_answers = find_word(Words(kStepperCommands).first(4), command).has_value();
    if (depth_ > 0 && !only_answers) throw UserError(located(fmt::format("{} cannot stand in a repeat", command)));
    if (command == "snapshot") {
        if (name.size() > kLongestSnapshotName) {
            throw UserError(
                located(fmt::format("the name is longer than the limit of {} bytes", kLongestSnapshotName)));
        }
        if (snapshots_.size() == kMostSnapshots && !snapshots_.contains(lower_case(name))) {
            throw UserError(
                located(fmt::format("more than the limit of {} snapshots; use a name again", kMostSnapshots)));
        }
        snapshots_.insert_or_assign(lower_case(name), now_);
    } else if (command == "restore") {
        const auto snapshot = snapshots_.find(lower_case(name));
        if (snapshot == snapshots_.end()) {
            throw UserError(located("there is no snapshot " + (name.empty() ? "without a name" : in_quotes(name))));
        }
        now_ = snapshot->second;
    } else if (!name.empty()) {
        throw UserError(located(fmt::format("unexpected {} at the end of the line", in_quotes(name))));
    } else if (command == "reset") {
        now_ = {now_.opening, now_.opening->game};
        replaces_levels_ = true;
    } else if (command == "frame") {
        draw(now_.game, *frame_);
        return state(command, frame_json(flatten(*frame_)));
    } else if (command != "state") {
        return state(command, command == "map" ? map_json(now_.game.world) : things_json(now_.game.world));
    }
    return state();
}

std::string Stepper::state(std::string_view name, std::string_view json) {
    const std::string_view fields = tracer_.line(now_.game, screen_text(now_.game));
    if (name.empty()) return std::string(fields);
    return fmt::format("{},\"{}\":{}}}\n", fields.substr(0, fields.rfind('}')), name, json);
}

void Stepper::gather(std::string_view command, std::string_view line) {
    if (depth_ == 0) {
        block_.clear();
        lines_before_block_ = lines_ - 1;
        block_lines_ = 0;
    }
    if (command == "end") {
        if (const std::string_view rest = split_command(line).second; !rest.empty()) {
            throw UserError(located(fmt::format("unexpected {} at the end of the line", in_quotes(rest))));
        }
    } else {
        require_within(located("the repeat"), block_.size() + line.size(), kMaxScriptLine);
        if (command == "repeat" && depth_ == kMaxScriptNesting) {
            throw UserError(located(fmt::format("repeats are nested deeper than the limit of {}", kMaxScriptNesting)));
        }
        std::stringbuf alone(std::string(line) + (command == "repeat" ? "\nwait 0\nend" : ""), std::ios::in);
        ScriptReader reader = read(alone, false, lines_ - 1, true);
        const ScriptTests checked(reader, now_.game, now_.opening->names, {}, options_);
    }
    // Blank lines stand for those that were refused, so that the rest keep their numbers.
    const std::int64_t skipped = lines_ - 1 - lines_before_block_ - block_lines_;
    block_.append(std::min<std::size_t>(skipped, kMaxScriptLine), '\n').append(line) += '\n';
    block_lines_ += skipped + 1;
    if (command == "repeat") ++depth_;
    if (command == "end" && --depth_ == 0) run(block_, lines_before_block_);
}

ScriptReader Stepper::read(std::streambuf& text, bool repeats, std::int64_t lines_before, bool has_steps) {
    const ScriptHeader& header = now_.opening->header;
    return {text,
            kPipedName,
            {repeats, includes_from({}, &inputs_), {}, lines_before},
            {{header.format, header.settings, has_steps ? Profile{} : header.profile}, has_steps}};
}

void Stepper::run(const std::string& lines, std::int64_t lines_before) {
    std::stringbuf text(lines, std::ios::in);
    ScriptReader whole = read(text, false, lines_before, now_.has_steps);
    trial_ = now_;
    bool sets_level = false;
    if (whole.has_header_lines()) {
        ScriptHeader header = whole.header();
        const auto is_level = [](const Assignment& setting) { return setting.name == "level"; };
        const auto added = header.settings.begin() + count(now_.opening->header.settings);
        sets_level = std::any_of(added, header.settings.end(), is_level);
        if (sets_level && replaces_levels_) {
            header.settings.erase(std::remove_if(header.settings.begin(), added, is_level), added);
        }
        drop_overridden(header.settings);
        trial_.opening = open(header);
        trial_.game = trial_.opening->game;
    }
    trial_.has_steps = trial_.has_steps || whole.has_steps();
    ScriptTests tests(whole, trial_.game, trial_.opening->names, {}, options_);
    if (tests.has_files()) {
        FileGuard guard = inputs_;
        tests.list_inputs(guard);
        tests.check_outputs(guard);
    }

    text.pubseekpos(0, std::ios::in);
    ScriptReader reader = read(text, true, lines_before, now_.has_steps);
    ScriptPlayer player(reader, trial_.game, {}, std::ref(tests));
    player.expected_screen = trial_.expected_screen;
    while (const auto input = player.next()) {
        tick(trial_.game, *input);
        settle_par(trial_.game); // As each level is loaded, so that no answer in the middle of one is slow.
    }
    trial_.expected_screen = player.expected_screen;
    if (!player.failures().empty()) {
        has_failed_ = true;
        throw UserError(player.failures().front());
    }
    std::swap(now_, trial_);
    replaces_levels_ = replaces_levels_ && !sets_level;
}

} // namespace halflight
