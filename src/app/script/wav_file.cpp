#include "halflight/app/script/wav_file.hpp"

#include <bit>

namespace halflight {

static_assert(std::endian::native == std::endian::little, "a WAV file's numbers are written as they are in memory");

WavFile::WavFile(Path path) : path_(std::move(path)), file_(path_, std::ios::binary) {
    write_header();
}

/// One channel of 16-bit samples.
void WavFile::write_header() {
    const auto bytes = static_cast<std::uint32_t>(ticks_ * sizeof(TickOfSound));
    const auto tag = [](const char* name) {
        return std::bit_cast<std::uint32_t>(std::array{name[0], name[1], name[2], name[3]});
    };
    const std::array<std::uint32_t, 11> header{tag("RIFF"),  36 + bytes,  tag("WAVE"), tag("fmt "),
                                               16,           1 | 1 << 16, kSampleRate, 2 * kSampleRate,
                                               2 | 16 << 16, tag("data"), bytes};
    if (!file_.seekp(0).write(reinterpret_cast<const char*>(header.data()), sizeof(header)).flush()) {
        throw file_error("write", path_);
    }
}

void WavFile::write(const TickOfSound& sound) {
    constexpr Ticks kLongest = 12 * 3600 * kTicksPerSecond; // Its sizes have 32 bits.
    if (++ticks_ > kLongest) throw UserError("cannot write " + path_.string() + ": a WAV file holds at most 12 hours");
    if (!file_.write(reinterpret_cast<const char*>(sound.data()), sizeof(sound))) throw file_error("write", path_);
}

void WavFile::close() {
    write_header();
    file_.close();
    if (!file_) throw file_error("write", path_);
}

} // namespace halflight
