#include "halflight/game/game.hpp"
#include "halflight/game/menu.hpp"

namespace halflight {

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
