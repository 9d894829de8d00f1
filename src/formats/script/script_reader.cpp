#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/save/save_file.hpp"
#include "halflight/formats/script/flag_table.hpp"
#include "script_steps.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

namespace halflight {
namespace {

// clang-format off
enum class Command {
    tap, hold, wait, go_to, face, start, choose, expect, shot, fingerprint, repeat, end, include, format, set, profile,
    by_default
};
constexpr std::array<std::string_view, 17> kCommandNames{
    "tap", "hold", "wait", "goto", "face", "start", "choose", "expect", "shot", "fingerprint", "repeat", "end",
    "include", "format", "set", "profile", "default"};
// clang-format on

int parse_format(std::string_view text) {
    const std::int64_t format = require_integer("format", text, 1, INT32_MAX);
    if (format > kScriptFormat) {
        throw UserError(fmt::format("format {} is newer than this halflight, which reads format {}; upgrade it", format,
                                    kScriptFormat));
    }
    return static_cast<int>(format);
}

Assignment parse_setting(Scanner& line) {
    constexpr std::string_view kDashes = "--";
    std::string_view name = line.word();
    if (name.starts_with(kDashes)) name.remove_prefix(kDashes.size());
    Assignment assignment{std::string(find_setting(name).name), line.text()};
    make_setup({assignment});
    return assignment;
}

UserError too_late(Command command) {
    return UserError{fmt::format("{} must come before the first step", name_of(command, kCommandNames))};
}

Step with_path_of(const ScriptLines& lines, Step step) {
    std::visit(
        [&](auto& held) {
            if constexpr (requires { held.path; }) held.path = lines.path_of(held.path);
        },
        step);
    return step;
}

Profile parse_profile(Scanner& line, const ScriptLines& lines) {
    const Profile profile = read_save_file(line.raw_remainder());
    return with_files_renamed(profile, [&](const std::string& file) {
        const std::string path = lines.path_of(file);
        return is_file_id(path) ? path : "./" + path;
    });
}

} // namespace

ScriptReader::ScriptReader(std::streambuf& text, std::string name, LineOptions options, ScriptSoFar so_far)
    : lines_(text, std::move(name), std::move(options)), in_header_(!so_far.has_steps),
      header_(std::move(so_far.header)) {
    first_ = read_step();
    has_steps_ = first_.has_value();
    in_header_ = false;
}

std::optional<Step> ScriptReader::next() {
    return first_ ? std::exchange(first_, std::nullopt) : read_step();
}

std::optional<Step> ScriptReader::read_step() {
    try {
        while (lines_.advance()) {
            auto step = parse_line();
            if (!step) continue;
            lines_.count_step();
            if (const Hold* hold = std::get_if<Hold>(&*step)) ticks_ += hold->ticks * lines_.weight();
            if (std::holds_alternative<Choose>(*step)) ticks_ += lines_.weight();
            if (ticks_ > kMaxScriptTicks) {
                throw UserError(fmt::format("the script is longer than the limit of {} ticks", kMaxScriptTicks));
            }
            return step;
        }
    } catch (const UserError& error) {
        throw UserError(located(error.what()));
    }
    return std::nullopt;
}

void ScriptReader::set_format(int format) {
    if (lines_.is_included() && (states_format_ || !in_header_)) {
        if ((format == 1) == (header_.format == 1)) return; // Later formats only add lines.
        throw UserError(fmt::format("this file is of format {}, but the script that includes it is of format {}",
                                    format, header_.format));
    }
    if (!in_header_) throw too_late(Command::format);
    header_.format = format;
    states_format_ = has_header_lines_ = true;
}

void ScriptReader::add_setting(Assignment setting) {
    setting.origin = lines_.where();
    setting.folder = lines_.folder();
    // An included file may say again what it needs to run alone.
    const auto is_same = [&](const Assignment& made) {
        const bool is_path = made.name == "level" && made.value.find_first_of("./") != std::string::npos;
        return made.name == setting.name && made.value == setting.value && !made.is_default && !setting.is_default &&
               (!is_path || made.folder == setting.folder);
    };
    const auto last = std::find_if(header_.settings.rbegin(), header_.settings.rend(),
                                   [&](const Assignment& made) { return made.name == setting.name; });
    if (lines_.is_included() && last != header_.settings.rend() && is_same(*last)) return;
    if (!in_header_) throw too_late(Command::set);
    constexpr std::size_t kMostSettings = 1000;
    if (header_.settings.size() == kMostSettings) {
        throw UserError(fmt::format("more than the limit of {} settings", kMostSettings));
    }
    header_.settings.push_back(std::move(setting));
    has_header_lines_ = true;
}

std::optional<Step> ScriptReader::parse_line() {
    Scanner line(lines_.line());
    if (line.at_end()) return std::nullopt;
    // A line that leads elsewhere is checked to its end first.
    const auto finished = [&](auto value) {
        line.finish();
        return value;
    };
    std::optional<Step> step;
    switch (static_cast<Command>(require_word("step", line.word(), kCommandNames))) {
    case Command::tap: step = Hold{parse_buttons(line.remainder()), 1}; break;
    case Command::hold: step = parse_hold(line); break;
    case Command::wait: step = parse_wait(line); break;
    case Command::go_to: step = parse_goto(line); break;
    case Command::face: step = Face{parse_place(line, "face")}; break;
    case Command::start: step = parse_start(line); break;
    case Command::choose: step = parse_choose(line); break;
    case Command::expect: step = with_path_of(lines_, parse_expect(line)); break;
    case Command::shot: step = with_path_of(lines_, parse_shot(line)); break;
    case Command::fingerprint: step = LevelMark{lower_case(line.word())}; break;
    case Command::repeat:
        lines_.begin_repeat(finished(require_integer("the count of rounds", line.word(), 1, kMaxScriptTicks)));
        in_header_ = false;
        break;
    case Command::end:
        line.finish();
        lines_.end_repeat();
        break;
    case Command::include: lines_.include(finished(checked_path(line.text()))); break;
    case Command::format: set_format(parse_format(line.word())); break;
    case Command::set:
        if (Assignment setting = parse_setting(line); setting.name == "date" && !in_header_) {
            step = DateChange{setting.value};
        } else {
            add_setting(std::move(setting));
        }
        break;
    case Command::by_default:
        // Later on the game has been chosen, so that a script with these can follow any other.
        if (const Assignment setting = parse_setting(line); in_header_) {
            add_setting({setting.name, setting.value, {}, {}, true});
        }
        break;
    case Command::profile:
        if (in_header_) {
            header_.profile = parse_profile(line, lines_);
            has_header_lines_ = true;
        } else if (header_.format > 1) {
            step = ProfileChange{parse_profile(line, lines_)};
        } else {
            throw too_late(Command::profile);
        }
        break;
    }
    line.finish();
    return step;
}

std::pair<std::string, std::string_view> split_command(std::string_view line) {
    Scanner scanner(line);
    std::string word = lower_case(scanner.word());
    return {std::move(word), scanner.remainder()};
}

bool is_script_command(std::string_view word) {
    return std::ranges::count(kCommandNames, word) > 0;
}

Tape read_tape(const std::string& script) {
    Tape tape;
    std::stringbuf text(script, std::ios::in);
    ScriptReader reader(text, "tape", {.repeats = false});
    while (const auto step = reader.next()) {
        if (const Hold* hold = std::get_if<Hold>(&*step)) tape.push_back(*hold);
    }
    return tape;
}

} // namespace halflight
