#include "halflight/term/paint/kitty_graphics.hpp"
#include "halflight/base/bytes.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <png.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace halflight {
namespace {

/// Each has a `number`, from 1, since in WezTerm one without takes down all the others of its image.
std::string start_placement(std::string_view action, int id, int number, const Placement& part) {
    std::string bytes = fmt::format("\x1b[{};{}H\x1b_Ga={},i={},p={},q=2,C=1,c={},r={},w={},h={}", part.cells.top + 1,
                                    part.cells.left + 1, action, id, number, part.cells.columns, part.cells.rows,
                                    part.pixels.columns, part.pixels.rows);
    if (part.pixels.left > 0) bytes += fmt::format(",x={}", part.pixels.left);
    if (part.pixels.top > 0) bytes += fmt::format(",y={}", part.pixels.top);
    return bytes;
}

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

std::string palette_png(std::span<const Color> rows, int scale) {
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

std::string show_image(int id, std::string_view png, std::span<const Placement> parts) {
    constexpr std::size_t kChunk = 4096;
    const std::string text = to_base64(png);
    std::string bytes = start_placement("T,f=100", id, 1, parts[0]);
    for (std::size_t at = 0; at < text.size(); at += kChunk) {
        if (at > 0) bytes += "\x1b_Gq=2";
        if (text.size() > kChunk) bytes += at + kChunk < text.size() ? ",m=1" : ",m=0";
        bytes.append(";").append(text, at, kChunk).append("\x1b\\");
    }
    for (int i = 1; i < count(parts); ++i) bytes.append(start_placement("p", id, i + 1, parts[i])).append("\x1b\\");
    return bytes;
}

std::string delete_image(int id) {
    return fmt::format("\x1b_Ga=d,d=I,i={},q=2\x1b\\", id);
}

std::string delete_images() {
    std::string bytes = "\x1b\\";
    for (const int id : kImageIds) bytes += delete_image(id);
    return bytes;
}

} // namespace halflight
