#include "halflight/solver/floor_plan.hpp"

#include "halflight/world/collision.hpp"

namespace halflight {
namespace {

// Props that only touch leave a line to walk on, so they are cut a hair small. That errs towards "reachable".
constexpr double kHair = 1e-9;

/// One who starts too near a wall is let off the margin for as long as they stay there.
bool keeps_off_walls(const Stage& stage) {
    return stage.is_night && std::ranges::all_of(kBodyCorners, [&](Vec2 corner) {
               const Tile tile = tile_at(stage.level.spawn.at + corner * kWallMargin);
               return stage.fixtures.contains(tile) && !stage.fixtures[tile].solid;
           });
}

} // namespace

FloorPlan::FloorPlan(std::shared_ptr<const Stage> stage)
    : stage_(std::move(stage)), spans_(stage_->fixtures.width(), stage_->fixtures.height()) {
    const bool has_margin = keeps_off_walls(*stage_);
    spans_.each_place([&](Tile tile) {
        spans_[tile].first = size();
        if (stage_->level.walls[tile] == kFloor && !stage_->fixtures[tile].is_pit) cut(tile, has_margin);
        spans_[tile].last = size();
    });
}

/// Cuts the tile into upright strips at the edges of what covers it, and keeps the free stretches of each.
void FloorPlan::cut(Tile tile, bool has_margin) {
    const Box whole = Box::around(centre(tile), 0.5);
    std::vector<Box> covered;
    const auto cover = [&](const Box& box) {
        const Box part{whole.nearest(box.low), whole.nearest(box.high)};
        if (part.low.x < part.high.x && part.low.y < part.high.y) covered.push_back(part);
    };
    for (const int index : stage_->props_in_way.near(centre(tile))) {
        const Prop& prop = stage_->level.props[index];
        if (prop.health == 0) cover(Box::around(prop.at, kPropRadius - kHair));
    }
    for (int around = 0; has_margin && around < 9; ++around) {
        const Tile next = tile + Tile{around % 3 - 1, around / 3 - 1};
        if (stage_->level.is_wall(next)) cover(Box::around(centre(next), 0.5 + kWallMargin - kHair));
    }
    if (covered.empty()) return patches_.push_back({whole, tile});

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
            if (top < bottom) patches_.push_back({{{left, top}, {right, bottom}}, tile});
        };
        for (const Box& box : covered) {
            if (box.low.x > left || box.high.x < right) continue;
            keep_down_to(box.low.y);
            top = std::max(top, box.high.y);
        }
        keep_down_to(whole.high.y);
    }
}

int FloorPlan::patch_at(Vec2 place) const {
    const Span span = spans_[tile_at(place)];
    int nearest = span.first;
    for (int patch = span.first + 1; patch < span.last; ++patch) {
        if (distance_to(patch, place) < distance_to(nearest, place)) nearest = patch;
    }
    return nearest;
}

Opening FloorPlan::opening_between(int a, int b) const {
    const Box& one = patches_[a].box;
    const Box& other = patches_[b].box;
    const Box shared{{std::max(one.low.x, other.low.x), std::max(one.low.y, other.low.y)},
                     {std::min(one.high.x, other.high.x), std::min(one.high.y, other.high.y)}};
    const Vec2 size = shared.high - shared.low;
    return {shared.middle(), size.x < 0 || size.y < 0 ? 0 : size.x + size.y};
}

bool FloorPlan::is_locked(Tile tile, KeyRing ring) const {
    const int door = stage_->fixtures[tile].door;
    return door != Fixture::kNone && !ring.has(stage_->level.doors[door].color);
}

} // namespace halflight
