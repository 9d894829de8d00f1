#include "halflight/game/descent.hpp"
#include "halflight/game/menu.hpp"
#include "script_steps.hpp"

namespace halflight {
namespace {

/// In the order of Decision::Kind, which begins with `none`.
constexpr std::array<std::string_view, 8> kDecisionNames{"start", "saved", "restart",   "resume",
                                                         "menu",  "title", "creatures", "buy"};
// A campaign from a file has no name that would travel with the script. It is always one of these two.
constexpr std::string_view kHomeWord = "home";
constexpr std::string_view kCurrentWord = "current";

int campaign_named(const std::string& name, const Game& game) {
    if (name == kHomeWord) return Decision::kHome;
    const std::vector<CampaignRef> pages = menu_pages(game);
    const auto page = std::ranges::find(pages, name == kCurrentWord ? game.campaign->id : name, &Campaign::id);
    if (page != pages.end()) return static_cast<int>(page - pages.begin());
    std::vector<std::string_view> names;
    for (const CampaignRef& campaign : pages) {
        if (!is_file_id(campaign->id)) names.emplace_back(campaign->id);
    }
    throw UserError(unknown_word("campaign", name, names));
}

} // namespace

Choose parse_choose(Scanner& line) {
    Choose choice{static_cast<Decision::Kind>(1 + require_word("choice", line.word(), kDecisionNames))};
    if (choice.kind == Decision::Kind::start) {
        choice.campaign = lower_case(line.word());
        if (choice.campaign.empty()) throw UserError("start needs a campaign, as in: choose start descent 2");
    }
    if (choice.kind == Decision::Kind::creatures) choice.index = require_word("danger", line.word(), kDangerNames);
    if (choice.kind == Decision::Kind::buy) choice.index = require_word("ware", line.word(), kWareNames);
    const bool has_number = choice.kind == Decision::Kind::start || choice.kind == Decision::Kind::saved;
    if (has_number && !line.at_end()) {
        choice.index = static_cast<int>(require_integer("the number", line.word(), 1, INT32_MAX)) - 1;
    }
    return choice;
}

std::string script_line(const Choose& choice) {
    const std::string_view name = kDecisionNames.at(static_cast<std::size_t>(choice.kind) - 1);
    if (choice.kind == Decision::Kind::start) {
        return fmt::format("choose {} {} {}\n", name, choice.campaign, choice.index + 1);
    }
    if (choice.kind == Decision::Kind::saved) return fmt::format("choose {} {}\n", name, choice.index + 1);
    if (choice.kind == Decision::Kind::creatures) {
        return fmt::format("choose {} {}\n", name, kDangerNames.at(choice.index));
    }
    if (choice.kind == Decision::Kind::buy) return fmt::format("choose {} {}\n", name, kWareNames.at(choice.index));
    return fmt::format("choose {}\n", name);
}

Choose step_for(Decision decision, const Game& game) {
    if (decision.kind != Decision::Kind::start) return {decision.kind, {}, decision.index};
    std::string name = campaign_of(game, decision)->id;
    if (is_file_id(name)) name = name == game.library->home->id ? kHomeWord : kCurrentWord;
    return {decision.kind, name, decision.index};
}

Input input_for(const Choose& choice, const Game& game) {
    if (game.curtain.is_moving()) throw UserError("nothing can be chosen while the curtain moves; it takes 32 ticks");
    Decision decision{.kind = choice.kind, .index = choice.index};
    if (choice.kind == Decision::Kind::start) {
        decision.campaign = campaign_named(choice.campaign, game);
        if (choice.index >= campaign_of(game, decision)->size()) {
            throw UserError(fmt::format("{} has no level {}", in_quotes(choice.campaign), choice.index + 1));
        }
    } else if (choice.kind == Decision::Kind::saved) {
        if (choice.index >= count(game.profile.games)) {
            throw UserError(fmt::format("there is no saved game {}", choice.index + 1));
        }
        if (!game.library->find(game.profile.games[choice.index])) {
            throw UserError(fmt::format("the level of saved game {} is missing", choice.index + 1));
        }
    } else if (choice.kind == Decision::Kind::buy && !can_buy(game, static_cast<Ware>(choice.index))) {
        throw UserError("that cannot be bought now");
    } else if (!game.has_level && (choice.kind == Decision::Kind::restart || choice.kind == Decision::Kind::resume)) {
        throw UserError("no level is under way");
    }
    return {.fresh = true, .decision = decision};
}

} // namespace halflight
