#include "halflight/game/campaign.hpp"

#include "halflight/base/random.hpp"
#include "halflight/base/words.hpp"
#include "halflight/generator/night.hpp"
#include "halflight/world/level/fingerprint.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr int kDeepestEndless = 999;
constexpr int kDailySize = 27;
constexpr int kTonightSize = 31;

std::uint64_t seed_of_date(std::string date) {
    std::erase(date, '-');
    return parse_integer(date).value_or(0);
}

/// Edition 2 of a night is edition 1 with its stakes raised.
CampaignLevel generated(std::string id, Level level, int depth) {
    const auto first = std::make_shared<const Level>(std::move(level));
    if (!first->is_night()) return {std::move(id), first};
    return {std::move(id), std::make_shared<const Level>(with_stakes(*first, depth)), {first}};
}

Campaign dated_campaign(std::string_view id, std::string name, const std::string& date, Level level) {
    return {std::string(id),
            std::move(name),
            {.levels = {std::string(id)}, .date = date},
            {generated(fmt::format("{}-{}", id, date), std::move(level), kTonightDepth)}};
}

Level abyss_level(std::uint64_t seed, int index) {
    constexpr int kFirstSize = 19;
    constexpr int kLastSize = 49;
    return generate_night_level(combine(seed, index), std::min(kLastSize, kFirstSize + 3 * index));
}

} // namespace

LevelRef CampaignLevel::with_fingerprint(std::string_view stored) const {
    for (int edition = count(earlier) + 1; edition >= 1; --edition) {
        if (has_fingerprint(*in_edition(edition), stored)) return in_edition(edition);
    }
    return nullptr;
}

LevelRef CampaignLevel::as_stored(std::string_view fingerprint, int edition) const {
    const LevelRef stored = earlier.empty() ? nullptr : with_fingerprint(fingerprint);
    return stored ? stored : in_edition(edition);
}

int Campaign::size() const {
    return is_endless() ? kDeepestEndless : count(levels);
}

std::string Campaign::level_id(int index) const {
    if (!is_endless()) return levels[index].id;
    if (id == kAbyss) return fmt::format("{}-{}", kAbyss, index + 1);
    return fmt::format("{}-{}-{}", kEndless, name_of(source.difficulty, kDifficultyNames), index + 1);
}

std::string Campaign::map_id(int index) const {
    return is_endless() ? fmt::format("{}@{}", level_id(index), source.seed) : level_id(index);
}

std::string Campaign::level_name(int index) const {
    return is_endless() ? fmt::format("{} {}", id == kAbyss ? "ABYSS" : "DEPTH", index + 1) : levels[index].level->name;
}

CampaignLevel Campaign::at(int index) const {
    if (!is_endless()) return levels[index];
    const int growth = 2 + 2 * static_cast<int>(source.difficulty);
    const int size = std::min(kLargestGenerated, kSmallestGenerated + growth * (index + 1) - 2);
    Level level = id == kAbyss ? abyss_level(source.seed, index)
                               : generate_level(combine(source.seed, index), size, source.difficulty);
    level.name = level_name(index);
    return generated(level_id(index), std::move(level), index + 1);
}

std::optional<PlacedLevel> Campaign::find(std::string_view fingerprint, int index) const {
    if (const LevelRef same = index < size() ? at(index).with_fingerprint(fingerprint) : nullptr) {
        return PlacedLevel{index, same};
    }
    for (int other = 0; other < count(levels); ++other) {
        if (const LevelRef moved = levels[other].with_fingerprint(fingerprint)) return PlacedLevel{other, moved};
    }
    return std::nullopt;
}

std::optional<std::string> dated_series(const Campaign& campaign, int index) {
    const std::string id = campaign.level_id(index);
    const std::string series = id.substr(0, id.find('-'));
    return is_dated(series) && id == series + '-' + campaign.source.date ? std::optional(series) : std::nullopt;
}

Campaign endless_campaign(std::uint64_t seed, Difficulty difficulty) {
    return {std::string(kEndless), "ENDLESS", {{std::string(kEndless)}, seed, difficulty, {}}, {}};
}

Campaign abyss_campaign(std::uint64_t seed) {
    return {std::string(kAbyss), "ABYSS", {.levels = {std::string(kAbyss)}, .seed = seed}, {}};
}

Campaign daily_campaign(const std::string& date) {
    Level level = generate_level(seed_of_date(date), kDailySize, Difficulty::normal);
    level.name = date;
    return dated_campaign(kDaily, "DAILY", date, std::move(level));
}

Campaign tonight_campaign(const std::string& date) {
    Level level = generate_night_level(seed_of_date(date), kTonightSize);
    level.name = "NIGHT OF " + date;
    return dated_campaign(kTonight, "TONIGHT", date, std::move(level));
}

} // namespace halflight
