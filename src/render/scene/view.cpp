#include "day_light.hpp"
#include "night_light.hpp"

namespace halflight {
namespace {

/// The one way that a view is drawn. The spec's light and night's light differ only in how they paint what it finds.
template <class Light>
void draw_in(View& view, Frame& frame, std::optional<Pose> ghost) {
    Light light(view, frame);
    std::optional<WallFace> face;
    for (int x = 0; x < kScreenSize; ++x) {
        const RayHit hit = cast_ray(view.world, view.eye, view.ray(x));
        view.depth[x] = hit.distance;
        if (!face || !face->is_hit_by(hit)) face.emplace(view.world, hit.tile, hit.side);
        light.paint_column(x, hit, *face);
    }
    const Figures figures(view);
    for (const Figure& figure : figures.all) light.paint_figure(figure);
    constexpr double kNearestGhost = 0.9; // Neck and neck, it would be a veil over the whole view.
    if (ghost && dot(ghost->at - view.eye, view.direction) >= kNearestGhost) light.paint_ghost(ghost->at);
}

} // namespace

View::View(const World& seen, Pose camera, int rows)
    : world(seen), lighting(seen), eye(camera.at),
      direction(heading(camera.angle)), plane{-direction.y * kFov, direction.x * kFov},
      first_row(first_of_middle(rows)), end_row(first_row + rows) {}

void draw_view(const World& world, Pose camera, Frame& frame, std::optional<Pose> ghost, int rows) {
    View view(world, camera, rows);
    frame.palette = {world.level().fog.color, world.stage->is_firelit};
    if (!world.stage->is_firelit) return draw_in<DayLight>(view, frame, ghost);
    draw_in<NightLight>(view, frame, ghost);
    draw_foreground(view, frame);
}

} // namespace halflight
