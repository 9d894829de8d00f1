#include "halflight/base/oklab.hpp"

#include <algorithm>
#include <cmath>

namespace halflight {

namespace {

Lab lab_by(Rgb rgb, auto linear) {
    const double r = linear(rgb.r / 255.0);
    const double g = linear(rgb.g / 255.0);
    const double b = linear(rgb.b / 255.0);
    const double l = std::cbrt(0.4122 * r + 0.5363 * g + 0.0515 * b);
    const double m = std::cbrt(0.2119 * r + 0.6807 * g + 0.1074 * b);
    const double s = std::cbrt(0.0883 * r + 0.2817 * g + 0.6300 * b);
    Lab lab{0.2105 * l + 0.7936 * m - 0.0041 * s, 1.9780 * l - 2.4286 * m + 0.4506 * s,
            0.0259 * l + 0.7828 * m - 0.8087 * s};
    lab.chroma = std::hypot(lab.a, lab.b);
    return lab;
}

} // namespace

Lab oklab_of(Rgb rgb) {
    return lab_by(
        rgb, [](double level) { return level < 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4); });
}

Lab lab_of(Rgb rgb) {
    return lab_by(rgb, [](double level) { return std::pow(level, 2.2) + 0.003; });
}

std::vector<Lab> labs_of(std::span<const Rgb> colors) {
    std::vector<Lab> labs(colors.size());
    std::ranges::transform(colors, labs.begin(), lab_of);
    return labs;
}

double squared_distance(const Lab& one, const Lab& other) {
    return std::pow(one.lightness - other.lightness, 2) + std::pow(one.a - other.a, 2) + std::pow(one.b - other.b, 2);
}

double unlikeness(const Lab& wanted, const Lab& shown) {
    const double lighter = shown.lightness - wanted.lightness;
    const double richer = shown.chroma - wanted.chroma;
    const double hue =
        (shown.a - wanted.a) * (shown.a - wanted.a) + (shown.b - wanted.b) * (shown.b - wanted.b) - richer * richer;
    return lighter * lighter + 0.8 * richer * richer + 2.5 * hue;
}

int most_like(const Lab& wanted, const std::vector<Lab>& choices) {
    const auto best =
        std::ranges::min_element(choices, {}, [&](const Lab& shown) { return unlikeness(wanted, shown); });
    return static_cast<int>(best - choices.begin());
}

} // namespace halflight
