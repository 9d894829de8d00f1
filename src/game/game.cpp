#include "halflight/game/game.hpp"

#include "halflight/base/frame.hpp"
#include "halflight/game/menu.hpp"
#include "halflight/solver/solver.hpp"

#include <fmt/core.h>

namespace halflight {
namespace {

constexpr int kCurtainSpeed = 4;
constexpr Ticks kNoticeTicks = 4 * kTicksPerSecond;
constexpr std::size_t kLongestTape = 12'000; // Holds: about a quarter of an hour of brisk play.

void announce(Game& game, std::string text) {
    game.notice = {std::move(text), game.tick + kNoticeTicks};
}

void load_level(Game& game, int index) {
    const std::shared_ptr<const Level> level = game.campaign->level(index);
    game.journey.index = index;
    game.journey.tape.reset();
    if (game.boards && game.overrides.keeps_level_settings()) game.journey.tape.emplace();
    game.level_fingerprint = fingerprint(*level);
    game.world = World(with_overrides(*level, game.overrides));
    game.screen = Screen::playing;
    game.menu = {};
    game.in_hand = true;
}

void begin_journey(Game& game, CampaignRef campaign, Journey journey) {
    game.profile = profile_now(game);
    game.notice = {};
    game.campaign = std::move(campaign);
    game.journey = std::move(journey);
    // A continued game gets a new id too, so that two terminals continuing one save each keep their own.
    game.profile.forget(game.journey.id);
    game.journey.id = game.next_journey_id++;
    load_level(game, std::min(game.journey.index, game.campaign->size() - 1));
}

void go_to(Game& game, NextLevel /*destination*/) {
    if (game.journey.index + 1 < game.campaign->size()) return load_level(game, game.journey.index + 1);
    game.screen = Screen::victory;
    game.curtain = {};
    game.notice = {};
    game.in_hand = false;
}

void go_to(Game& game, RestartLevel /*destination*/) {
    load_level(game, game.journey.index);
}

void go_to(Game& game, const StartAt& start) {
    begin_journey(game, start.campaign, {.index = start.index});
}

void go_to(Game& game, ContinueGame choice) {
    const SavedGame saved = *std::ranges::find(game.profile.games, choice.journey_id,
                                               [](const SavedGame& candidate) { return candidate.journey.id; });
    begin_journey(game, game.library->find(saved.source), saved.journey);
    if (saved.level_fingerprint != game.level_fingerprint || !restore(game.world, saved.world)) {
        if (saved.world.won && !game.journey.scores.empty()) game.journey.scores.pop_back();
        return announce(game, "this level has changed, so it starts again");
    }
    if (game.journey.tape) game.journey.tape = saved.journey.tape;
    if (game.world.won) go_to(game, NextLevel{});
}

Events move_curtain(Game& game) {
    Curtain& curtain = game.curtain;
    if (!curtain.closing_for) {
        curtain.rows -= kCurtainSpeed;
        return {};
    }
    curtain.rows += kCurtainSpeed;
    if (curtain.rows < kHorizon) return {};
    const Destination destination = *curtain.closing_for;
    curtain.closing_for.reset();
    std::visit([&](const auto& where) { go_to(game, where); }, destination);
    return game.in_hand ? Events{Event::level_started} : Events{};
}

void finish_level(Game& game) {
    const Ticks ticks = game.world.ticks;
    Ticks par = game.world.level().par;
    if (par == 0) {
        // Whoever wins where the solver could not has earned three stars.
        const Solution solution = solve(World(game.world.level()));
        par = solution.verdict == Verdict::won ? par_for(solution) : ticks;
    }
    const Score score{ticks, stars_for(ticks, par)};
    game.journey.scores.push_back(score);
    keep_best(game.profile.progress, game.campaign->level_id(game.journey.index), score);
    announce(game, fmt::format("{} {} {} par {}", game.world.level().name, format_stars(score.stars),
                               format_time(ticks), format_time(par)));
    game.curtain.closing_for = NextLevel{};
}

Events play_level(Game& game, Input input) {
    if (std::optional<Tape>& tape = game.journey.tape) {
        append(*tape, input);
        if (tape->size() > kLongestTape) tape.reset();
    }
    const Events events = step(game.world, input);
    if (events.has(Event::level_won)) finish_level(game);
    return events;
}

void tick_title(Game& game, Input input) {
    if (input.pressed(Button::z)) {
        game.curtain.closing_for = StartAt{game.library->home, 0};
    } else if (input.pressed(Button::resume)) {
        if (const SavedGame* saved = game_to_continue(game)) game.curtain.closing_for = ContinueGame{saved->journey.id};
    }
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
      next_journey_id(options.first_journey_id), campaign(library->home), world(*campaign->level(0)) {
    if (options.has_boards) boards.emplace();
    if (options.start_level) begin_journey(*this, library->home, {.is_trial = true, .index = *options.start_level});
}

Events tick(Game& game, Input input) {
    ++game.tick;
    if (game.curtain.is_moving()) return move_curtain(game);
    if (input.pressed(Button::menu) && game.screen != Screen::menu) {
        open_menu(game);
        return {Event::menu_opened};
    }
    switch (game.screen) {
    case Screen::playing: return play_level(game, input);
    case Screen::title: tick_title(game, input); break;
    case Screen::menu: tick_menu(game, input); break;
    case Screen::victory:
        if (input.pressed(Button::z)) game.screen = Screen::title;
        break;
    }
    return {};
}

Profile profile_now(const Game& game) {
    Profile profile = game.profile;
    if (game.in_hand) {
        profile.put({game.campaign->source, game.world.level().name, game.level_fingerprint, game.journey,
                     static_cast<const WorldState&>(game.world)});
    }
    return profile;
}

const SavedGame* game_to_continue(const Game& game) {
    for (const bool trial : {false, true}) {
        for (const SavedGame& saved : game.profile.games) {
            if (saved.journey.is_trial == trial && game.library->find(saved.source)) return &saved;
        }
    }
    return nullptr;
}

void reload(Game& game, std::shared_ptr<const Library> library) {
    game.library = std::move(library);
    if (game.screen == Screen::menu) open_menu(game);
    const CampaignRef edited = game.library->find(game.campaign->source);
    if (!game.in_hand || !edited) return;
    game.campaign = edited;
    game.journey.index = std::min(game.journey.index, edited->size() - 1);
    const std::shared_ptr<const Level> level = edited->level(game.journey.index);
    const Pose pose = game.world.player;
    game.level_fingerprint = fingerprint(*level);
    game.world = World(with_overrides(*level, game.overrides));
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
