#include "halflight/game/descent.hpp"

#include "halflight/base/words.hpp"

#include <fmt/format.h>

#include <utility>

namespace halflight {
namespace {

void lose_life(Game& game) {
    const World& world = game.world;
    const CreatureKind kind = world.level().creatures[world.caught_by].kind;
    // A moth comes for any flame, so a low one is not why it caught the player.
    const bool was_low = kind != CreatureKind::moth && is_flame_low(world);
    const std::string_view flame = world.torch.state != TorchState::held ? "torch thrown"
                                   : was_low                             ? "flame low"
                                   : world.torch.is_hooded               ? "hood on"
                                                                         : "hood off";
    Descent& run = game.playthrough.descent.value();
    if (--run.lives == 0) game.world.pack.reset(); // Nobody will fetch it.
    run.losses.push_back(
        fmt::format("Depth {}: a {}, {}", game.playthrough.index + 1, name_of(kind, kCreatureKindNames), flame));
}

} // namespace

bool is_shopping(const Game& game) {
    return game.screen() == Screen::outro && game.playthrough.descent && game.playthrough.index + 1 < kDeepestFloor;
}

bool can_buy(const Game& game, Ware ware) {
    const std::optional<Descent>& run = game.playthrough.descent;
    return run && game.screen() == Screen::outro && run->purse >= kPrices.at(static_cast<int>(ware)) &&
           !(ware == Ware::map && run->has_map);
}

void buy(Game& game, Ware ware) {
    if (!can_buy(game, ware)) return;
    Descent& run = game.playthrough.descent.value();
    run.purse -= kPrices.at(static_cast<int>(ware));
    run.lives += ware == Ware::life ? 1 : 0;
    run.wicks += ware == Ware::wick ? 1 : 0;
    run.has_map = run.has_map || ware == Ware::map;
    if (run.floors && !run.floors->empty()) run.floors->back().wares.push_back(static_cast<int>(ware));
}

void enter_floor(Game& game) {
    std::optional<Descent>& run = game.playthrough.descent;
    if (game.campaign->id != kAbyss || !game.level->stakes) return run.reset();
    if (!run) {
        run = {.floors = game.playthrough.index == 0 ? std::optional(std::vector<Descent::Floor>{}) : std::nullopt};
    }
    game.world.torch.wicks = run->wicks;
    if (std::exchange(run->has_map, false)) game.world.seen.assign(game.world.seen.size(), true);
}

void count_lives(Game& game, Events events) {
    if (events.has(Event::caught)) lose_life(game);
    if (game.playthrough.descent.value().lives > 0 || game.world.ticks - game.world.caught_tick < kSentBackTicks - 1) {
        return;
    }
    leave_floor(game);
    game.curtain.closing_for = NextLevel{};
}

void leave_floor(Game& game) {
    const Playthrough& playthrough = game.playthrough;
    Descent& run = game.playthrough.descent.value();
    if (game.world.won) run.purse += treasures_taken(game.world);
    if (!playthrough.tape || !is_as_made(game)) return run.floors.reset();
    if (run.floors) run.floors->push_back({*playthrough.tape});
}

int score_of(const Playthrough& run) {
    return 100 * count(run.scores) + 40 * run.descent.value().purse;
}

std::string descent_line(const Game& game) {
    const Playthrough& run = game.playthrough;
    return fmt::format("Halflight abyss, seed {}: depth {}, score {}{}", game.campaign->source.seed, run.index + 1,
                       score_of(run), is_as_made(game) ? "" : " (unranked)");
}

} // namespace halflight
