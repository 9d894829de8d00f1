#include "halflight/game/streak.hpp"

#include "halflight/game/dates.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

/// Of several ways, the one that helped most.
std::string how_it_differed(const Game& game) {
    const Playthrough& run = game.playthrough;
    for (const Danger danger : {Danger::off, Danger::easy, Danger::hard}) {
        if (danger == Danger::hard && (run.is_altered || game.is_practice)) break;
        if (danger != danger_in_level(game) && !run.earlier_dangers.has(danger)) continue;
        return fmt::format("{}{}", run.earlier_dangers.any() ? "partly " : "",
                           danger == Danger::off ? "no creatures" : name_of(danger, kDangerNames));
    }
    return "unranked";
}

} // namespace

int streak_on(const Progress& progress, std::string_view series, const std::string& date) {
    const auto today = parse_date(date);
    if (!today) return 0;
    const auto was_won = [&](int days_ago) {
        return progress.contains(fmt::format("{}-{}", series, date_of(*today - std::chrono::days(days_ago))));
    };
    const int first = was_won(0) ? 0 : 1;
    int streak = 0;
    while (was_won(first + streak)) ++streak;
    return streak;
}

std::string line_to_share(const Game& game) {
    const std::string& date = game.campaign->source.date;
    const std::string series = dated_series(*game.campaign, game.playthrough.index).value_or("");
    if (series.empty() || game.playthrough.is_repeat) return {};
    const Score score = game.playthrough.scores.back();
    std::string line =
        fmt::format("Halflight {} {} {} {}", series, date, format_stars(score.stars), format_time(score.ticks));
    const World& world = game.world;
    if (series == kTonight) {
        line +=
            world.level().stakes
                ? fmt::format(" treasure {}/{} caught {}", treasures_taken(world), world.pocketed.size(), world.caught)
                : fmt::format(" secrets {}/{} caught {}", secrets_found(world), world.found.size(), world.caught);
    }
    line += fmt::format(" streak {}", streak_on(game.profile.progress, series, date));
    return is_as_made(game) ? line : fmt::format("{} ({})", line, how_it_differed(game));
}

} // namespace halflight
