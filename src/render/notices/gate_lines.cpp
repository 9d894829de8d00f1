#include "halflight/world/collision.hpp"
#include "notices.hpp"

#include <fmt/format.h>

#include <utility>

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

/// Whether the player has gone through: the shortest walk to the gate ends on the other side from what opened it.
bool is_past(const World& world, const Gate& gate, Vec2 trigger) {
    constexpr int kReach = 24; // From further off than this, it is no longer their concern either.
    const Grid<Fixture>& fixtures = world.stage->fixtures;
    const bool runs_across = fixtures[gate.tile + Tile{0, 1}].solid && fixtures[gate.tile + Tile{0, -1}].solid;
    const auto side_of = [&](Vec2 place) {
        return dot(place - centre(gate.tile), runs_across ? Vec2{1, 0} : Vec2{0, 1});
    };
    const Tile start = tile_at(world.player.at);
    const Tile to_window{kReach - start.x, kReach - start.y};
    Grid<std::uint8_t> reached(2 * kReach + 1, 2 * kReach + 1);
    std::vector<Tile> queue{start};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const Tile tile = queue[i];
        for (const Tile step : kNeighbours) {
            const Tile next = tile + step;
            if (!reached.contains(next + to_window) || std::exchange(reached[next + to_window], 1) != 0) continue;
            const Fixture& fixture = fixtures[next];
            if (fixture.gate != Fixture::kNone && world.level().gates[fixture.gate].wire == gate.wire) {
                return side_of(centre(tile)) * side_of(trigger) < 0;
            }
            if (!fixture.is_pit && !is_solid(world, next)) queue.push_back(next);
        }
    }
    return true;
}

/// A plate that has come up gets no countdown, so the player is told.
Line dropped_line(const World& world) {
    constexpr Ticks kToRead = 3 * kTicksPerSecond;
    for (int i = 0; i < count(world.weighed); ++i) {
        const Plate& plate = world.level().plates[i];
        if (world.weighed[i] == kNever || is_pressed(world, i)) continue;
        const bool is_news = world.ticks - world.weighed[i] - ticks_in(plate.seconds) < kToRead;
        const Gate* gate = is_news ? gate_on(world, plate.wire) : nullptr;
        if (gate != nullptr && power_on(world, plate.wire) + 1 == gate->needs &&
            !is_past(world, *gate, centre(plate.tile))) {
            return {color::orange, "Nothing holds the plate: the gate is shut"};
        }
    }
    return {};
}

Line line_for(const World& world, const Trigger& latest, const std::vector<Trigger>& triggers) {
    const auto countdown = [](const Trigger& trigger) {
        return fmt::format("{} for {} s", trigger.lasts, seconds_up(trigger.left));
    };
    const Gate* gate = gate_on(world, latest.wire);
    if (gate == nullptr) return latest.left > kLongestCountdown ? Line{} : Line{color::orange, countdown(latest)};

    std::vector<Trigger> own;
    std::ranges::copy_if(triggers, std::back_inserter(own),
                         [&](const Trigger& one) { return one.wire == latest.wire; });
    std::ranges::sort(own, std::greater(), &Trigger::left);
    const Trigger& weakest = own[std::min(count(own), gate->needs) - 1];
    const bool is_timed = weakest.left <= kLongestCountdown;
    constexpr Ticks kNewsTicks = 4 * kTicksPerSecond;
    constexpr double kWorthTelling = 12; // A statue may be left on a plate for good.
    const bool is_news = world.ticks - latest.touched < kNewsTicks &&
                         (!latest.is_plate || distance(latest.at, world.player.at) < kWorthTelling);
    if ((!is_timed && !is_news) || is_past(world, *gate, latest.at)) return {};

    if (count(own) < gate->needs) {
        const std::string progress = fmt::format("{} of {} for the gate", own.size(), gate->needs);
        return is_timed ? Line{color::orange, progress + ": " + countdown(weakest)} : Line{color::yellow, progress};
    }
    const std::string_view where = words_for(direction_of(world, centre(gate->tile)));
    return is_timed ? Line{color::orange, fmt::format("Gate open {}: {}", where, countdown(weakest)), true}
                    : Line{color::yellow, fmt::format("A gate is open, {}", where), true};
}

} // namespace

Line gate_line(const World& world) {
    constexpr int kMostTried = 8;
    if (Line line = dropped_line(world); !line.text.empty()) return line;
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
