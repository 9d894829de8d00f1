#pragma once

#include "light_field.hpp"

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

/// Kept from 0 to 1. std::clamp works on references, which stops loops from vectorising.
inline float saturate(float value) {
    const float floored = value > 0 ? value : 0;
    return floored < 1 ? floored : 1;
}

/// `level` runs from 0 to 1 along the ramp.
inline int ramp_swatch(Ramp ramp, float level) {
    return swatch_id(ramp, 0) + static_cast<int>((kRampSteps - 1) * saturate(level * kRampSteps / (kRampSteps - 1)));
}

/// Compilers fill bit-fields one at a time, so copying is much the quicker.
inline constexpr auto kSwatchPixels = [] {
    std::array<ScenePixel, kSwatchCount> pixels{};
    for (int id = 0; id < kSwatchCount; ++id) pixels[id] = swatch_pixel(static_cast<SwatchId>(id));
    return pixels;
}();

inline ScenePixel ramp_pixel(Ramp ramp, float level) {
    return kSwatchPixels[ramp_swatch(ramp, level)];
}

/// From -0.5 to 0.5, the same for a cell of a surface at every look. It is far cheaper than `noise`.
inline float speckle(int x, int y) {
    const std::uint32_t mixed =
        (static_cast<std::uint32_t>(x) * 0x9e3779b1U ^ static_cast<std::uint32_t>(y) * 0x85ebca77U) * 0xc2b2ae3dU;
    return static_cast<float>(static_cast<int>(mixed >> 24U)) / 256 - 0.5F;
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
    using Rows = std::array<float, kScreenSize>;
    /// What the fog leaves of a surface that no light falls on: its level is `base + gain * paleness`.
    struct Gloom {
        float base = 0;
        float gain = 0;
        float in_light = 1; ///< What it leaves of a surface that is lit.
    };

    /// A pool shrinks by this much times the square of the height, so light climbs a wall as a dome.
    static constexpr float kDome = 0.2F;

    /// How bright a place is that lies so far inside a pool. It rises quickly from the edge, and then slowly.
    static float brightness(float depth) { return 1.45F * depth / (depth + 1.3F); }
    Gloom gloom_at(float away) const;
    ScenePixel in_dark(const Gloom& gloom, float paleness, float least = 0) const {
        return ramp_pixel(dark_ramp_, std::max(least, gloom.base + gloom.gain * paleness));
    }

    void paint_wall(int x, const RayHit& hit, WallFace& face, float top, float height);
    void paint_ceiling(int x, int end, int floor_start);
    void paint_stars(int x, int end);
    void paint_floor(int x, int start, Vec2 ray);
    void paint_floor_marks(int x, int start, Vec2 ray);
    ScenePixel water_at(int y, int bearing) const;
    ScenePixel shaft_at(int y, int bank, Vec2 ray) const;
    Square square_of(Vec2 place, double size, double lift) const;

    const View& view_;
    Frame& frame_;
    LightField field_;
    Ramp dark_ramp_ = Ramp::cold;
    float fog_level_ = 0; ///< On that ramp, of what the fog hides wholly.
    bool has_sky_;
    Rows distances_{}; ///< By row: how far ahead the floor or the ceiling is.
    Rows clearness_{}; ///< By row: the gloom's `in_light`.
    Rows dark_base_{};
    Rows dark_gain_{};
    Frame::Column overhead_; ///< The sky, or the ceiling where no light falls on it.
    // Of the column being painted.
    Rows aheads_{};
    LightField::Column pools_{};
    // Of the face being painted.
    const Texture* wall_ = nullptr;
    Material wall_material_;
};

/// What lies over a night's view: the torch in hand, the marks that warn of creatures, and being caught.
void draw_foreground(const View& view, Frame& frame);

} // namespace halflight
