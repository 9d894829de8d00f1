#include "playing_screen.hpp"

#include "halflight/render/art/art.hpp"
#include "halflight/render/text_runs.hpp"
#include "notices/notices.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr int kNoticeY = 28;
constexpr int kPromptY = 80;
constexpr Ticks kHintTicks = 8 * kTicksPerSecond;

/// What just happened, or is running out.
Line news(const World& world) {
    const auto is_fresh = [&](Ticks moment) { return moment != kNever && world.ticks - moment < 2 * kTicksPerSecond; };
    if (std::ranges::any_of(world.found, is_fresh)) return {color::yellow, "A secret!"};
    if (Line line = gate_line(world); !line.text.empty()) return line;
    if (!is_torch_failing(world)) return {};
    return {color::orange,
            flame_left(world) > 0 ? "Your torch is dying: find a lamp" : "Your torch is out: find a lamp"};
}

} // namespace

Hud hud_of(const Game& game) {
    const World& world = game.world;
    // Three lines are too many to read, and the hint can be had again under `?`.
    const bool shows_hint = world.ticks < kHintTicks && (sign_in_view(world).empty() || prompt(world).empty());
    Hud hud{world.ticks, game.par.value_or(0), {}, shows_hint};
    for (const KeyColor color : {KeyColor::red, KeyColor::blue, KeyColor::green, KeyColor::yellow}) {
        if (world.ring.has(color)) hud.keys.push_back({key_art(color).color, key_art(color).emblem});
    }
    hud.treasures = count(world.pocketed);
    hud.treasures_taken = treasures_taken(world);
    if (world.stage->is_night && world.torch.state != TorchState::held) {
        // How long it will be depends on where it comes down.
        if (world.torch.state == TorchState::landed) hud.torch_away = std::max(1, seconds_up(torch_wait(world)));
    } else if (world.level().fog.burn > 0) {
        hud.flame = fuel_left(world);
    }
    return hud;
}

std::vector<TextRun> hud_text(const Game& game) {
    const World& world = game.world;
    std::vector<TextRun> runs;
    const auto add_line = [&](Color color, std::string text) {
        runs.push_back({2, 2 + count(runs) * kGlyphHeight, color, std::move(text), TextRole::hud});
    };
    // They stack up from the top, where there is only ceiling or sky to hide.
    int y = kNoticeY;
    const auto add_notice = [&](Line line) {
        if (line.text.empty()) return;
        const int rows = count(wrap(line.text, kLineLength));
        runs.push_back(centred_run(y, line.color, std::move(line.text), TextRole::notice));
        y += rows * kGlyphHeight;
    };
    // "1 keys left" is the spec's wording.
    const std::string_view keys = world.keys_left == 1 && world.stage->is_night ? "key" : "keys";
    add_line(world.keys_left > 0 ? color::yellow : color::green,
             world.keys_left > 0 ? fmt::format("{} {} left", world.keys_left, keys) : "find the exit!");
    add_line(color::white, world.level().name);
    if (const std::string held = colors_on(world.ring); !held.empty()) add_line(color::silver, "has " + held);
    if (game.shows_notice()) add_notice({color::yellow, game.notice.text});
    if (const SavedGame* saved = game_to_continue(game)) {
        add_notice({color::yellow, "C continues your game in " + saved->level_name});
    }
    if (Line caught = caught_line(world); !caught.text.empty()) {
        y = kPromptY + kGlyphHeight;
        add_notice(std::move(caught));
        return runs;
    }
    Line creature = creature_line(world);
    Line latest = news(world);
    std::string offer = prompt(world);
    // Three lines are too many to read, and a sign by a gate that has opened has nothing left to say.
    const bool has_room =
        creature.color != color::red && (creature.text.empty() || latest.text.empty()) && !latest.is_settled;
    add_notice(std::move(creature));
    add_notice(std::move(latest));
    if (has_room) add_notice({color::peach, std::string(sign_in_view(world))});
    y = std::max(y, kPromptY);
    add_notice({color::white, std::move(offer)});
    return runs;
}

} // namespace halflight
