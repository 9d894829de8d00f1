#include "halflight/app/storage/catalog.hpp"
#include "halflight/app/storage/installed.hpp"
#include "halflight/base/text.hpp"
#include "halflight/base/words.hpp"
#include "halflight/cli/commands.hpp"

#include <fmt/format.h>

namespace halflight {

int list_command(const Request& request) {
    const Catalog catalog;
    const Installed installed = find_installed();
    std::string text;
    if (request.has("names")) {
        for (const std::string& name : catalog.names()) text += name + '\n';
        for (const std::string& name : installed.names) text += printable(name) + '\n';
        print(text);
        return 0;
    }
    int number = 0;
    for (const CampaignRef& campaign : catalog.campaigns()) {
        text += fmt::format("{}{}\n", campaign->id,
                            campaign->id == kNightfall ? " (Enter on the title starts this)"
                            : number == 0              ? " (Z on the title starts this)"
                                                       : "");
        for (const auto& [id, level, earlier] : campaign->levels) {
            text += fmt::format("{:4}  {:<12}{:<18}{}x{}\n", ++number, id, level->name, level->walls.width(),
                                level->walls.height());
        }
    }
    print(fmt::format("{}{}\n      ever harder generated levels, by --seed and --difficulty\n"
                      "{}\n      one generated level, the same for everyone on each UTC day\n"
                      "{}\n      ever larger generated levels with creatures and secrets, by --seed\n"
                      "{}\n      one of those, the same for everyone on each UTC day\n",
                      text, kEndless, kDaily, kAbyss, kTonight));
    for (int i = 0; i < count(installed.names); ++i) {
        const Campaign& campaign = *installed.campaigns[i];
        print(fmt::format("{}\n      {}{}{}, installed; {}\n", printable(installed.names[i]), campaign.name,
                          campaign.author.empty() ? "" : " by ", campaign.author, counted(campaign.size(), "level")));
    }
    std::ranges::for_each(installed.problems, warn);
    return 0;
}

} // namespace halflight
