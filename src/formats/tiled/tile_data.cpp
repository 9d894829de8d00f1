#include "halflight/base/bytes.hpp"
#include "halflight/base/text.hpp"
#include "tiled_file.hpp"

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace halflight {
namespace {

using Bytes = std::vector<unsigned char>;

std::vector<Gid> from_csv(std::string_view data) {
    std::vector<Gid> gids;
    for (const std::string_view cell : split(trim(data), ',')) {
        gids.push_back(static_cast<Gid>(require_integer("a tile", trim(cell), 0, UINT32_MAX)));
    }
    return gids;
}

Bytes layer_bytes(std::string_view data) {
    const auto bytes = from_base64(data);
    if (!bytes) throw UserError("a layer's data is not base64");
    return {bytes->begin(), bytes->end()};
}

/// Either kind of header is taken, as Tiled does.
bool inflate_into(const Bytes& packed, Bytes& bytes) {
    constexpr int kZlibOrGzip = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
    stream.next_in = packed.data();
    stream.avail_in = packed.size();
    stream.next_out = bytes.data();
    stream.avail_out = bytes.size();
    const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return is_whole;
}

Bytes unpack(const Bytes& packed, std::string_view compression, std::size_t size) {
    constexpr std::array<std::string_view, 3> kNames{"zlib", "gzip", "zstd"};
    Bytes bytes(size);
    const bool is_whole = kNames[require_word("compression", compression, kNames)] == "zstd"
                              ? ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size
                              : inflate_into(packed, bytes);
    if (!is_whole) throw UserError("a layer's compressed data is damaged, or does not match the layer's size");
    return bytes;
}

} // namespace

std::vector<Gid> decode_tiles(std::string_view data, std::string_view encoding, std::string_view compression,
                              std::size_t tiles) {
    constexpr std::array<std::string_view, 2> kEncodings{"csv", "base64"};
    if (require_word("encoding", encoding, kEncodings) == 0) return from_csv(data);
    Bytes bytes = layer_bytes(data);
    if (!compression.empty()) bytes = unpack(bytes, compression, tiles * sizeof(Gid));
    std::vector<Gid> gids(bytes.size() / sizeof(Gid));
    for (std::size_t i = 0; i < gids.size() * sizeof(Gid); ++i) {
        gids[i / sizeof(Gid)] |= Gid{bytes[i]} << (8 * (i % sizeof(Gid)));
    }
    return gids;
}

} // namespace halflight
