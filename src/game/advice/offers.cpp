#include "halflight/base/words.hpp"
#include "halflight/world/collision.hpp"
#include "sources.hpp"

#include <fmt/ranges.h>

namespace halflight {
namespace {

/// By the colour of the key.
constexpr std::array<std::string_view, 5> kEmblemNames{"diamond", "triangle", "square", "cross", "ring"};

bool is_just_ahead(const World& world, Vec2 place, double reach) {
    return distance(place, world.player.at) < reach && is_in_view(world, place);
}

std::string gate_prompt(const World& world) {
    constexpr double kReadable = 3.5;
    const auto wall = world.raised.empty() ? std::nullopt : wall_in_reach(world, kReadable);
    const Barrier* gate = wall ? world.stage->barrier_on(*wall) : nullptr;
    if (gate == nullptr || gate->opener != Barrier::Opener::wire || gate->openness(world) > 0) return {};
    constexpr std::array<std::string_view, 3> kNouns{"lever", "floor plate", "lit lamp"};
    std::vector<std::string_view> kinds;
    for (int use = 0; use < count(kNouns); ++use) {
        if (world.stage->wiring.has(gate->wire, static_cast<Trigger::Use>(use))) kinds.push_back(kNouns.at(use));
    }
    if (gate->needs == 1) return fmt::format("a {} opens this", fmt::join(kinds, " or a "));
    return fmt::format("needs {} {}{}s ({} now)", gate->needs, count(kinds) > 1 ? "of its " : "",
                       fmt::join(kinds, "s and "), power_on(world, gate->wire));
}

/// What a throw would do that a walk would not. Aiming by taps is coarse, so this also tells when the aim is good.
std::string throw_prompt(const World& world) {
    constexpr double kFurthest = 12;
    if (!world.level().allows_throwing || world.torch.state != TorchState::held) return {};
    const Throw toss(world, world.player.at, heading(world.player.angle));
    int lit = 0;
    bool needs_throw = false;
    for (const Trigger& trigger : world.stage->wiring.triggers) {
        if (distance(trigger.at, toss.from) > kFurthest || trigger.is_on(world)) continue;
        // A plate that stays down for long is as well walked over.
        if (trigger.use == Trigger::Use::weight && toss.landing() == tile_at(trigger.at) && trigger.seconds < 5) {
            return "X throws the torch onto the plate";
        }
        if (trigger.use != Trigger::Use::flame || !toss.lights(world, trigger.at)) continue;
        needs_throw = (++lit > 1 && !trigger.lasts) || needs_throw || is_lamp_over_pit(world, trigger.at);
    }
    return needs_throw
               ? fmt::format("X throws the torch to light {}{}", lit == 1 ? "it" : "them",
                             world.stage->fixtures[toss.landing()].is_pit ? "" : ", and leaves it there for 12 s")
               : "";
}

/// A key can be just out of reach and just out of view at once.
std::string key_prompt(const World& world) {
    for (int i = 0; i < count(world.stage->keys); ++i) {
        const Vec2 at = world.stage->keys[i].at;
        if (distance(at, world.player.at) > 1.2 || !is_lying(world, i) || !can_see(world, world.player.at, at)) {
            continue;
        }
        const Direction where = direction_of(world, at);
        if (where != Direction::ahead) return fmt::format("a key lies just {}", words_for(where));
    }
    return {};
}

/// So can a lamp that is still to be lit, or a flame that a failing torch needs.
std::string missed_lamp_prompt(const World& world) {
    constexpr double kJustMissed = 1.7;
    if (world.torch.state != TorchState::held) return {};
    for (const int i : world.stage->lamps_in_reach.near(world.player.at)) {
        const Lamp& lamp = world.level().lamps[i];
        const Vec2 at = lamp_position(lamp, world.ticks);
        const bool feeds = is_torch_failing(world) && oil_left(world, i) > 0;
        if ((!feeds && !is_cold(world, i)) || is_lamp_over_pit(world, at)) continue;
        // Only until the first is lit: after that the player knows.
        if (!feeds && !world.checkpoint && is_just_ahead(world, at, 3)) return "walk up to light it";
        const Direction where = direction_of(world, at);
        if (where != Direction::ahead && distance(at, world.player.at) < kJustMissed &&
            can_see(world, world.player.at, at)) {
            return fmt::format("{} is just {}", feeds ? "a flame" : "an unlit lamp", words_for(where));
        }
    }
    return {};
}

/// A walk stops short of one, and the player needs to know why.
bool is_barred_by_statue(const World& world) {
    constexpr double kInTheWay = 1.1;
    for (int i = 0; i < count(world.creature_at); ++i) {
        const Vec2 at = world.creature_at[i];
        if (world.level().creatures[i].kind == CreatureKind::statue && is_just_ahead(world, at, kInTheWay)) return true;
    }
    return false;
}

std::string lamp_prompt(const World& world, bool is_wordy) {
    const auto index = lamp_in_reach(world);
    if (!index) return {};
    const Lamp& lamp = world.level().lamps[*index];
    // One that is out of view can be lit too, but the words would seem to be about something else.
    if (!is_in_view(world, lamp_position(lamp, world.ticks))) return {};
    // Once the player has lit one they know how, and only those that work something are pointed out.
    if (!is_wordy && world.checkpoint && lamp.wire.empty()) return {};
    // Its use is otherwise seen only after a catch, and by then players have learned to pass it by.
    const bool is_only_a_refuge = lamp.seconds == 0 && !world.creature_at.empty() && !opens_gate(world.level(), lamp);
    return is_only_a_refuge ? "Z lights the lamp, to wake here if caught" : "Z lights the lamp";
}

bool should_beat_back(const World& world) {
    for (int i = 0; i < count(world.creature_at); ++i) {
        const bool is_plain = is_lunging(world, i) || is_in_view(world, world.creature_at[i]);
        if (is_plain && is_threat(world, i) && can_beat_back(world, i)) return true;
    }
    return false;
}

} // namespace

std::string offer(const World& world, bool is_wordy) {
    if (should_beat_back(world)) return "Z beats it back";
    if (const auto color = locked_door_beside(world)) {
        return fmt::format("needs {} {}", name_of(*color, kKeyColorNames), name_of(*color, kEmblemNames));
    }
    if (const auto prop = prop_in_reach(world)) return fmt::format("Z strike ({})", health_left(world, *prop));
    if (const auto lever = switch_in_reach(world)) return Switches::is_on(world, *lever) ? "Z pull again" : "Z pull";
    if (std::string text = lamp_prompt(world, is_wordy); !text.empty()) return text;
    if (secret_in_reach(world, kStrikeReach)) return "a draught blows through the cracks: Z strike";
    if (std::string text = gate_prompt(world); !text.empty()) return text;
    if (!world.stage->rules.can_relight) return {};
    // After a few seconds only the HUD says so, since the dark may be the player's choice.
    if (can_strike_spark(world) && (is_wordy || spark_wait(world) > -5 * kTicksPerSecond)) return "Z strikes a spark";
    // A new torch puts out the old one, which may be holding a gate open.
    if (can_relight(world) && (!is_torch_on_plate(world) || gate_advice(world).text.empty())) {
        return world.level().fog.lamps_run_low() ? "X by this flame brings the torch back"
                                                 : "X lights a new torch here";
    }
    if (!world.exit_open && is_just_ahead(world, world.level().exit, 2)) return "the way out opens with the last key";
    if (!is_wordy) return throw_prompt(world);
    if (is_barred_by_statue(world)) return "to move a statue, back off and look away";
    if (std::string text = key_prompt(world); !text.empty()) return text;
    if (std::string text = throw_prompt(world); !text.empty()) return text;
    return missed_lamp_prompt(world);
}

} // namespace halflight
