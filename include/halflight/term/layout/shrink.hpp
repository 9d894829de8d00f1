#pragma once

#include "halflight/base/frame.hpp"

namespace halflight {

/// A pixel of a shrunken picture.
struct Dot {
    Color color = color::black;
    bool is_goal = false;
};

enum class Dither { afresh, none };

/// The scene and the curtain at another size. Each dot takes the commonest material of its block, and its fog is
/// dithered again in dots. A block with any of a key or the exit in it shows that instead.
Grid<Dot, Pixel> shrink(const Frame& frame, int width, int height, Dither dither);

} // namespace halflight
