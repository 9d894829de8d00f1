#include "halflight/term/layout/shader.hpp"

namespace halflight {

Shader& Shader::kept_for(const Palette& palette, ColorDepth depth) {
    static Shader shader;
    if (shader.palette_ != palette || shader.depth_ != depth) {
        shader.palette_ = palette;
        shader.depth_ = depth;
        shader.answers_.fill({});
    }
    return shader;
}

TermColor Shader::work_out(ScenePixel pixel) const {
    if (depth_ == ColorDepth::sixteen || depth_ == ColorDepth::mono) {
        return term_color(palette_.dithered(pixel, pixel.is_goal ? kFullDither - 1 : kFullDither / 2 - 1), depth_);
    }
    const auto chosen = depth_ == ColorDepth::indexed ? palette_.xterm_color(pixel) : std::nullopt;
    return chosen ? xterm_color(*chosen) : term_color(palette_.real_color(pixel), depth_);
}

} // namespace halflight
