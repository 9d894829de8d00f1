#include "halflight/solver/floor_plan.hpp"

#include "halflight/world/collision.hpp"

namespace halflight {

FloorPlan::FloorPlan(const std::shared_ptr<const Stage>& stage)
    : spans_(stage->fixtures.width(), stage->fixtures.height()) {
    // One who starts too near a wall is let off the margin for as long as they stay there.
    const bool keeps_off = std::ranges::none_of(kBodyCorners, [&](Vec2 corner) {
        return stage->fixtures[tile_at(stage->level.spawn.at + corner * stage->rules.wall_margin)].solid;
    });
    spans_.each_place([&](Tile tile) {
        spans_[tile].first = size();
        if (!stage->level.is_wall(tile) && !stage->fixtures[tile].is_pit) {
            cut(tile, fixed_obstacles(*stage, tile, keeps_off ? stage->rules.wall_margin : 0));
        }
        spans_[tile].last = size();
    });
}

/// Cuts the tile into upright strips at the edges of what covers it, and keeps the free stretches of each.
void FloorPlan::cut(Tile tile, std::vector<Box> covered) {
    const Box whole = Box::around(centre(tile), 0.5);
    for (Box& box : covered) box = box.shared_with(whole);
    std::erase_if(covered, [](const Box& box) { return !box.has_area(); });

    std::ranges::sort(covered, {}, [](const Box& box) { return box.low.y; });
    std::vector<double> edges{whole.low.x, whole.high.x};
    for (const Box& box : covered) edges.insert(edges.end(), {box.low.x, box.high.x});
    std::ranges::sort(edges);
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
        const double left = edges[i];
        const double right = edges[i + 1];
        if (left == right) continue;
        double top = whole.low.y;
        const auto keep_down_to = [&](double bottom) {
            if (top >= bottom) return;
            Box* last = size() > spans_[tile].first ? &patches_.back().box : nullptr;
            if (last != nullptr && last->low.y == top && last->high == Vec2{left, bottom}) {
                last->high.x = right;
            } else {
                patches_.push_back({{{left, top}, {right, bottom}}, tile});
            }
        };
        for (const Box& box : covered) {
            if (box.low.x > left || box.high.x < right) continue;
            keep_down_to(box.low.y);
            top = std::max(top, box.high.y);
        }
        keep_down_to(whole.high.y);
    }
}

std::optional<int> FloorPlan::patch_at(Vec2 place) const {
    const Span span = spans_.contains(tile_at(place)) ? spans_[tile_at(place)] : Span{};
    if (span.first == span.last) return std::nullopt;
    int nearest = span.first;
    for (int patch = span.first + 1; patch < span.last; ++patch) {
        if (distance_to(patch, place) < distance_to(nearest, place)) nearest = patch;
    }
    return nearest;
}

} // namespace halflight
