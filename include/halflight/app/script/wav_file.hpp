#pragma once

#include "halflight/app/storage/files.hpp"
#include "halflight/sound/mixer.hpp"

struct sf_private_tag;

namespace halflight {

/// A WAV file being written. Every failure throws, so `close` must be called.
class WavFile {
public:
    explicit WavFile(Path path);

    void write(const TickOfSound& sound);
    void close();

private:
    UserError error(std::string_view reason) const;

    Path path_;
    Ticks ticks_ = 0;
    std::unique_ptr<sf_private_tag, int (*)(sf_private_tag*)> file_;
};

} // namespace halflight
