#pragma once

#include "halflight/app/flags/request.hpp"
#include "halflight/app/script/wav_file.hpp"
#include "halflight/app/storage/files.hpp"
#include "halflight/formats/media/picture.hpp"
#include "halflight/formats/script/trace.hpp"
#include "halflight/sound/mixer.hpp"

namespace halflight {

/// The files that `run` adds to after every tick. Nothing is drawn or mixed unless one of them needs it.
class RunOutputs {
public:
    explicit RunOutputs(const Request& request);

    void after_tick(const Game& game, Events events);
    /// Must be called: it is where a full disk shows.
    void close(const Game& game);

private:
    const Frame& drawn(const Game& game);

    std::unique_ptr<Frame> frame_ = std::make_unique<Frame>();
    Ticks drawn_tick_ = -1;
    Tracer tracer_;
    Mixer mixer_;
    std::optional<OutputFile> trace_;
    std::optional<OutputFile> frames_;
    std::optional<OutputFile> gif_file_;
    std::optional<GifWriter> gif_;
    std::optional<WavFile> wav_;
};

} // namespace halflight
