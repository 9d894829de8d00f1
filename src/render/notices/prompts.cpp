#include "halflight/base/words.hpp"
#include "halflight/render/art/art.hpp"
#include "halflight/world/collision.hpp"
#include "notices.hpp"

#include <fmt/ranges.h>

namespace halflight {
namespace {

std::string_view emblem_name(KeyColor color) {
    constexpr std::array<std::string_view, 5> kNames{"diamond", "triangle", "square", "cross", "ring"};
    return name_of(key_art(color).emblem, kNames);
}

bool is_just_ahead(const World& world, Vec2 place, double reach) {
    return distance(place, world.player.at) < reach && is_in_view(world, place);
}

std::string gate_prompt(const World& world) {
    constexpr double kReadable = 3.5;
    const auto wall = world.raised.empty() ? std::nullopt : wall_in_reach(world, kReadable);
    const int index = wall ? world.stage->fixtures[*wall].gate : Fixture::kNone;
    if (index == Fixture::kNone || world.raised[index] > 0) return {};
    const Gate& gate = world.level().gates[index];
    const auto wire = world.stage->wires.find(gate.wire);
    if (wire == world.stage->wires.end()) return {};
    const Wire& things = wire->second;
    if (!things.plates.empty() && world.torch.state == TorchState::landed && !is_torch_on_plate(world) &&
        torch_wait(world) > 2 * kTicksPerSecond) {
        return fmt::format("your torch is on no plate: it lies {}", words_for(direction_of(world, world.torch.at)));
    }
    std::vector<std::string_view> kinds;
    if (!things.switches.empty()) kinds.emplace_back("lever");
    if (!things.plates.empty()) kinds.emplace_back("floor plate");
    if (!things.lamps.empty()) kinds.emplace_back("lit lamp");
    if (gate.needs == 1) return fmt::format("a {} opens this", fmt::join(kinds, " or a "));
    return fmt::format("needs {} {}{}s ({} now)", gate.needs, count(kinds) > 1 ? "in all of its " : "",
                       fmt::join(kinds, "s and "), power_on(world, gate.wire));
}

/// What a throw would do that a walk would not. Aiming by taps is coarse, so this also tells when the aim is good.
std::string throw_prompt(const World& world) {
    const Level& level = world.level();
    if (!level.allows_throwing || world.torch.state != TorchState::held) return {};
    constexpr double kFurthest = 12;
    const Vec2 ahead = heading(world.player.angle);
    const double flight = cast_ray(world, world.player.at, ahead).distance - kTorchStandOff;
    const double room = std::min(kFurthest, flight);
    std::vector<int> lit;
    bool needs_throw = false;
    for (int step = 1; step * kTorchSpeed < room; ++step) {
        const Vec2 at = world.player.at + ahead * (step * kTorchSpeed);
        const auto plate =
            tile_at(at) == tile_at(world.player.at) ? std::nullopt : world.stage->plate_on.at(tile_at(at));
        if (plate) {
            // One that stays down for long is as well walked over.
            const bool wants_weight = !is_pressed(world, *plate) && level.plates[*plate].seconds < 5;
            if (wants_weight) return "X throws the torch onto the plate";
            break;
        }
        for (const int i : world.stage->lamps_in_reach.near(at)) {
            const Lamp& lamp = level.lamps[i];
            if (!is_cold(world, i) || distance(lamp.at, at) >= kKindlingReach || std::ranges::count(lit, i) > 0) {
                continue;
            }
            lit.push_back(i);
            needs_throw = needs_throw || is_over_pit(world, lamp.at) || (lamp.seconds > 0 && count(lit) > 1);
        }
    }
    if (!needs_throw) return {};
    const bool falls = world.stage->fixtures[tile_at(world.player.at + ahead * flight)].is_pit;
    return fmt::format("X throws the torch to light {} ({})", count(lit) == 1 ? "it" : "them",
                       falls ? "it comes straight back" : "it stays there a while");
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
std::string lamp_prompt(const World& world) {
    constexpr double kJustMissed = 1.7;
    if (world.torch.state != TorchState::held) return {};
    for (const int i : world.stage->lamps_in_reach.near(world.player.at)) {
        const Lamp& lamp = world.level().lamps[i];
        const Vec2 at = lamp_position(lamp, world.ticks);
        const bool feeds = is_torch_failing(world) && has_flame(lamp) && steady_radius(world, i) > 0;
        if ((!feeds && !is_cold(world, i)) || is_over_pit(world, at)) continue;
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

/// Whether a hunter would be on the player soon after a throw.
bool is_risky_to_throw(const World& world) {
    const Vec2 at = world.player.at;
    const auto lights_player = [&](int i) { return shines_on(world, i, at); };
    for (int i = 0; i < count(world.creature_at); ++i) {
        const bool hunts =
            world.level().creatures[i].kind == CreatureKind::hunter && world.creature_roused[i] != kNever;
        if (hunts && distance(world.creature_at[i], at) < 5) {
            return std::ranges::none_of(world.stage->lamps_in_reach.near(at), lights_player);
        }
    }
    return false;
}

} // namespace

bool is_over_pit(const World& world, Vec2 place) {
    constexpr int kSteps = 24;
    for (int i = 1; i < kSteps; ++i) {
        const Vec2 at = world.player.at + (place - world.player.at) * (1.0 * i / kSteps);
        if (world.stage->fixtures[tile_at(at)].is_pit) return true;
    }
    return false;
}

std::string prompt(const World& world) {
    if (const auto color = locked_door_beside(world)) {
        return fmt::format("needs {} {}", name_of(*color, kKeyColorNames), emblem_name(*color));
    }
    if (const auto prop = prop_in_reach(world)) return fmt::format("Z strike ({})", health_left(world, *prop));
    if (const auto lever = switch_in_reach(world)) return is_pulled(world, *lever) ? "Z pull again" : "Z pull";
    if (secret_in_reach(world, kStrikeReach)) return "a draught blows through the cracks: Z strike";
    if (std::string text = gate_prompt(world); !text.empty()) return text;
    if (!world.stage->is_night) return {};
    if (is_barred_by_statue(world)) return "to move a statue, back off and look away";
    if (std::string text = key_prompt(world); !text.empty()) return text;
    if (std::string text = throw_prompt(world); !text.empty()) {
        return is_risky_to_throw(world) ? text + "\nbut a hunter is near: be ready to run for light" : text;
    }
    // A new torch puts out the old one, which may be holding a gate open.
    if (can_relight(world) && (!is_torch_on_plate(world) || gate_line(world).text.empty())) {
        return "X lights a new torch here";
    }
    if (std::string text = lamp_prompt(world); !text.empty()) return text;
    if (!world.exit_open && is_just_ahead(world, world.level().exit, 2)) return "the way out opens with the last key";
    return {};
}

} // namespace halflight
