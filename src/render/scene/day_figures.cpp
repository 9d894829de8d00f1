#include "day_light.hpp"
#include "halflight/render/art/creature_art.hpp"

namespace halflight {
namespace {

/// Sizes outgrow every integer type as the depth nears 0, so they stay doubles until they are clipped.
int clip(double position) {
    return position > 0 ? static_cast<int>(std::min<double>(position, kScreenSize)) : 0;
}

/// Which texel an offset into a sprite falls on. Anything far outside the sprite gives some index that is too.
int texel_at(double offset, double size, int side) {
    constexpr double kFarOutside = 1000;
    const double index = std::floor(offset * side / size);
    return static_cast<int>(std::abs(index) < kFarOutside ? index : kFarOutside);
}

} // namespace

void DayLight::paint_figure(const Figure& figure) {
    const bool small = figure.kind == Figure::Kind::pickup;
    const double nearest = figure.kind == Figure::Kind::target ? 1 : 0;
    const double size = std::floor((small ? kHorizon : kScreenSize) / std::max(figure.depth, nearest));
    const double middle = std::floor(kHorizon * (1 + figure.across / figure.depth));
    const int left = clip(std::floor(middle - size / 2));
    const int right = clip(std::floor(middle + size / 2));
    const auto is_in_front = [&](double wall) { return figure.depth < wall; };
    if (left >= right || std::none_of(&view_.depth[left], &view_.depth[right - 1] + 1, is_in_front)) return;

    // The two tutorials project differently, and each is kept to the letter, odd as the small one's origin is.
    const double base = kHorizon + (small ? kHorizon / figure.depth : size) / 2;
    const int top = clip(std::floor(small ? base - size : kHorizon - size / 2));
    const int bottom = clip(std::floor(base));
    const double origin = small ? top + size - (bottom - top) : kHorizon - size / 2;
    const Texture& texture = *figure.texture;
    const int side = texture.side();
    std::array<int, kScreenSize> rows; // NOLINT(*-member-init): only top to bottom is read, and zeroing all is slow.
    for (int y = top; y < bottom; ++y) {
        rows[y] = texel_at(y - origin, size, side);
        if (small && (rows[y] < 0 || rows[y] >= side)) rows[y] = -kScreenSize * kScreenSize;
    }

    Lamplight glow =
        figure.kind == Figure::Kind::lamp ? Lamplight{.brightness = 1} : view_.lighting.lamplight_at(figure.at);
    if (small) glow.tint = nullptr;
    for (int x = left; x < right; ++x) {
        if (!is_in_front(view_.depth[x])) continue;
        const int column = texel_at(x - (middle - size / 2), size, side);
        const FogStep fog = shade(figure.depth, x, glow.brightness);
        for (int y = top; y < bottom; ++y) {
            // With an odd size the column or row is -1 at first, and the spec uses the flat index as it comes.
            const int index = rows[y] * side + column;
            if (index < 0 || index >= count(texture) || texture[index] == kClear) continue;
            frame_.scene[x][y] = lit_pixel(texture[index], fog, glow);
            frame_.scene[x][y].is_goal = small;
        }
    }
}

void DayLight::paint_ghost(Vec2 place) {
    const double depth = dot(place - view_.eye, view_.direction);
    const double tile = kScreenSize / std::max(depth, 1.0);
    const double middle = kHorizon * (1 + cross(view_.direction, place - view_.eye) / (kFov * depth));
    const Square square{middle - 0.425 * tile, kHorizon - 0.35 * tile, 0.85 * tile};
    const auto shows = [&](int x) { return depth < view_.depth[x]; };
    each_texel(view_, ghost_art(), square, shows, [&](int x, int y, Color /*color*/) {
        ScenePixel& pixel = frame_.scene[x][y];
        if (!pixel.is_goal) pixel = {.color = pixel.color, .tinted = color::blue, .glow = kFullDither / 2};
    });
}

} // namespace halflight
