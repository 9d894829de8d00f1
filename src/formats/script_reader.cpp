#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/save_file.hpp"
#include "halflight/formats/script.hpp"

#include <fmt/core.h>

#include <sstream>
#include <utility>

namespace halflight {
namespace {

enum class Command { tap, hold, wait, expect, shot, fingerprint, format, set, profile };
constexpr std::array<std::string_view, 9> kCommandNames{"tap",         "hold",   "wait", "expect", "shot",
                                                        "fingerprint", "format", "set",  "profile"};
constexpr std::string_view kBlanks = " \t\r";
constexpr std::string_view kOperatorSigns = "=!<>";

/// Takes a line apart from the left.
class Scanner {
public:
    explicit Scanner(std::string_view line) : rest_(line) {}

    bool at_end() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(kBlanks), rest_.size()));
        return rest_.empty() || rest_[0] == '#';
    }

    /// A run of operator signs, or of anything else up to a blank.
    std::string_view word() {
        if (at_end()) return {};
        const bool is_operator = kOperatorSigns.find(rest_[0]) != std::string_view::npos;
        return take(is_operator ? rest_.find_first_not_of(kOperatorSigns) : rest_.find_first_of(" \t\r#=!<>"));
    }

    /// All up to the comment.
    std::string_view remainder() { return trim(take(rest_.find('#'))); }
    std::string_view raw_remainder() { return take(rest_.size()); }
    bool at_quote() { return !at_end() && (rest_[0] == '"' || rest_[0] == '\''); }

    /// A text in quotes, or else the rest of the line, so that names and paths may have spaces either way.
    std::string text() {
        if (!at_quote()) return std::string(remainder());
        const char quote = take(1)[0];
        std::string text;
        while (!rest_.empty() && rest_[0] != quote) {
            if (quote == '"' && (rest_.starts_with("\\\"") || rest_.starts_with("\\\\"))) take(1);
            text += take(1);
        }
        if (take(1).empty()) throw UserError("a quote is not closed");
        return text;
    }

    void finish() {
        if (!at_end()) throw UserError(fmt::format("unexpected {} at the end of the line", in_quotes(remainder())));
    }

private:
    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view rest_;
};

/// "a b c" as "a b" and "c".
std::pair<std::string_view, std::string_view> split_last_word(std::string_view text) {
    const std::size_t blank = text.find_last_of(kBlanks);
    if (blank == std::string_view::npos) return {{}, text};
    return {trim(text.substr(0, blank)), text.substr(blank + 1)};
}

Buttons parse_buttons(std::string_view text) {
    Buttons buttons;
    for (const std::string_view name : split(text, '+'))
        buttons.add(static_cast<Button>(require_word("button", trim(name), kButtonNames)));
    return buttons;
}

Ticks parse_ticks(std::string_view text) {
    return require_integer("the count of ticks", text, 0, kMaxScriptTicks);
}

Hold parse_hold(Scanner& line) {
    const auto [buttons, ticks] = split_last_word(line.remainder());
    if (buttons.empty()) throw UserError("hold needs buttons and a count of ticks, as in: hold up+left 20");
    return {parse_buttons(buttons), parse_ticks(ticks)};
}

std::string checked_path(std::string path) {
    if (path.empty()) throw UserError("a file's name is missing");
    if (path != printable(path)) throw UserError(fmt::format("the path {} has control characters", in_quotes(path)));
    return path;
}

ExpectField parse_field_test(Scanner& line, std::string_view name) {
    const auto field = find_word(field_names(), name);
    if (!field) throw UserError(unknown_word("field", name, field_names()));
    ExpectField test{*field, static_cast<Comparison>(require_word("comparison", line.word(), kComparisonNames)), {}};
    if (field_type(*field) == FieldType::number) {
        constexpr double kLargest = 1e12;
        test.value = require_number(field_names()[*field], line.word(), -kLargest, kLargest);
        if (line.at_end()) return test;
        require_word("word", line.word(), std::array<std::string_view, 1>{"within"});
        test.tolerance = require_number("the tolerance", line.word(), 0, kLargest);
        return test;
    }
    if (test.comparison > Comparison::unequal)
        throw UserError(fmt::format("{} is not a number; compare it with == or !=", field_names()[*field]));
    if (line.at_end()) throw UserError("the expected value is missing");
    if (field_type(*field) == FieldType::text) {
        test.value = line.text();
    } else {
        test.value = require_word("value", line.word(), std::array<std::string_view, 2>{"false", "true"}) == 1;
    }
    return test;
}

Step parse_expect(Scanner& line) {
    const std::string subject = lower_case(line.word());
    if (subject == "text") {
        const bool wanted =
            require_word("test of text", line.word(), std::array<std::string_view, 2>{"contains", "lacks"}) == 0;
        ExpectText test{line.text(), wanted};
        if (test.text.empty()) throw UserError("the expected text is missing");
        return test;
    }
    if (subject != "frame") return parse_field_test(line, subject);
    require_word("test of the frame", line.word(), Words(kComparisonNames).first(1));
    return ExpectFrame{checked_path(line.text())};
}

Step parse_shot(Scanner& line) {
    const bool is_quoted = line.at_quote();
    std::string path = line.text();
    std::string size = lower_case(line.remainder());
    if (const auto [first, last] = split_last_word(path);
        !is_quoted && !first.empty() && last.find_first_not_of("0123456789xX") == std::string_view::npos) {
        size = lower_case(last);
        path = std::string(first);
    }
    path = checked_path(path);
    if (lower_case(path).ends_with(".png")) {
        return PictureShot{
            path, size.empty() ? 1 : static_cast<int>(require_integer("a PNG's scale", size, 1, kMaxPictureScale))};
    }
    if (size.empty() && (lower_case(path).ends_with(".ans") || lower_case(path).ends_with(".txt")))
        return TerminalShot{path};
    const std::vector<std::string_view> sides = split(size, 'x');
    if (sides.size() != 2)
        throw UserError("shot needs a .png file, or a text file and a size, as in: shot view.ans 80x24");
    constexpr int kLongestSide = 1000;
    return TerminalShot{path, static_cast<int>(require_integer("the width", sides[0], 1, kLongestSide)),
                        static_cast<int>(require_integer("the height", sides[1], 1, kLongestSide))};
}

void check_script_format(std::string_view text) {
    const std::int64_t format = require_integer("format", text, 1, INT32_MAX);
    if (format > kScriptFormat) {
        throw UserError(fmt::format("format {} is newer than this halflight, which reads format {}; upgrade it", format,
                                    kScriptFormat));
    }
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

bool ExpectField::accepts(const FieldValue& actual) const {
    const bool wants_equal = comparison == Comparison::equal;
    if (const auto* text = std::get_if<std::string>(&actual)) {
        return (glyphs(lower_case(*text)) == glyphs(lower_case(std::get<std::string>(value)))) == wants_equal;
    }
    if (std::holds_alternative<bool>(actual)) return (actual == value) == wants_equal;
    const auto* whole = std::get_if<std::int64_t>(&actual);
    const double excess =
        (whole != nullptr ? static_cast<double>(*whole) : std::get<double>(actual)) - std::get<double>(value);
    // Numbers within the tolerance count as equal, under every comparison.
    switch (comparison) {
    case Comparison::equal: return std::abs(excess) <= tolerance;
    case Comparison::unequal: return std::abs(excess) > tolerance;
    case Comparison::less: return excess < -tolerance;
    case Comparison::at_most: return excess <= tolerance;
    case Comparison::greater: return excess > tolerance;
    case Comparison::at_least: return excess >= -tolerance;
    }
    return false;
}

ScriptReader::ScriptReader(std::streambuf& text, std::string name) : text_(text), name_(std::move(name)) {
    first_ = read_step();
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
        if (line_.size() == kMaxScriptLine)
            throw UserError(fmt::format("the line is longer than the limit of {} MiB", kMaxScriptLine >> 20U));
        line_ += static_cast<char>(byte);
    }
    bytes_ += line_.size() + 1;
    if (bytes_ > kMaxScriptBytes)
        throw UserError(fmt::format("the script is larger than the limit of {} MiB", kMaxScriptBytes >> 20U));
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
            if (ticks_ > kMaxScriptTicks)
                throw UserError(fmt::format("the script is longer than the limit of {} ticks", kMaxScriptTicks));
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
    if (command >= Command::format && !in_header_) {
        throw UserError(fmt::format("{} must come before the first step", name_of(command, kCommandNames)));
    }
    constexpr std::size_t kMostSettings = 1000;
    std::optional<Step> step;
    switch (command) {
    case Command::tap: step = Hold{parse_buttons(line.remainder()), 1}; break;
    case Command::hold: step = parse_hold(line); break;
    case Command::wait: step = Hold{{}, parse_ticks(line.word())}; break;
    case Command::expect: step = parse_expect(line); break;
    case Command::shot: step = parse_shot(line); break;
    case Command::fingerprint: step = LevelMark{lower_case(line.word())}; break;
    case Command::format: check_script_format(line.word()); break;
    case Command::profile: header_.profile = read_save_file(line.raw_remainder()); break;
    case Command::set:
        if (header_.settings.size() == kMostSettings)
            throw UserError(fmt::format("more than the limit of {} settings", kMostSettings));
        header_.settings.push_back(parse_setting(line));
        header_.settings.back().origin = where();
        break;
    }
    line.finish();
    return step;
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
