#pragma once

#include <limits>

namespace halflight {

/// A span of time, or a moment on a clock that the caller keeps.
using Seconds = double;
inline constexpr Seconds kForever = std::numeric_limits<double>::infinity();

} // namespace halflight
