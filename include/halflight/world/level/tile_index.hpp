#pragma once

#include "halflight/base/geometry.hpp"

#include <cstdint>
#include <optional>

namespace halflight {

/// Finds which of a few things is on a tile.
class TileIndex {
public:
    TileIndex() = default;
    explicit TileIndex(const std::vector<Tile>& tiles) {
        Tile end;
        for (const Tile tile : tiles) end = {std::max(end.x, tile.x + 1), std::max(end.y, tile.y + 1)};
        things_ = {end.x, end.y, -1};
        for (int i = count(tiles) - 1; i >= 0; --i) things_[tiles[i]] = static_cast<std::int16_t>(i);
    }

    std::optional<int> at(Tile tile) const {
        return things_.contains(tile) && things_[tile] >= 0 ? std::optional<int>(things_[tile]) : std::nullopt;
    }

private:
    Grid<std::int16_t> things_;
};

} // namespace halflight
