#pragma once

#include "halflight/base/palette.hpp"

#include <span>
#include <vector>

namespace halflight {

/// A colour in Oklab, where equal distances look about equally different.
struct Lab {
    double lightness = 0;
    double a = 0;
    double b = 0;
    double chroma = 0;
};

/// By the standard.
Lab oklab_of(Rgb rgb);
/// With a little flare, for matching colours: no screen in a lit room tells the darkest greys far apart.
Lab lab_of(Rgb rgb);
std::vector<Lab> labs_of(std::span<const Rgb> colors);
double squared_distance(const Lab& one, const Lab& other);
/// A squared distance, in which hue counts most. A ramp may lose colour as it darkens, but a step to another hue shows
/// as a fringe.
double unlikeness(const Lab& wanted, const Lab& shown);
/// The index of the choice that looks most like it.
int most_like(const Lab& wanted, const std::vector<Lab>& choices);

} // namespace halflight
