#pragma once

#include <algorithm>
#include <cmath>

namespace halflight {

inline constexpr int kScreenSize = 128;

/// A picture of the middle `rows` of the 128x128 buffer, in `width` by `height` dots. It has no more dots than pixels.
struct Raster {
    int rows = kScreenSize;
    int width = kScreenSize;
    int height = kScreenSize;

    bool operator==(const Raster&) const = default;

    int first_row() const { return (kScreenSize - rows) / 2; }
    /// In pixels.
    double dot_height() const { return static_cast<double>(rows) / height; }
    /// The middle of a dot, in pixels from the buffer's corner.
    double x_of(int column) const { return (column + 0.5) * kScreenSize / width; }
    double y_of(int line) const { return first_row() + (line + 0.5) * rows / height; }
    /// A place in the buffer, in dots from the picture's corner.
    double column_of(double x) const { return x * width / kScreenSize; }
    double line_of(double y) const { return (y - first_row()) * height / rows; }
    /// The first dot whose middle is past an edge, or the end of the picture.
    int column_from(double x) const { return nearest_edge(column_of(x), width); }
    int line_from(double y) const { return nearest_edge(line_of(y), height); }

private:
    static int nearest_edge(double place, int dots) {
        return (static_cast<int>(2 * std::clamp<double>(place, 0, dots)) + 1) / 2;
    }
};

} // namespace halflight
