#include "halflight/app/script/run_outputs.hpp"

#include "halflight/formats/script/script.hpp"
#include "halflight/render/art/font.hpp"
#include "halflight/render/draw.hpp"

#include <fmt/format.h>
#include <sndfile.h>

namespace halflight {
namespace {

UserError wav_error(const Path& path, const char* reason) {
    return UserError{fmt::format("cannot write {}: {}", path.string(), reason)};
}

} // namespace

RunOutputs::RunOutputs(const RunArguments& arguments) : wav_path_(arguments.wav), wav_(nullptr, sf_close) {
    const auto gif_scale = static_cast<int>(require_integer("--gif-scale", arguments.gif_scale, 1, kMaxPictureScale));
    if (!arguments.trace.empty()) trace_.emplace(arguments.trace);
    if (!arguments.frames.empty()) frames_.emplace(arguments.frames);
    if (!arguments.gif.empty()) {
        gif_.emplace([&file = gif_file_.emplace(arguments.gif)](std::string_view bytes) { file.write(bytes); },
                     gif_scale);
    }
    if (!arguments.wav.empty()) {
        SF_INFO format{.samplerate = kSampleRate, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
        wav_.reset(sf_open(wav_path_.c_str(), SFM_WRITE, &format));
        if (!wav_) throw wav_error(wav_path_, sf_strerror(nullptr));
    }
}

const Frame& RunOutputs::drawn(const Game& game) {
    if (drawn_tick_ != game.tick) draw(game, *frame_);
    drawn_tick_ = game.tick;
    return *frame_;
}

void RunOutputs::write_sound(const Game& game, Events events) {
    constexpr Ticks kLongestWav = 12 * 3600 * kTicksPerSecond; // Its sizes have 32 bits.
    if (game.tick > kLongestWav) throw wav_error(wav_path_, "a WAV file holds at most 12 hours");
    const TickOfSound sound = mixer_.mix(game, events);
    if (sf_write_short(wav_.get(), sound.data(), count(sound)) != count(sound)) {
        throw wav_error(wav_path_, sf_strerror(wav_.get()));
    }
}

void RunOutputs::after_tick(const Game& game, Events events) {
    if (trace_) trace_->write(tracer_.line(game, screen_text(game)));
    if (frames_) {
        const Pixels pixels = flatten(drawn(game));
        frames_->write({reinterpret_cast<const char*>(pixels.data()), pixels.size()});
    }
    if (gif_ && game.tick % GifWriter::kTicksPerFrame == 0) gif_->add(flatten_with_text(drawn(game)));
    if (wav_) write_sound(game, events);
}

void RunOutputs::close(const Game& game) {
    if (gif_) {
        if (game.tick == 0 || game.tick % GifWriter::kTicksPerFrame != 0) gif_->add(flatten_with_text(drawn(game)));
        gif_->finish();
    }
    for (std::optional<OutputFile>* file : {&trace_, &frames_, &gif_file_}) {
        if (*file) (*file)->close();
    }
    if (const int error = wav_ ? sf_close(wav_.release()) : 0; error != 0) {
        throw wav_error(wav_path_, sf_error_number(error));
    }
}

} // namespace halflight
