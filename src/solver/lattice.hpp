#pragma once

#include "halflight/world/world.hpp"

#include <limits>

namespace halflight {

inline constexpr float kNoWay = std::numeric_limits<float>::infinity();

/// Somewhere to walk to. The way ends at a point within `reach` that sees it, and goes straight on from there.
struct Goal {
    Vec2 at;
    double reach = 0.8;
};

/// Whether the gate is open, or is being opened.
bool lets_through(const World& world, int gate);

/// Evenly spaced points of the floor, with room to stand on each, between which the planner walks.
class Lattice {
public:
    /// `fineness` is the number of points along a tile.
    Lattice(const World& world, int fineness);

    int fineness() const { return fineness_; }
    Vec2 place(int point) const {
        const int row = point / width_;
        return Vec2{static_cast<double>(point % width_), static_cast<double>(row)} * (1.0 / fineness_);
    }
    /// By point, what passing it costs now in tiles of detour, or kNoWay.
    std::vector<float> tolls(const World& world) const;

    template <class Visit>
    void each_near(Vec2 at, double reach, Visit visit) const {
        const auto first = [&](double middle) {
            return std::max(0, static_cast<int>(std::ceil((middle - reach) * fineness_)));
        };
        const auto last = [&](double middle, int size) {
            return std::min(size - 1, static_cast<int>((middle + reach) * fineness_));
        };
        for (int y = first(at.y); y <= last(at.y, height_); ++y) {
            for (int x = first(at.x); x <= last(at.x, width_); ++x) {
                if (distance(place(y * width_ + x), at) <= reach) visit(y * width_ + x);
            }
        }
    }

    /// Calls `visit(other, length)` for each open point next to this one. No corner is cut.
    template <class Visit>
    void each_step(int point, const std::vector<float>& tolls, Visit visit) const {
        const std::array<int, 4> offsets{1, width_, -1, -width_};
        const float length = 1.0F / static_cast<float>(fineness_);
        for (int way = 0; way < 4; ++way) {
            const int straight = point + offsets[way];
            if (tolls[straight] == kNoWay) continue;
            visit(straight, length);
            const int aside = offsets[(way + 1) % 4];
            if (tolls[point + aside] <= tolls[point] && tolls[straight] <= tolls[point] &&
                tolls[straight + aside] != kNoWay) {
                visit(straight + aside, length * 1.4142F);
            }
        }
    }

private:
    int fineness_;
    int width_;
    int height_;
    std::vector<float> fixed_;
    std::vector<int> changing_; ///< The points by something that opens or breaks.
};

/// How far each point of a lattice is from one goal, in tiles.
class Distances {
public:
    /// With `start`, it is filled only as far as that and a stretch beyond, for retreats.
    Distances(const World& world, const Lattice& lattice, std::vector<float> tolls, Goal goal,
              std::optional<Vec2> start = {});

    const Lattice& lattice() const { return *lattice_; }
    const std::vector<float>& tolls() const { return tolls_; }
    int filled() const { return filled_; }
    /// At the point that is nearest to the goal.
    float least() const { return least_; }
    float operator[](int point) const { return costs_[point]; }

    /// From the best point within `reach` that sees the place; kNoWay if there is none.
    double cost_at(const World& world, Vec2 place, double reach = 0.8) const;
    /// The first points of the way from a place; none if there is no way.
    std::vector<int> way_from(const World& world, Vec2 place, int most) const;

private:
    std::optional<int> way_in(const World& world, Vec2 place, double reach) const;

    const Lattice* lattice_;
    std::vector<float> tolls_;
    std::vector<float> costs_;
    std::vector<int> next_; ///< By point: the one after it on the way, or itself at the end.
    int filled_ = 0;
    float least_ = 0;
};

} // namespace halflight
