#pragma once

#include "ink.hpp"
#include "scene.hpp"

namespace halflight {

/// The light that falls on a place at night.
struct Illumination {
    float depth = 0;        ///< How far inside its pool the place is, as `depth_in_light` has it. 0 is dark.
    float flicker = 1;      ///< What is left of its brightness. It never moves the pool's edge.
    Ramp hue = Ramp::stone; ///< That of a coloured lamp. `stone` is firelight, in which each material has its own.
    Vec2 source;
};

/// The pools of light of one tick, with their shadows, just where the rules have them.
class LightField {
public:
    using Rows = std::array<float, kScreenSize>;

    /// Places on a line from the eye, which come nearer row by row, and the light on each.
    struct Column {
        Vec2 ray;
        Rows aheads;     ///< In lengths of the ray.
        double glow = 0; ///< The least radius of the pool round the eye, whatever the torch gives.
        Rows depth;
        Rows flicker;
        std::array<Ink, kScreenSize> hue;
        Vec2 first_source; ///< Of the light on the furthest place.

        Ramp ramp(int row) const { return static_cast<Ramp>(pixel_of(hue[row]).color); }
        Illumination on(int row) const { return {depth[row], flicker[row], ramp(row), first_source}; }
    };

    explicit LightField(const View& view);

    Illumination at(Vec2 place);
    /// Finds the light on the rows from `first` to before `end`, of a column whose ray and aheads are set.
    void light(Column& column, int first, int end);

private:
    struct Source {
        Vec2 at;
        double radius = 0;
        float flicker = 1;
        Ramp hue = Ramp::stone;
    };
    /// Stands for many lamps, so that all can be skipped at once.
    struct Bound {
        Source light; ///< Nowhere fainter than any of them.
        Box area;
    };
    class Search;

    void bound(int first, int end);

    const View& view_;
    Source torch_;
    std::vector<Source> lamps_; ///< Those whose light may fall in view, as a k-d tree: each half of a span is a span.
    std::vector<Bound> bounds_; ///< Of each span, by its middle.
    int rays_left_ = 0;
    Column spot_{};
    Rows gains_{};
};

} // namespace halflight
