#pragma once

#include "halflight/term/layout/canvas.hpp"

namespace halflight {

inline constexpr WindowSize kSmallestWindow{28, 14};

/// Where the picture is on the screen, and which rows of the buffer it shows: `rows` of them, about the horizon.
struct Viewport {
    Area area;
    int rows = kScreenSize;

    int first_row() const { return first_of_middle(rows); }
    /// Whether the frame's curtain hides line `y` of the picture's `lines`. It closes from the picture's own edges.
    static bool is_curtained(const Frame& frame, int y, int lines) {
        return (2 * std::min(y, lines - 1 - y) + 1) * kHorizon <= frame.curtain * lines;
    }
};

struct Layout {
    Viewport picture;
    Area hud;                 ///< One row, which lies over the picture if none is spare.
    std::optional<Area> side; ///< Columns that are spare, for the map.
    bool is_exact = false;    ///< The picture is the buffer itself, dither, minimap and all.
};

/// Nothing if the window is too small to play in.
std::optional<Layout> lay_out(WindowSize size, const Capabilities& capabilities = {}, bool has_map = true);

} // namespace halflight
