#pragma once

#include "halflight/term/paint/brush.hpp"

#include <span>

namespace halflight {

/// A way to paint a stroke.
struct StrokeVisit {
    int stroke = 0;
    int start = 0; ///< The column, from the stroke's `earliest` to its `first`.
    int stop = 0;  ///< Where printing stops and leaves the cursor. Any of the stroke from there on is erased.
};

/// Finds a cheap way for the cursor to go round the strokes of a pass. It keeps its lists, to save allocating them.
class Tour {
public:
    explicit Tour(MoveCosts costs) : move_cost_(std::move(costs)) {}

    /// The strokes are in order, row by row. The answer lasts until the next call.
    const std::vector<StrokeVisit>& plan(const Brush& brush, std::span<const Stroke> strokes, CellPlace cursor);

private:
    /// Strokes that each lead cheaply into the next, a row or two further down.
    struct Chain {
        int head = 0;
        int foot = 0;
        int column = 0; ///< Where the foot starts.
    };
    struct Link {
        int cost = 0;
        int stroke = 0;
        int chain = 0;
        int column = 0;
    };
    /// A chain as seen from outside.
    struct Leg {
        int head = 0;
        int earliest = 0; ///< It may be entered from this column to that of `entry`, at no cost.
        CellPlace entry;
        CellPlace exit;
        int cost = 0; ///< Of coming from the leg before.
    };
    /// The cheapest way found to paint the strokes up to one, and to leave the cursor in some place.
    struct Way {
        StrokeVisit visit;
        CellPlace cursor;
        int cost = 0;
        int before = 0; ///< The way that it goes on from.
    };

    bool is_erased(const Stroke& stroke) const;
    CellPlace exit_of(const Stroke& stroke, int stop) const;
    Link link(int chain, int stroke) const;
    void form_chains();
    void order_chains(CellPlace cursor);
    void add_ways(int index, int before, int start, int rivals);
    void choose_ways(CellPlace cursor);

    MoveCosts move_cost_;
    int width_ = 0;
    bool can_erase_ = false;
    std::span<const Stroke> strokes_;
    std::vector<Chain> chains_;
    std::vector<int> open_; ///< The chains that end near enough to go on.
    std::vector<Link> links_;
    std::vector<int> next_; ///< For each stroke, the one after it in its chain.
    std::vector<Leg> legs_;
    std::vector<Way> ways_;
    std::vector<StrokeVisit> visits_;
};

} // namespace halflight
