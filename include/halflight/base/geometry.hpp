#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <vector>

namespace halflight {

/// A place or a direction on the map, in tiles. y grows down the map.
struct Vec2 {
    double x = 0;
    double y = 0;
    bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator*(Vec2 a, double factor) {
    return {a.x * factor, a.y * factor};
}
constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
/// To the right of a direction, since y grows down the map.
constexpr Vec2 right_of(Vec2 direction) {
    return {-direction.y, direction.x};
}

// Not std::hypot: the spec's rounding is that of this formula.
inline double distance(Vec2 a, Vec2 b) {
    return std::sqrt(dot(a - b, a - b));
}
inline Vec2 heading(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

/// A place in a grid, from 0. `Unit` keeps map tiles, pixels and a terminal's cells from being mixed up.
template <class Unit>
struct Point {
    int x = 0;
    int y = 0;
    bool operator==(const Point&) const = default;
};

using Tile = Point<struct OfMap>;
using Pixel = Point<struct OfPicture>;

constexpr Tile operator+(Tile a, Tile b) {
    return {a.x + b.x, a.y + b.y};
}
inline Tile tile_at(Vec2 place) {
    // Without SSE4, std::floor is several times slower.
    const Tile cut{static_cast<int>(place.x), static_cast<int>(place.y)};
    return {cut.x - (place.x < cut.x ? 1 : 0), cut.y - (place.y < cut.y ? 1 : 0)};
}
constexpr Vec2 centre(Tile tile) {
    return {tile.x + 0.5, tile.y + 0.5};
}
inline constexpr std::array<Tile, 4> kNeighbours{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// An axis-aligned area of the map.
struct Box {
    Vec2 low;
    Vec2 high;

    static constexpr Box around(Vec2 place, double reach) {
        return {{place.x - reach, place.y - reach}, {place.x + reach, place.y + reach}};
    }
    constexpr Box joined(const Box& other) const {
        return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
                {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
    }
    /// Its `high` is below its `low` if the two do not meet.
    constexpr Box shared_with(const Box& other) const {
        return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
                {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
    }
    constexpr bool has_area() const { return low.x < high.x && low.y < high.y; }
    constexpr Vec2 middle() const { return (low + high) * 0.5; }
    constexpr Vec2 nearest(Vec2 place) const {
        return {std::clamp(place.x, low.x, high.x), std::clamp(place.y, low.y, high.y)};
    }
    /// The nearest place that is this far from the edges, or as far as can be.
    constexpr Vec2 nearest_inside(Vec2 place, double margin) const {
        const Vec2 in{std::min(margin, (high.x - low.x) / 2), std::min(margin, (high.y - low.y) / 2)};
        return {std::min(std::max(place.x, low.x + in.x), high.x - in.x),
                std::min(std::max(place.y, low.y + in.y), high.y - in.y)};
    }
    constexpr bool contains(Vec2 place) const { return nearest(place) == place; }
};

/// A rectangle of values, stored row by row.
template <class T, class Place = Tile>
class Grid {
public:
    Grid() = default;
    Grid(int width, int height, T fill = {})
        : width_(width), height_(height), values_(static_cast<std::size_t>(width) * height, fill) {}

    int width() const { return width_; }
    int height() const { return height_; }
    bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }
    bool contains(Place place) const { return contains(place.x, place.y); }
    std::size_t index(Place place) const {
        assert(contains(place));
        return static_cast<std::size_t>(place.y) * width_ + place.x;
    }
    T& operator[](Place place) { return values_[index(place)]; }
    const T& operator[](Place place) const { return values_[index(place)]; }
    T& at(int x, int y) { return (*this)[{x, y}]; }
    const T& at(int x, int y) const { return (*this)[{x, y}]; }
    const std::vector<T>& values() const { return values_; }

    /// Calls `visit(place)` for every place, row by row.
    template <class Visit>
    void each_place(Visit visit) const {
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) visit(Place{x, y});
        }
    }
    bool operator==(const Grid&) const = default;

private:
    int width_ = 0;
    int height_ = 0;
    std::vector<T> values_;
};

/// A container's size as an int. Every list in the game has a limit far below its range.
template <class Container>
constexpr int count(const Container& items) {
    return static_cast<int>(items.size());
}

} // namespace halflight
