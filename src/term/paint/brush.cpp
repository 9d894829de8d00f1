#include "halflight/term/paint/brush.hpp"

#include <algorithm>

namespace halflight {
namespace {

constexpr int kMoveCost = 3; // What it usually takes to reach another stroke.
constexpr int kMostSpacesWithin = 4;

int erase_or_spaces(int cells) {
    return std::min(cells, sequence_cost(cells));
}

/// Whether painting on from `from` up to `to` is no dearer than moving there.
bool is_worth_bridging(const Brush& brush, int from, int to) {
    const auto is_drawable = [&](const Cell& cell) {
        const bool is_mosaic = brush.dirty.is_mosaic(cell);
        if (is_mosaic && cell.fg == brush.pass.bg && cell.bg == brush.pass.fg) return true;
        // Rarer characters are written only where they must be, since each loses the cursor's place.
        return cell.fg == brush.pass.fg && cell.bg == brush.pass.bg &&
               (is_mosaic || (cell.glyph > U' ' && cell.glyph < 0x80));
    };
    int cost = 0;
    for (int cell = from; cell < to && cost <= kMoveCost; ++cell) {
        const bool is_space = brush.is_coverable(cell);
        if (!is_space && !is_drawable(brush.dirty.wanted(cell))) return false;
        cost += is_space || brush.dirty.wanted(cell).glyph < 0x80 ? 1 : 3;
    }
    return cost <= kMoveCost;
}

/// Calls `visit` with each span of like cells between two strokes that a space would harm, while it returns true.
template <class Visit>
bool each_obstacle(const Brush& brush, int from, int to, Visit visit) {
    for (int cell = from; cell < to;) {
        const int first = cell++;
        if (brush.is_coverable(first)) continue;
        while (cell < to && brush.dirty.wanted(cell) == brush.dirty.wanted(first) && !brush.is_coverable(cell)) ++cell;
        if (!visit(CellSpan{first, cell})) return false;
    }
    return true;
}

/// Whether painting again the right cells between two strokes takes fewer bytes than `limit`.
bool is_cheap_to_repair(const Brush& brush, int from, int to, int limit) {
    const DirtyCells& dirty = brush.dirty;
    int cost = 0;
    return each_obstacle(brush, from, to, [&](CellSpan span) {
        const Cell& wanted = dirty.wanted(span.first);
        if (!wanted.is_solid()) return false;
        // Next to cells of its own colour that are to be painted anyway, it needs no move, and may join two strokes.
        const int joins = (dirty.wanted(span.first - 1) == wanted ? 1 : 0) + (dirty.wanted(span.end) == wanted ? 1 : 0);
        cost += joins == 0 ? 2 + erase_or_spaces(span.end - span.first) : 2 - 2 * joins;
        return cost < limit && dirty.comes_later(wanted.bg);
    });
}

/// Where it saves bytes, erases straight across a thin line of another colour, and leaves that to be painted again.
void join_across_lines(const Brush& brush, std::vector<Stroke>& strokes) {
    int kept = 0;
    for (int i = 1; i < count(strokes); ++i) {
        Stroke& left = strokes[kept];
        const Stroke right = strokes[i];
        const int from = left.y * brush.width + left.end;
        const int to = left.y * brush.width + right.first;
        const int saved = kMoveCost + erase_or_spaces(left.end - left.tail) + erase_or_spaces(right.end - right.first) -
                          erase_or_spaces(right.end - left.tail);
        if (left.y != right.y || !right.is_plain() || !is_cheap_to_repair(brush, from, to, saved)) {
            strokes[++kept] = right;
            continue;
        }
        each_obstacle(brush, from, to, [&](CellSpan span) {
            brush.dirty.spoil(span);
            return true;
        });
        left.end = right.end;
    }
    strokes.resize(kept + 1);
}

/// Adds cells that are all plain, or all glyphs, to the last stroke or as a new one.
void add_span(const Brush& brush, CellSpan span, std::vector<Stroke>& strokes) {
    const int y = span.first / brush.width;
    const int row = y * brush.width;
    const int first = span.first - row;
    const int end = span.end - row;
    const bool is_plain = brush.dirty.wanted(span.first).is_solid();
    Stroke* last = !strokes.empty() && strokes.back().y == y ? &strokes.back() : nullptr;
    int earliest = first;
    while (earliest > (last == nullptr ? 0 : last->tail) && brush.is_coverable(row + earliest - 1)) --earliest;
    if (last != nullptr) {
        const bool extends_tail = is_plain && earliest == last->tail;
        // An erase leaves the cursor behind, so a tail that is worth erasing ends its stroke.
        const bool ends_in_erase = brush.can_erase && first - last->tail > kMostSpacesWithin;
        if ((extends_tail && brush.can_erase) ||
            (!ends_in_erase && is_worth_bridging(brush, row + last->end, span.first))) {
            if (!extends_tail) last->tail = is_plain ? earliest : end;
            last->end = end;
            return;
        }
    }
    strokes.push_back({y, earliest, first, is_plain ? first : end, end});
}

} // namespace

void Brush::plan(std::vector<Stroke>& strokes) const {
    strokes.clear();
    for (CellSpan span : pass.spans) {
        // An earlier pass on this background may have run over some.
        while (span.first < span.end && !dirty.is_due(span.first)) ++span.first;
        while (span.first < span.end && !dirty.is_due(span.end - 1)) --span.end;
        if (span.first < span.end) add_span(*this, span, strokes);
    }
    if (can_erase && !strokes.empty()) join_across_lines(*this, strokes);
    for (Stroke& stroke : strokes) {
        int x = stroke.end;
        while (x < width && is_coverable(stroke.y * width + x)) ++x;
        stroke.is_open = x == width;
    }
}

} // namespace halflight
