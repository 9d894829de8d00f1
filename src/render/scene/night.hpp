#pragma once

#include "halflight/render/scene/view.hpp"

#include <span>

// The passes that draw a night level. They also draw a level by day that has things which the spec does not know.

namespace halflight {

/// Some of the palette's colours.
class ColorSet {
public:
    constexpr ColorSet() = default;
    constexpr ColorSet(std::initializer_list<Color> colors) {
        for (const Color color : colors) bits_ |= 1U << color;
    }
    static constexpr ColorSet all() {
        ColorSet set;
        set.bits_ = ~0U;
        return set;
    }
    constexpr bool has(Color color) const { return (bits_ >> color & 1U) != 0; }

private:
    unsigned bits_ = 0;
};

/// The light that falls on a place.
struct Shine {
    double depth = 0;         ///< As `depth_in_light` gives it.
    double strength = 0;      ///< The same, less the flicker.
    Color hue = color::black; ///< Of a coloured lamp; black for firelight.
    int gloom = 0;            ///< The step of light that is left where no light falls.
    Glow glow;                ///< These two are for a level by day.
    Shade fog = 0;
};

/// The lights of one tick, as the rules have them.
class NightLights {
public:
    explicit NightLights(const View& view);

    /// The place must be in sight of the eye, in this column.
    Shine at(Vec2 place, int column) const;
    /// As `at`, for the places `view.eye + view.ray(column) * aheads[i]`, of which the first is the furthest. The floor
    /// is most of a frame's work, and this finds the few lights that touch a column only once.
    void along(int column, std::span<const double> aheads, std::span<Shine> shines) const;
    /// `height` runs from 0 at the floor to 1, and `dimmer` takes steps off what is not lit.
    ScenePixel paint(Color color, const Shine& shine, double height = 0, int dimmer = 0) const;
    /// As `paint`, but never darker than a step.
    ScenePixel paint_at_least(int step, Color color, const Shine& shine) const;

private:
    struct Source {
        Vec2 at;
        double radius = 0;
        double flicker = 1;
        Color hue = color::black;
    };

    /// Lets the light take the place, if it is the deepest in it so far.
    /// With `is_clear`, nothing can be between them.
    void consider(const Source& light, Vec2 place, bool is_clear, Shine& shine) const;
    int gloom_at(double away) const;

    const View& view_;
    bool is_night_;
    Source torch_;
    std::vector<Source> lamps_; ///< Those whose light may fall within the view.
    std::vector<int> lamp_at_;  ///< By lamp of the level: its place among those, or -1.
    double beam_ = 0;
};

// Here so that it is inlined: nearly every dot goes through it.
inline ScenePixel NightLights::paint(Color color, const Shine& shine, double height, int dimmer) const {
    // A light of one colour shows only how pale a thing is: this is how many steps each colour loses under it.
    static constexpr std::array<int, kColorCount> kDullness{8, 3, 3, 2, 1, 2, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0};
    if (!is_night_) return lit_pixel(color, shine.fog, shine.glow);
    // Light climbs a wall as a dome, whose foot is the edge of the pool on the floor.
    const double climb = 0.7 * height * height;
    if (shine.depth <= climb) return night_pixel(color, std::max(1, shine.gloom - dimmer));
    const double strength = shine.strength - climb;
    // The floor is the darker, so that walls and figures stand out from it.
    const auto past = [&](double on_wall, double on_floor) {
        return strength > (height > 0 ? on_wall : on_floor) ? 1 : 0;
    };
    const int step = kFirstLitStep + past(0.3, 0.22) + past(1.0, 1.3) + past(1.9, 2.2);
    const auto tinted = [&](int to_step, Color tint, int glow) {
        return ScenePixel{color, tint, static_cast<std::uint8_t>(glow), static_cast<Shade>(kNight + to_step)};
    };
    if (shine.hue != color::black && color != color::black) {
        return tinted(std::max(height > 0 ? 3 : kFirstLitStep, step - kDullness[color]), shine.hue, kFullDither);
    }
    // A terminal's ramps are warm already. With only the palette, a little brown has to do it.
    return color == color::slate ? tinted(step, color::brown, step > kFirstLitStep + 1 ? 7 : 4)
                                 : night_pixel(color, step);
}

/// Draws the ceiling and the floor, a column at a time.
class NightGround {
public:
    NightGround(const View& view, const NightLights& lights);

    /// The first line of the floor.
    int horizon() const { return horizon_; }
    /// For each column in turn, from the left.
    void draw_ceiling(int x, int end, Frame::Column& column);
    void draw_floor(int x, int start, Frame::Column& column);

private:
    void draw_pits_and_plates(Vec2 ray, int start, Frame::Column& column) const;

    const View& view_;
    const NightLights& lights_;
    int horizon_;
    int bearing_;                                 ///< Of the next column, among the stars.
    Frame::Column roof_;                          ///< Indoors at night, all columns have the same.
    std::array<double, kScreenSize> distances_{}; ///< By line, how far ahead the floor or the ceiling is.
    std::array<double, kScreenSize> aheads_{};
    std::array<Shine, kScreenSize> shines_;
};

/// With the ground between them.
void draw_night_walls(View& view, const NightLights& lights, Frame& frame);
void draw_night_figures(const View& view, const NightLights& lights, Frame& frame);
/// What lies over the view: the torch in hand, the marks that warn of creatures, and being caught.
void draw_night_foreground(const View& view, Frame& frame);

/// A square on the screen, in pixels.
struct Square {
    double left = 0;
    double top = 0;
    double side = 0;
};

/// Calls `visit(x, y, color)` for each dot that the texture covers, in the columns for which `shows(x)`.
void each_texel(const Raster& raster, const Texture& texture, const Square& square, auto shows, auto visit) {
    const auto texel = [&](double offset) {
        return std::clamp(static_cast<int>(offset * texture.side() / square.side), 0, texture.side() - 1);
    };
    const int right = raster.column_from(square.left + square.side);
    const int top = raster.line_from(square.top);
    const int bottom = raster.line_from(square.top + square.side);
    std::array<std::uint8_t, kScreenSize> rows{};
    for (int y = top; y < bottom; ++y) rows[y] = static_cast<std::uint8_t>(texel(raster.y_of(y) - square.top));
    for (int x = raster.column_from(square.left); x < right; ++x) {
        if (!shows(x)) continue;
        const int column = texel(raster.x_of(x) - square.left);
        for (int y = top; y < bottom; ++y) {
            const Texel color = texture.at(column, rows[y]);
            if (color != kClear) visit(x, y, static_cast<Color>(color));
        }
    }
}

/// How far ahead of the eye a place is.
inline double depth_of(const View& view, Vec2 place) {
    return dot(place - view.eye, view.direction);
}

/// Where a picture of `size` tiles shows, with its foot `lift` above the floor. The place must be ahead.
inline Square square_of(const View& view, Vec2 place, double size = 1, double lift = 0) {
    const double depth = depth_of(view, place);
    const double middle = kHorizon * (1 + cross(view.direction, place - view.eye) / (kFov * depth));
    // No larger than the screen, so that it can still be made out from close by.
    const double tile = kScreenSize / std::max(depth, 1.0);
    return {middle - tile * size / 2, view.horizon + tile * (0.5 - lift - size), tile * size};
}

void draw_ghost(const View& view, Vec2 place, Frame& frame);

} // namespace halflight
