#include "halflight/term/layout/colors.hpp"
#include "halflight/base/oklab.hpp"
#include "halflight/base/swatches.hpp"

#include <fmt/format.h>

namespace halflight {
namespace {

// xterm's fixed colours are a cube, and then greys.
constexpr int kCube = kFirstFixed;
constexpr int kGreys = 232;

TermColor nearest(Rgb rgb, ColorDepth depth) {
    const auto table = [](ColorDepth of, int colors) {
        std::vector<Lab> all(colors);
        for (int i = 0; i < colors; ++i) all[i] = lab_of(rgb_of(static_cast<TermColor>(i), of));
        return all;
    };
    static const std::array tables{table(ColorDepth::indexed, 256 - kCube), table(ColorDepth::sixteen, 16)};
    const std::vector<Lab>& choices = tables[depth == ColorDepth::sixteen ? 1 : 0];
    return static_cast<TermColor>(most_like(lab_of(rgb), choices));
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
