#include "playing_screen.hpp"

#include "halflight/base/words.hpp"
#include "halflight/render/art/art.hpp"
#include "halflight/render/text_runs.hpp"
#include "halflight/world/collision.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr int kNoticeY = 28;
constexpr int kSignY = 72;
constexpr int kPromptY = 80;

std::string_view emblem_name(KeyColor color) {
    constexpr std::array<std::string_view, 5> kNames{"diamond", "triangle", "square", "cross", "ring"};
    return name_of(key_art(color).emblem, kNames);
}

int seconds_up(Ticks ticks) {
    return static_cast<int>((ticks + kTicksPerSecond - 1) / kTicksPerSecond);
}

bool is_just_ahead(const World& world, Vec2 place, double reach) {
    return distance(place, world.player.at) < reach && is_in_view(world, place);
}

bool is_over_pit(const World& world, Vec2 place) {
    constexpr int kSteps = 8;
    for (int i = 1; i < kSteps; ++i) {
        const Vec2 at = world.player.at + (place - world.player.at) * (1.0 * i / kSteps);
        if (world.stage->fixtures[tile_at(at)].is_pit) return true;
    }
    return false;
}

std::string gate_prompt(const World& world) {
    const auto wall = world.raised.empty() ? std::nullopt : wall_in_reach(world, kStrikeReach);
    const int index = wall ? world.stage->fixtures[*wall].gate : Fixture::kNone;
    if (index == Fixture::kNone || world.raised[index] > 0) return {};
    const Gate& gate = world.level().gates[index];
    const auto wire = world.stage->wires.find(gate.wire);
    if (wire == world.stage->wires.end()) return {};
    const Wire& things = wire->second;
    const std::string_view what = count(things.switches) == things.size() ? "lever"
                                  : count(things.plates) == things.size() ? "floor plate"
                                  : count(things.lamps) == things.size()  ? "lit lamp"
                                                                          : "trigger";
    if (gate.needs == 1) return fmt::format("a {} opens this", what);
    return fmt::format("needs {} {}s ({} now)", gate.needs, what, power_on(world, gate.wire));
}

/// What the player can do, or cannot, just where they stand. May be empty.
std::string prompt(const World& world) {
    if (const auto color = locked_door_beside(world)) {
        return fmt::format("needs {} {}", name_of(*color, kKeyColorNames), emblem_name(*color));
    }
    if (const auto prop = prop_in_reach(world)) return fmt::format("Z strike ({})", health_left(world, *prop));
    if (switch_in_reach(world)) return "Z pull";
    if (secret_in_reach(world, kStrikeReach)) return "a draught blows through the cracks";
    if (std::string text = gate_prompt(world); !text.empty()) return text;
    if (!world.stage->is_night) return {};
    for (const int i : world.stage->lamps_in_reach.near(world.player.at)) {
        const Lamp& lamp = world.level().lamps[i];
        const bool is_cold = lamp.lit == Lit::by_torch && steady_radius(world, i) == 0;
        // Only until the first is lit: after that the player knows.
        if (is_cold && !world.checkpoint && world.torch.state == TorchState::held && is_just_ahead(world, lamp.at, 3)) {
            return is_over_pit(world, lamp.at) ? "X throws the torch to light it" : "walk up to light it";
        }
    }
    if (!world.exit_open && is_just_ahead(world, world.level().exit, 2)) return "the way out opens with the last key";
    return {};
}

std::string_view direction_of(const World& world, Vec2 place) {
    const Vec2 ahead = heading(world.player.angle);
    const Vec2 offset = place - world.player.at;
    const double aside = cross(ahead, offset);
    return std::abs(aside) < 0.66 * dot(ahead, offset) ? "ahead"
           : std::abs(aside) < -dot(ahead, offset)     ? "behind"
           : aside > 0                                 ? "to the right"
                                                       : "to the left";
}

/// Of the creature that was roused last, while that is news.
std::string rousing_line(const World& world) {
    constexpr Ticks kNewsTicks = 150;
    constexpr std::array<std::string_view, 3> kLines{"A hunter has seen you", "A moth has seen the flame",
                                                     "A statue has woken"};
    const auto latest = std::ranges::max_element(world.creature_roused);
    if (latest == world.creature_roused.end() || *latest == kNever || world.ticks - *latest >= kNewsTicks) return {};
    const auto index = latest - world.creature_roused.begin();
    return fmt::format("{}, {}", name_of(world.level().creatures[index].kind, kLines),
                       direction_of(world, world.creature_at[index]));
}

/// What a lamp just lit, or a lever just pulled, has done for a gate that may be out of sight.
std::string gate_line(const World& world) {
    const Level& level = world.level();
    std::string_view wire;
    Ticks latest = world.ticks - 2 * kTicksPerSecond;
    const auto consider = [&](Ticks moment, const std::string& its_wire) {
        if (moment == kNever || moment <= latest || its_wire.empty()) return;
        latest = moment;
        wire = its_wire;
    };
    for (int i = 0; i < count(world.pulled); ++i) consider(world.pulled[i], level.switches[i].wire);
    for (int i = 0; i < count(world.kindled); ++i) {
        if (level.lamps[i].lit == Lit::by_torch) consider(world.kindled[i], level.lamps[i].wire);
    }
    const auto gate = wire.empty() ? level.gates.end() : std::ranges::find(level.gates, wire, &Gate::wire);
    if (gate == level.gates.end()) return {};
    const int power = power_on(world, gate->wire);
    if (power >= gate->needs) return fmt::format("A gate is open, {}", direction_of(world, centre(gate->tile)));
    return power > 0 ? fmt::format("{} of {} for the gate", power, gate->needs) : "";
}

/// What just happened, or is running out.
std::optional<TextRun> news(const World& world) {
    const auto line = [](Color color, std::string text) {
        return centred_run(kNoticeY, color, std::move(text), TextRole::notice);
    };
    if (std::string text = rousing_line(world); !text.empty()) return line(color::pink, std::move(text));
    Ticks soonest = 0;
    for (int i = 0; i < count(world.pulled); ++i) {
        if (const Ticks left = time_left(world, i); left > 0 && (soonest == 0 || left < soonest)) soonest = left;
    }
    if (soonest > 0) return line(color::orange, fmt::format("the lever holds for {}", seconds_up(soonest)));
    if (std::string text = gate_line(world); !text.empty()) return line(color::yellow, std::move(text));
    const auto is_fresh = [&](Ticks moment) { return moment != kNever && world.ticks - moment < 2 * kTicksPerSecond; };
    if (std::ranges::any_of(world.found, is_fresh)) return line(color::yellow, "A secret!");
    if (world.torch.state == TorchState::held && fuel_left(world) < 0.4) {
        return line(color::orange,
                    flame_left(world) > 0 ? "Your torch is dying: find a lamp" : "Your torch is out: find a lamp");
    }
    return std::nullopt;
}

/// It stays a little after the player can move again, since the face takes the eye at first.
std::optional<TextRun> caught_line(const World& world) {
    constexpr std::array<std::string_view, 3> kLines{"A hunter caught you in the dark. Keep to the light.",
                                                     "A moth caught you. It wants only the torch.",
                                                     "A statue caught you. Watch it, and never touch it."};
    if (world.caught_tick == kNever || world.ticks - world.caught_tick >= kStunnedTicks + 2 * kTicksPerSecond) {
        return std::nullopt;
    }
    const std::string text(name_of(world.level().creatures[world.caught_by].kind, kLines));
    return centred_run(kPromptY + kGlyphHeight, color::white, text, TextRole::notice);
}

} // namespace

Hud hud_of(const Game& game) {
    constexpr Ticks kHintTicks = 8 * kTicksPerSecond;
    const World& world = game.world;
    Hud hud{world.ticks, game.par, {}, world.ticks < kHintTicks};
    for (const KeyColor color : {KeyColor::red, KeyColor::blue, KeyColor::green, KeyColor::yellow}) {
        if (world.ring.has(color)) hud.keys.push_back({key_art(color).color, key_art(color).emblem});
    }
    hud.treasures = count(world.pocketed);
    hud.treasures_taken = treasures_taken(world);
    if (world.stage->is_night && world.torch.state != TorchState::held) {
        hud.torch_away = std::max(1, seconds_up(torch_wait(world)));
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
    const auto add_notice = [&](int y, Color color, std::string_view text) {
        if (!text.empty()) runs.push_back(centred_run(y, color, std::string(text), TextRole::notice));
    };
    // "1 keys left" is the spec's wording.
    const std::string_view keys = world.keys_left == 1 && world.stage->is_night ? "key" : "keys";
    add_line(world.keys_left > 0 ? color::yellow : color::green,
             world.keys_left > 0 ? fmt::format("{} {} left", world.keys_left, keys) : "find the exit!");
    add_line(color::white, world.level().name);
    if (const std::string held = colors_on(world.ring); !held.empty()) add_line(color::silver, "has " + held);
    if (game.shows_notice()) add_notice(kNoticeY, color::yellow, game.notice.text);
    if (const SavedGame* saved = game_to_continue(game)) {
        add_notice(kNoticeY, color::yellow, "C continues your game in " + saved->level_name);
    }
    if (auto run = caught_line(world)) {
        runs.push_back(std::move(*run));
        return runs;
    }
    if (auto run = news(world)) {
        if (runs.back().y == kNoticeY) run->y += kGlyphHeight;
        runs.push_back(std::move(*run));
    }
    const std::string_view sign = sign_in_view(world);
    add_notice(kSignY, color::peach, sign);
    add_notice(kPromptY, color::white, prompt(world));
    return runs;
}

} // namespace halflight
