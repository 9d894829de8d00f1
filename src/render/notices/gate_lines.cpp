#include "halflight/world/collision.hpp"
#include "notices.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

constexpr Ticks kLasting = INT64_MAX;
constexpr Ticks kLongestCountdown = 60 * kTicksPerSecond;

/// A lever, a plate or a lamp that is on.
struct Trigger {
    std::string_view wire;
    Vec2 at;
    Ticks touched = kNever; ///< When the player last had to do with it.
    Ticks left = kLasting;
    std::string_view lasts; ///< The start of a line that counts it down.
    bool is_plate = false;
};

Trigger plate_trigger(const World& world, int index) {
    const Plate& plate = world.level().plates[index];
    const Ticks weighed = world.weighed[index];
    const Ticks stays = weighed + ticks_in(plate.seconds) - world.ticks;
    Trigger trigger{plate.wire, centre(plate.tile), weighed, kLasting, "the plate holds", true};
    if (world.torch.state == TorchState::landed && tile_at(world.torch.at) == plate.tile) {
        if (world.torch.thrown != kNever) trigger.left = stays + torch_wait(world);
    } else if (weighed != world.ticks) {
        trigger.left = stays;
    }
    return trigger;
}

std::vector<Trigger> triggers_on(const World& world) {
    const Level& level = world.level();
    std::vector<Trigger> triggers;
    for (int i = 0; i < count(world.pulled); ++i) {
        const Switch& lever = level.switches[i];
        if (!is_pulled(world, i)) continue;
        triggers.push_back({lever.wire, centre(lever.tile), world.pulled[i],
                            lever.seconds > 0 ? time_left(world, i) : kLasting, "the lever holds"});
    }
    for (int i = 0; i < count(world.weighed); ++i) {
        if (is_pressed(world, i)) triggers.push_back(plate_trigger(world, i));
    }
    for (int i = 0; i < count(world.kindled); ++i) {
        const Lamp& lamp = level.lamps[i];
        if (lamp.lit != Lit::by_torch || lamp.wire.empty() || steady_radius(world, i) == 0) continue;
        const Ticks left = lamp.seconds > 0 ? world.kindled[i] + ticks_in(lamp.seconds) - world.ticks : kLasting;
        triggers.push_back({lamp.wire, lamp.at, world.kindled[i], left, "the lamps burn"});
    }
    return triggers;
}

/// The nearest of a wire's gates, or null.
const Gate* gate_on(const World& world, std::string_view wire) {
    const auto away = [&](const Gate& gate) { return distance(centre(gate.tile), world.player.at); };
    const Gate* nearest = nullptr;
    for (const Gate& gate : world.level().gates) {
        if (gate.wire == wire && (nearest == nullptr || away(gate) < away(*nearest))) nearest = &gate;
    }
    return nearest;
}

/// Whether the player seems to have gone through: they are on the other side of it from what opened it.
bool is_past(const World& world, const Gate& gate, Vec2 trigger) {
    const Grid<Fixture>& fixtures = world.stage->fixtures;
    const bool runs_across = fixtures[gate.tile + Tile{0, 1}].solid && fixtures[gate.tile + Tile{0, -1}].solid;
    const Vec2 through = runs_across ? Vec2{1, 0} : Vec2{0, 1};
    const Vec2 at = world.player.at;
    const Vec2 middle = centre(gate.tile);
    return dot(at - middle, through) * dot(trigger - middle, through) < 0 &&
           distance(at, middle) < distance(at, trigger);
}

Line line_for(const World& world, const Trigger& latest, const std::vector<Trigger>& triggers) {
    const Gate* gate = gate_on(world, latest.wire);
    if (gate == nullptr) {
        if (latest.left > kLongestCountdown) return {};
        return {color::orange, fmt::format("{} for {}", latest.lasts, seconds_up(latest.left))};
    }
    std::vector<Trigger> own;
    std::ranges::copy_if(triggers, std::back_inserter(own),
                         [&](const Trigger& one) { return one.wire == latest.wire; });
    std::ranges::sort(own, std::greater(), &Trigger::left);
    const bool is_open = count(own) >= gate->needs;
    if (is_open && is_past(world, *gate, latest.at)) return {};

    const Trigger& weakest = own[std::min(count(own), gate->needs) - 1];
    const std::string_view where = words_for(direction_of(world, centre(gate->tile)));
    const std::string progress = fmt::format("{} of {} for the gate", own.size(), gate->needs);
    if (weakest.left <= kLongestCountdown) {
        const std::string countdown = fmt::format("{} for {}", weakest.lasts, seconds_up(weakest.left));
        return {color::orange,
                is_open ? fmt::format("Gate open {}: {}", where, countdown) : progress + ": " + countdown};
    }
    constexpr Ticks kNewsTicks = 4 * kTicksPerSecond;
    constexpr double kWorthTelling = 12; // A statue may be left on a plate for good.
    if (world.ticks - latest.touched >= kNewsTicks ||
        (latest.is_plate && distance(latest.at, world.player.at) > kWorthTelling)) {
        return {};
    }
    return {color::yellow, is_open ? fmt::format("A gate is open, {}", where) : progress};
}

} // namespace

Line gate_line(const World& world) {
    constexpr int kMostTried = 8;
    std::vector<Trigger> triggers = triggers_on(world);
    std::ranges::stable_sort(triggers, std::greater(), &Trigger::touched);
    for (int i = 0; i < std::min(kMostTried, count(triggers)); ++i) {
        const auto first = std::ranges::find(triggers, triggers[i].wire, &Trigger::wire);
        if (first != triggers.begin() + i) continue;
        if (Line line = line_for(world, *first, triggers); !line.text.empty()) return line;
    }
    return {};
}

} // namespace halflight
