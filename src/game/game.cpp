#include "halflight/game/game.hpp"

#include "halflight/game/advice.hpp"
#include "halflight/game/descent.hpp"
#include "halflight/game/menu.hpp"
#include "halflight/game/par.hpp"
#include "halflight/game/saved_games.hpp"
#include "halflight/world/level/fingerprint.hpp"

#include <fmt/format.h>

#include <utility>

namespace halflight {
namespace {

constexpr Ticks kNoticeTicks = 4 * kTicksPerSecond;
constexpr std::size_t kLongestTape = 12'000; // Holds: about a quarter of an hour of brisk play.

Level as_played(Overrides overrides, const Level& level, Danger danger) {
    overrides.danger = danger;
    return with_overrides(level, overrides);
}

void build_world(Game& game, LevelRef level) {
    game.level = std::move(level);
    game.level_fingerprint = fingerprint(*game.level);
    game.world = World(as_played(game.overrides, *game.level, game.playthrough.danger));
}

void race_best_run(Game& game) {
    game.ghost.reset();
    if (game.race) return race(game, game.race->tape);
    const BestRun* best = game.profile.best_run(game.level_fingerprint, danger_in_level(game));
    if (game.is_live && best != nullptr && !game.playthrough.descent) race(game, best->tape, best->danger);
}

void show_intro(Game& game) {
    if (!game.world.level().intro.empty()) game.view = IntroView{};
}

bool is_last_level(const Game& game) {
    return game.playthrough.index + 1 >= (game.playthrough.descent ? kDeepestFloor : game.campaign->size());
}

std::optional<Ticks> own_par(const Level& level) {
    return level.par > 0 ? std::optional(level.par) : std::nullopt;
}

/// What the profile's progress holds once the level has been tried, if only a first attempt counts. Otherwise empty.
std::string attempt_mark(const Game& game) {
    const bool counts_once = game.level->stakes && dated_series(*game.campaign, game.playthrough.index);
    return counts_once ? game.campaign->level_id(game.playthrough.index) + "@tried" : "";
}

PlacedLevel level_at(const Game& game, int index) {
    // A descent that began without lives goes on without them.
    const bool is_endless = game.campaign->id == kAbyss && !game.level->stakes;
    return {index, game.campaign->level(index, is_endless ? 1 : game.edition)};
}

void load_level(Game& game, const PlacedLevel& placed) {
    game.playthrough.index = placed.index;
    game.playthrough.earlier_dangers = {};
    game.playthrough.is_altered = !game.overrides.keeps_level_settings();
    game.playthrough.tape.reset();
    if ((game.is_hosted || game.is_live) && !game.is_practice && !game.playthrough.is_altered) {
        game.playthrough.tape.emplace();
    }
    build_world(game, placed.level);
    enter_floor(game);
    game.attempt = attempt_mark(game);
    game.playthrough.is_repeat = game.profile.progress.contains(game.attempt);
    race_best_run(game);
    game.par = own_par(*game.level);
    game.view = LevelView{};
    game.has_level = true;
}

/// In the edition with this fingerprint, if it has one.
void begin_playthrough(Game& game, CampaignRef campaign, Playthrough playthrough, std::optional<Race> race = {},
                       std::string_view fingerprint = {}) {
    game.profile = profile_now(game);
    game.race = std::move(race);
    game.notice = {};
    game.has_moved = game.is_practice = false;
    game.campaign = std::move(campaign);
    game.playthrough = std::move(playthrough);
    game.playthrough.danger = game.overrides.danger.value_or(game.playthrough.danger);
    // A continued game gets a new id too, so that two terminals continuing one save each keep their own.
    game.profile.forget(game.playthrough.id);
    game.playthrough.id = game.next_playthrough_id++;
    const int index = std::min(game.playthrough.index, game.campaign->size() - 1);
    load_level(game, {index, game.campaign->at(index).as_stored(fingerprint, game.edition)});
}

void end_race(Game& game) {
    const Race race = game.race.value();
    static_cast<Run&>(game) = *race.before;
    game.view = race.view_before;
    game.notice = {};
    if (game.has_level) game.profile.forget(game.playthrough.id); // It was put there when the race began.
    refresh_menu(game);
}

void go_to(Game& game, NextLevel /*destination*/) {
    if (game.race) return end_race(game);
    if (is_last_level(game) || !game.world.won) return end_campaign(game);
    load_level(game, level_at(game, game.playthrough.index + 1));
    show_intro(game);
}

void go_to(Game& game, LevelsEnd /*destination*/) {
    game.view = OutroView{.since = game.tick};
}

void go_to(Game& game, RestartLevel /*destination*/) {
    if (game.world.won && !game.playthrough.scores.empty()) game.playthrough.scores.pop_back();
    load_level(game, level_at(game, game.playthrough.index));
}

void go_to(Game& game, const StartAt& start) {
    begin_playthrough(game, start.campaign, {.index = start.index});
    show_intro(game);
}

/// No one tape could repeat a level in which the creatures have changed.
void note_earlier_danger(Game& game, Danger earlier) {
    if (!game.has_creatures() || earlier == game.playthrough.danger) return;
    game.playthrough.earlier_dangers.add(earlier);
    game.playthrough.tape.reset();
}

/// What was played before the save is part of this run.
void take_over_run(Game& game, const Playthrough& saved) {
    Playthrough& run = game.playthrough;
    if (run.tape) run.tape = saved.tape;
    run.is_altered = run.is_altered || saved.is_altered;
    run.earlier_dangers = saved.earlier_dangers;
    run.is_repeat = saved.is_repeat;
    run.descent = saved.descent;
    note_earlier_danger(game, saved.danger);
}

void go_to(Game& game, ContinueGame choice) {
    const SavedGame saved = *std::ranges::find(game.profile.games, choice.playthrough_id,
                                               [](const SavedGame& candidate) { return candidate.playthrough.id; });
    begin_playthrough(game, game.library->find(saved), saved.playthrough, {}, saved.level_fingerprint);
    game.has_moved = true;
    if (saved.level_fingerprint != game.level_fingerprint || !restore(game.world, saved.world)) {
        if (saved.world.won && !game.playthrough.scores.empty()) game.playthrough.scores.pop_back();
        return announce(game, "this level has changed, so it starts again");
    }
    if (saved.world.ticks > 0) take_over_run(game, saved.playthrough);
    if (game.ghost) game.ghost->run_until(game.world.ticks);
    if (!game.world.won) return;
    // A campaign's ending is not lost by quitting as the curtain falls.
    const bool owes_ending = (is_last_level(game) || game.playthrough.descent) && has_end_page(game.world.level()) &&
                             !game.playthrough.scores.empty();
    game.best_before = 0;
    if (owes_ending) return go_to(game, LevelsEnd{});
    go_to(game, NextLevel{});
}

/// The level under way goes on from where it is.
void change_danger(Game& game, Danger danger) {
    game.overrides.danger = danger;
    if (!game.has_level) return;
    const Danger earlier = std::exchange(game.playthrough.danger, danger);
    if (earlier == danger || !game.has_creatures()) return;
    const WorldState state = static_cast<const WorldState&>(game.world);
    build_world(game, game.level);
    restore(game.world, state);
    if (state.ticks == 0) return race_best_run(game);
    note_earlier_danger(game, earlier);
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
    if (game.screen() == Screen::victory && game.playthrough.descent) return {Event::run_ended};
    return game.has_level && !std::holds_alternative<LevelsEnd>(destination) ? Events{Event::level_started} : Events{};
}

void keep_progress(Game& game, Score score) {
    const std::string id = game.campaign->level_id(game.playthrough.index);
    keep_best(game.profile.progress, id, score);
    keep_best(game.profile.progress, game.campaign->map_id(game.playthrough.index), score);
    if (is_file_id(id)) game.profile.files[id] = {game.world.level().name, game.level_fingerprint};
    if (game.is_live && game.playthrough.tape) {
        game.profile.keep_run({game.level_fingerprint, danger_in_level(game), *game.playthrough.tape});
    }
}

void finish_level(Game& game) {
    const Score score{game.world.ticks};
    game.playthrough.scores.push_back({score, game.level->name});
    game.has_moved = true;
    const auto best = game.profile.progress.find(game.campaign->map_id(game.playthrough.index));
    game.best_before = best == game.profile.progress.end() ? 0 : best->second.ticks;
    if (!game.is_practice) keep_progress(game, score);
    if (game.playthrough.descent) leave_floor(game);
    if (game.par) give_par(game, par_request(game), *game.par);
    if (has_end_page(game.world.level())) {
        game.curtain.closing_for = LevelsEnd{};
    } else {
        game.curtain.closing_for = NextLevel{};
    }
}

Events play_level(Game& game, Input input) {
    if (input.pressed(Button::menu)) return decide(game, {Decision::Kind::menu});
    if (const auto saved = input.pressed(Button::resume) ? continuation(game) : std::nullopt) {
        return decide(game, *saved);
    }
    input = as_in_level(input);
    if (std::optional<Tape>& tape = game.playthrough.tape) {
        append(*tape, input);
        if (tape->size() > kLongestTape) tape.reset();
    }
    const Pose before = game.world.player;
    const Events events = step(game.world, input);
    if (game.ghost) game.ghost->run_until(game.world.ticks);
    game.has_moved = game.has_moved || game.world.player != before || input.pressed(Button::strike) ||
                     input.pressed(Button::throw_torch);
    if (game.has_moved && !game.is_practice && !game.attempt.empty()) {
        mark_once(game.profile.progress, std::exchange(game.attempt, {}));
    }
    if (game.level->stakes) introduce_creatures(game);
    if (game.playthrough.descent) count_lives(game, events);
    // In the dark a key is easily walked over unseen.
    if (events.has(Event::key_taken) && game.world.stage->is_firelit && spells_out(game)) {
        const int left = game.world.keys_left;
        announce(game, left > 0 ? fmt::format("A key! {} to go", left) : "The last key! Now find the way out");
    }
    if (events.has(Event::level_won)) finish_level(game);
    return events;
}

/// Any button goes on, but not a key that is still repeating from the walk into the exit. At a level's end no move
/// does, since a player who walks in taps may well tap once more.
Events read_story(Game& game, Input input) {
    if (const auto saved = input.pressed(Button::resume) ? continuation(game) : std::nullopt) {
        return decide(game, *saved);
    }
    const bool is_meant = game.screen() == Screen::intro || input.pressed(Button::strike) ||
                          input.pressed(Button::confirm) || input.pressed(Button::throw_torch) ||
                          input.pressed(Button::menu);
    const bool goes_on = is_meant && input.fresh && input.held.any() && game.walked_at != game.tick;
    return goes_on ? decide(game, {Decision::Kind::resume}) : Events{};
}

/// The game under way is kept, to be continued.
void leave_for_title(Game& game) {
    if (game.race) return end_race(game);
    game.profile = profile_now(game);
    game.has_level = false;
    game.notice = {};
    game.view = TitleView{};
}

Run run_before_play(const CampaignRef& home, int edition) {
    const LevelRef first = home->level(0, edition);
    return {home, first, World(*first)};
}

/// The latest saved game that can be had and that `suits`, or null.
const SavedGame* latest_game(const Game& game, auto suits) {
    const auto found = std::ranges::find_if(
        game.profile.games, [&](const SavedGame& saved) { return suits(saved) && game.library->find(saved); });
    return found == game.profile.games.end() ? nullptr : &*found;
}

/// A saved game of what `--level` named: of the whole campaign, or one that has been through that level.
const SavedGame* game_to_offer(const Game& game) {
    const CampaignSource& named = game.campaign->source;
    const int start = game.playthrough.index;
    const bool date_matters = std::ranges::any_of(named.levels, is_dated);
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

CampaignRef Library::find(const SavedGame& saved) const {
    const CampaignRef campaign = find(saved.source);
    const int index = saved.playthrough.index;
    return campaign && index < campaign->size() && campaign->level_id(index) == saved.level_id ? campaign : nullptr;
}

Game::Game(std::shared_ptr<const Library> campaigns, const GameOptions& options)
    : PlayerState{options.profile,   options.overrides, options.edition,    options.first_playthrough_id,
                  options.is_hosted, options.is_live,   options.is_over_ssh},
      Run(run_before_play(campaigns->home, options.edition)), library(std::move(campaigns)) {
    place_saved_games(*this);
    const Danger danger = overrides.danger.value_or(Danger::normal);
    preferences.creatures = danger == Danger::off ? 1 : 0;
    preferences.difficulty = danger == Danger::off ? 0 : static_cast<int>(danger);
    if (!options.start_level) return;
    begin_playthrough(*this, library->home, {.from_level_flag = true, .index = *options.start_level});
    show_intro(*this);
}

Events tick(Game& game, Input input) {
    ++game.tick;
    game.decided = {};
    const bool was_walking = game.tick - game.walked_at < kTicksPerSecond / 2;
    for (const Button button :
         {Button::up, Button::down, Button::left, Button::right, Button::strafe_left, Button::strafe_right}) {
        if (input.held.has(button) && (game.screen() == Screen::playing || was_walking)) game.walked_at = game.tick;
    }
    if (game.curtain.is_moving()) return move_curtain(game);
    if (input.decision.kind != Decision::Kind::none) return decide(game, input.decision);
    if (game.is_live && game.preferences.danger() != game.overrides.danger.value_or(Danger::normal)) {
        return decide(game, {.kind = Decision::Kind::creatures, .index = static_cast<int>(game.preferences.danger())});
    }
    if (game.screen() == Screen::intro || (game.screen() == Screen::outro && !is_shopping(game))) {
        return read_story(game, input);
    }
    return game.screen() == Screen::playing ? play_level(game, input) : tick_menu(game, input);
}

void announce(Game& game, std::string text, bool is_rule) {
    if (!game.shows_rule()) game.notice = {std::move(text), game.tick + kNoticeTicks, is_rule};
}

bool has_end_page(const Level& level) {
    return level.is_night() || !level.outro.empty();
}

Events decide(Game& game, Decision decision) {
    game.decided = decision;
    switch (decision.kind) {
    case Decision::Kind::none: return {};
    case Decision::Kind::start: game.curtain.closing_for = StartAt{campaign_of(game, decision), decision.index}; break;
    case Decision::Kind::saved:
        game.curtain.closing_for = ContinueGame{game.profile.games.at(decision.index).playthrough.id};
        break;
    case Decision::Kind::restart:
        if (!game.playthrough.descent) game.curtain.closing_for = RestartLevel{};
        break;
    case Decision::Kind::buy: buy(game, static_cast<Ware>(decision.index)); break;
    case Decision::Kind::resume:
        if (game.world.won) {
            game.curtain.closing_for = NextLevel{};
        } else {
            game.view = LevelView{};
        }
        break;
    case Decision::Kind::creatures: change_danger(game, static_cast<Danger>(decision.index)); break;
    case Decision::Kind::menu: open_menu(game); return {Event::decided, Event::menu_opened};
    case Decision::Kind::title: leave_for_title(game); break;
    }
    return {Event::decided};
}

Profile profile_now(const Game& game) {
    Profile profile = game.profile;
    const bool is_over = game.screen() == Screen::outro && is_last_level(game) && !game.playthrough.descent;
    if (game.has_level && game.has_moved && !game.is_practice && !game.race && !is_over) {
        profile.put({game.campaign->source, game.world.level().name, game.level_fingerprint, game.playthrough,
                     static_cast<const WorldState&>(game.world), game.campaign->level_id(game.playthrough.index)});
    }
    return profile;
}

const SavedGame* game_to_continue(const Game& game) {
    if (game.has_level) return game.playthrough.from_level_flag && !game.has_moved ? game_to_offer(game) : nullptr;
    return latest_game(game, [](const SavedGame& /*saved*/) { return true; });
}

void reload(Game& game, std::shared_ptr<const Library> library) {
    game.library = std::move(library);
    place_saved_games(game);
    if (game.screen() == Screen::menu) open_menu(game);
    refresh_menu(game);
    const CampaignRef edited = game.library->find(game.campaign->source);
    if (!game.has_level || !edited) return;
    const std::string id = game.campaign->level_id(game.playthrough.index);
    game.campaign = edited;
    int& index = game.playthrough.index;
    index = std::min(index, edited->size() - 1);
    const auto moved = std::ranges::find(edited->levels, id, &CampaignLevel::id);
    if (edited->level_id(index) != id && moved != edited->levels.end()) {
        index = static_cast<int>(moved - edited->levels.begin());
    }
    const Pose pose = game.world.player;
    if (game.world.won && has_end_page(game.world.level())) return; // Its end page stays as it is.
    build_world(game, edited->level(game.playthrough.index, game.edition));
    game.playthrough.tape.reset();
    game.ghost.reset();
    game.par = own_par(*game.level);
    WorldState in_place = static_cast<const WorldState&>(game.world);
    in_place.player = pose;
    restore(game.world, in_place);
}

bool is_as_made(const Game& game) {
    const Playthrough& run = game.playthrough;
    return !game.is_practice && !run.is_altered && !run.is_repeat && !run.earlier_dangers.any() &&
           danger_in_level(game) == Danger::normal;
}

void end_campaign(Game& game) {
    if (game.playthrough.descent) game.to_share = descent_line(game);
    game.view = VictoryView{};
    game.curtain = {};
    game.notice = {};
    game.has_level = false;
}

bool switch_to_level(Game& game, std::string_view fingerprint) {
    if (fingerprint == game.level_fingerprint || has_fingerprint(*game.level, fingerprint)) return true;
    const std::optional<PlacedLevel> found = game.campaign->find(fingerprint, game.playthrough.index);
    if (!found || game.world.ticks > 0) return false;
    const bool is_arriving = game.screen() == Screen::intro || found->index != game.playthrough.index;
    load_level(game, *found);
    if (is_arriving) show_intro(game);
    return true;
}

void race(Game& game, Tape tape, Danger danger) {
    game.ghost.emplace(as_played({}, *game.level, danger), std::move(tape)).run_until(game.world.ticks);
}

void begin_race(Game& game, const StartAt& level, Tape tape) {
    Race race = game.race ? *game.race : Race{std::make_shared<const Run>(game), game.view};
    race.tape = std::move(tape);
    begin_playthrough(game, level.campaign, {.index = level.index}, std::move(race));
    game.curtain = {.ticks = Curtain::kTicksToClose};
}

Game game_to_show(const Game& viewer, const StartAt& level, Danger danger) {
    Game game(viewer.library, {.overrides = viewer.overrides, .edition = viewer.edition});
    game.overrides.danger = danger;
    game.overrides.keeps_rules_of_light = true;
    begin_playthrough(game, level.campaign, {.index = level.index});
    return game;
}

std::optional<Pose> ghost_pose(const Game& game) {
    return game.ghost && (game.race || game.preferences.has_ghost()) ? game.ghost->pose() : std::nullopt;
}

bool is_busy(const Game& game) {
    return game.curtain.is_moving() ||
           (game.screen() == Screen::playing &&
            (game.world.ticks == 0 || is_settling(game.world) || is_under_attack(game.world)));
}

std::string format_time(Ticks ticks) {
    const Ticks tenths = ticks * 10 / kTicksPerSecond;
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

std::string format_stars(int stars) {
    return std::string(stars, '*') + std::string(3 - stars, '-');
}

} // namespace halflight
