#include "halflight/term/paint/brush.hpp"

namespace halflight {
namespace {

constexpr int kMoveCost = 3; // What it usually takes to reach another stroke.

bool all_coverable(const Brush& brush, int from, int to) {
    while (from < to && brush.is_coverable(from)) ++from;
    return from == to;
}

/// Whether painting on from `from` up to `to` is no dearer than moving there.
bool is_worth_bridging(const Brush& brush, int from, int to) {
    int cost = 0;
    for (int cell = from; cell < to && cost <= kMoveCost; ++cell) {
        const bool is_ascii = brush.dirty.wanted(cell).glyph < 0x80;
        cost += brush.is_coverable(cell) ? 1 : !brush.is_drawable(cell) ? kMoveCost + 1 : is_ascii ? 1 : 3;
    }
    return cost <= kMoveCost;
}

/// What it would take to paint again the right cells between two strokes; at least `limit` if they must stay.
int repair_cost(const Brush& brush, int from, int to, int limit) {
    const DirtyCells& dirty = brush.dirty;
    int cost = 0;
    for (int cell = from; cell < to && cost < limit; ++cell) {
        if (brush.is_coverable(cell)) continue;
        const Cell wanted = dirty.wanted(cell);
        if (!wanted.is_solid() || dirty.has_had_turn(wanted.bg)) return limit;
        const int first = cell;
        while (dirty.wanted(cell + 1) == wanted && !dirty.is_pending(cell + 1)) ++cell;
        // Next to a cell of its own colour that is to be painted anyway, it needs no move of its own.
        const bool joins = dirty.wanted(first - 1) == wanted || dirty.wanted(cell + 1) == wanted;
        cost += (joins ? 0 : 2) + std::min(cell + 1 - first, 2);
    }
    return cost;
}

/// Where it saves bytes, erases straight across a thin line of another colour, and leaves that to be painted again.
int join_across_lines(const Brush& brush, int row, std::vector<Stroke>& strokes) {
    int joined = 0;
    for (int i = 0; i + 1 < count(strokes);) {
        Stroke& left = strokes[i];
        const Stroke right = strokes[i + 1];
        const int saved = kMoveCost + brush.plain_cost(left.end - left.first) +
                          brush.plain_cost(right.end - right.first) - brush.plain_cost(right.end - left.first);
        if (!left.plain || !right.plain || repair_cost(brush, row + left.end, row + right.first, saved) >= saved) {
            ++i;
            continue;
        }
        for (int cell = row + left.end; cell < row + right.first; ++cell) {
            if (!brush.is_coverable(cell)) brush.dirty.spoil(cell);
        }
        left.end = right.end;
        strokes.erase(strokes.begin() + i + 1);
        ++joined;
    }
    return joined;
}

} // namespace

int Brush::plan(const DirtyCells::CellList& cells, StrokesByRow& strokes) const {
    int planned = 0;
    int y = 0;
    for (const int cell : cells) {
        while (cell >= (y + 1) * width) ++y;
        const int row = y * width;
        const bool plain = is_background(cell);
        const int from = row + (strokes[y].empty() ? 0 : strokes[y].back().end);
        if (!strokes[y].empty()) {
            const bool covers = all_coverable(*this, from, cell);
            const bool erases = can_erase && covers && plain && is_background(from - 1);
            if (erases || is_worth_bridging(*this, from, cell)) {
                strokes[y].back().plain = strokes[y].back().plain && plain && covers;
                strokes[y].back().end = cell - row + 1;
                continue;
            }
        }
        int earliest = cell;
        while (earliest > from && is_coverable(earliest - 1)) --earliest;
        strokes[y].push_back({cell - row, cell - row + 1, earliest - row, plain});
        ++planned;
    }
    for (; can_erase && y >= 0; --y) planned -= join_across_lines(*this, y * width, strokes[y]);
    return planned;
}

} // namespace halflight
