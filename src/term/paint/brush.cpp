#include "halflight/term/paint/brush.hpp"

namespace halflight {

void Brush::plan(std::vector<Stroke>& strokes) const {
    constexpr int kMostSpaces = 3; // More would cost more than a move.
    strokes.clear();
    for (const auto [y, first, end] : pass.runs) {
        const bool is_plain = wanted.at(first, y).is_solid();
        Stroke* last = !strokes.empty() && strokes.back().y == y ? &strokes.back() : nullptr;
        int earliest = first;
        while (earliest > (last == nullptr ? 0 : last->tail) && is_coverable({earliest - 1, y})) --earliest;
        // An erase leaves the cursor behind, so a tail that is worth erasing ends its stroke.
        const bool joins =
            last != nullptr && earliest == last->tail &&
            (can_erase ? is_plain || first - last->tail <= kMostSpaces : first - last->end <= kMostSpaces);
        if (!joins) last = &strokes.emplace_back(Stroke{y, earliest, first, first});
        if (!is_plain) last->tail = end;
        last->end = end;
    }
    for (Stroke& stroke : strokes) {
        int x = stroke.end;
        while (x < wanted.width() && is_coverable({x, stroke.y})) ++x;
        stroke.is_open = x == wanted.width();
    }
}

} // namespace halflight
