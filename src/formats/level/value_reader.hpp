#pragma once

#include "field_lists.hpp"
#include "fields.hpp"

namespace halflight {

/// Reads each field of a list from its table, by its rule. A missing or faulty one keeps its default. The rules that
/// need the level being read are in things.cpp.
struct ValueReader {
    const Table& table;

    void operator()(std::string_view name, double& value, Between range) const {
        value = table[name].number(range.low, range.high).value_or(value);
    }
    void operator()(std::string_view name, std::integral auto& value, Between range) const {
        value = table[name].integer(static_cast<int>(range.low), static_cast<int>(range.high)).value_or(value);
    }
    template <class Enum>
    void operator()(std::string_view name, std::optional<Enum>& value, const OneOf& rule) const {
        const auto index = (rule.is_required ? table.require(name) : table[name]).word(rule.names.subspan(rule.first));
        if (index && !rule.needs.empty() && !table[rule.needs]) return table[name].refuse(std::string(rule.reason));
        if (index) value = static_cast<Enum>(rule.first + *index);
    }
    template <class Enum>
    void operator()(std::string_view name, Enum& value, const OneOf& rule) const {
        std::optional<Enum> read;
        (*this)(name, read, rule);
        value = read.value_or(value);
    }
    void operator()(std::string_view name, std::optional<ColorMap>& value, TintName rule) const;
    void operator()(std::string_view name, ColorMap& value, FogColorName rule) const;
    void operator()(std::string_view name, std::string& value, Text rule) const;
    void operator()(std::string_view name, std::string& value, PngName rule) const;
    void operator()(std::string_view name, bool& value, Truth rule) const;
    void operator()(std::string_view name, Color& value, ColorName rule) const;
    void operator()(std::string_view name, Ticks& value, Duration rule) const;
    void operator()(std::string_view name, double& value, Angle rule) const;
    void operator()(std::string_view name, std::vector<Note>& value, Notes rule) const;
    void operator()(std::string_view name, std::vector<Voice>& value, Voices rule) const;
};

/// A table that has just the fields of one list.
template <class Value>
Value read_table(const Field& field, auto fields) {
    const Table table(field, names_in<Value>(fields));
    Value value{};
    fields(value, ValueReader{table});
    return value;
}

} // namespace halflight
