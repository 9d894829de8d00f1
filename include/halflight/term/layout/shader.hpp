#pragma once

#include "halflight/term/layout/colors.hpp"

#include <bit>

namespace halflight {

/// Gives a pixel of the scene its colour in a terminal, by the frame's palette.
class Shader {
public:
    /// One that is kept from frame to frame, since it remembers its answers.
    static Shader& kept_for(const Palette& palette, ColorDepth depth);

    TermColor operator()(ScenePixel pixel) {
        const auto key = std::bit_cast<std::uint32_t>(pixel);
        Answer& answer = answers_[key * 0x9e3779b1U >> 21U];
        if (answer.key != key) answer = {key, work_out(pixel)};
        return answer.color;
    }

private:
    struct Answer {
        std::uint32_t key = UINT32_MAX;
        TermColor color = TermColor::black;
    };

    TermColor work_out(ScenePixel pixel) const;

    Palette palette_;
    ColorDepth depth_ = ColorDepth::indexed;
    std::array<Answer, 2048> answers_;
};

} // namespace halflight
