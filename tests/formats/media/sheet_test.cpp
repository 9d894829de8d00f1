#include "halflight/app/storage/level_source.hpp"
#include "halflight/formats/media/sheet.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/process.hpp"

#include <zlib.h>

#include <set>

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

TEST_CASE("greens stay green, and two browns stay two", "[formats]") {
    const Sheet greens = decode_sheet(contents(source_path("tests/cases/greens.png")), [](std::size_t, std::size_t) {});
    const Texture lawn = texture_of(greens, {{}, 8, 8});
    CHECK(std::set<Texel>(lawn.begin(), lawn.end()) == std::set<Texel>{color::pine, color::green});

    Sheet browns(8, 8, {{160, 110, 60}, 255});
    for (int i = 0; i < 16; ++i) browns.at(i % 8, i / 8).rgb = {120, 72, 40};
    const Texture planks = texture_of(browns, {{}, 8, 8});
    CHECK(planks.at(0, 7) == color::brown);
    CHECK(planks.at(0, 0) == color::slate);
}

TEST_CASE("olive does not turn orange, nor a dark brown blue", "[formats]") {
    CHECK(nearest_color({130, 135, 50}) == color::pine);
    CHECK(nearest_color({170, 190, 60}) == color::green);
    CHECK(nearest_color({64, 48, 32}) == color::slate);
    CHECK(nearest_color({32, 40, 70}) == color::navy);
}

TEST_CASE("a faint pattern is kept", "[formats]") {
    Sheet tiles(8, 8, {{190, 190, 190}, 255});
    for (int x = 0; x < 8; ++x) tiles.at(x, 0).rgb = {184, 184, 184};
    const Texture texture = texture_of(tiles, {{}, 8, 8});
    CHECK(texture.at(0, 7) == color::silver);
    CHECK(texture.at(0, 0) != color::silver);
}

TEST_CASE("a sheet's margin, spacing and colour key are not part of its textures", "[formats]") {
    const auto texture_in = [](const std::string& entry) {
        const LevelFile file = read_level_file(room_text("wall = 't'\n[textures]\nt = " + entry),
                                               files_beside(source_path("tests/cases/keyed.toml")));
        return std::pair(file.level.value().sprites.at(0).frames.at(0), file.diagnostics.all().size());
    };
    const auto [cell, findings] = texture_in("{ file = 'spaced.png', size = 8, column = 3, margin = 1, spacing = 2 }");
    CHECK(std::set<Texel>(cell.begin(), cell.end()).size() == 1);
    CHECK(findings == 0);
    CHECK(texture_in("{ file = 'spaced.png', size = 8, column = 3 }").second == 1);
    CHECK(std::ranges::count(texture_in("'keyed.png'").first, kClear) == 52);
    CHECK(std::ranges::count(texture_in("{ file = 'keyed.png', transparent = '#FFEC27' }").first, kClear) == 12);
}

} // namespace halflight::testing
