#include "script_steps.hpp"

#include "halflight/base/actions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace halflight {
namespace {

/// "a b c" as "a b" and "c".
std::pair<std::string_view, std::string_view> split_last_word(std::string_view text) {
    const std::size_t blank = text.find_last_of(kBlanks);
    if (blank == std::string_view::npos) return {{}, text};
    return {trim(text.substr(0, blank)), text.substr(blank + 1)};
}

/// A number that is within its tolerance of one that the field can have counts as that one.
void parse_number_test(Scanner& line, ExpectField& test) {
    const FieldRange& range = test.subject.range;
    const bool is_count = range.kind == FieldRange::Kind::count;
    const std::string_view word = line.word();
    const auto value = parse_number(word);
    if (value && !line.at_end()) {
        require_word("word", line.word(), std::array<std::string_view, 1>{"within"});
        test.tolerance = require_number("the tolerance", line.word(), 0, kLargestFieldValue);
    }
    const double typed = value.value_or(0);
    const double nearest = std::clamp(is_count ? std::round(typed) : typed, range.lowest, range.highest);
    if (!value || std::abs(typed - nearest) > test.tolerance) {
        throw UserError(fmt::format("{} must be a {}number from {} to {}, not {}", test.subject.name,
                                    is_count ? "whole " : "", range.lowest, range.highest, in_quotes(word)));
    }
    test.value = typed;
}

KeyRing parse_key_colors(std::string_view text) {
    KeyRing ring;
    for (const std::string_view name : split(text, ' ')) {
        // A plain key is counted, but never held.
        if (!name.empty()) {
            ring.add(static_cast<KeyColor>(1 + require_word("key colour", name, Words(kKeyColorNames).subspan(1))));
        }
    }
    return ring;
}

std::string checked_key_colors(const std::string& text) {
    const KeyRing ring = parse_key_colors(text);
    if (colors_on(ring) == lower_case(text)) return text;
    throw UserError(
        fmt::format("the colours are never listed as {}; write {}", in_quotes(text), in_quotes(colors_on(ring))));
}

/// The names of levels and campaigns are checked later, once the script's levels have been read.
FieldValue parse_text_value(Scanner& line, const Subject& subject) {
    const FieldRange& range = subject.range;
    const std::string text = line.text();
    if (range.kind == FieldRange::Kind::truth) {
        return require_word("value", text, std::array<std::string_view, 2>{"false", "true"}) == 1;
    }
    if (range.kind == FieldRange::Kind::word && !find_word(range.words, text)) {
        throw UserError(unknown_word(subject.name, text, range.words));
    }
    return range.kind == FieldRange::Kind::key_colors ? checked_key_colors(text) : text;
}

ExpectField parse_field_test(Scanner& line, std::string_view name) {
    ExpectField test{find_subject(name)};
    const auto kind = test.subject.range.kind;
    const Words comparisons = Words(kComparisonNames).first(kind == FieldRange::Kind::key_colors ? 8 : 6);
    test.comparison = static_cast<Comparison>(require_word("comparison", line.word(), comparisons));
    if (line.at_end()) throw UserError("the expected value is missing");
    if (test.comparison >= Comparison::contains) {
        const KeyRing ring = parse_key_colors(line.text());
        if (!ring.any()) throw UserError("the key's colour is missing");
        test.value = colors_on(ring);
    } else if (kind == FieldRange::Kind::count || kind == FieldRange::Kind::measure) {
        parse_number_test(line, test);
    } else if (test.comparison > Comparison::unequal) {
        throw UserError(fmt::format("{} is not a number; compare it with == or !=", test.subject.name));
    } else {
        test.value = parse_text_value(line, test.subject);
    }
    return test;
}

ExpectText parse_text_test(Scanner& line) {
    const bool wanted = require_word("test of text", line.word(), Words(kComparisonNames).last(2)) == 0;
    ExpectText test{line.text(), wanted};
    if (test.text.empty()) throw UserError("the expected text is missing");
    return test;
}

Ticks parse_timeout(Scanner& line, Ticks usual) {
    const auto given = line.take_ending("timeout");
    return given ? require_integer("the timeout", *given, 1, kMaxScriptTicks) : usual;
}

HoldUntil parse_until(Scanner& line, Buttons buttons) {
    const Ticks timeout = parse_timeout(line, kUntilTimeout);
    if (line.at_end()) throw UserError("until needs a test, as in: hold up until x > 4");
    if (line.accept("text")) return {buttons, parse_text_test(line), timeout};
    return {buttons, parse_field_test(line, line.word()), timeout};
}

double parse_heading(std::string_view word) {
    constexpr std::array<std::string_view, 4> kClockwise{"east", "south", "west", "north"};
    if (const auto quarter = find_word(kClockwise, word)) return *quarter * std::numbers::pi / 2;
    const auto angle = parse_number(word);
    if (angle && std::abs(*angle) <= 2 * std::numbers::pi + 0.01) return *angle;
    throw UserError(
        fmt::format("facing takes {}, or radians from -6.28 to 6.28, not {}", list_words(kClockwise), in_quotes(word)));
}

} // namespace

std::string checked_path(std::string path) {
    if (path.empty()) throw UserError("a file's name is missing");
    if (path != printable(path)) throw UserError(fmt::format("the path {} has control characters", in_quotes(path)));
    return path;
}

Buttons parse_buttons(std::string_view text) {
    Buttons buttons;
    for (const std::string_view name : split(text, '+')) {
        buttons.add(static_cast<Button>(require_word("button", trim(name), button_names())));
    }
    return buttons;
}

Ticks parse_ticks(std::string_view text) {
    return require_integer("the count of ticks", text, 0, kMaxScriptTicks);
}

Vec2 parse_place(Scanner& line, std::string_view step) {
    const std::string_view x = line.word();
    const std::string_view y = line.word();
    if (y.empty()) throw UserError(fmt::format("{0} needs an x and a y, as in: {0} 5.5 3.5", step));
    return {require_number("x", x, 0, kMaxMapSide), require_number("y", y, 0, kMaxMapSide)};
}

Step parse_hold(Scanner& line) {
    const std::string_view words = Scanner(line).remainder();
    for (Scanner ahead = line; !ahead.at_end();) {
        constexpr std::array<std::string_view, 1> kUntil{"until"};
        const std::string_view word = ahead.word();
        if (!find_word(kUntil, word)) continue;
        if (word.data() == words.data()) throw UserError("hold needs buttons, as in: hold up until x > 4");
        line = ahead;
        return parse_until(line, parse_buttons(words.substr(0, word.data() - words.data())));
    }
    const auto [buttons, ticks] = split_last_word(line.remainder());
    if (buttons.empty()) throw UserError("hold needs buttons and a count of ticks, as in: hold up+left 20");
    return Hold{parse_buttons(buttons), parse_ticks(ticks)};
}

Step parse_wait(Scanner& line) {
    if (line.accept("until")) return parse_until(line, {});
    return Hold{{}, parse_ticks(line.word())};
}

WalkTo parse_goto(Scanner& line) {
    const Ticks timeout = parse_timeout(line, kWalkTimeout);
    return {parse_place(line, "goto"), timeout};
}

PracticeStart parse_start(Scanner& line) {
    line.accept("at");
    PracticeStart start{parse_place(line, "start at")};
    if (line.accept("facing")) start.angle = parse_heading(line.word());
    if (!line.accept("with")) return start;
    start.has_all_keys = line.accept("all");
    while (!start.has_all_keys && !(start.keys.any() && line.at_end())) {
        start.keys.add(static_cast<KeyColor>(require_word("key colour", line.word(), kKeyColorNames)));
    }
    return start;
}

Step parse_expect(Scanner& line) {
    const std::string subject = lower_case(line.word());
    if (subject == "text") return parse_text_test(line);
    if (subject != "frame" && subject != "shot") return parse_field_test(line, subject);
    require_word("test of the " + subject, line.word(), Words(kComparisonNames).first(1));
    if (subject == "frame") return ExpectFrame{checked_path(line.text())};
    const Step shot = parse_shot(line);
    if (const auto* text = std::get_if<TerminalShot>(&shot)) return ExpectShot{*text};
    throw UserError("expect shot takes a text file, such as view.ans; for a PNG, use expect frame");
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
    if (size.empty() && (lower_case(path).ends_with(".ans") || lower_case(path).ends_with(".txt"))) {
        return TerminalShot{path};
    }
    const std::vector<std::string_view> sides = split(size, 'x');
    if (sides.size() != 2) {
        throw UserError("shot needs a .png file, or a text file and a size, as in: shot view.ans 80x24");
    }
    constexpr int kLongestSide = 1000;
    return TerminalShot{path, static_cast<int>(require_integer("the width", sides[0], 1, kLongestSide)),
                        static_cast<int>(require_integer("the height", sides[1], 1, kLongestSide))};
}

bool ExpectField::accepts(const FieldValue& actual) const {
    if (comparison >= Comparison::contains) {
        const auto passes = [&](std::string_view color) {
            const bool is_held = std::get<std::string>(actual).find(color) != std::string::npos;
            return is_held == (comparison == Comparison::contains);
        };
        return std::ranges::all_of(split(std::get<std::string>(value), ' '), passes);
    }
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
    default: return false;
    }
}

} // namespace halflight
