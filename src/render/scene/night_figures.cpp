#include "halflight/render/art/creature_art.hpp"
#include "night_light.hpp"

namespace halflight {

Square NightLight::square_of(Vec2 place, double size, double lift, double nearest) const {
    const double depth = dot(place - view_.eye, view_.direction);
    // It grows no further from close by, so that its head stays in view.
    const double shown_at = std::max({depth, nearest, 2.4 * (lift + size - kEyeHeight)});
    // It shrinks towards its nearer side, or what is in view could be off the screen.
    const double across = cross(view_.direction, place - view_.eye);
    const double own = std::clamp(across, -kViewMargin, kViewMargin);
    const double middle = kHorizon * (1 + ((across - own) / depth + own / shown_at) / kFov);
    const double tile = kPixelsATile / shown_at;
    return {middle - tile * size / 2, kNightHorizon + tile * (kEyeHeight - lift - size), tile * size};
}

void NightLight::paint_figure(const Figure& figure) {
    // A lamp is walked right up to, and would fill the view with a few texels.
    const Square square =
        square_of(figure.at, figure.size, figure.lift, figure.kind == Figure::Kind::lamp ? 1.35 : 0.9);
    const auto shows = [&](int x) { return figure.depth < view_.depth[x]; };
    const double* const columns = view_.depth.data();
    if (std::none_of(columns + pixel_from(square.left - 1), columns + pixel_from(square.left + square.side + 1),
                     [&](double wall) { return figure.depth < wall; })) {
        return;
    }

    const bool is_pickup = figure.kind == Figure::Kind::pickup;
    const bool is_creature = figure.kind == Figure::Kind::creature;
    const Illumination light = is_pickup ? Illumination{} : field_.at(figure.at);
    const Gloom gloom = gloom_at(static_cast<float>(figure.depth));
    const float lit = light.depth == 0 ? 0 : 0.3F + 0.65F * brightness(light.depth) * light.flicker;
    // A lamp's iron is never warmed: it is dark against its own flame, and cold without one.
    const bool keeps_tone =
        figure.least_light > lit || figure.kind == Figure::Kind::lamp || (is_creature && figure.least_light > 0);
    // Far eyes and embers lie in one row along the horizon, where they would hide the near ones. Flames are for
    // steering by, and stay bright.
    const float faded = figure.shining.has(color::orange) ? 0 : saturate(static_cast<float>(figure.depth - 8.5) / 8);
    std::array<ScenePixel, kColorCount> inks;
    for (Color color = 0; color < kColorCount; ++color) {
        const Material& material = kMaterials[color];
        if (figure.shining.has(color)) {
            inks[color] = is_pickup ? ScenePixel{.color = color} : swatch_pixel(shining(color));
            if (faded > 0) inks[color] = ramp_pixel(material.ramp, 0.5F - 0.4F * faded);
            // From close by nothing can be lost, and what is kept in shrinking comes out fatter.
            inks[color].is_goal = color != color::black && square.side < (is_pickup || color == color::orange ? 8 : 28);
        } else if (color == color::black) {
            inks[color] = ramp_pixel(Ramp::cold, 0);
        } else if (keeps_tone) {
            inks[color] = ramp_pixel(Ramp::pale, figure.least_light * material.paleness * material.paleness);
            inks[color].is_goal = is_creature && square.side < 5;
        } else if (lit > 0) {
            // A coloured light gives all one hue, so only its being darker parts it from the wall behind.
            inks[color] = light.hue == Ramp::stone ? ramp_pixel(material.ramp, lit * material.paleness)
                                                   : ramp_pixel(light.hue, 0.5F * lit * material.paleness);
        } else {
            // A creature in the dark is a black shape, but for its eyes. Its edge is paler than a wall behind it.
            const float edge = std::min(1.4F, 4.5F * (material.paleness - 0.32F));
            inks[color] = in_dark(gloom, is_creature ? edge : 1.15F * material.paleness);
        }
    }

    const int middle = static_cast<int>(square.top + square.side / 2);
    const auto put = [&](int x, int y, Color color) {
        frame_.scene[x][y] = inks[color];
        // A pickup keeps a mark across its middle, by which a screen without colour tells it.
        // It stops short of the edges, where shrinking would make a bump of it.
        const bool is_inner = std::abs(x - square.left - square.side / 2) < std::max(1.0, square.side / 8);
        if (is_pickup && y == middle && is_inner && color != color::black) frame_.scene[x][y].is_goal = true;
    };
    const Texture& texture = *figure.texture;
    each_texel(view_, texture, square, shows, put);

    // Far off, a texel is less than a pixel, and an eye could fall between two.
    const int side = texture.side();
    if (square.side >= side || (is_pickup && square.side > 4)) return;
    for (int i = 0; i < count(texture); ++i) {
        if (texture[i] == kClear || !inks[texture[i]].is_goal) continue;
        const int row = i / side;
        const double x = square.left + (i % side + 0.5) * square.side / side;
        const double y = square.top + (row + 0.5) * square.side / side;
        if (x >= 0 && x < kScreenSize && y >= view_.first_row && y < view_.end_row && shows(static_cast<int>(x))) {
            put(static_cast<int>(x), static_cast<int>(y), texture[i]);
        }
    }
}

void NightLight::paint_ghost(Vec2 place) {
    const double depth = dot(place - view_.eye, view_.direction);
    const auto shows = [&](int x) { return depth < view_.depth[x]; };
    each_texel(view_, ghost_art(), square_of(place, 1, 0, 0.9), shows, [&](int x, int y, Color /*color*/) {
        ScenePixel& pixel = frame_.scene[x][y];
        // What is behind it shows as lighter and darker blue.
        const Rgb behind = frame_.palette.real_color(pixel);
        if (!pixel.is_goal) pixel = ramp_pixel(Ramp::blue, 0.3F + static_cast<float>(behind.g) / 400);
    });
}

} // namespace halflight
