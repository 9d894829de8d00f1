#pragma once

#include "ink.hpp"
#include "light_field.hpp"
#include "row_math.hpp"

namespace halflight {

/// How pale each of the spec's colours is, from 0 to 1, and the ramp that it takes in firelight.
struct Material {
    float paleness = 0;
    Ramp ramp = Ramp::stone;
};
// clang-format off
inline constexpr std::array<Material, kColorCount> kMaterials{{
    {0.10F, Ramp::stone}, {0.34F, Ramp::slate}, {0.42F, Ramp::brick}, {0.62F, Ramp::leaf},
    {0.72F, Ramp::brick}, {0.60F, Ramp::stone}, {0.95F, Ramp::stone}, {1.12F, Ramp::stone},
    {0.80F, Ramp::red},   {0.95F, Ramp::brick}, {1.10F, Ramp::gold},  {0.90F, Ramp::leaf},
    {0.85F, Ramp::blue},  {0.78F, Ramp::slate}, {0.92F, Ramp::violet}, {1.05F, Ramp::stone},
}};
// clang-format on

/// A pool shrinks by this much times the square of the height, so light climbs a wall as a dome.
inline constexpr float kDome = 0.2F;

/// How bright a place is that lies so far inside a pool. It rises quickly from the edge, and then slowly.
inline float brightness(float depth) {
    return 1.45F * depth / (depth + 1.3F);
}

/// Firelight and darkness. Within a pool each material has a ramp of its own, and outside all share a cold one, so the
/// pool's edge is a step. A texture changes only the brightness, and fades with distance, which keeps the far view
/// quiet.
class NightLight {
public:
    NightLight(const View& view, Frame& frame);

    /// The ceiling, the wall and the floor.
    void paint_column(int x, const RayHit& hit, WallFace& face);
    void paint_figure(const Figure& figure);
    void paint_ghost(Vec2 place);

private:
    using Rows = LightField::Rows;
    /// What the fog leaves of a surface that no light falls on: its level is `base + gain * paleness`.
    struct Gloom {
        float base = 0;
        float gain = 0;
        float in_light = 1; ///< What it leaves of a surface that is lit.
    };

    Gloom gloom_at(float away) const;
    ScenePixel in_dark(const Gloom& gloom, float paleness, float least = 0) const {
        return ramp_pixel(dark_ramp_, std::max(least, gloom.base + gloom.gain * paleness));
    }

    /// How each texel of a wall's strip takes the light.
    struct Finishes {
        using Texels = std::array<Ink, kFineTextureSize>;

        Texels darkest; ///< What light adds its steps to.
        Texels gain;    ///< Steps for each 65,536 of light.
        Texels dark;    ///< Outside a pool.
    };

    /// What they depend on, near enough. It stays the same for several columns.
    struct Circumstances {
        Tile tile;
        int side = 0;
        int texel = 0;
        int quarters_away = 0;
        std::optional<Ramp> hue;
        bool operator==(const Circumstances&) const = default;
    };

    void update_finishes(const RayHit& hit, WallFace& face, const Illumination& light);
    void find_spot(const RayHit& hit, const Illumination& light, int first, int end);
    void paint_wall(int x, const RayHit& hit, WallFace& face, const Illumination& light, float top, float height);
    void paint_ceiling(int x, int end, int furthest);
    void paint_stars(int x, int end);
    template <bool kIsGrass>
    void paint_floor(int x, int start);
    void paint_floor_marks(int x, int start);
    /// The stars and the ripples keep their places as the view turns.
    int bearing_of(int column) const;
    ScenePixel water_at(int y, int bearing) const;
    Square square_of(Vec2 place, double size, double lift, double nearest) const;

    const View& view_;
    Frame& frame_;
    LightField field_;
    Ramp dark_ramp_ = Ramp::cold;
    float fog_level_ = 0; ///< On that ramp, of what the fog hides wholly.
    bool has_sky_;
    double facing_;     ///< The angle of the view.
    double torch_push_; ///< The torch in hand pushes the fog back by as far as it lights.
    Rows distances_{};  ///< By row: how far ahead the floor is.
    Rows detail_{};     ///< By row: how much of the floor's pattern shows.
    // By row: what the fog leaves of the floor.
    Rows lit_gain_{};
    Rows dark_base_{};
    Rows dark_gain_{};
    Frame::Column overhead_; ///< The sky, or the ceiling where no light falls on it.
    // Of the column being painted.
    LightField::Column pools_{};
    Rows grain_{};
    Rows joints_{};
    Rows tufts_{};                        ///< How far grass spreads to each side of a joint.
    std::array<int, kScreenSize> spot_{}; ///< What is left of the light on a wall that is close, in 256ths.
    std::array<Ink, kScreenSize> inks_{};
    // Of the face being painted.
    const Texture* wall_ = nullptr;
    Material wall_material_;
    bool is_hedge_ = false;
    std::optional<Circumstances> finished_;
    Finishes finishes_{};
};

/// What lies over a night's view: the torch in hand, the marks that warn of creatures, and being caught.
void draw_foreground(const View& view, Frame& frame);

} // namespace halflight
