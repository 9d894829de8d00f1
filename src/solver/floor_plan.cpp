#include "halflight/solver/floor_plan.hpp"

namespace halflight {
namespace {

// Props that only touch leave a line to walk on, so they are cut a hair small. That errs towards "reachable".
constexpr double kHair = 1e-9;

} // namespace

FloorPlan::FloorPlan(std::shared_ptr<const Stage> stage)
    : stage_(std::move(stage)), spans_(stage_->fixtures.width(), stage_->fixtures.height()) {
    spans_.each_place([&](Tile tile) {
        spans_[tile].first = size();
        if (stage_->level.walls[tile] == kFloor) cut(tile);
        spans_[tile].last = size();
    });
}

/// Cuts the tile into upright strips at the props' edges, and keeps the free stretches of each.
void FloorPlan::cut(Tile tile) {
    const Box whole = Box::around(centre(tile), 0.5);
    std::vector<Box> covered;
    for (const int index : stage_->props_in_way.near(centre(tile))) {
        const Prop& prop = stage_->level.props[index];
        const Box box = Box::around(prop.at, kPropRadius - kHair);
        const Box part{whole.nearest(box.low), whole.nearest(box.high)};
        if (prop.health == 0 && part.low.x < part.high.x && part.low.y < part.high.y) covered.push_back(part);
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

Reach find_reach(const World& world, const FloorPlan& plan, KeyRing given) {
    const Stage& stage = *world.stage;
    Reach reach{std::vector<bool>(stage.keys.size()), false, given};
    std::vector<int> found{plan.patch_at(world.player.at)};
    std::vector<bool> is_found(plan.size());
    is_found[found[0]] = true;
    // A new key may open a door anywhere, so the whole flood is gone over again: five times at most.
    for (std::optional<KeyRing> ring; ring != reach.ring;) {
        ring = reach.ring;
        for (std::size_t next = 0; next < found.size(); ++next) {
            const int patch = found[next];
            reach.exit = reach.exit || plan.distance_to(patch, stage.level.exit) < kPickupRadius;
            for (const int key : stage.keys_in_reach.near(centre(plan[patch].tile))) {
                if (plan.distance_to(patch, stage.keys[key].at) >= kPickupRadius) continue;
                reach.keys[key] = true;
                reach.ring.add(stage.keys[key].color);
            }
            plan.each_neighbour(patch, reach.ring, [&](int other, const Opening& /*opening*/) {
                if (!is_found[other]) found.push_back(other);
                is_found[other] = true;
            });
        }
    }
    return reach;
}

} // namespace halflight
