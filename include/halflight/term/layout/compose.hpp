#pragma once

#include "halflight/base/actions.hpp"
#include "halflight/term/layout/canvas.hpp"

namespace halflight {

inline constexpr WindowSize kSmallestWindow{28, 14};
/// From 0, sharp, up to this. Coarser pictures cost fewer bytes.
inline constexpr int kCoarsest = 3;

/// What the terminal shows besides the game's own frame.
struct Overlay {
    std::vector<std::string> status; ///< Low in the panel or, without one, in the picture.
    bool help = false;
    KeyHelp keys = key_help();
};

struct Layout {
    Area picture;
    std::optional<Area> panel;
};

/// Nothing if the window is too small to play in.
std::optional<Layout> lay_out(WindowSize size, bool wants_panel = true);

Cells compose(const Frame& frame, const Overlay& overlay, WindowSize size, Capabilities capabilities,
              int coarseness = 0);

// The parts of `compose`.
void draw_picture(Canvas& canvas, const Area& area, const Frame& frame, int coarseness);
/// Whether the picture is the buffer itself, minimap and all.
bool is_exact(const Area& picture, Capabilities capabilities);
void draw_panel(Canvas& canvas, const Area& area, const Frame& frame, const KeyHelp& keys);
void draw_help(Canvas& canvas, const Frame& frame, const KeyHelp& keys);

} // namespace halflight
