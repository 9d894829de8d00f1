#pragma once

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
    /// The floor along one column, by row.
    struct Column {
        std::array<float, kScreenSize> depth;
        std::array<float, kScreenSize> flicker;
        std::array<Ramp, kScreenSize> hue;
    };

    explicit LightField(const View& view);

    Illumination at(Vec2 place) const;
    /// For the places `view.eye + ray * aheads[row]`, which come nearer from row `first` to before `end`.
    void along(Vec2 ray, const std::array<float, kScreenSize>& aheads, int first, int end, Column& column) const;

private:
    struct Source {
        Vec2 at;
        double radius = 0;
        float flicker = 1;
        Ramp hue = Ramp::stone;
    };
    class Shadows;

    const View& view_;
    std::vector<Source> sources_; ///< The torch, and then the lamps whose light may fall within the view.
};

} // namespace halflight
