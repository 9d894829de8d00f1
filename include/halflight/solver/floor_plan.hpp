#pragma once

#include "halflight/world/world.hpp"

namespace halflight {

/// A rectangle of floor, inside one tile, that nothing covers for good.
struct Patch {
    Box box;
    Tile tile;
};

/// The floor, cut exactly around pits and all that `fixed_obstacles` gives. A step is shorter than any of those is
/// wide, so a place can be reached only through a chain of patches that share an edge.
class FloorPlan {
public:
    explicit FloorPlan(const std::shared_ptr<const Stage>& stage);

    int size() const { return count(patches_); }
    const Patch& operator[](int patch) const { return patches_[patch]; }
    /// The nearest in its tile, if that has any.
    std::optional<int> patch_at(Vec2 place) const;
    double distance_to(int patch, Vec2 place) const { return distance(patches_[patch].box.nearest(place), place); }

    void each_near(Vec2 place, double reach, auto visit) const {
        const Box area = Box::around(place, reach);
        for (int y = tile_at(area.low).y; y <= area.high.y; ++y) {
            for (int x = tile_at(area.low).x; x <= area.high.x; ++x) {
                const Span span = spans_.contains(x, y) ? spans_.at(x, y) : Span{};
                for (int patch = span.first; patch < span.last; ++patch) {
                    if (distance_to(patch, place) < reach) visit(patch);
                }
            }
        }
    }

    /// Calls `visit(other, edge)` for each patch that shares an edge with this one. The edge is a box with no area.
    void each_neighbour(int patch, auto visit) const {
        const Box& box = patches_[patch].box;
        for (const Tile offset : {Tile{}, kNeighbours[0], kNeighbours[1], kNeighbours[2], kNeighbours[3]}) {
            const Span span = spans_[patches_[patch].tile + offset];
            for (int other = span.first; other < span.last; ++other) {
                const Box edge = box.shared_with(patches_[other].box);
                const Vec2 size = edge.high - edge.low;
                if (other != patch && size.x >= 0 && size.y >= 0 && size.x + size.y > 0) visit(other, edge);
            }
        }
    }

private:
    struct Span {
        int first = 0;
        int last = 0;
    };

    void cut(Tile tile, std::vector<Box> covered);

    std::vector<Patch> patches_;
    Grid<Span> spans_;
};

} // namespace halflight
