#pragma once

#include "halflight/base/frame.hpp"

namespace halflight {

/// The indexed buffer with the frame's text drawn in, for pictures that leave the terminal.
Pixels flatten_with_text(const Frame& frame);

} // namespace halflight
