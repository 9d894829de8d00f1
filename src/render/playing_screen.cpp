#include "playing_screen.hpp"

#include "halflight/game/advice.hpp"
#include "halflight/render/art/art.hpp"
#include "halflight/render/text_runs.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr int kNoticeY = 28;
constexpr int kPromptY = 80;
constexpr Ticks kHintTicks = 8 * kTicksPerSecond;

/// "1 keys left" is the spec's wording.
PageText goal_of(const World& world) {
    if (world.pack) return {"fetch your pack!", color::pink};
    if (world.keys_left == 0) return {"find the exit!", color::green};
    return {
        fmt::format("{} {} left", world.keys_left, world.keys_left == 1 && world.stage->is_firelit ? "key" : "keys"),
        color::yellow};
}

} // namespace

Hud hud_of(const Game& game) {
    const World& world = game.world;
    const bool shows_hint = world.ticks < (spells_out(game) ? kHintTicks : kHintTicks / 2);
    Hud hud{goal_of(world), world.level().name, world.ticks, game.par.value_or(0), {}, shows_hint};
    for (const KeyColor color : {KeyColor::red, KeyColor::blue, KeyColor::green, KeyColor::yellow}) {
        if (world.ring.has(color)) hud.keys.push_back({key_art(color).color, key_art(color).emblem});
    }
    hud.lives = game.playthrough.descent ? game.playthrough.descent->lives : 0;
    hud.is_flame_failing = is_torch_failing(world);
    hud.is_hooded = world.torch.is_hooded;
    if (const auto wait = spark_wait(world)) hud.spark_wait = seconds_up(std::max<Ticks>(0, *wait));
    hud.treasures = count(world.pocketed);
    hud.treasures_taken = treasures_taken(world);
    // How long it will be away depends on where it comes down.
    if (world.stage->is_firelit && world.torch.state == TorchState::landed) {
        hud.torch_away = std::max(1, seconds_up(torch_wait(world)));
    } else if (world.level().fog.burn > 0) {
        hud.flame = fuel_left(world);
        if (const auto lamp = pouring_lamp(world)) {
            hud.oil = static_cast<double>(oil_left(world, *lamp)) / static_cast<double>(burn_ticks(world));
        }
    }
    return hud;
}

std::vector<TextRun> hud_text(const Game& game, bool has_color) {
    const World& world = game.world;
    std::vector<TextRun> runs;
    const auto add_line = [&](Color color, std::string text) {
        runs.push_back({2, 2 + count(runs) * kGlyphHeight, color, std::move(text), TextRole::hud});
    };
    add_line(goal_of(world).color, goal_of(world).text);
    add_line(color::white, world.level().name);
    if (const std::string held = colors_on(world.ring); !held.empty()) add_line(color::silver, "has " + held);
    // They stack up from the top, where there is only ceiling or sky to hide.
    int y = kNoticeY;
    for (Advice& advice : advice_for(game, has_color)) {
        constexpr std::array kColors{color::white,  color::red,    color::pink,  color::orange,
                                     color::yellow, color::silver, color::peach, color::white};
        if (advice.kind == Advice::Kind::caught) y = kPromptY + kGlyphHeight;
        if (advice.kind == Advice::Kind::offer) y = std::max(y, kPromptY);
        const int rows = count(wrap(advice.text, kLineLength));
        runs.push_back(
            centred_run(y, kColors.at(static_cast<int>(advice.kind)), std::move(advice.text), TextRole::notice));
        y += rows * kGlyphHeight;
    }
    return runs;
}

} // namespace halflight
