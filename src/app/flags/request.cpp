#include "halflight/app/flags/request.hpp"

#include <algorithm>
#include <stdexcept>

namespace halflight {
namespace {

const Flag& row(std::string_view name) {
    const auto flags = all_flags();
    const auto found = std::ranges::find(flags, name, &Flag::name);
    if (found == flags.end()) throw std::logic_error("the table has no flag " + std::string(name));
    return *found;
}

} // namespace

void Request::check() const {
    make_setup(settings());
    for (const auto& [name, values] : given_) {
        const FlagValue& allowed = row(name).value;
        if (!allowed.choices.empty()) choice(name);
        if (allowed.lowest != allowed.highest) number(name);
    }
}

bool Request::has(std::string_view flag) const {
    return given_.contains(row(flag).name);
}

std::string Request::text(std::string_view flag) const {
    return has(flag) ? given_.at(flag).back() : std::string(row(flag).value.preset);
}

int Request::integer(std::string_view flag) const {
    return static_cast<int>(number(flag));
}

double Request::number(std::string_view flag) const {
    const FlagValue& allowed = row(flag).value;
    const std::string what = row(flag).dashed();
    if (allowed.whole) return static_cast<double>(require_integer(what, text(flag), allowed.lowest, allowed.highest));
    return require_number(what, text(flag), static_cast<double>(allowed.lowest), static_cast<double>(allowed.highest));
}

int Request::choice(std::string_view flag) const {
    return row(flag).choice(text(flag));
}

Assignments Request::settings() const {
    Assignments settings;
    for (const Flag& flag : all_flags()) {
        if (flag.value.apply == nullptr || !has(flag.name)) continue;
        for (const std::string& value : given_.at(flag.name)) settings.push_back({std::string(flag.name), value, {}});
    }
    return settings;
}

} // namespace halflight
