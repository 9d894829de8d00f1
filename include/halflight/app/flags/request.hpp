#pragma once

#include "halflight/formats/script/flag_table.hpp"

#include <map>

namespace halflight {

/// What a command line, or a host's client, asked for. Flags are read by their names in the table. If one is given
/// twice the later value counts, and if it is not given its preset does.
class Request {
public:
    void add(const Flag& flag, std::string_view value) { given_[flag.name].emplace_back(value); }
    /// Throws a UserError for a value that its row does not allow.
    void check() const;

    bool has(std::string_view flag) const;
    std::string text(std::string_view flag) const;
    int integer(std::string_view flag) const;
    double number(std::string_view flag) const;
    /// The value's index among the flag's choices.
    int choice(std::string_view flag) const;
    /// In the table's order.
    Assignments settings() const;

    std::string program;
    std::vector<std::string> operands;

private:
    std::map<std::string_view, std::vector<std::string>> given_;
};

} // namespace halflight
