#include "halflight/formats/level/diagnostics.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace halflight {

void Diagnostics::add(Severity severity, TextPlace place, std::string message) {
    int& counted = severity == Severity::warning ? warnings_ : severity == Severity::fault ? faults_ : refusals_;
    if (++counted <= static_cast<int>(kMostKept)) all_.push_back({severity, place, std::move(message)});
}

int Diagnostics::count_from(Severity severity) const {
    return refusals_ + (severity <= Severity::fault ? faults_ : 0) + (severity == Severity::warning ? warnings_ : 0);
}

std::vector<Diagnostic> Diagnostics::in_file_order() const {
    std::vector<Diagnostic> sorted = all_;
    std::ranges::stable_sort(sorted, {},
                             [](const Diagnostic& one) { return std::pair(one.place.line, one.place.column); });
    return sorted;
}

void Diagnostics::throw_if_refused(std::string_view file) const {
    const auto first = std::ranges::find(all_, Severity::refusal, &Diagnostic::severity);
    if (first == all_.end()) return;
    const std::string more = refusals_ > 1 ? fmt::format(" (`halflight check` lists {} more)", refusals_ - 1) : "";
    throw UserError(
        fmt::format("{}:{}:{}: {}{}", printable(file), first->place.line, first->place.column, first->message, more));
}

std::string_view severity_name(Severity severity) {
    return severity == Severity::warning ? "warning" : "error";
}

std::string describe(std::string_view file, const Diagnostic& diagnostic) {
    return fmt::format("{}:{}:{}: {}: {}", printable(file), diagnostic.place.line, diagnostic.place.column,
                       severity_name(diagnostic.severity), diagnostic.message);
}

} // namespace halflight
