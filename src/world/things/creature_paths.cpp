#include "creature_paths.hpp"

#include "halflight/world/collision.hpp"
#include "halflight/world/light/darkness.hpp"

#include <bitset>
#include <queue>

namespace halflight {

bool can_enter(const World& world, CreatureKind kind, Tile tile) {
    return !is_solid(world, tile) && (kind == CreatureKind::moth || !world.stage->fixtures[tile].is_pit);
}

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

    using Entry = std::array<int, 5>; // The whole way's length, what is left of it, x, y and the first step taken.
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    std::bitset<std::size_t{kSide} * kSide> done;
    queue.push({estimate(start), estimate(start), start.x, start.y, -1});
    Entry nearest = queue.top();
    for (int tiles = 0; !queue.empty() && tiles < kMostTiles && nearest[1] > 0;) {
        const Entry entry = queue.top();
        queue.pop();
        const auto [length, left, x, y, first] = entry;
        if (std::max(std::abs(x - start.x), std::abs(y - start.y)) > kReach) continue;
        const int index = (y - start.y + kReach) * kSide + x - start.x + kReach;
        if (done[index]) continue;
        done[index] = true;
        ++tiles;
        if (first >= 0 && kind == CreatureKind::hunter && is_lit(world, centre({x, y}))) continue;
        if (left < nearest[1]) nearest = entry;
        std::array<bool, 4> is_open{};
        for (int way = 0; way < count(kSteps); ++way) {
            const Tile next = Tile{x, y} + kSteps[way];
            // No corner is cut.
            if ((way >= 4 && !(is_open[way - 4] && is_open[(way - 3) % 4])) || !can_enter(world, kind, next)) continue;
            if (way < 4) is_open[way] = true;
            // The first step is the one that is taken, so it must be dark half way too.
            if (first < 0 && kind == CreatureKind::hunter && is_lit(world, (centre(start) + centre(next)) * 0.5))
                continue;
            queue.push({length - left + (way < 4 ? kStraight : kDiagonal) + estimate(next), estimate(next), next.x,
                        next.y, first < 0 ? way : first});
        }
    }
    return nearest[4] < 0 ? std::nullopt : std::optional(centre(start + kSteps[nearest[4]]));
}

} // namespace halflight
