#pragma once

// What a first-person view has in it, apart from how that is lit.

#include "halflight/render/scene/view.hpp"
#include "halflight/world/collision.hpp"
#include "halflight/world/light/lighting.hpp"

#include <deque>

namespace halflight {

/// What the passes that draw one view share.
struct View {
    View(const World& seen, Pose camera, int rows);

    const World& world;
    Lighting lighting;
    Vec2 eye;
    Vec2 direction;
    Vec2 plane;
    int first_row; ///< Rows outside these two will not be looked at.
    int end_row;
    std::array<double, kScreenSize> depth{}; ///< The z-buffer, filled by the walls.

    Vec2 ray(int column) const { return direction + plane * (2.0 * column / kScreenSize - 1); }
};

using ColorSet = Flags<Color>;

/// How a texel fares in the dark.
enum class Glimmer : std::uint8_t {
    none,
    faint,   ///< Part of something that must be found, such as a door or a lever.
    glowing, ///< An ember or a pane of glass.
    shining, ///< A light in itself.
};

/// One column of a wall, from the top down, before any light falls on it.
struct Strip {
    std::array<Texel, kFineTextureSize> texels{};
    std::array<Glimmer, kFineTextureSize> glimmers{};
    bool has_holes = false;
    bool has_glimmer = false;
};

/// What lies on one side of a tile. It fills many columns in a row, so it is put together only once.
class WallFace {
public:
    WallFace(const World& world, Tile tile, int side);
    WallFace(const WallFace&) = delete;
    WallFace& operator=(const WallFace&) = delete;
    ~WallFace() = default;

    bool is_hit_by(const RayHit& hit) const { return hit.tile == tile_ && hit.side == side_; }
    /// The wall itself, without what hangs on it.
    const Texture& wall() const { return *layers_[0].picture; }
    const Strip& strip(const RayHit& hit);

private:
    struct Layer {
        const Texture* picture = nullptr;
        Glimmer glimmer = Glimmer::none;
        ColorSet bright;
        Glimmer bright_glimmer = Glimmer::shining;
        double opacity = 1;
    };

    void add(const Layer& layer) { layers_.at(depth_++) = layer; }
    void lay_over(const Layer& layer, int fine_x);

    Tile tile_;
    int side_;
    std::optional<Texture> made_; ///< A door's or a gate's picture, which is made to order.
    std::array<Layer, 5> layers_;
    int depth_ = 0;
    int laid_ = -1;
    Strip strip_;
};

/// Anything that stands, lies or flies in the level.
struct Figure {
    enum class Kind {
        pickup, ///< Never lost in shrinking, and never tinted, since its colour means something.
        prop,   ///< Lit as a wall is.
        target, ///< A prop that breaks. It is never larger than the screen, so that it can be made out while struck.
        lamp,   ///< Its body is never warmed by light.
        creature,
    };

    const Texture* texture = nullptr;
    Vec2 at;
    Kind kind = Kind::prop;
    // The spec has only two sizes, by kind, and no darkness. So these are for the night.
    double size = 1; ///< In tiles.
    double lift = 0;
    float least_light = 0; ///< How bright it is in the dark, from 0 to 1.
    ColorSet shining;      ///< These colours show in any darkness.
    double across = 0;     ///< The spec's transformX.
    double depth = 0;      ///< The spec's transformY.
};

/// All that may show past the walls that have been drawn, from far to near.
struct Figures {
    explicit Figures(const View& view);

    std::vector<Figure> all;
    std::deque<Texture> made; ///< Pictures that no table has, such as that of a cracked prop.
};

/// A square on the screen, in pixels.
struct Square {
    double left = 0;
    double top = 0;
    double side = 0;
};

/// The first pixel whose middle is past an edge, kept on the screen.
inline int pixel_from(double edge) {
    return (static_cast<int>(2 * std::clamp<double>(edge, 0, kScreenSize)) + 1) / 2;
}

/// Calls `visit(x, y, color)` for each pixel that the texture covers, in the columns for which `shows(x)`.
void each_texel(const View& view, const Texture& texture, const Square& square, auto shows, auto visit) {
    const auto texel = [&](double offset) {
        return std::clamp(static_cast<int>(offset * texture.side() / square.side), 0, texture.side() - 1);
    };
    const int right = pixel_from(square.left + square.side);
    const int top = std::max(view.first_row, pixel_from(square.top));
    const int bottom = std::min(view.end_row, pixel_from(square.top + square.side));
    std::array<std::uint8_t, kScreenSize> rows{};
    for (int y = top; y < bottom; ++y) rows[y] = static_cast<std::uint8_t>(texel(y + 0.5 - square.top));
    for (int x = pixel_from(square.left); x < right; ++x) {
        if (!shows(x)) continue;
        const int column = texel(x + 0.5 - square.left);
        for (int y = top; y < bottom; ++y) {
            const Texel color = texture.at(column, rows[y]);
            if (color != kClear) visit(x, y, static_cast<Color>(color));
        }
    }
}

} // namespace halflight
