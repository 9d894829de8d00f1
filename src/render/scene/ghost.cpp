#include "halflight/render/art/night_art.hpp"
#include "night.hpp"

namespace halflight {

void draw_ghost(const View& view, Vec2 place, Frame& frame) {
    constexpr double kNearest = 0.9; // Neck and neck, it would be a veil over the whole view.
    const double depth = depth_of(view, place);
    if (depth < kNearest) return;
    const auto shows = [&](int x) { return depth < view.depth[x]; };
    each_texel(view.raster, ghost_art(), square_of(view, place, 0.85), shows, [&](int x, int y, Color /*color*/) {
        ScenePixel& pixel = frame.scene[x][y];
        if (pixel.is_goal) return;
        if (pixel.shade >= kNight) {
            // What is behind it shows as lighter and darker blue.
            pixel.shade = night_pixel(pixel.color, night_step(pixel) < kFirstLitStep ? 5 : 7).shade;
            pixel.tinted = pixel.color == color::black || pixel.color == color::slate ? color::lavender : color::blue;
            pixel.glow = kFullDither;
        } else {
            pixel = {.color = pixel.color, .tinted = color::blue, .glow = kFullDither / 2};
        }
    });
}

} // namespace halflight
