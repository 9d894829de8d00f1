#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "halflight/base/error.hpp"

namespace halflight {

/// A place in a text file, counted from 1.
struct TextPlace {
    int line = 1;
    int column = 1;
    bool operator==(const TextPlace&) const = default;
};

struct Diagnostic {
    Severity severity = Severity::refusal;
    TextPlace place;
    std::string message; ///< Safe to print.
};

/// What is wrong with one file, in the order found.
class Diagnostics {
public:
    static constexpr std::size_t kMostKept = 1000;

    void add(Severity severity, TextPlace place, std::string message);
    void refuse(TextPlace place, std::string message) { add(Severity::refusal, place, std::move(message)); }

    const std::vector<Diagnostic>& all() const { return all_; }
    /// How many there are of this severity or worse.
    int count_from(Severity severity) const;
    bool is_full() const { return count_from(Severity::fault) >= static_cast<int>(kMostKept); }
    std::vector<Diagnostic> in_file_order() const;
    /// Throws a one-line UserError with the first refusal, if there is one.
    void throw_if_refused(std::string_view file) const;

private:
    std::vector<Diagnostic> all_;
    int warnings_ = 0;
    int faults_ = 0;
    int refusals_ = 0;
};

std::string_view severity_name(Severity severity);
/// "file:line:column: error: message"
std::string describe(std::string_view file, const Diagnostic& diagnostic);

} // namespace halflight
