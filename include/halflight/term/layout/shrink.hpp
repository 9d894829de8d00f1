#pragma once

#include "halflight/base/frame.hpp"

namespace halflight {

/// The middle `rows` of the scene at another size, with the curtain closing from its edges. Each dot is a pixel of its
/// block's commonest material. A block with any of a key or the exit in it shows that instead.
Grid<ScenePixel, Pixel> shrink(const Frame& frame, int rows, int width, int height);

} // namespace halflight
