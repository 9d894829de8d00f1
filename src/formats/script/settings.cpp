#include "halflight/formats/script/settings.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"

#include <fmt/format.h>

#include <chrono>

namespace halflight {
namespace {

std::string flag(const Setting& setting) {
    return fmt::format("--{}", setting.name);
}

int chosen(const Setting& setting, std::string_view value) {
    return require_word(flag(setting) + " value", value, setting.choices);
}

template <std::optional<double> Overrides::*Member, int Highest>
void set_number(Setup& setup, const Setting& setting, std::string_view value) {
    setup.overrides.*Member = require_number(flag(setting), value, 0, Highest);
}

template <bool Overrides::*Member>
void set_switch(Setup& setup, const Setting& setting, std::string_view value) {
    if (!value.empty()) throw UserError(fmt::format("{} takes no value", flag(setting)));
    setup.overrides.*Member = true;
}

void add_level(Setup& setup, const Setting& setting, std::string_view value) {
    if (value.empty()) throw UserError(fmt::format("{} needs a level's name, number or file", flag(setting)));
    setup.levels.emplace_back(value);
}

void set_fog(Setup& setup, const Setting& setting, std::string_view value) {
    setup.overrides.fog = static_cast<FogMode>(chosen(setting, value));
}

void set_fog_color(Setup& setup, const Setting& setting, std::string_view value) {
    setup.overrides.fog_color = kFogColors[chosen(setting, value)];
}

void set_difficulty(Setup& setup, const Setting& setting, std::string_view value) {
    setup.difficulty = static_cast<Difficulty>(chosen(setting, value));
}

void set_seed(Setup& setup, const Setting& setting, std::string_view value) {
    setup.seed = require_integer(flag(setting), value, 0, INT64_MAX);
}

void set_date(Setup& setup, const Setting& setting, std::string_view value) {
    const auto part = [&](std::size_t from, std::size_t length) {
        return value.size() > from ? static_cast<unsigned>(parse_integer(value.substr(from, length)).value_or(0)) : 0;
    };
    const std::chrono::year_month_day day =
        std::chrono::year(static_cast<int>(part(0, 4))) / std::chrono::month(part(5, 2)) / std::chrono::day(part(8, 2));
    if (!day.ok() || value != fmt::format("{:04}-{:02}-{:02}", part(0, 4), part(5, 2), part(8, 2))) {
        throw UserError(fmt::format("{} must be a date as YYYY-MM-DD, not {}", flag(setting), in_quotes(value)));
    }
    setup.date = value;
}

constexpr int kFar = static_cast<int>(kMaxFogDistance);

// clang-format off
constexpr std::array<Setting, 14> kSettings{{
    {"level", "NAME|NUMBER|FILE", "Start in this level or campaign; repeat it to make a campaign", {}, add_level},
    {"fog", "MODE", "How distance darkens", kFogModeNames, set_fog},
    {"fog-start", "D", "Where the fog begins, in tiles", {}, set_number<&Overrides::fog_start, kFar>},
    {"fog-max", "D", "Where the fog is thickest, in tiles", {}, set_number<&Overrides::fog_max, kFar>},
    {"fog-color", "COLOR", "What the fog fades to", kFogColorNames, set_fog_color},
    {"torch", "STRENGTH", "How far the torch pushes the fog back; 0 puts it out", {}, set_number<&Overrides::torch, kFar>},
    {"flicker", "AMOUNT", "Flicker of the torch and lamps, 0 to 1", {}, set_number<&Overrides::flicker, 1>},
    {"day-length", "SECONDS", "Length of a day and night; 0 is no cycle", {},
     set_number<&Overrides::day_length, static_cast<int>(kMaxDayLength)>},
    {"no-lamps", "", "Put out the lamps", {}, set_switch<&Overrides::no_lamps>},
    {"no-minimap", "", "Hide the map", {}, set_switch<&Overrides::no_minimap>},
    {"steady", "", "Stop all flicker, blinking and animation", {}, set_switch<&Overrides::steady>},
    {"difficulty", "LEVEL", "Of generated levels", kDifficultyNames, set_difficulty},
    {"seed", "N", "Of generated levels", {}, set_seed},
    {"date", "YYYY-MM-DD", "Of the daily level, instead of today in UTC", {}, set_date},
}};
// clang-format on

} // namespace

std::span<const Setting> all_settings() {
    return kSettings;
}

const Setting& find_setting(std::string_view name) {
    std::array<std::string_view, kSettings.size()> names;
    std::ranges::transform(kSettings, names.begin(), &Setting::name);
    if (const auto index = find_word(names, name)) return kSettings[*index];
    throw UserError(unknown_word("setting", name, names));
}

Setup make_setup(const Assignments& assignments) {
    Setup setup;
    for (const Assignment& assignment : assignments) {
        const Setting& setting = find_setting(assignment.name);
        setting.apply(setup, setting, assignment.value);
    }
    return setup;
}

} // namespace halflight
