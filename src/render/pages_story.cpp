#include "halflight/game/streak.hpp"
#include "halflight/render/pages.hpp"
#include "halflight/render/text_runs.hpp"

#include <fmt/ranges.h>

namespace halflight {
namespace {

using Facts = std::vector<std::string>;

Facts time_facts(const Game& game) {
    const Score score = game.playthrough.scores.back();
    Facts facts{"Time " + format_time(score.ticks)};
    if (game.par > 0) facts.push_back("Par " + format_time(game.par.value_or(0)));
    facts.push_back(score.stars > 0 ? fmt::format("Stars {}/3", score.stars) : "Stars to come");
    if (game.best_before > 0) {
        facts.push_back(score.ticks < game.best_before ? "New best!" : "Best " + format_time(game.best_before));
    }
    return facts;
}

Facts night_facts(const Game& game) {
    const World& world = game.world;
    if (!world.stage->is_firelit) return {};
    Facts facts{fmt::format("Secrets {}/{}", secrets_found(world), world.found.size()),
                fmt::format("Treasure {}/{}", treasures_taken(world), world.pocketed.size()),
                fmt::format("Caught {}", world.caught)};
    if (!is_as_made(game)) facts.emplace_back(game.playthrough.is_repeat ? "Practice" : "Unranked");
    return facts;
}

std::string story_of(const Game& game) {
    const Level& level = game.world.level();
    return std::string(trim(game.screen() == Screen::intro ? level.intro : level.outro));
}

bool is_ending(const Game& game) {
    return game.screen() == Screen::outro && !game.race && game.campaign->size() > 1 &&
           !game.world.level().outro.empty() && game.playthrough.index + 1 == game.campaign->size();
}

} // namespace

Page story_page(const Game& game) {
    const Campaign& campaign = *game.campaign;
    Page page{.kind = Page::Kind::story, .heading = {game.world.level().name, color::orange}};
    const auto add_paragraph = [&](std::string text, Color color) {
        if (!text.empty()) page.texts.insert(page.texts.end(), {{}, {std::move(text), color}});
    };
    page.keys = {{"Enter", "go on"}};
    if (game.screen() == Screen::intro) {
        if (!campaign.is_endless() && campaign.size() > 1) {
            page.texts.push_back(
                {fmt::format("{}, {} of {}", campaign.name, game.playthrough.index + 1, campaign.size()),
                 color::lavender});
        }
        if (!game.level->author.empty()) page.texts.push_back({"by " + game.level->author, color::lavender});
        add_paragraph(story_of(game), color::peach);
        if (const SavedGame* saved = game_to_continue(game)) {
            page.keys.insert(page.keys.begin() + 1, {"C", "continue in " + saved->level_name});
        }
        return page;
    }
    const int stars = game.playthrough.scores.back().stars;
    if (!is_ending(game)) page.stars = stars; // They would hide the last view.
    for (const Facts& facts : {time_facts(game), night_facts(game)}) {
        if (!facts.empty()) page.texts.push_back({fmt::to_string(fmt::join(facts, "   ")), color::white});
    }
    if (game.par > 0 && stars < 3) {
        page.texts.push_back({game.level->stakes ? "Par, no catch and all treasure earn three stars"
                                                 : "Within par earns three stars, and within twice par two",
                              color::lavender});
    }
    add_paragraph(story_of(game), color::peach);
    add_paragraph(is_ending(game) ? "T H E   E N D" : "", color::orange);
    add_paragraph(line_to_share(game), color::green);
    return page;
}

std::vector<TextRun> story_text(const Game& game) {
    std::vector<TextRun> runs;
    int y = 0;
    // Each text is one run, so that a script can look for any phrase of it.
    const auto add = [&](std::string text, Color color) {
        if (text.empty()) return;
        std::ranges::replace(text, '\n', ' ');
        const int rows = count(wrap(text, kLineLength));
        runs.push_back(centred_run(y, color, std::move(text), TextRole::notice));
        y += rows * kGlyphHeight;
    };
    add(game.world.level().name, color::orange);
    if (game.screen() == Screen::outro) {
        for (const Facts& facts : {time_facts(game), night_facts(game)}) {
            for (const std::string& fact : facts) add(fact, color::white);
        }
    }
    add(story_of(game), color::peach);
    if (is_ending(game)) add("THE END", color::orange);
    if (game.screen() == Screen::outro) add(line_to_share(game), color::green);
    const int above = std::max(0, (kScreenSize - y) / 2);
    for (TextRun& run : runs) run.y += above;
    return runs;
}

} // namespace halflight
