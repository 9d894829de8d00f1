#pragma once

#include "halflight/base/palette.hpp"
#include "halflight/base/words.hpp"
#include "halflight/formats/level/diagnostics.hpp"

#include <toml++/toml.h>

#include <functional>

namespace halflight {

TextPlace place_of(const toml::source_region& source);

/// A line of a multi-line string, without the blanks around it.
struct TextRow {
    std::string_view text;
    TextPlace place;
    std::string_view indent;
};

/// A value in a TOML file, or the lack of one. Asking for it as some type gives nothing if it is missing, and if it
/// is wrong also leaves a diagnostic, so that a reader can go on and find every fault at once.
class Field {
public:
    Field(const toml::node* node, std::string_view name, Diagnostics& diagnostics)
        : node_(node), name_(name), diagnostics_(&diagnostics) {}

    explicit operator bool() const { return node_ != nullptr; }
    bool is_table() const { return node_ != nullptr && node_->is_table(); }
    bool is_string() const { return node_ != nullptr && node_->is_string(); }
    bool is_integer() const { return node_ != nullptr && node_->is_integer(); }
    TextPlace place() const { return place_of(node_->source()); }
    void refuse(std::string message) const { diagnostics_->refuse(place(), std::move(message)); }
    void warn(std::string message) const { diagnostics_->add(Severity::warning, place(), std::move(message)); }
    /// Refuses it as not what was expected.
    void expect(std::string_view expected) const;
    Diagnostics& diagnostics() const { return *diagnostics_; }

    std::optional<double> number(double low, double high) const;
    std::optional<int> integer(int low, int high) const;
    std::optional<bool> boolean() const;
    std::optional<std::string_view> string() const;
    /// Text for the screen: made printable, and of limited length.
    std::optional<std::string> text(int longest) const;
    /// The same, but it keeps its line breaks.
    std::optional<std::string> lines(int longest) const;
    std::optional<Color> color() const;
    std::optional<int> word(Words words) const;
    /// One of the named maps, or 16 colours as hex digits or as an array.
    std::optional<ColorMap> color_map(Words names, std::span<const ColorMap> maps) const;
    /// The lines of a string that are not blank.
    std::vector<TextRow> rows() const;
    std::vector<Field> items(int most) const;
    /// A look at one field of a table, before it is known what others the table may have.
    Field member(std::string_view name) const;
    /// For a table whose keys are the author's own.
    void each_entry(int most, const std::function<void(std::string_view, TextPlace, const Field&)>& visit) const;

private:
    friend class Table;

    const toml::node* node_;
    std::string_view name_;
    Diagnostics* diagnostics_;
};

/// A table with a fixed set of fields, in any letter case. Others are reported as it is opened.
class Table {
public:
    /// If `field` is missing, or is no table, this one is empty.
    Table(const Field& field, std::vector<std::string_view> known);

    Field operator[](std::string_view name) const;
    /// The same, but its lack is reported.
    Field require(std::string_view name) const;
    /// Reports a lack, unless a misspelling of that name has been reported already.
    void report_missing(std::string_view name, std::string_view advice = {}) const;

private:
    Field whole_;
    std::vector<std::string_view> known_;
    std::vector<const toml::node*> nodes_; ///< Beside `known_`.
    std::vector<std::string_view> misspelt_;
};

} // namespace halflight
