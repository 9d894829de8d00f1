#include "halflight/app/flags/launch.hpp"

#include "halflight/app/storage/installed.hpp"
#include "halflight/app/storage/moved_files.hpp"
#include "halflight/base/text.hpp"
#include "halflight/formats/migrations.hpp"
#include "halflight/formats/script/flag_table.hpp"

#include <fmt/ranges.h>

#include <random>
#include <set>

namespace halflight {
namespace {

/// A script that only looks through the menu must not depend on the day on which it runs.
std::string default_date(const Setup& setup) {
    const auto is_daily = [](const std::string& word) { return is_dated(lower_case(word)); };
    return std::ranges::any_of(setup.levels, is_daily) ? today_in_utc() : "2000-01-01";
}

/// Given alone, either one moves the level's other value out of its way.
void check_fog(const Overrides& overrides) {
    if (!overrides.fog_max || *overrides.fog_max > overrides.fog_start.value_or(0)) return;
    throw UserError(fmt::format("--fog-max ({}) must be above {}", *overrides.fog_max,
                                overrides.fog_start ? fmt::format("--fog-start ({})", *overrides.fog_start) : "0"));
}

void warn_of_idle_settings(const Assignments& settings, FogMode mode) {
    std::vector<std::string> idle;
    for (const Flag& flag : all_flags()) {
        Assignments alone = settings;
        std::erase_if(alone, [&](const Assignment& setting) { return setting.name != flag.name; });
        if (make_setup(alone).overrides.is_idle_in(mode)) idle.push_back(flag.dashed());
    }
    if (idle.empty()) return;
    warn(fmt::format("{} {} no effect with --fog {}", fmt::join(idle, " and "), idle.size() == 1 ? "has" : "have",
                     name_of(mode, kFogModeNames)));
}

/// A script's line says where a level that cannot be had was asked for.
Choice choose_levels(Catalog& catalog, const CampaignSource& source, const Assignments& settings) {
    try {
        return catalog.choose(source);
    } catch (const UserError& error) {
        const auto level = std::ranges::find(settings, "level", &Assignment::name);
        if (level == settings.end() || level->origin.empty()) throw;
        throw UserError(fmt::format("{}: {}", level->origin, error.what()));
    }
}

bool has_setting(const Assignments& settings, std::string_view name) {
    return std::ranges::count(settings, name, &Assignment::name) > 0;
}

} // namespace

Launch::Launch(Catalog& catalog, const Assignments& settings)
    : catalog_(catalog),
      setup_(make_setup(settings)), source_{setup_.levels, setup_.seed.value_or(1), setup_.difficulty,
                                            setup_.date.value_or(default_date(setup_))},
      choice_(choose_levels(catalog, source_, settings)) {
    check_fog(setup_.overrides);
    if (setup_.overrides.fog) warn_of_idle_settings(settings, *setup_.overrides.fog);
}

Game Launch::start(GameOptions options, int script_format) const {
    options.overrides = setup_.overrides;
    // Before format 3, `torch` and `no-lamps` did nothing where light is a rule.
    options.overrides.keeps_rules_of_light = script_format < 3;
    options.edition = setup_.edition;
    if (!setup_.levels.empty()) options.start_level = choice_.start;
    follow_moved_files(options.profile, *choice_.campaign);
    Game game(catalog_.library(choice_.campaign, source_, options.profile), options);
    migrate_saved_games(game, script_format == 1);
    game.has_moved = game.has_level && script_format == 1;
    return game;
}

Assignments with_live_defaults(Assignments settings) {
    constexpr unsigned kSeeds = 1'000'000;
    if (!has_setting(settings, "seed")) {
        settings.push_back({"seed", std::to_string(std::random_device()() % kSeeds), {}});
    }
    if (!has_setting(settings, "date")) settings.push_back({"date", today_in_utc(), {}});
    return settings;
}

std::uint64_t random_playthrough_id() {
    // Below 2^53, so that a save survives any tool that reads JSON numbers as doubles.
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>(std::uint64_t{1} << 32U, std::uint64_t{1} << 52U)(device);
}

Assignments merge_settings(const Catalog& catalog, Assignments script, const Path& folder, const Assignments& flags) {
    std::set<std::string> names_set;
    for (const Assignment& setting : script) {
        if (!setting.is_default) names_set.insert(setting.name);
    }
    std::erase_if(script, [&](const Assignment& setting) {
        return (setting.name == "level" && has_setting(flags, "level")) ||
               (setting.is_default && names_set.contains(setting.name));
    });
    for (Assignment& setting : script) {
        if (setting.name == "level" && !catalog.is_name(setting.value)) {
            setting.value = own_or_installed(folder, setting.value).string();
        }
    }
    script.insert(script.end(), flags.begin(), flags.end());
    return script;
}

} // namespace halflight
