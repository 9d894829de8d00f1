#pragma once

#include "halflight/app/cli/commands.hpp"
#include "halflight/app/storage/files.hpp"
#include "halflight/formats/media/picture.hpp"
#include "halflight/formats/script/trace.hpp"
#include "halflight/sound/mixer.hpp"

struct sf_private_tag;

namespace halflight {

/// The files that `run` adds to after every tick. Nothing is drawn or mixed unless one of them needs it.
class RunOutputs {
public:
    explicit RunOutputs(const RunArguments& arguments);

    void after_tick(const Game& game, Events events);
    /// Must be called: it is where a full disk shows.
    void close(const Game& game);

private:
    const Frame& drawn(const Game& game);
    void write_sound(const Game& game, Events events);

    std::unique_ptr<Frame> frame_ = std::make_unique<Frame>();
    Ticks drawn_tick_ = -1;
    Tracer tracer_;
    Mixer mixer_;
    std::optional<OutputFile> trace_;
    std::optional<OutputFile> frames_;
    std::optional<OutputFile> gif_file_;
    std::optional<GifWriter> gif_;
    Path wav_path_;
    std::unique_ptr<sf_private_tag, int (*)(sf_private_tag*)> wav_;
};

} // namespace halflight
