#include "halflight/formats/media/sheet.hpp"

#include "halflight/base/error.hpp"
#include "halflight/base/text.hpp"

#include <png.h>

#include <memory>

namespace halflight {
namespace {

static_assert(sizeof(Rgba) == 4, "libpng writes an array of Rgba");

/// The average of an area, or clear if most of it is. A large one is sampled, so that no texture takes long.
Texel average(const Sheet& sheet, Pixel from, Pixel to) {
    constexpr int kMostSamples = 8;
    const int width = std::max(1, to.x - from.x);
    const int height = std::max(1, to.y - from.y);
    const int across = std::min(width, kMostSamples);
    const int down = std::min(height, kMostSamples);
    int red = 0;
    int green = 0;
    int blue = 0;
    int cover = 0;
    for (int i = 0; i < across * down; ++i) {
        const auto [rgb, alpha] = sheet.at(from.x + i % across * width / across, from.y + i / across * height / down);
        red += rgb.r * alpha;
        green += rgb.g * alpha;
        blue += rgb.b * alpha;
        cover += alpha;
    }
    if (cover == 0 || 2 * cover < across * down * UINT8_MAX) return kClear;
    const auto mean = [&](int sum) { return static_cast<std::uint8_t>(sum / cover); };
    return static_cast<Texel>(nearest_color({mean(red), mean(green), mean(blue)}));
}

} // namespace

Sheet decode_sheet(std::string_view bytes, const std::function<void(std::size_t, std::size_t)>& admit) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    const std::unique_ptr<png_image, void (*)(png_image*)> frees(&image, png_image_free);
    const auto not_readable = [&] { return UserError("not a readable PNG: " + printable(image.message)); };
    if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0) throw not_readable();
    admit(image.width, image.height);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // Or 16-bit colours are taken as linear, and come out pale.
    Sheet sheet(static_cast<int>(image.width), static_cast<int>(image.height));
    if (png_image_finish_read(&image, nullptr, &sheet.at(0, 0), 0, nullptr) == 0) throw not_readable();
    return sheet;
}

Texture texture_of(const Sheet& sheet, Pixel corner, int width, int height) {
    const int side = std::max(width, height) <= kTextureSize ? kTextureSize : kFineTextureSize;
    const auto pixel_at = [&](int x, int y) {
        return Pixel{corner.x + x * width / side, corner.y + y * height / side};
    };
    Texture texture(side);
    for (int i = 0; i < count(texture); ++i) {
        texture[i] = average(sheet, pixel_at(i % side, i / side), pixel_at(i % side + 1, i / side + 1));
    }
    return texture;
}

Color nearest_color(Rgb rgb) {
    const auto error = [&](Rgb other) {
        const auto squared = [](int off) { return off * off; };
        return 3 * squared(rgb.r - other.r) + 4 * squared(rgb.g - other.g) + 2 * squared(rgb.b - other.b);
    };
    return static_cast<Color>(std::ranges::min_element(kPalette, {}, error) - kPalette.begin());
}

} // namespace halflight
