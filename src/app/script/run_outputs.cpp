#include "halflight/app/script/run_outputs.hpp"

#include "halflight/render/art/font.hpp"
#include "halflight/render/draw.hpp"

namespace halflight {

RunOutputs::RunOutputs(const Request& request) {
    if (request.has("trace")) trace_.emplace(request.text("trace"));
    if (request.has("frames")) frames_.emplace(request.text("frames"));
    if (request.has("gif")) {
        gif_.emplace([&file = gif_file_.emplace(request.text("gif"))](std::string_view bytes) { file.write(bytes); },
                     request.integer("gif-scale"));
    }
    if (request.has("wav")) wav_.emplace(request.text("wav"));
}

const Frame& RunOutputs::drawn(const Game& game) {
    if (drawn_tick_ != game.tick) draw(game, *frame_);
    drawn_tick_ = game.tick;
    return *frame_;
}

void RunOutputs::after_tick(const Game& game, Events events) {
    if (trace_) trace_->write(tracer_.line(game, screen_text(game)));
    if (frames_) {
        const Pixels pixels = flatten(drawn(game));
        frames_->write({reinterpret_cast<const char*>(pixels.data()), pixels.size()});
    }
    if (gif_ && game.tick % GifWriter::kTicksPerFrame == 0) gif_->add(flatten_with_text(drawn(game)));
    if (wav_) wav_->write(mixer_.mix(game, events));
}

void RunOutputs::close(const Game& game) {
    drawn_tick_ = -1; // A step that takes no tick may have moved the player.
    if (gif_) {
        if (game.tick == 0 || game.tick % GifWriter::kTicksPerFrame != 0) gif_->add(flatten_with_text(drawn(game)));
        gif_->finish();
    }
    for (std::optional<OutputFile>* file : {&trace_, &frames_, &gif_file_}) {
        if (*file) (*file)->close();
    }
    if (wav_) wav_->close();
}

} // namespace halflight
