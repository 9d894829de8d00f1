#include "halflight/game/game.hpp"

#include "halflight/game/menu.hpp"
#include "halflight/game/par.hpp"
#include "halflight/game/upgrade.hpp"
#include "halflight/world/level/fingerprint.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr Ticks kNoticeTicks = 4 * kTicksPerSecond;
constexpr std::size_t kLongestTape = 12'000; // Holds: about a quarter of an hour of brisk play.

void announce(Game& game, std::string text) {
    game.notice = {std::move(text), game.tick + kNoticeTicks};
}

void load_level(Game& game, int index) {
    const std::shared_ptr<const Level> level = game.campaign->level(index);
    game.playthrough.index = index;
    game.playthrough.tape.reset();
    if (game.boards && !game.is_practice && game.overrides.keeps_level_settings()) game.playthrough.tape.emplace();
    game.level_fingerprint = fingerprint(*level);
    game.world = World(with_overrides(*level, game.overrides));
    game.par = quick_par(*level);
    game.screen = Screen::playing;
    game.menu = {};
    game.has_level = true;
}

void begin_playthrough(Game& game, CampaignRef campaign, Playthrough playthrough) {
    game.profile = profile_now(game);
    game.notice = {};
    game.has_moved = game.is_practice = false;
    game.campaign = std::move(campaign);
    game.playthrough = std::move(playthrough);
    // A continued game gets a new id too, so that two terminals continuing one save each keep their own.
    game.profile.forget(game.playthrough.id);
    game.playthrough.id = game.next_playthrough_id++;
    load_level(game, std::min(game.playthrough.index, game.campaign->size() - 1));
}

void go_to(Game& game, NextLevel /*destination*/) {
    if (game.playthrough.index + 1 < game.campaign->size()) return load_level(game, game.playthrough.index + 1);
    game.screen = Screen::victory;
    game.menu = {};
    game.curtain = {};
    game.notice = {};
    game.has_level = false;
}

void go_to(Game& game, RestartLevel /*destination*/) {
    load_level(game, game.playthrough.index);
}

void go_to(Game& game, const StartAt& start) {
    begin_playthrough(game, start.campaign, {.index = start.index});
}

void go_to(Game& game, ContinueGame choice) {
    const SavedGame saved = *std::ranges::find(game.profile.games, choice.playthrough_id,
                                               [](const SavedGame& candidate) { return candidate.playthrough.id; });
    begin_playthrough(game, game.library->find(saved.source), saved.playthrough);
    game.has_moved = true;
    if (saved.level_fingerprint != game.level_fingerprint || !restore(game.world, saved.world)) {
        if (saved.world.won && !game.playthrough.scores.empty()) game.playthrough.scores.pop_back();
        return announce(game, "this level has changed, so it starts again");
    }
    if (game.playthrough.tape) game.playthrough.tape = saved.playthrough.tape;
    if (game.world.won) go_to(game, NextLevel{});
}

Events move_curtain(Game& game) {
    Curtain& curtain = game.curtain;
    if (!curtain.closing_for) {
        --curtain.ticks;
        return {};
    }
    if (++curtain.ticks < Curtain::kTicksToClose) return {};
    const Destination destination = *curtain.closing_for;
    curtain.closing_for.reset();
    std::visit([&](const auto& where) { go_to(game, where); }, destination);
    return game.has_level ? Events{Event::level_started} : Events{};
}

void keep_progress(Game& game, Score score) {
    const std::string id = game.campaign->level_id(game.playthrough.index);
    keep_best(game.profile.progress, id, score);
    keep_best(game.profile.progress, game.campaign->map_id(game.playthrough.index), score);
    if (is_file_id(id)) game.profile.files[id] = {game.world.level().name, game.level_fingerprint};
}

void finish_level(Game& game) {
    const Ticks ticks = game.world.ticks;
    Ticks par = game.par > 0 ? game.par : full_par(game.world.level());
    if (par == 0) par = ticks; // Whoever wins where the solver could not has earned three stars.
    const Score score{ticks, stars_for(ticks, par)};
    game.playthrough.scores.push_back(score);
    game.has_moved = true;
    if (!game.is_practice) keep_progress(game, score);
    announce(game, fmt::format("{} {} {} par {}", game.world.level().name, format_stars(score.stars),
                               format_time(ticks), format_time(par)));
    game.curtain.closing_for = NextLevel{};
}

Events play_level(Game& game, Input input) {
    if (input.pressed(Button::menu)) return decide(game, {Decision::Kind::menu});
    if (const auto saved = input.pressed(Button::resume) ? continuation(game) : std::nullopt)
        return decide(game, *saved);
    if (input.held.has(Button::confirm)) input.held.add(Button::strike);
    if (std::optional<Tape>& tape = game.playthrough.tape) {
        append(*tape, input);
        if (tape->size() > kLongestTape) tape.reset();
    }
    const Pose before = game.world.player;
    const Events events = step(game.world, input);
    game.has_moved = game.has_moved || game.world.player != before || input.pressed(Button::strike) ||
                     input.pressed(Button::throw_torch);
    if (events.has(Event::level_won)) finish_level(game);
    return events;
}

/// The game under way is kept, to be continued.
void leave_for_title(Game& game) {
    game.profile = profile_now(game);
    game.has_level = false;
    game.notice = {};
    game.screen = Screen::title;
    game.menu = {};
}

/// The latest saved game that can be had and that `suits`, or null.
const SavedGame* latest_game(const Game& game, auto suits) {
    const auto found = std::ranges::find_if(
        game.profile.games, [&](const SavedGame& saved) { return suits(saved) && game.library->find(saved.source); });
    return found == game.profile.games.end() ? nullptr : &*found;
}

/// A saved game of what `--level` named: of the whole campaign, or one that has been through that level.
const SavedGame* game_to_offer(const Game& game) {
    const CampaignSource& named = game.campaign->source;
    const int start = game.playthrough.index;
    const bool date_matters = std::ranges::count(named.levels, kDaily) > 0;
    const auto suits = [&](const SavedGame& saved) {
        const int last = saved.playthrough.index;
        return saved.source.levels == named.levels && saved.source.difficulty == named.difficulty &&
               (!date_matters || saved.source.date == named.date) &&
               (start == 0 || (last - count(saved.playthrough.scores) <= start && start <= last));
    };
    // Without `--seed` each launch draws a new one, so another seed's game is the next best.
    const SavedGame* same_seed =
        latest_game(game, [&](const SavedGame& saved) { return suits(saved) && saved.source.seed == named.seed; });
    return same_seed != nullptr ? same_seed : latest_game(game, suits);
}

} // namespace

CampaignRef Library::find(const CampaignSource& source) const {
    for (const auto* list : {&shelf, &others}) {
        for (const CampaignRef& campaign : *list) {
            if (campaign->source == source) return campaign;
        }
    }
    return nullptr;
}

Game::Game(std::shared_ptr<const Library> campaigns, const GameOptions& options)
    : library(std::move(campaigns)), overrides(options.overrides), profile(options.profile),
      next_playthrough_id(options.first_playthrough_id), is_format_1(options.is_format_1), campaign(library->home),
      world(*campaign->level(0)) {
    upgrade_saved_games(*this);
    if (options.has_boards) boards.emplace();
    if (options.start_level)
        begin_playthrough(*this, library->home, {.from_level_flag = true, .index = *options.start_level});
}

Events tick(Game& game, Input input) {
    ++game.tick;
    game.decided = {};
    if (game.curtain.is_moving()) return move_curtain(game);
    if (input.decision.kind != Decision::Kind::none) return decide(game, input.decision);
    return game.screen == Screen::playing ? play_level(game, input) : tick_menu(game, input);
}

Events decide(Game& game, Decision decision) {
    game.decided = decision;
    switch (decision.kind) {
    case Decision::Kind::none: return {};
    case Decision::Kind::start: game.curtain.closing_for = StartAt{campaign_of(game, decision), decision.index}; break;
    case Decision::Kind::saved:
        game.curtain.closing_for = ContinueGame{game.profile.games.at(decision.index).playthrough.id};
        break;
    case Decision::Kind::restart: game.curtain.closing_for = RestartLevel{}; break;
    case Decision::Kind::resume:
        game.screen = Screen::playing;
        game.menu = {};
        break;
    case Decision::Kind::menu: open_menu(game); return {Event::decided, Event::menu_opened};
    case Decision::Kind::title: leave_for_title(game); break;
    }
    return {Event::decided};
}

Profile profile_now(const Game& game) {
    Profile profile = game.profile;
    if (game.has_level && game.is_touched() && !game.is_practice) {
        profile.put({game.campaign->source, game.world.level().name, game.level_fingerprint, game.playthrough,
                     static_cast<const WorldState&>(game.world)});
    }
    return profile;
}

const SavedGame* game_to_continue(const Game& game) {
    if (game.has_level) return game.playthrough.from_level_flag && !game.is_touched() ? game_to_offer(game) : nullptr;
    const SavedGame* preferred = latest_game(
        game, [&](const SavedGame& saved) { return !game.is_format_1 || !saved.playthrough.from_level_flag; });
    return preferred != nullptr ? preferred : latest_game(game, [](const SavedGame& /*saved*/) { return true; });
}

void reload(Game& game, std::shared_ptr<const Library> library) {
    game.library = std::move(library);
    if (game.screen == Screen::menu) open_menu(game);
    refresh_menu(game);
    const CampaignRef edited = game.library->find(game.campaign->source);
    if (!game.has_level || !edited) return;
    game.campaign = edited;
    game.playthrough.index = std::min(game.playthrough.index, edited->size() - 1);
    const std::shared_ptr<const Level> level = edited->level(game.playthrough.index);
    const Pose pose = game.world.player;
    game.level_fingerprint = fingerprint(*level);
    game.world = World(with_overrides(*level, game.overrides));
    game.par = quick_par(*level);
    WorldState in_place = static_cast<const WorldState&>(game.world);
    in_place.player = pose;
    restore(game.world, in_place);
}

bool is_busy(const Game& game) {
    return game.curtain.is_moving() ||
           (game.screen == Screen::playing && (game.world.ticks == 0 || is_settling(game.world)));
}

std::string format_time(Ticks ticks) {
    const Ticks tenths = ticks * 10 / kTicksPerSecond;
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

std::string format_stars(int stars) {
    return std::string(stars, '*') + std::string(3 - stars, '-');
}

} // namespace halflight
