#include "halflight/base/words.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/light/darkness.hpp"
#include "sources.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

std::string creature_name(const World& world, int creature) {
    return fmt::format("A {}", name_of(world.level().creatures[creature].kind, kCreatureKindNames));
}

std::string_view advice_on(const World& world, int creature) {
    const Vec2 at = world.creature_at[creature];
    switch (world.level().creatures[creature].kind) {
    case CreatureKind::hunter: return "Find light";
    case CreatureKind::moth:
        return world.level().fog.has_hood ? "E hoods the torch" : world.level().allows_throwing ? "X throws" : "Run";
    case CreatureKind::snuffer: return "Run";
    case CreatureKind::statue: break;
    }
    if (!is_in_view(world, at)) return "R faces it";
    return world.torch.state == TorchState::held ? "Light it up" : "Back away";
}

/// Of the nearest threat that is free to move, from over two seconds before it arrives.
Advice warning(const World& world) {
    double nearest = 6.5;
    std::optional<int> index;
    for (int i = 0; i < count(world.creature_at); ++i) {
        const double away = distance(world.creature_at[i], world.player.at);
        if (away >= nearest || !is_threat(world, i) || !can_see(world, world.player.at, world.creature_at[i])) continue;
        const CreatureKind kind = world.level().creatures[i].kind;
        // A statue is the quickest, and takes a turn to stop.
        if (kind != CreatureKind::statue && away > 4) continue;
        // What has a pit to go round is further off than it looks.
        if (kind != CreatureKind::moth && is_over_pit(world, world.creature_at[i])) continue;
        const bool is_held =
            !can_harm(world, kind, world.player.at) || (kind == CreatureKind::statue && is_watched(world, i));
        if (is_held || world.ticks - world.creature_roused[i] < kRousingTicks) continue;
        nearest = away;
        index = i;
    }
    if (!index) return {};
    return {Advice::Kind::danger,
            fmt::format("{} is close, {}! {}", creature_name(world, *index),
                        words_for(direction_of(world, world.creature_at[*index])), advice_on(world, *index))};
}

/// A moth that the thrown torch has left alone will turn on the player when that comes back.
Advice torch_warning(const World& world) {
    constexpr Ticks kNotice = 3 * kTicksPerSecond;
    constexpr double kNear = 4;
    if (world.torch.state != TorchState::landed || torch_wait(world) > kNotice) return {};
    for (int i = 0; i < count(world.creature_at); ++i) {
        const Vec2 at = world.creature_at[i];
        if (world.level().creatures[i].kind != CreatureKind::moth || world.creature_stuck[i]) continue;
        if (distance(at, world.player.at) < kNear && can_see(world, world.player.at, at)) {
            return {Advice::Kind::danger,
                    fmt::format("The torch is back in {} s, and a moth is {}",
                                std::max(1, seconds_up(torch_wait(world))), words_for(direction_of(world, at)))};
        }
    }
    return {};
}

/// Of the creature that was roused last, while that is news.
Advice rousing(const World& world) {
    constexpr Ticks kNewsTicks = 150;
    constexpr std::array<std::string_view, 4> kLines{"has seen you", "has seen the flame", "has woken",
                                                     "is on your trail"};
    const auto latest = std::ranges::max_element(world.creature_roused);
    if (latest == world.creature_roused.end() || *latest == kNever || world.ticks - *latest >= kNewsTicks) return {};
    const auto index = static_cast<int>(latest - world.creature_roused.begin());
    return {is_threat(world, index) ? Advice::Kind::threat : Advice::Kind::aside,
            fmt::format("{} {}, {}", creature_name(world, index), name_of(world.level().creatures[index].kind, kLines),
                        words_for(direction_of(world, world.creature_at[index])))};
}

std::string rule_of(CreatureKind kind, const Level& level) {
    const std::string moth =
        fmt::format("A moth. It comes for whoever holds a flame.{}{}", level.fog.has_hood ? " E hoods." : "",
                    level.allows_throwing ? " X throws." : "");
    const std::array<std::string_view, 4> rules{level.fog.lunge > 0
                                                    ? "A hunter. It springs when your flame is low. Z beats it back."
                                                    : "A hunter. It shuns the light.",
                                                moth, "A statue. It moves unless you see it lit. Never touch it.",
                                                "The snuffer is on your trail. No light stops it. Get out."};
    return std::string(name_of(kind, rules));
}

} // namespace

void introduce_creatures(Game& game) {
    const World& world = game.world;
    for (int i = 0; i < count(world.creature_at) && !game.shows_rule(); ++i) {
        const CreatureKind kind = world.level().creatures[i].kind;
        if (world.creature_roused[i] == kNever) continue;
        const double away = distance(world.creature_at[i], world.player.at);
        if (kind != CreatureKind::snuffer && away > (is_in_view(world, world.creature_at[i]) ? 8 : 5.5)) continue;
        if (mark_once(game.profile.progress, fmt::format("{}@met", name_of(kind, kCreatureKindNames)))) {
            announce(game, rule_of(kind, world.level()), true);
        }
    }
}

Advice creature_advice(const World& world) {
    Advice line = warning(world);
    if (line.text.empty()) line = torch_warning(world);
    return line.text.empty() ? rousing(world) : line;
}

Advice caught_advice(const World& world) {
    constexpr std::array<std::string_view, 4> kLines{
        "A hunter caught you in the dark. Keep to the light.", "A moth caught you. It wants only the torch.",
        "A statue caught you. Get them all on one side, face them with R, and back away.",
        "The snuffer caught you. Lamps only slow it."};
    // It stays a little after the player can move again, since the face takes the eye at first.
    if (world.caught_tick == kNever ||
        world.ticks - world.caught_tick >= kStunnedTicks + (world.level().stakes ? 0 : 3 * kTicksPerSecond / 2)) {
        return {};
    }
    const std::string_view why = was_caught_by_lunge(world)
                                     ? "A hunter sprang at your low flame. Strike first, or reach a lamp."
                                     : name_of(world.level().creatures[world.caught_by].kind, kLines);
    const std::string_view cost = world.level().stakes ? "You cannot leave without your pack."
                                  : world.checkpoint   ? "Back to the last lamp that you lit by hand."
                                                       : "Back to the start. Light a lamp to keep your place.";
    return {Advice::Kind::caught, fmt::format("{}\n{}", why, cost)};
}

} // namespace halflight
