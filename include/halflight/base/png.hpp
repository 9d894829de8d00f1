#pragma once

#include "halflight/base/frame.hpp"

#include <span>

namespace halflight {

/// Whole rows of the buffer as a palette PNG, with each pixel a square of `scale`.
std::string encode_png(std::span<const SwatchId> rows, int scale);

} // namespace halflight
