#pragma once

#include "halflight/term/layout/compose.hpp"
#include "halflight/term/paint/image_sender.hpp"
#include "halflight/term/paint/rationer.hpp"

namespace halflight {

/// Turns each frame into the bytes that get a terminal there from the last one. With PictureKind::pixels a level's
/// picture goes as an image, which whoever drops the presenter must delete.
class Presenter {
public:
    /// `slots` are the terminal's colours, if a palette has been loaded.
    Presenter(std::unique_ptr<Painter> painter, Capabilities capabilities, const std::optional<Slots>& slots = {});

    Presented present(const Frame& frame, const Overlay& overlay, WindowSize size, Budget budget);
    /// The screen may hold anything, so the next frame is shown whole.
    void forget();

private:
    Capabilities capabilities_;
    std::optional<SlotMap> slots_;
    Rationer cells_;
    ImageSender image_;
};

} // namespace halflight
