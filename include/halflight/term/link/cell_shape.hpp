#pragma once

#include "halflight/term/layout/cells.hpp"

#include <optional>

namespace halflight {

/// In the screen's own pixels. 0 where it is not known.
struct PixelSize {
    int width = 0;
    int height = 0;
};

/// Works out a cell's height over its width from the best of what the terminal has said.
struct CellShape {
    WindowSize window;
    PixelSize cell;        ///< The answer to CSI 16 t.
    PixelSize tty_window;  ///< From the tty's size.
    PixelSize told_window; ///< The answer to CSI 14 t.

    /// Nothing if there is no report that a real font could have.
    std::optional<double> value() const {
        // Some SSH libraries claim this size for every window.
        const bool is_made_up = tty_window.width == 640 && tty_window.height == 480;
        if (const auto shape = shape_of(cell, {1, 1})) return shape;
        if (const auto shape = shape_of(tty_window, window); shape && !is_made_up) return shape;
        return shape_of(told_window, window);
    }

private:
    static std::optional<double> shape_of(PixelSize pixels, WindowSize cells) {
        constexpr double kSquattest = 1.25;
        constexpr double kTallest = 3;
        if (cells.columns <= 0 || cells.rows <= 0) return std::nullopt;
        // Whole pixels: what is left over is the window's border.
        const int width = pixels.width / cells.columns;
        const int height = pixels.height / cells.rows;
        if (width < 2 || height < kSquattest * width || height > kTallest * width) return std::nullopt;
        return static_cast<double>(height) / width;
    }
};

} // namespace halflight
