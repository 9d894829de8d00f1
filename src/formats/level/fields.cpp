#include "fields.hpp"

#include "field_lists.hpp"
#include "halflight/base/geometry.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

std::optional<double> as_number(const toml::node& node) {
    if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
    if (const auto* real = node.as_floating_point()) return real->get();
    return std::nullopt;
}

std::string found_instead(const toml::node& node) {
    if (const auto number = as_number(node)) return fmt::format("{}", *number);
    if (const auto* text = node.as_string()) return in_quotes(text->get());
    if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
    return node.is_table() ? "a table" : node.is_array() ? "an array" : "a date or time";
}

} // namespace

TextPlace place_of(const toml::source_region& source) {
    return {std::max(1, static_cast<int>(source.begin.line)), std::max(1, static_cast<int>(source.begin.column))};
}

void Field::expect(std::string_view expected) const {
    refuse(fmt::format("{} must be {}, not {}", printable(name_), expected, found_instead(*node_)));
}

std::optional<double> Field::number(double low, double high) const {
    if (node_ == nullptr) return std::nullopt;
    const auto value = as_number(*node_);
    if (value && *value >= low && *value <= high) return value;
    expect(fmt::format("a finite number from {} to {}", low, high));
    return std::nullopt;
}

std::optional<int> Field::integer(int low, int high) const {
    if (node_ == nullptr) return std::nullopt;
    const auto value = as_number(*node_);
    if (value && *value >= low && *value <= high && *value == std::floor(*value)) return static_cast<int>(*value);
    expect(fmt::format("a whole number from {} to {}", low, high));
    return std::nullopt;
}

std::optional<bool> Field::boolean() const {
    if (node_ == nullptr) return std::nullopt;
    if (const auto* truth = node_->as_boolean()) return truth->get();
    expect("true or false");
    return std::nullopt;
}

std::optional<std::string_view> Field::string() const {
    if (node_ == nullptr) return std::nullopt;
    if (const auto* text = node_->as_string()) return text->get();
    expect("a string in quotes");
    return std::nullopt;
}

std::optional<std::string> Field::text(int longest) const {
    const auto raw = string();
    if (!raw) return std::nullopt;
    if (count(decode_utf8(*raw)) <= longest) return printable(trim(*raw));
    refuse(fmt::format("{} is longer than the limit of {} characters", name_, longest));
    return std::nullopt;
}

std::optional<std::string> Field::lines(int longest) const {
    if (!text(longest)) return std::nullopt;
    std::string kept;
    for (const std::string_view line : split(trim(node_->as_string()->get()), '\n')) {
        // Tabs that indent a line are kept as they are, since wrapping drops them.
        const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
        const std::size_t end = std::max(indent, line.find_last_not_of(" \t") + 1);
        kept += fmt::format("{}{}{}\n", line.substr(0, indent), printable(line.substr(indent, end - indent)),
                            line.substr(end));
    }
    kept.pop_back();
    return kept;
}

std::optional<Color> Field::color() const {
    if (!is_string()) return integer(0, kColorCount - 1);
    const std::string name = lower_case(trim(node_->as_string()->get()));
    if (name.size() == 1 && kHexDigits.find(name) != std::string_view::npos) return kHexDigits.find(name);
    const auto index = find_word(kColorNames, name);
    if (!index) refuse(unknown_word("colour", name, kColorNames));
    return index;
}

std::optional<int> Field::word(Words words) const {
    const auto text = string();
    if (!text) return std::nullopt;
    const auto index = find_word(words, trim(*text));
    if (!index) refuse(unknown_word(printable(name_), *text, words));
    return index;
}

std::optional<ColorMap> Field::color_map(Words names, std::span<const ColorMap> maps) const {
    if (node_ == nullptr) return std::nullopt;
    if (const auto* text = node_->as_string()) {
        std::string digits = lower_case(text->get());
        std::erase(digits, ' ');
        if (const auto index = find_word(names, digits)) return maps[*index];
        if (digits.size() == kColorCount && digits.find_first_not_of(kHexDigits) == std::string::npos) {
            return halflight::color_map(digits);
        }
    } else if (node_->is_array() && node_->as_array()->size() == kColorCount) {
        ColorMap map{};
        std::ranges::transform(items(kColorCount), map.begin(),
                               [](const Field& item) { return item.color().value_or(0); });
        return map;
    }
    expect(list_words(names) + ", or a table of 16 colours (16 hex digits, or an array)");
    return std::nullopt;
}

std::vector<TextRow> Field::rows() const {
    std::vector<TextRow> rows;
    const auto text = string();
    if (!text) return rows;
    const std::vector<std::string_view> lines = split(*text, '\n');
    // Counted back from the closing quotes, since TOML drops a line break straight after the opening ones.
    int line = static_cast<int>(node_->source().end.line) - count(lines);
    for (const std::string_view raw : lines) {
        ++line;
        const std::string_view row = trim(raw);
        if (row.empty()) continue;
        const int indent = static_cast<int>(row.data() - raw.data());
        const TextPlace start =
            line > place().line ? TextPlace{line, 1 + indent} : TextPlace{place().line, place().column + 3 + indent};
        rows.push_back({row, start, raw.substr(0, indent)});
    }
    return rows;
}

std::vector<Field> Field::items(int most) const {
    std::vector<Field> items;
    if (node_ == nullptr) return items;
    const toml::array* array = node_->as_array();
    if (array == nullptr) {
        expect("an array");
    } else if (count(*array) > most) {
        refuse(fmt::format("{} has {} entries; the limit is {}", name_, array->size(), most));
    } else {
        for (const toml::node& item : *array) items.emplace_back(&item, name_, *diagnostics_);
    }
    return items;
}

Field Field::member(std::string_view name) const {
    for (const auto& [key, value] : *node_->as_table()) {
        if (key.length() == name.size() && lower_case(key.str()) == name) return {&value, name, *diagnostics_};
    }
    return {nullptr, name, *diagnostics_};
}

void Field::each_entry(int most, const std::function<void(std::string_view, TextPlace, const Field&)>& visit) const {
    if (node_ == nullptr) return;
    if (!is_table()) return expect("a table");
    if (count(*node_->as_table()) > most) {
        return refuse(fmt::format("{} has more than the limit of {} entries", name_, most));
    }
    for (const auto& [key, value] : *node_->as_table()) {
        visit(key.str(), place_of(key.source()), {&value, key.str(), *diagnostics_});
    }
}

Table::Table(const Field& field, std::vector<std::string_view> known)
    : whole_(field), known_(std::move(known)), nodes_(known_.size()) {
    if (!field) return;
    if (!field.is_table()) {
        field.expect(fmt::format("given as {{ {} = ... }}", known_.front()));
        return;
    }
    Diagnostics& diagnostics = field.diagnostics();
    for (const auto& [key, value] : *field.node_->as_table()) {
        if (diagnostics.is_full()) break;
        const auto index = find_word(known_, key.str());
        if (index && nodes_[*index] == nullptr) {
            nodes_[*index] = &value;
        } else if (index) {
            diagnostics.refuse(place_of(key.source()),
                               fmt::format("{} is given twice, in different letter case", known_[*index]));
        } else {
            std::string message = unknown_word("field", key.str(), known_);
            if (const auto likely = likely_word(key.str(), known_)) {
                misspelt_.push_back(*likely);
            } else if (!field.node_->as_table()->is_inline() && field.place().line > 1) {
                message += fmt::format(" (it belongs to [{}], the header above it)", printable(field.name_));
            }
            diagnostics.refuse(place_of(key.source()), std::move(message));
        }
    }
}

Field Table::operator[](std::string_view name) const {
    const auto found = std::ranges::find(known_, name);
    return {found == known_.end() ? nullptr : nodes_[found - known_.begin()], name, whole_.diagnostics()};
}

Field Table::require(std::string_view name) const {
    const Field field = (*this)[name];
    if (!field) report_missing(name);
    return field;
}

void Table::report_missing(std::string_view name, std::string_view advice) const {
    if (!whole_.is_table() || std::ranges::count(misspelt_, name) > 0) return;
    whole_.refuse(fmt::format("{} lacks the required field \"{}\"{}", printable(whole_.name_), name, advice));
}

} // namespace halflight
