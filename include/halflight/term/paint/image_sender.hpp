#pragma once

#include "halflight/term/layout/layout.hpp"
#include "halflight/term/paint/budget.hpp"

namespace halflight {

/// Sends a level's picture as an image, by the kitty graphics protocol.
class ImageSender {
public:
    /// It shows through those of the cells that are TermColor::own.
    Presented send(const Frame& frame, const Viewport& viewport, const Cells& cells, Budget budget);
    /// Empty if no image is up.
    std::string remove();
    void forget() { shown_.clear(); }

private:
    int id_ = 0; ///< Of the image that is up, if there is one.
    std::vector<SwatchId> shown_;
    std::vector<Area> areas_;
    bool shown_moving_ = false;
    Tolerance tolerance_;
};

} // namespace halflight
