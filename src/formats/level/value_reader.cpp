#include "value_reader.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

std::vector<Note> read_notes(const Field& field, int most) {
    std::vector<Note> notes;
    for (const TextRow& row : field.rows()) {
        for (const std::string_view word : split(row.text, ' ')) {
            if (word.empty() || word == "|") continue;
            const TextPlace place{row.place.line, row.place.column + static_cast<int>(word.data() - row.text.data())};
            const auto note = parse_note(word);
            if (note && count(notes) < most) {
                notes.push_back(*note);
                continue;
            }
            field.diagnostics().refuse(
                place, note ? fmt::format("more than the limit of {} notes", most)
                            : fmt::format("unknown note {}; expected one like c4, f#3 or bb2, . (rest) or - (sustain)",
                                          in_quotes(word)));
            return {kRest};
        }
    }
    if (notes.empty()) notes.push_back(kRest);
    return notes;
}

void warn_of_degrees(const Field& field, double angle) {
    constexpr double kOverOneTurn = 6.3;
    constexpr double kDegreesInAnEighth = 45;
    if (std::abs(angle) <= kOverOneTurn) return;
    const double eighths = angle / kDegreesInAnEighth;
    const std::string name =
        eighths == std::round(eighths) ? fmt::format(" or \"{}\"", kDirectionNames[std::lround(eighths) & 7]) : "";
    field.warn(fmt::format("the angle is in radians, but {0} looks like degrees; for {0} degrees write {1:.3g}{2}",
                           angle, std::fmod(eighths, 8) * kEighthTurn, name));
}

} // namespace

void ValueReader::operator()(std::string_view name, std::optional<ColorMap>& value, TintName /*rule*/) const {
    value = table[name].color_map(kTintNames, kTints);
}

void ValueReader::operator()(std::string_view name, ColorMap& value, FogColorName /*rule*/) const {
    value = table[name].color_map(kFogColorNames, kFogColors).value_or(value);
}

void ValueReader::operator()(std::string_view name, std::string& value, Text rule) const {
    const Field field = rule.is_required ? table.require(name) : table[name];
    const auto text = rule.has_lines ? field.lines(rule.longest) : field.text(rule.longest);
    if (text && text->empty() && rule.is_required) field.refuse(fmt::format("{} is empty", name));
    value = text && rule.is_name ? lower_case(*text) : text.value_or(value);
}

void ValueReader::operator()(std::string_view name, std::string& value, PngName /*rule*/) const {
    value = table.require(name).string().value_or("");
}

void ValueReader::operator()(std::string_view name, bool& value, Truth /*rule*/) const {
    value = table[name].boolean().value_or(value);
}

void ValueReader::operator()(std::string_view name, Color& value, ColorName /*rule*/) const {
    value = table[name].color().value_or(value);
}

void ValueReader::operator()(std::string_view name, Ticks& value, Duration rule) const {
    if (const auto seconds = table[name].number(rule.shortest, rule.longest)) {
        value = std::llround(*seconds * kTicksPerSecond);
    }
}

void ValueReader::operator()(std::string_view name, double& value, Angle rule) const {
    const Field field = table[name];
    if (!field.is_string()) {
        value = field.number(-rule.largest, rule.largest).value_or(value);
        if (field) warn_of_degrees(field, value);
        return;
    }
    std::string word(field.string().value_or(""));
    std::erase_if(word, [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
    if (const auto eighths = find_word(kDirectionNames, word)) {
        value = *eighths * kEighthTurn;
    } else {
        field.expect("a number of radians, or " + list_words(kDirectionNames));
    }
}

void ValueReader::operator()(std::string_view name, std::vector<Note>& value, Notes rule) const {
    value = read_notes(table.require(name), rule.most);
}

void ValueReader::operator()(std::string_view name, std::vector<Voice>& value, Voices rule) const {
    for (const Field& item : table[name].items(rule.most)) value.push_back(read_table<Voice>(item, kVoiceFields));
}

} // namespace halflight
