#include "creature_paths.hpp"

#include "halflight/base/flood.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/light/darkness.hpp"
#include "halflight/world/things/creature_nature.hpp"

#include <cstdint>
#include <queue>

namespace halflight {
namespace {

constexpr int kNoStep = 8;

/// A way to a tile. Each part fits in 16 bits.
struct Way {
    int length = 0; ///< To the goal, at the least.
    int left = 0;
    int tile = 0;
    int first = kNoStep;
};

/// A way as one number, which is quick to compare: the lower is the better.
using Lead = std::uint64_t;

Lead pack(Way way) {
    Lead lead = 0;
    for (const int part : {way.length, way.left, way.tile, way.first}) lead = lead << 16U | static_cast<Lead>(part);
    return lead;
}

Way unpack(Lead lead) {
    const auto part = [&](unsigned shift) { return static_cast<std::uint16_t>(lead >> shift); };
    return {part(48), part(32), part(16), part(0)};
}

} // namespace

// A*, in whole numbers and with every tie broken, so that it takes the same way on any machine.
std::optional<Vec2> next_waypoint(const World& world, CreatureKind kind, Vec2 from, Vec2 goal) {
    constexpr int kReach = 24;
    constexpr int kSide = 2 * kReach + 1;
    constexpr int kMostTiles = 160;
    constexpr int kStraight = 10;
    constexpr int kDiagonal = 14;
    constexpr std::array<Tile, 8> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    const Tile start = tile_at(from);
    const Tile end = tile_at(goal);
    const auto estimate = [&](Tile tile) {
        const int across = std::abs(tile.x - end.x);
        const int down = std::abs(tile.y - end.y);
        return kStraight * std::max(across, down) + (kDiagonal - kStraight) * std::min(across, down);
    };

    // Tiles are numbered by column within the square around the start.
    const auto index_of = [&](Tile tile) { return (tile.x - start.x + kReach) * kSide + tile.y - start.y + kReach; };
    std::vector<Lead> best(std::size_t{kSide} * kSide, ~Lead{0});
    std::vector<Lead> room;
    room.reserve(kMostTiles);
    std::priority_queue queue(std::greater<>(), std::move(room));
    const auto offer = [&](Tile tile, int walked, int first) {
        if (std::max(std::abs(tile.x - start.x), std::abs(tile.y - start.y)) > kReach) return;
        const int index = index_of(tile);
        const int left = estimate(tile);
        const Lead lead = pack({walked + left, left, index, first});
        if (best[index] <= lead) return;
        best[index] = lead;
        queue.push(lead);
    };
    offer(start, 0, kNoStep);
    Way nearest = unpack(queue.top());
    for (int tiles = 0; !queue.empty() && tiles < kMostTiles && nearest.left > 0;) {
        const Lead lead = queue.top();
        queue.pop();
        const Way way = unpack(lead);
        if (best[way.tile] != lead) continue;
        best[way.tile] = 0; // Done with.
        ++tiles;
        const Tile here = start + Tile{way.tile / kSide - kReach, way.tile % kSide - kReach};
        const bool is_start = way.first == kNoStep;
        if (!is_start && kind == CreatureKind::hunter && is_lit(world, centre(here))) continue;
        if (way.left < nearest.left) nearest = way;
        std::array<bool, 4> is_open{};
        for (int step = 0; step < count(kSteps); ++step) {
            const Tile next = here + kSteps[step];
            // No corner is cut.
            if ((step >= 4 && !(is_open[step - 4] && is_open[(step - 3) % 4])) ||
                !can_stand(world, body_of(kind), centre(next))) {
                continue;
            }
            if (step < 4) is_open[step] = true;
            // The first step is the one that is taken, so it must be dark half way too.
            if (is_start && kind == CreatureKind::hunter && is_lit(world, (centre(start) + centre(next)) * 0.5)) {
                continue;
            }
            offer(next, way.length - way.left + (step < 4 ? kStraight : kDiagonal), is_start ? step : way.first);
        }
    }
    return nearest.first == kNoStep ? std::nullopt : std::optional(centre(start + kSteps[nearest.first]));
}

std::vector<Tile> way_to_pack(const World& world) {
    if (!world.pack) return {};
    const Grid<Fixture>& fixtures = world.stage->fixtures;
    const Tile start = tile_at(world.player.at);
    for (const bool passes_gates : {false, true}) {
        // It is asked for in every frame, and no tile beyond the player's can be on the way.
        bool has_arrived = start == tile_at(*world.pack);
        const Flood flood(fixtures.width(), fixtures.height(), {tile_at(*world.pack)}, [&](Tile tile) {
            if (has_arrived) return false;
            const Barrier* barrier = world.stage->barrier_on(tile);
            const bool is_open = (passes_gates && barrier != nullptr && barrier->opener == Barrier::Opener::wire) ||
                                 can_stand(world, {.meets_props = false, .foresees = true}, centre(tile));
            has_arrived = is_open && tile == start;
            return is_open;
        });
        if (!flood.has(start)) continue;
        std::vector<Tile> way;
        for (Tile tile = start; flood.steps[tile] > 0; tile = flood.before(tile)) way.push_back(tile);
        return way;
    }
    return {};
}

} // namespace halflight
