#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace halflight {

/// An index into the palette, 0 to 15.
using Color = std::uint8_t;
inline constexpr int kColorCount = 16;

namespace color {
inline constexpr Color black = 0, navy = 1, plum = 2, pine = 3, brown = 4, slate = 5, silver = 6, white = 7, red = 8,
                       orange = 9, yellow = 10, green = 11, blue = 12, lavender = 13, pink = 14, peach = 15;
} // namespace color

struct Rgb {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    bool operator==(const Rgb&) const = default;
};

// clang-format off
inline constexpr std::array<Rgb, kColorCount> kPalette{{
    {0x00, 0x00, 0x00}, {0x1d, 0x2b, 0x53}, {0x7e, 0x25, 0x53}, {0x00, 0x87, 0x51},
    {0xab, 0x52, 0x36}, {0x5f, 0x57, 0x4f}, {0xc2, 0xc3, 0xc7}, {0xff, 0xf1, 0xe8},
    {0xff, 0x00, 0x4d}, {0xff, 0xa3, 0x00}, {0xff, 0xec, 0x27}, {0x00, 0xe4, 0x36},
    {0x29, 0xad, 0xff}, {0x83, 0x76, 0x9c}, {0xff, 0x77, 0xa8}, {0xff, 0xcc, 0xaa},
}};
// clang-format on

/// What each colour turns into under a fog or a coloured light.
using ColorMap = std::array<Color, kColorCount>;

inline constexpr std::string_view kHexDigits = "0123456789abcdef";

/// From 16 lower-case hex digits.
constexpr ColorMap color_map(std::string_view digits) {
    ColorMap map{};
    for (int i = 0; i < kColorCount; ++i) map[i] = static_cast<Color>(kHexDigits.find(digits[i]));
    return map;
}

inline constexpr ColorMap kDarken = color_map("0000205624931129");

inline constexpr std::array<std::uint8_t, 16> kBayerMatrix{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};

/// The 4x4 Bayer threshold of a pixel, in sixteenths.
constexpr int bayer(int x, int y) {
    return kBayerMatrix[(y & 3) * 4 + (x & 3)];
}

/// The palette colour that best stands for `over` laid on `under` with an opacity from 0 to 1.
Color blend(Color under, Color over, double opacity);

} // namespace halflight
