#include "halflight/game/campaign.hpp"

#include "halflight/base/random.hpp"
#include "halflight/base/words.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr int kDeepestEndless = 999;
constexpr int kDailySize = 27;

} // namespace

int Campaign::size() const {
    return is_endless() ? kDeepestEndless : count(levels);
}

std::string Campaign::level_id(int index) const {
    if (!is_endless()) return levels[index].id;
    return fmt::format("{}-{}-{}", kEndless, name_of(source.difficulty, kDifficultyNames), index + 1);
}

std::string Campaign::map_id(int index) const {
    return is_endless() ? fmt::format("{}@{}", level_id(index), source.seed) : level_id(index);
}

std::string Campaign::level_name(int index) const {
    return is_endless() ? fmt::format("DEPTH {}", index + 1) : levels[index].level->name;
}

std::shared_ptr<const Level> Campaign::level(int index) const {
    if (!is_endless()) return levels[index].level;
    const int growth = 2 + 2 * static_cast<int>(source.difficulty);
    const int size = std::min(kLargestGenerated, kSmallestGenerated + growth * (index + 1) - 2);
    Level level = generate_level(combine(source.seed, index), size, source.difficulty);
    level.name = level_name(index);
    return std::make_shared<const Level>(std::move(level));
}

Campaign endless_campaign(std::uint64_t seed, Difficulty difficulty) {
    return {std::string(kEndless), "ENDLESS", {{std::string(kEndless)}, seed, difficulty, {}}, {}};
}

Campaign daily_campaign(const std::string& date) {
    std::string digits = date;
    std::erase(digits, '-');
    Level level = generate_level(parse_integer(digits).value_or(0), kDailySize, Difficulty::normal);
    level.name = date;
    return {std::string(kDaily),
            "DAILY",
            {.levels = {std::string(kDaily)}, .date = date},
            {{fmt::format("{}-{}", kDaily, date), std::make_shared<const Level>(std::move(level))}}};
}

} // namespace halflight
