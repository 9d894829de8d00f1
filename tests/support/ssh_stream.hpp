#pragma once

#include <zlib.h>

#include <string>

namespace halflight::testing {

/// What OpenSSH puts on the link for what a program writes.
class SshStream {
public:
    static constexpr std::size_t kPacketOverhead = 38; ///< It is 34 to 41.

    explicit SshStream(bool compresses) : compresses_(compresses) { deflateInit(&zlib_, 6); }
    SshStream(const SshStream&) = delete;
    SshStream& operator=(const SshStream&) = delete;
    ~SshStream() { deflateEnd(&zlib_); }

    /// Without the packet's own bytes.
    std::size_t payload_of(std::string bytes) {
        if (!compresses_) return bytes.size();
        std::string packed(bytes.size() + 100, '\0');
        zlib_.next_in = reinterpret_cast<Bytef*>(bytes.data());
        zlib_.avail_in = bytes.size();
        zlib_.next_out = reinterpret_cast<Bytef*>(packed.data());
        zlib_.avail_out = packed.size();
        deflate(&zlib_, Z_PARTIAL_FLUSH);
        return packed.size() - zlib_.avail_out;
    }
    double size_of(std::string_view bytes) {
        return static_cast<double>(payload_of(std::string(bytes)) + kPacketOverhead);
    }

private:
    bool compresses_;
    z_stream zlib_{};
};

} // namespace halflight::testing
