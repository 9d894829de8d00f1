#pragma once

#include "halflight/base/actions.hpp"
#include "halflight/term/layout/layout.hpp"

namespace halflight {

/// What the terminal shows besides the game's own frame.
struct Overlay {
    std::vector<std::string> status; ///< Low in the picture.
    bool help = false;
    bool large_map = false;
    bool clock_rests = false;   ///< The player is idle, so the clock is not kept up to date, and must not seem to be.
    bool walks_on = false;      ///< By itself, so the player must be told how to stop.
    std::string_view idle_note; ///< Below the status, and quieter.
    KeyHelp keys = key_help();
};

/// With PictureKind::pixels, the cells that the picture shows through are TermColor::own.
Canvas compose_canvas(const Frame& frame, const Overlay& overlay, WindowSize size, Capabilities capabilities);
inline Cells compose(const Frame& frame, const Overlay& overlay, WindowSize size, Capabilities capabilities) {
    return compose_canvas(frame, overlay, size, capabilities).cells;
}

// The parts of `compose`.
void draw_picture(Canvas& canvas, const Viewport& viewport, const Frame& frame);
/// The dithered buffer, at a whole multiple of its size.
void draw_buffer(Canvas& canvas, const Area& area, const Frame& frame, bool with_minimap);
void draw_hud(Canvas& canvas, const Area& row, const Frame& frame, const Overlay& overlay);
void draw_help(Canvas& canvas, const Frame& frame, const KeyHelp& keys);

/// The map around the player in characters, in the top right of the area. A tile is two columns, or a half block if
/// that would show too little. Returns the cells that it took.
Area draw_map(Canvas& canvas, const Area& area, const MapView& map);
/// As large as the area allows, with a legend.
void draw_large_map(Canvas& canvas, const Area& area, const MapView& map);

} // namespace halflight
