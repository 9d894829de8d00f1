#include "halflight/formats/media/sheet.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

#include <zlib.h>

namespace halflight::testing {
namespace {

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             bytes.size());
    return packed.substr(0, size);
}

/// Of 2x2 grey pixels.
Sheet decoded(const std::string& chunks) {
    const std::string header = big_endian(2) + big_endian(2) + std::string("\x08\0\0\0\0", 5);
    return decode_sheet("\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) + chunks + png_chunk("IEND", ""),
                        [](std::size_t /*width*/, std::size_t /*height*/) {});
}

const std::string kGreyRows("\0\x10\x20\0\x30\x40", 6);

} // namespace

TEST_CASE("data past a PNG's last row is not inflated", "[formats]") {
    // A reader that went on to the end would find the broken block there, and refuse the picture.
    std::string data = deflated(kGreyRows + std::string(1 << 20, '\0'));
    data.replace(data.size() / 2, data.size(), 100, '\xff');
    CHECK(decoded(png_chunk("IDAT", data)).at(1, 1).rgb == Rgb{0x40, 0x40, 0x40});
}

TEST_CASE("a PNG that lacks rows is refused", "[formats]") {
    CHECK_THROWS_WITH(decoded(png_chunk("IDAT", deflated(kGreyRows.substr(0, 3)))), has("not a readable PNG"));
    CHECK_THROWS_WITH(decoded(png_chunk("IDAT", deflated(kGreyRows).substr(0, 4))), has("not a readable PNG"));
}

TEST_CASE("an interlaced PNG of 16 bits equals its plain twin", "[formats]") {
    const auto colors = [](const char* name) {
        const Sheet sheet = decode_sheet(contents(source_path("tests/cases") / name), [](std::size_t, std::size_t) {});
        std::vector<Rgb> all;
        for (const Rgba pixel : sheet.values()) all.push_back(pixel.rgb);
        return all;
    };
    CHECK((colors("stripes-interlaced.png") == colors("stripes-plain.png")));
}

} // namespace halflight::testing
