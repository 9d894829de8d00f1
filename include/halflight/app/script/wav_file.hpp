#pragma once

#include "halflight/app/storage/files.hpp"
#include "halflight/sound/mixer.hpp"

#include <fstream>

namespace halflight {

/// A WAV file being written. Every failure throws, so `close` must be called.
class WavFile {
public:
    explicit WavFile(Path path);

    void write(const TickOfSound& sound);
    void close();

private:
    void write_header();

    Path path_;
    Ticks ticks_ = 0;
    std::ofstream file_;
};

} // namespace halflight
