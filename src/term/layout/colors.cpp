#include "halflight/term/layout/colors.hpp"
#include "halflight/base/swatches.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

// Themes change 0-15, so of the 256 only the cube, from 16, and the greys, from 232, are used.
constexpr int kCube = 16;
constexpr int kGreys = 232;

/// A colour in Oklab, where equal distances look about equally different.
struct Lab {
    double lightness = 0;
    double a = 0;
    double b = 0;
    double chroma = 0;
};

Lab lab_of(Rgb rgb) {
    // A plain gamma of 2.2 with a little flare: no screen in a lit room tells the darkest greys far apart.
    const auto linear = [](std::uint8_t level) { return std::pow(level / 255.0, 2.2) + 0.003; };
    const double r = linear(rgb.r);
    const double g = linear(rgb.g);
    const double b = linear(rgb.b);
    const double l = std::cbrt(0.4122 * r + 0.5363 * g + 0.0515 * b);
    const double m = std::cbrt(0.2119 * r + 0.6807 * g + 0.1074 * b);
    const double s = std::cbrt(0.0883 * r + 0.2817 * g + 0.6300 * b);
    Lab lab{0.2105 * l + 0.7936 * m - 0.0041 * s, 1.9780 * l - 2.4286 * m + 0.4506 * s,
            0.0259 * l + 0.7828 * m - 0.8087 * s};
    lab.chroma = std::hypot(lab.a, lab.b);
    return lab;
}

/// A ramp may lose colour as it darkens, but a step to another hue shows as a fringe.
double unlikeness(const Lab& wanted, const Lab& shown) {
    const double lighter = shown.lightness - wanted.lightness;
    const double richer = shown.chroma - wanted.chroma;
    const double hue =
        (shown.a - wanted.a) * (shown.a - wanted.a) + (shown.b - wanted.b) * (shown.b - wanted.b) - richer * richer;
    return lighter * lighter + 0.8 * richer * richer + 2.5 * hue;
}

TermColor nearest(Rgb rgb, ColorDepth depth) {
    const auto table = [](ColorDepth of, int colors) {
        std::vector<Lab> all(colors);
        for (int i = 0; i < colors; ++i) all[i] = lab_of(rgb_of(static_cast<TermColor>(i), of));
        return all;
    };
    static const std::array tables{table(ColorDepth::indexed, 256 - kCube), table(ColorDepth::sixteen, 16)};
    const std::vector<Lab>& choices = tables[depth == ColorDepth::sixteen ? 1 : 0];
    const Lab wanted = lab_of(rgb);
    const auto best =
        std::ranges::min_element(choices, {}, [&](const Lab& shown) { return unlikeness(wanted, shown); });
    return static_cast<TermColor>(best - choices.begin());
}

} // namespace

TermColor xterm_color(int number) {
    return static_cast<TermColor>(number - kCube);
}

TermColor term_color(Color color, ColorDepth depth) {
    constexpr std::array kSixteen{0, 4, 5, 2, 1, 8, 7, 15, 9, 3, 11, 10, 14, 12, 13, 15};
    if (depth == ColorDepth::indexed) return xterm_color(kSwatches[color].xterm);
    return depth == ColorDepth::sixteen ? static_cast<TermColor>(kSixteen[color]) : term_color(kPalette[color], depth);
}

TermColor term_color(Rgb rgb, ColorDepth depth) {
    if (depth == ColorDepth::truecolor) return static_cast<TermColor>(rgb.r * 0x10000 + rgb.g * 0x100 + rgb.b);
    return depth == ColorDepth::mono ? static_cast<TermColor>(rgb == Rgb{} ? 0 : 15) : nearest(rgb, depth);
}

Rgb rgb_of(TermColor color, ColorDepth depth) {
    const int number = color_number(color, depth);
    const auto rgb = [](int r, int g, int b) {
        return Rgb{static_cast<std::uint8_t>(r), static_cast<std::uint8_t>(g), static_cast<std::uint8_t>(b)};
    };
    if (depth == ColorDepth::truecolor) return rgb(number / 0x10000, number / 0x100, number);
    if (depth != ColorDepth::indexed) {
        if (number == 8) return rgb(127, 127, 127);
        const int on = number < 8 ? 205 : 255;
        return rgb(number % 2 * on, number / 2 % 2 * on, number / 4 % 2 * on);
    }
    const int grey = 8 + 10 * (number - kGreys);
    const auto level = [&](int weight) { return std::array{0, 95, 135, 175, 215, 255}[(number - kCube) / weight % 6]; };
    return number >= kGreys ? rgb(grey, grey, grey) : rgb(level(36), level(6), level(1));
}

int color_number(TermColor color, ColorDepth depth) {
    return static_cast<int>(color) + (depth == ColorDepth::indexed ? kCube : 0);
}

std::string color_parameters(TermColor color, ColorDepth depth, bool background) {
    const int base = background ? 40 : 30;
    const int number = color_number(color, depth);
    if (depth == ColorDepth::mono) return {};
    if (color == TermColor::own) return std::to_string(base + 9);
    if (depth == ColorDepth::indexed) return fmt::format("{};5;{}", base + 8, number);
    if (depth == ColorDepth::sixteen) {
        if (is_bright(color)) return std::to_string(base + 60 + number - 8);
        // On the Linux console a bright foreground turns bold on, which brightens every later one until 22 ends it.
        return fmt::format("{}{}", background ? "" : "22;", base + number);
    }
    const Rgb rgb = rgb_of(color, depth);
    return fmt::format("{};2;{};{};{}", base + 8, rgb.r, rgb.g, rgb.b);
}

} // namespace halflight
