#include "halflight/game/dates.hpp"

#include "halflight/game/menu.hpp"

#include <fmt/format.h>

namespace halflight {

std::optional<std::chrono::sys_days> parse_date(std::string_view text) {
    if (text.size() != std::string_view("YYYY-MM-DD").size()) return std::nullopt;
    const auto part = [&](int from, int length) {
        return static_cast<int>(parse_integer(text.substr(from, length)).value_or(0));
    };
    const std::chrono::year_month_day day = std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2);
    return day.ok() && text == date_of(day) ? std::optional<std::chrono::sys_days>(day) : std::nullopt;
}

std::string date_of(std::chrono::year_month_day day) {
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                       static_cast<unsigned>(day.day()));
}

std::string date_on_offer(const Library& library) {
    const auto daily = std::ranges::find(library.shelf, kDaily, &Campaign::id);
    return daily == library.shelf.end() ? "" : (*daily)->source.date;
}

void change_date(Game& game, const std::string& date) {
    Library library = *game.library;
    for (CampaignRef& campaign : library.shelf) {
        if (!is_dated(campaign->id) || campaign->source.date == date) continue;
        library.others.push_back(campaign);
        campaign =
            std::make_shared<const Campaign>(campaign->id == kDaily ? daily_campaign(date) : tonight_campaign(date));
        if (library.home->id == campaign->id) library.home = campaign;
    }
    game.library = std::make_shared<const Library>(std::move(library));
    refresh_menu(game);
}

} // namespace halflight
