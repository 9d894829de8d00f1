#include "halflight/base/png.hpp"

#include <png.h>

#include <stdexcept>
#include <utility>

namespace halflight {
namespace {

/// libpng's full interface, since the simple one has no say in filters or compression.
class PngWriter {
public:
    PngWriter() {
        const auto collect = [](png_structp from, png_bytep data, std::size_t size) {
            static_cast<std::string*>(png_get_io_ptr(from))->append(reinterpret_cast<const char*>(data), size);
        };
        if (info == nullptr) throw std::bad_alloc();
        png_set_write_fn(png, &bytes, collect, [](png_structp) {});
    }
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter() { png_destroy_write_struct(&png, &info); }

    std::string bytes;
    png_structp png = png_create_write_struct(
        PNG_LIBPNG_VER_STRING, nullptr, [](png_structp, const char* message) { throw std::runtime_error(message); },
        nullptr);
    png_infop info = png_create_info_struct(png);
};

} // namespace

std::string encode_png(std::span<const SwatchId> rows, int scale) {
    const int width = kScreenSize * scale;
    const int height = count(rows) / kScreenSize;
    // Only the colours that are used, in a fixed order. By day they take half a byte each.
    std::array<png_byte, kSwatchCount> indices{};
    for (const SwatchId id : rows) indices[id] = 1;
    std::vector<png_color> palette;
    for (int id = 0; id < kSwatchCount; ++id) {
        if (std::exchange(indices[id], static_cast<png_byte>(palette.size())) == 0) continue;
        palette.push_back({kSwatches[id].rgb.r, kSwatches[id].rgb.g, kSwatches[id].rgb.b});
    }

    PngWriter writer;
    png_set_IHDR(writer.png, writer.info, width, height * scale, count(palette) <= kColorCount ? 4 : 8,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(writer.png, writer.info, palette.data(), count(palette));
    // A dither repeats, which deflate finds by itself and a filter only hides.
    png_set_filter(writer.png, 0, PNG_FILTER_NONE);
    png_set_compression_level(writer.png, 7);
    png_write_info(writer.png, writer.info);
    png_set_packing(writer.png);

    std::vector<png_byte> line(width);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) line[x] = indices[rows[y * kScreenSize + x / scale]];
        for (int copy = 0; copy < scale; ++copy) png_write_row(writer.png, line.data());
    }
    png_write_end(writer.png, nullptr);
    return std::move(writer.bytes);
}

} // namespace halflight
