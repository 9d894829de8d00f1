// Turns a part of a picture into a texture of the palette's sixteen colours.

#include "halflight/base/oklab.hpp"
#include "halflight/formats/media/sheet.hpp"

#include <charconv>

namespace halflight {
namespace {

/// The average of an area, or nothing if most of it is clear. A large one is sampled, so that no texture takes long.
std::optional<Rgb> average(const Sheet& sheet, Pixel from, Pixel to, Rgb clear) {
    constexpr int kMostSamples = 8;
    const int width = std::max(1, to.x - from.x);
    const int height = std::max(1, to.y - from.y);
    const int across = std::min(width, kMostSamples);
    const int down = std::min(height, kMostSamples);
    std::array<int, 3> sum{};
    int cover = 0;
    for (int i = 0; i < across * down; ++i) {
        const auto [rgb, alpha] = sheet.at(from.x + i % across * width / across, from.y + i / across * height / down);
        if (rgb == clear) continue;
        sum = {sum[0] + rgb.r * alpha, sum[1] + rgb.g * alpha, sum[2] + rgb.b * alpha};
        cover += alpha;
    }
    if (cover == 0 || 2 * cover < across * down * UINT8_MAX) return std::nullopt;
    const auto mean = [&](int channel) { return static_cast<std::uint8_t>(sum[channel] / cover); };
    return Rgb{mean(0), mean(1), mean(2)};
}

/// The palette is bolder than most art, so by plain distance a muted green is nearest to a grey. Here a colour with a
/// clear hue keeps it, and only a dull one cares how bold its match is.
double mismatch_of(const Lab& wanted, const Lab& shown) {
    const double vividness = std::clamp((wanted.chroma - 0.04) / 0.04, 0.0, 1.0);
    const double alike = (wanted.a * shown.a + wanted.b * shown.b) / std::max(1e-9, wanted.chroma * shown.chroma);
    const double turn = shown.chroma > 0.03 ? 1 - alike : std::min(0.8, 1.25 - alike); // A grey has lost the hue.
    const double lighter = shown.lightness - wanted.lightness;
    const double bolder = shown.chroma - wanted.chroma;
    // The palette has nothing for olive or a dark brown, whose nearest colours would be orange and navy.
    const bool turns_red = wanted.a < -0.15 * wanted.chroma && wanted.chroma > 0.02 && shown.a > 0.02;
    const bool turns_blue = wanted.b > 0.015 && shown.b < -0.04;
    return (turns_red || turns_blue ? 0.06 : 0) + lighter * lighter + (2.5 - 2 * vividness) * bolder * bolder +
           (0.004 + 0.1 * vividness) * turn * std::min(1.0, wanted.chroma / 0.02);
}

/// Texels that look alike.
struct Shade {
    Lab lab;
    std::vector<int> texels;
    int color = 0;
};

constexpr int kFewShades = 5; ///< So few were each chosen by the artist, however close they are.

std::vector<Shade> shades_of(const std::vector<std::pair<int, Lab>>& texels, double alike) {
    std::vector<Shade> shades;
    for (const auto& texel : texels) {
        const auto shade = std::ranges::find_if(
            shades, [&](const Shade& each) { return squared_distance(each.lab, texel.second) < alike * alike; });
        (shade == shades.end() ? shades.emplace_back(Shade{texel.second}) : *shade).texels.push_back(texel.first);
    }
    return shades;
}

/// One that covers a tenth of the picture stays apart from the larger ones, and lighter or darker as it was, unless
/// that takes a much worse colour.
void choose_colors(std::vector<Shade>& shades, int texels) {
    static const std::vector<Lab> palette = labs_of(kPalette);
    std::ranges::stable_sort(shades, std::greater(), [](const Shade& shade) { return shade.texels.size(); });
    for (int i = 0; i < count(shades); ++i) {
        const Lab& wanted = shades[i].lab;
        const auto cost = [&](const Lab& shown) {
            double clash = 0;
            for (const Shade& other : std::span(shades).first(10 * count(shades[i].texels) < texels ? 0 : i)) {
                const double was = wanted.lightness - other.lab.lightness;
                const double is = shown.lightness - palette[other.color].lightness;
                if (is == 0 || (is * was < 0 && std::abs(was) > 0.06)) {
                    clash = std::max(clash, std::clamp(6 * squared_distance(wanted, other.lab),
                                                       count(shades) <= kFewShades ? 0.03 : 0, 0.07));
                }
            }
            return mismatch_of(wanted, shown) + clash;
        };
        shades[i].color = static_cast<int>(std::ranges::min_element(palette, {}, cost) - palette.begin());
    }
}

} // namespace

Texture texture_of(const Sheet& sheet, const Cutting& cutting) {
    const int side = std::max(cutting.width, cutting.height) <= kTextureSize ? kTextureSize : kFineTextureSize;
    const auto pixel_at = [&](int x, int y) {
        return Pixel{cutting.corner.x + x * cutting.width / side, cutting.corner.y + y * cutting.height / side};
    };
    Texture texture(side);
    std::vector<std::pair<int, Lab>> unmatched;
    for (int i = 0; i < count(texture); ++i) {
        const auto rgb = average(sheet, pixel_at(i % side, i / side), pixel_at(i % side + 1, i / side + 1),
                                 cutting.clear.value_or(Rgb{255, 0, 255}));
        const auto* const exact = std::ranges::find(kPalette, rgb.value_or(Rgb{}));
        texture[i] = rgb ? static_cast<Texel>(exact - kPalette.begin()) : kClear;
        if (rgb && exact == kPalette.end()) unmatched.emplace_back(i, lab_of(*rgb));
    }
    std::vector<Shade> shades = shades_of(unmatched, 0.025);
    if (count(shades) == 1) shades = shades_of(unmatched, 0.012); // A faint pattern is all that it has.
    if (count(shades) > kFewShades) shades = shades_of(unmatched, 0.05);
    choose_colors(shades, count(texture) - static_cast<int>(std::ranges::count(texture, kClear)));
    for (const Shade& shade : shades) {
        for (const int i : shade.texels) texture[i] = static_cast<Texel>(shade.color);
    }
    return texture;
}

int nearest_color(Rgb rgb, std::span<const Rgb> choices) {
    const auto cost = [&](Rgb choice) { return choice == rgb ? -1 : mismatch_of(lab_of(rgb), lab_of(choice)); };
    return static_cast<int>(std::ranges::min_element(choices, {}, cost) - choices.begin());
}

std::optional<Rgb> parse_rgb(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    std::uint32_t number = 0;
    const char* const end = std::from_chars(text.data(), text.data() + text.size(), number, 16).ptr;
    if ((text.size() != 6 && text.size() != 8) || end != text.data() + text.size()) return std::nullopt;
    return Rgb{static_cast<std::uint8_t>(number >> 16U), static_cast<std::uint8_t>(number >> 8U),
               static_cast<std::uint8_t>(number)};
}

} // namespace halflight
