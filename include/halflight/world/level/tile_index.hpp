#pragma once

#include "halflight/base/geometry.hpp"

#include <map>
#include <optional>

namespace halflight {

/// Finds which of a few things is on a tile.
class TileIndex {
public:
    TileIndex() = default;
    explicit TileIndex(const std::vector<Tile>& tiles) {
        for (int i = 0; i < count(tiles); ++i) things_.try_emplace({tiles[i].x, tiles[i].y}, i);
    }

    std::optional<int> at(Tile tile) const {
        const auto found = things_.find({tile.x, tile.y});
        return found == things_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::map<std::pair<int, int>, int> things_;
};

} // namespace halflight
