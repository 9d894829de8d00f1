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

enum class Command { tap, hold, wait, choose, expect, shot, fingerprint, format, set, profile };
constexpr std::array<std::string_view, 10> kCommandNames{"tap",  "hold",        "wait",   "choose", "expect",
                                                         "shot", "fingerprint", "format", "set",    "profile"};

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

} // namespace

ScriptReader::ScriptReader(std::streambuf& text, std::string name) : text_(text), name_(std::move(name)) {
    first_ = read_step();
    has_steps_ = first_.has_value();
    in_header_ = false;
}

std::optional<Step> ScriptReader::next() {
    return first_ ? std::exchange(first_, std::nullopt) : read_step();
}

std::string ScriptReader::where() const {
    return fmt::format("{}:{}", printable(name_), line_number_);
}

bool ScriptReader::read_line() {
    line_.clear();
    constexpr int kEnd = std::char_traits<char>::eof();
    if (text_.sgetc() == kEnd) return false;
    ++line_number_;
    for (int byte = text_.sbumpc(); byte != kEnd && byte != '\n'; byte = text_.sbumpc()) {
        // Windows ends a line with CR LF, and old Macs with CR alone.
        if (byte == '\r' && text_.sgetc() != '\n') break;
        if (byte == 0) throw UserError("the script has NUL bytes, as UTF-16 does; save it as UTF-8 text");
        if (line_.size() == kMaxScriptLine) {
            throw UserError(fmt::format("the line is longer than the limit of {} MiB", kMaxScriptLine >> 20U));
        }
        line_ += static_cast<char>(byte);
    }
    bytes_ += line_.size() + 1;
    if (bytes_ > kMaxScriptBytes) {
        throw UserError(fmt::format("the script is larger than the limit of {} MiB", kMaxScriptBytes >> 20U));
    }
    constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
    if (line_.starts_with(kByteOrderMark)) line_.erase(0, kByteOrderMark.size());
    return true;
}

std::optional<Step> ScriptReader::read_step() {
    try {
        while (read_line()) {
            auto step = parse_line();
            if (!step) continue;
            if (const Hold* hold = std::get_if<Hold>(&*step)) ticks_ += hold->ticks;
            if (std::holds_alternative<Choose>(*step)) ++ticks_;
            if (ticks_ > kMaxScriptTicks) {
                throw UserError(fmt::format("the script is longer than the limit of {} ticks", kMaxScriptTicks));
            }
            return step;
        }
    } catch (const UserError& error) {
        throw UserError(fmt::format("{}: {}", where(), error.what()));
    }
    return std::nullopt;
}

std::optional<Step> ScriptReader::parse_line() {
    Scanner line(line_);
    if (line.at_end()) return std::nullopt;
    const auto command = static_cast<Command>(require_word("step", line.word(), kCommandNames));
    const bool is_step = command < Command::format || (command == Command::profile && header_.format > 1);
    if (!is_step && !in_header_) {
        throw UserError(fmt::format("{} must come before the first step", name_of(command, kCommandNames)));
    }
    constexpr std::size_t kMostSettings = 1000;
    std::optional<Step> step;
    switch (command) {
    case Command::tap: step = Hold{parse_buttons(line.remainder()), 1}; break;
    case Command::hold: step = parse_hold(line); break;
    case Command::wait: step = Hold{{}, parse_ticks(line.word())}; break;
    case Command::choose: step = parse_choose(line); break;
    case Command::expect: step = parse_expect(line); break;
    case Command::shot: step = parse_shot(line); break;
    case Command::fingerprint: step = LevelMark{lower_case(line.word())}; break;
    case Command::format: header_.format = parse_format(line.word()); break;
    case Command::profile:
        if (in_header_) {
            header_.profile = read_save_file(line.raw_remainder());
        } else {
            step = ProfileChange{read_save_file(line.raw_remainder())};
        }
        break;
    case Command::set:
        if (header_.settings.size() == kMostSettings) {
            throw UserError(fmt::format("more than the limit of {} settings", kMostSettings));
        }
        header_.settings.push_back(parse_setting(line));
        header_.settings.back().origin = where();
        break;
    }
    line.finish();
    return step;
}

bool is_script_command(std::string_view word) {
    return std::ranges::count(kCommandNames, word) > 0;
}

Tape read_tape(const std::string& script) {
    Tape tape;
    std::stringbuf text(script, std::ios::in);
    ScriptReader reader(text, "tape");
    while (const auto step = reader.next()) {
        if (const Hold* hold = std::get_if<Hold>(&*step)) tape.push_back(*hold);
    }
    return tape;
}

} // namespace halflight
