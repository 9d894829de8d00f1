#include "halflight/world/level/area_index.hpp"

#include <numeric>

namespace halflight {

AreaIndex::AreaIndex(int width, int height, int bucket_side, const std::vector<Box>& areas) {
    if (areas.empty()) return;
    scale_ = 1.0 / bucket_side;
    last_ = {(width - 1) / bucket_side, (height - 1) / bucket_side};
    const auto each_bucket = [&](const Box& area, auto visit) {
        constexpr Vec2 kRounding{1e-6, 1e-6};
        const Tile low = bucket_at(area.low - kRounding);
        const Tile high = bucket_at(area.high + kRounding);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) visit(index_of({x, y}));
        }
    };
    starts_.assign(index_of(last_) + 2, 0);
    for (const Box& area : areas) each_bucket(area, [&](std::size_t bucket) { ++starts_[bucket]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    things_.resize(starts_.back());
    // Filling each bucket from its end leaves `starts_` at the beginnings.
    for (int thing = count(areas) - 1; thing >= 0; --thing) {
        each_bucket(areas[thing],
                    [&](std::size_t bucket) { things_[--starts_[bucket]] = static_cast<std::uint16_t>(thing); });
    }
}

} // namespace halflight
