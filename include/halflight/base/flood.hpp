#pragma once

#include "halflight/base/geometry.hpp"

#include <vector>

namespace halflight {

/// The tiles that some starting ones lead to, by steps along the map's lines.
struct Flood {
    static constexpr int kUnreached = 1'000'000;

    /// Enters a tile only if `is_open(tile)`.
    Flood(int width, int height, std::vector<Tile> starts, auto is_open)
        : steps(width, height, kUnreached), tiles(std::move(starts)) {
        for (const Tile tile : tiles) steps[tile] = 0;
        for (std::size_t i = 0; i < tiles.size(); ++i) { // NOLINT(modernize-loop-convert): it grows.
            for (const Tile offset : kNeighbours) {
                const Tile next = tiles[i] + offset;
                if (!steps.contains(next) || steps[next] != kUnreached || !is_open(next)) continue;
                steps[next] = steps[tiles[i]] + 1;
                tiles.push_back(next);
            }
        }
    }

    bool has(Tile tile) const { return steps.contains(tile) && steps[tile] != kUnreached; }
    /// The neighbour that is one step nearer to a start.
    Tile before(Tile tile) const {
        return tile + *std::ranges::find_if(kNeighbours,
                                            [&](Tile to) { return has(tile + to) && steps[tile + to] < steps[tile]; });
    }

    Grid<int> steps;
    std::vector<Tile> tiles; ///< The nearest first.
};

} // namespace halflight
