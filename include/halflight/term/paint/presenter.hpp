#pragma once

#include "halflight/base/time.hpp"
#include "halflight/term/layout/compose.hpp"
#include "halflight/term/paint/painter.hpp"

namespace halflight {

/// How much a frame may cost.
struct Quality {
    Detail detail;
    double most_bytes = kForever; ///< Roughly. What does not fit may be left for a later frame.
    bool hurries = false;         ///< The link has so much room that time matters more than bytes.
};

struct Presented {
    std::string bytes; ///< Empty if nothing has changed.
    bool is_complete = true;
};

/// A way of showing the picture: it turns each frame into the bytes that get a terminal there from the last one.
class Presenter {
public:
    Presenter() = default;
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    virtual ~Presenter() = default;

    virtual Presented present(const Frame& frame, const Overlay& overlay, WindowSize size, Quality quality) = 0;
    /// The screen may hold anything, so the next frame is shown whole.
    virtual void forget() = 0;
};

/// Composes characters, and has the painter send those that changed.
std::unique_ptr<Presenter> make_cell_presenter(std::unique_ptr<Painter> painter, Capabilities capabilities);
/// Sends a level's picture as an image, by the kitty graphics protocol, and has the painter put the text on top.
/// The image is small at any coarseness above 0. Whoever drops this presenter must delete its images.
std::unique_ptr<Presenter> make_pixel_presenter(std::unique_ptr<Painter> painter, Capabilities capabilities);

} // namespace halflight
