#pragma once

#include "halflight/base/geometry.hpp"

#include <cstdint>
#include <span>

namespace halflight {

/// Finds which of many things may reach a place, so that a tick costs the same with four props as with thousands.
class AreaIndex {
public:
    AreaIndex() = default;
    /// `areas[i]` is where thing i has any effect. Things that reach far want a larger `bucket_side`, in tiles.
    AreaIndex(int width, int height, int bucket_side, const std::vector<Box>& areas);

    /// In rising order, which keeps sums over them in the spec's order. The place may be off the map.
    std::span<const std::uint16_t> near(Vec2 place) const {
        const std::size_t bucket = index_of(bucket_at(place));
        return {things_.data() + starts_[bucket], things_.data() + starts_[bucket + 1]};
    }

private:
    Tile bucket_at(Vec2 place) const {
        return {std::clamp(static_cast<int>(place.x * scale_), 0, last_.x),
                std::clamp(static_cast<int>(place.y * scale_), 0, last_.y)};
    }
    std::size_t index_of(Tile bucket) const { return static_cast<std::size_t>(bucket.y) * (last_.x + 1) + bucket.x; }

    double scale_ = 1;
    Tile last_;
    std::vector<std::uint32_t> starts_{0, 0};
    std::vector<std::uint16_t> things_;
};

} // namespace halflight
